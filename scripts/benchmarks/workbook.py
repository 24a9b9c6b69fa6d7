"""What a workbook costs: its commands, checking it, and the memory of a worker that holds one."""

import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks import USUAL_ROSTER, Figure, megabytes_of, name_of
from josagye.community.changes import Cause
from josagye.community.postings import posting
from josagye.community.workbook_checking import check_workbook, read_snapshot
from josagye.rehearsal.sandbox import Sandbox
from josagye.wiring import configure
from tests.standins.mastodon import MastodonServer
from tests.support.process import Bot
from tests.support.workbooks import snapshot, write_xlsx

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
USUAL_ROWS, SOME_ROWS, MANY_ROWS = 200, 1_000, 10_000
ENTRIES, ENTRIES_A_TRADE = 100_000, 4
ROUNDS, CHECKS = 80, 3
KINDS_IN_A_BAG = 10
PRIZES = 10


def workbook_of(rows):
    """Half of what the characters and a box leave are items, and half keywords. No two cells are alike."""
    each = range((rows - USUAL_ROSTER - PRIZES) // 2)
    tabs = {
        "명단\n이름|아이디|소지금|힘|체력": (f"{name_of(n)}|pc{n}|100000|5|50" for n in range(USUAL_ROSTER)),
        "상점\n아이템명|가격|판매가|설명|효과": (
            f"물건{n}호|5|2|{n}번째 물건.|체력: 1D6 + {n}" for n in each
        ),
        "키워드\n키워드|답변|효과": (
            f"일거리{n}호|{{시전자}}{{이가}} {n}번째 일을 합니다.|눈 = 1D20 + 힘⏎눈 >= 15 → 소지금: {n + 1}"
            for n in each
        ),
        "랜덤박스\n박스명|가격|아이템|확률": (f"상자|3|물건{n}호|{n + 1}" for n in range(PRIZES)),
    }
    return "\n\n".join("\n".join((head, *lines)) for head, lines in tabs.items())


def commands_of(number):
    """One character's round, with that character's handle."""
    me, item = number % USUAL_ROSTER, f"물건{number % KINDS_IN_A_BAG}호"
    gift = f"[양도/{item}/{name_of((me + 1) % USUAL_ROSTER)}]"
    texts = (f"[구매/{item}/3]", f"[사용/{item}]", gift, f"[판매/{item}]", "[랜덤박스]", "[가방]", "[상점]")
    return [(f"pc{me}", text) for text in (*texts, f"[일거리{number % 50}호]")]


def measure_commands():
    with Market(USUAL_ROWS) as small, Market(MANY_ROWS) as large:
        large.fill_ledger()
        for market in (small, large):
            market.referee.store.durable = True  # as the live worker's
        for number in range(ROUNDS):  # by turns, so that whatever else the machine does weighs on both
            small.play(number)
            large.play(number)
    usual, aged = median(small.costs), median(large.costs)
    yield Figure(f"CPU a workbook command, median of {len(small.costs)}", usual, "ms", 5)
    yield Figure("CPU a workbook command, 95th percentile", quantiles(small.costs, n=20)[-1], "ms")
    yield Figure(f"The median with {MANY_ROWS:,} rows and {ENTRIES:,} ledger entries", aged, "ms")
    yield Figure("That over the usual", aged / usual, "×", 1.3)


class Market(Sandbox):
    def __init__(self, rows):
        super().__init__(configure({"operators": ["gm"]}), [], START, workbook=snapshot(workbook_of(rows)))
        self.costs = []

    def fill_ledger(self):
        """Gifts of a coin and an item, there and back, written as a command writes them."""
        with self.referee.context(self.now) as context:
            ids = [who.id for who in context.people.roster]
        trades = ENTRIES // ENTRIES_A_TRADE
        for first in range(0, trades, 100):
            with self.referee.context(self.now) as context:
                for number in range(first, first + 100):
                    who = ids[number % len(ids)]
                    with posting(context, Cause("[양도]", self.now, who)) as changes:
                        for amount in (1, -1):
                            changes.add_money(who, amount)
                            changes.add_item(who, "물건0호", amount)
        with self.referee.context(self.now, write=False) as context:
            assert sum(1 for _ in context.tx.ledger.all()) >= ENTRIES

    def play(self, number):
        for handle, text in commands_of(number):
            self.platform.clock += timedelta(minutes=2)  # within the posting quota
            asked = self.platform.write(handle, f"(주머니를 뒤진다.) {text}")
            started = time.process_time()
            self.settle()
            self.costs.append((time.process_time() - started) * 1000)
            answer = next(post for post in reversed(self.platform.posts.values()) if post.parent == asked.id)
            assert any(sign in answer.text for sign in ("(현재", "코인", "일을 합니다")), answer.text
            assert "모자랍니다" not in answer.text


def measure_checking():
    with TemporaryDirectory() as folder:
        files = [write_xlsx(Path(folder, f"{n}.xlsx"), workbook_of(n)) for n in (SOME_ROWS, MANY_ROWS)]
        runs = [[_seconds_to_check(file) for file in files] for _ in range(CHECKS)]
    some, many = map(median, zip(*runs, strict=True))
    yield Figure(f"Checking an xlsx of {SOME_ROWS:,} rows", some, "s")
    yield Figure(f"Checking one of {MANY_ROWS:,}", many, "s")
    yield Figure("That over the smaller", many / some, "×", 12)


def _seconds_to_check(file):
    """In a process of its own, so that nothing is remembered from the check before."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_check, str(file)).result()


def _check(path):
    configuration = configure()
    check_workbook(configuration, snapshot(workbook_of(USUAL_ROSTER + PRIZES + 20)), START.date())  # warms up
    started = time.process_time()
    check_workbook(configuration, read_snapshot([path]), START.date())
    return time.process_time() - started


def measure_memory():
    with (
        TemporaryDirectory() as folder,
        MastodonServer(limited=False) as server,
        Bot(folder, server.env, 'operators = ["gm"]') as bot,
    ):
        write_xlsx(Path(folder, "book.xlsx"), workbook_of(SOME_ROWS))
        bot.output_of("workbook", "import", "book.xlsx")
        for handle in ("gm", *(f"pc{n}" for n in range(USUAL_ROSTER))):
            server.user(handle)
        bot.start().wait_until(lambda: server.subscribers)
        asked = {server.mention(*command).id for number in range(10) for command in commands_of(number)}
        bot.wait_until(lambda: asked <= {post.parent for post in server.bot_posts})
        time.sleep(5)
        megabytes = megabytes_of(bot.process)
    yield Figure(f"Memory of the idle worker, with a workbook of {SOME_ROWS:,} rows", megabytes, "MB", 130)
