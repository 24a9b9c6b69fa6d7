"""What watching a sheet costs the players and the machine: `josagye run` on loopback stand-ins."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import USUAL_ROSTER, Figure, megabytes_of
from benchmarks.answers import LATENCY
from benchmarks.workbook import SOME_ROWS, USUAL_ROWS, commands_of, workbook_of
from tests.standins.google import LINK, GoogleStandIn
from tests.standins.loopback import Reply
from tests.standins.mastodon import MastodonServer
from tests.support.process import Bot
from tests.support.workbooks import tabs, xlsx

PURCHASES, EDITS = 31, 5
LARGE_ROWS = 5_000
TROUBLES = {"hang": "hangs", "429": "answers 429", "sign-in": "shows a sign-in page"}
XLSX = {"Content-Type": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def measure():
    yield from _with_trouble()
    yield from _with_a_large_sheet()
    yield from _memory()


def _with_trouble():
    with ExitStack() as stack:
        communities = [stack.enter_context(Community(USUAL_ROWS, watched=False))]
        for trouble in TROUBLES:
            communities.append(stack.enter_context(Community(USUAL_ROWS)))
            communities[-1].meet(trouble)
        plain, *troubled = map(median, _by_turns(communities))
    yield Figure("A purchase, with nothing watched", plain, "s")
    for words, seconds in zip(TROUBLES.values(), troubled, strict=True):
        yield Figure(f"While Google {words}, over that", seconds / plain, "×", 1.2)


def _with_a_large_sheet():
    with (
        Community(LARGE_ROWS, False, watched=False) as plain,
        Community(LARGE_ROWS, account=False) as watching,
    ):
        usual, reading = _by_turns([plain, watching])
        importing = watching.purchases_during_an_edit()
    name = f"While {LARGE_ROWS:,} rows are read again and again, over the same unwatched"
    yield Figure(name, median(reading) / median(usual), "×", 2)
    yield Figure("While an edit of those is taken, over the same", median(importing) / median(usual), "×", 2)
    yield Figure("The slowest purchase meanwhile", max(importing), "s", 1)


def _memory():
    with Community(SOME_ROWS) as community:
        name = f"Memory of the idle worker, watching {SOME_ROWS:,} rows"
        yield Figure(name, community.idle_megabytes(), "MB", 130)
        for version in range(2, 2 + EDITS):
            community.google.edit("상점", "B2", 5 + version)
            community.bot.wait_until(partial(community.has, version))
        yield Figure(f"The same after {EDITS} edits", community.idle_megabytes(), "MB", 130)


def _by_turns(communities):
    """So that whatever else the machine does weighs on all."""
    return list(zip(*([each.purchase() for each in communities] for _ in range(PURCHASES)), strict=True))


class Community(ExitStack):
    """A worker that has taken its workbook. One that watches looks as often as it may."""

    def __init__(self, rows, account=True, watched=True):
        super().__init__()
        self.text, self.bought = workbook_of(rows), 0
        self.server = self.enter_context(MastodonServer(latency=LATENCY, limited=False))
        self.google = self.enter_context(GoogleStandIn())
        for handle in ("gm", *(f"pc{n}" for n in range(USUAL_ROSTER))):
            self.server.user(handle)
        if account:
            for name, cells in tabs(self.text):
                self.google.sheet.add(name, cells)
        else:
            self._offer(xlsx(self.text))
        watching = f'[workbook]\nsources = ["{LINK}"]\npoll_seconds = 1' if watched else ""
        environment = self.server.env | self.google.environment(account)
        folder = self.enter_context(TemporaryDirectory())
        self.bot = self.enter_context(Bot(folder, environment, f'operators = ["gm"]\n{watching}'))
        # Either makes the database. A worker that does so itself keeps Alembic in memory.
        self.bot.output_of(*(("say", "[현황]") if watched else ("workbook", "import", LINK)))
        self.bot.start().wait_until(lambda: self.server.subscribers and (self.has(1) or not watched))
        self.bot.wait_until(lambda: len(self.server.requests_to("lookup")) > USUAL_ROSTER)
        self.purchase()

    def meet(self, trouble):
        self.google.trouble, known = trouble, len(self.google.requests)
        self.bot.wait_until(lambda: len(self.google.requests) > known)

    def purchase(self):
        """Seconds from the mention until the server has saved the answer."""
        time.sleep(2 * LATENCY)
        self.bought += 1
        asked = self.server.mention(f"pc{self.bought % USUAL_ROSTER}", "[구매/물건1호]")
        (answer,) = self.bot.wait_until(lambda: self.server.replies_to(asked))
        assert "(현재" in answer.text, answer.text
        return (answer.at - asked.at).total_seconds()

    def purchases_during_an_edit(self):
        self._offer(xlsx(self.text.replace("물건0호|5|", "물건0호|6|")))
        seconds = []
        while not self.has(2):
            seconds.append(self.purchase())
        return seconds

    def idle_megabytes(self):
        asked = {self.server.mention(*each).id for number in range(10) for each in commands_of(number)}
        self.bot.wait_until(lambda: asked <= {post.parent for post in self.server.bot_posts})
        time.sleep(12)  # another read, and a write
        return megabytes_of(self.bot.process)

    def _offer(self, data):
        """Made beforehand, since making it for each request would hold up this process's other server."""
        self.google.trouble = Reply(200, data, XLSX)

    def has(self, version):
        return f"{version}판을 적용했습니다" in self.bot.log
