"""Nothing lost and nothing twice: a busy night under kills and faults equals the same night without."""

import random
import re
import sys
import time
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta

import pytest

from josagye.store.database import Store
from tests.standins.mastodon import STOCK, MastodonServer
from tests.support.process import QUICK, Bot
from tests.support.workbooks import write_folder
from tests.worker.crowd import DUELS, NAMES, ROSTER, TRADING, WORKBOOK, Crowd

SEED = 2027
SETTINGS = f"{QUICK}[duel]\nreaction_seconds = 0.5\n"
WORKER = (sys.executable, "-m", "tests.worker.seeded")
PATIENCE = timedelta(seconds=180)  # without a post from the bot

# Of a hundred requests.
POST_FAULTS = {"lost_response": 4, "error_after": 4, "garbled": 2, "lost_request": 2, "error_before": 2}
READ_FAULTS = {"lost_response": 3, "error_before": 3}
KILL_POINTS = ("before the save", "after the save", "after a read", "anywhere")
KILLS = 12
POSTS_BETWEEN_KILLS = 45


class Saboteur:
    def __init__(self, server, bot):
        self.server, self.bot = server, bot
        self.chance = random.Random(SEED)
        self.done = Counter()
        self._kills = [((n + 1) * POSTS_BETWEEN_KILLS, KILL_POINTS[n % 4]) for n in range(KILLS)]
        self._reveal_at = 0
        self._victim = None
        server.before, server.after = self._before, self._after
        server.stream_copies = self._stream_copies

    def is_late(self):
        late = self.chance.random() < 0.08
        self.done["late"] += late
        return late

    def step(self):
        self._kill_if_due("anywhere")
        if time.monotonic() > self._reveal_at:
            self.server.reveal()
            self._reveal_at = time.monotonic() + 1
        if not self.bot.running:
            assert self.bot.process is self._victim, self.bot.log
            self.bot.start(wait=False)

    def _stream_copies(self):
        (copies,) = self.chance.choices([0, 1, 2], [20, 70, 10])
        self.done["streamed", copies] += 1
        return copies

    def _before(self, request):
        if request.route == "post":
            self._kill_if_due("before the save")
        faults = {**(POST_FAULTS if request.route == "post" else READ_FAULTS), "rate_limited": 1}
        (fault,) = self.chance.choices([*faults, None], [*faults.values(), 100 - sum(faults.values())])
        self.done[request.route, fault] += 1
        return fault

    def _after(self, request, _):
        if point := {"post": "after the save", "notifications": "after a read"}.get(request.route):
            self._kill_if_due(point)

    def _kill_if_due(self, point):
        with self.server.changed:
            due = (
                self._kills and self._kills[0][1] == point and self._kills[0][0] <= len(self.server.bot_posts)
            )
            if due and self.bot.process is not self._victim:
                self._kills.pop(0)
                self.done["kills"] += 1
                self._victim = self.bot.process
                self._victim.kill()


@dataclass
class Night:
    commands: list
    posts: list
    state: dict
    sabotage: Counter

    @property
    def transcript(self):
        """What was said to whom, and in answer to which command."""
        asked = {command.id for command in self.commands}
        return Counter(
            (p.visibility, p.to, p.parent in asked and p.parent, _comparable(p))
            for p in self.posts
            if "다시 셉니다" not in p.text  # a restart that a busy machine draws out reopens a window
        )


def _comparable(post):
    """The operator's answers cite the journal, whose numbers go by which duel moved first."""
    return re.sub(r"\d+", "N", post.text) if post.to == ("gm",) else post.text


def play(folder, database, sabotaged):
    with (
        MastodonServer(replace(STOCK, idempotency="ignore"), latency=0.005, limited=False) as server,
        Bot(folder, server.env | {"DATABASE_URL": database}, SETTINGS, ROSTER, WORKER) as bot,
        Store(database) as store,
    ):
        bot.output_of("workbook", "import", str(write_folder(folder / "workbook", WORKBOOK)))
        crowd = Crowd(server, SEED)
        bot.start()
        if saboteur := sabotaged and Saboteur(server, bot):
            crowd.is_late = saboteur.is_late
        while crowd.step() or _has_work(store):
            silence = server.now() - (server.bot_posts or crowd.commands)[-1].at
            assert silence < PATIENCE, f"{bot.log}\n{_has_work(store)}"
            if saboteur:
                saboteur.step()
            assert saboteur or bot.running, bot.log
            time.sleep(0.02)
        assert "Traceback" not in bot.log
        assert "오류" not in bot.log
        return Night(crowd.commands, server.bot_posts, bot.state(), saboteur.done if saboteur else Counter())


def _has_work(store):
    with store.transaction(write=False) as tx:
        return tx.outbox.unsent() or list(tx.inbox.waiting())


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    return play(folder, f"sqlite:///{folder / 'josagye.db'}", sabotaged=False)


def test_a_night_of_kills_and_faults_ends_like_an_undisturbed_one(undisturbed, tmp_path, database):
    night = play(tmp_path, database, sabotaged=True)

    assert len(night.commands) >= 500
    assert night.sabotage["kills"] == KILLS
    assert night.sabotage["late"]
    assert all(night.sabotage["streamed", copies] for copies in (0, 1, 2))
    assert all(night.sabotage["post", fault] for fault in (*POST_FAULTS, "rate_limited"))
    for command in night.commands:
        (answer,) = (post for post in night.posts if post.parent == command.id)
        if command.direct:
            assert (answer.direct, answer.to) == (True, (command.author.handle,))
    assert night.transcript - undisturbed.transcript == undisturbed.transcript - night.transcript == Counter()
    assert [battle["ended"] for battle in night.state["battles"]] == [True] * DUELS
    assert night.state == undisturbed.state
    for handle in TRADING:
        told = "\n".join(post.text for post in night.posts if post.to == (handle,))
        drawn, held = Counter(re.findall(r"(.구슬) \+1", told)), night.state["characters"][NAMES[handle]]
        assert drawn.total() == 2
        assert (held["money"], held["items"]) == (100 - 2 * 5 - 2 * 3, {"사과": 2, **drawn})
    print(f"{len(night.commands)} commands, {len(night.posts)} posts, {night.sabotage}")
