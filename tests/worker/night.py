"""A night of eight duels on a virtual clock, under Mastodon's quota of 300 posts in 3 hours.

The fighters play the longest way, with a post for each die, and write again when nothing comes of a post.
A rough night adds 60 accounts' chatter, hunts, spam of every command, deletions and a stepping host clock.
"""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from requests import Response

from josagye.dice.sources import SeededChance
from josagye.platforms.base import Quota, RateLimited
from josagye.platforms.clock import Clock
from josagye.platforms.embedded import Embedded
from josagye.referee.game_runner import all_running
from josagye.referee.records import Home
from josagye.referee.referee import Referee
from josagye.referee.routing import is_main_game
from josagye.referee.terminal import roster_post, submit
from josagye.store.database import Store
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.worker import Worker
from tests.support.sheets import read_roster
from tests.worker.rig import configuration_from

LIMIT, WINDOW = 300, timedelta(hours=3)
DUELS = 8
TICK = timedelta(seconds=15)
MAP_TO_BATTLES = timedelta(minutes=40)
GIVE_UP_AFTER = timedelta(minutes=120)
WRITE_AGAIN_AFTER = timedelta(seconds=90)
# As a window opens, in the middle of one, and just before one ends.
BATTLES = [datetime.fromisoformat(f"2027-01-04T{time}+09:00") for time in ("22:30", "21:00", "20:50")]

NAMES = {f"pc{n}": f"기사{n}호" for n in range(40)}
FIGHTERS, BENCH = list(NAMES)[: 2 * DUELS], list(NAMES)[2 * DUELS :]
STRANGERS = [f"guest{n}" for n in range(20)]
ROSTER = "이름,계정,진영,힘,판단력,정확도,스킬\n" + "\n".join(
    f"{name},{handle},{('기사단', '마법사단')[n % 2]},3,3,2,{('고정피해', '반사', '보호막')[n % 3]}"
    for n, (handle, name) in enumerate(NAMES.items())
)


class HostClock(Clock):
    """The adapters' clock, on a machine whose wall clock is `error` out."""

    def __init__(self, server):
        super().__init__()
        self.server, self.error = server, timedelta()

    def steady(self):
        return self.server.clock

    def local(self):
        return self.server.clock + self.error


class Server(Embedded):
    metered = True

    def __init__(self, clock):
        super().__init__(clock)
        self.host = HostClock(self)
        self.sent = Counter()  # by the window's end
        self.refusals = 0

    def now(self):
        return self.host.now()

    def read(self, feed, cursor, not_before):
        answer = Response()
        answer.status_code, answer.headers["Date"] = 200, format_datetime(self.clock.astimezone(UTC), True)
        self.host.hear(answer, self.host.steady())
        return super().read(feed, cursor, not_before)

    def send(self, post):
        resets_at = self.clock + WINDOW - (self.clock - datetime.fromtimestamp(0, UTC)) % WINDOW
        if self.sent[resets_at] == LIMIT:
            self.refusals += 1
            raise RateLimited("게시 한도", resets_at)
        receipt = super().send(post)
        self.sent[resets_at] += 1
        self.quota = Quota(LIMIT, LIMIT - self.sent[resets_at], resets_at)
        return receipt


class Night:
    def __init__(self, seed, rough):
        self.rough, self.seed = rough, seed
        self.random = random.Random(seed)
        self.battles_at = BATTLES[seed % len(BATTLES)]
        self.start = self.battles_at - MAP_TO_BATTLES
        self.server = Server(self.start)
        times = {"map": self.start, "bracket": self.start + MAP_TO_BATTLES / 2, "battles": self.battles_at}
        schedule = "".join(f'schedule.{name} = "{at:%H:%M}"\n' for name, at in times.items())
        store = Store(f"sqlite:///night-{seed}-{rough}.db", durable=False)
        store.try_lock()
        settings = configuration_from(f"schedule.first_day = 2027-01-04\n{schedule}")
        self.referee = Referee(store, settings, SeededChance(seed))
        self.platform_calls = PlatformCalls()
        self.worker = Worker(
            self.referee, self.server, self.platform_calls, Home(self.server.connect(), self.start)
        )
        submit(self.referee, roster_post(read_roster(ROSTER.encode()).rows, self.start))
        self.plan = defaultdict(list)  # by tick: what happens then, with its arguments
        self.due = {}  # by game, situation and player: when they write
        self.fought = []

    def play(self):
        """Returns when the last of the eight duels ended, or None if one never did."""
        self._plan_lineups()
        if self.rough:
            self._plan_trouble()
        with self.referee.store:
            for tick in range((MAP_TO_BATTLES + GIVE_UP_AFTER) // TICK):
                self.server.clock = self.start + tick * TICK
                for act, *arguments in self.plan.pop(tick, ()):
                    act(*arguments)
                duels_running = self._move()
                self._settle()
                if self.server.clock > self.battles_at and not duels_running and self._all_told():
                    return self.server.clock
        return None

    def _settle(self):
        self.worker.read_soon()
        while self.worker.turn() or self.platform_calls.under_way:
            pass

    def _all_told(self):
        battles = self.referee.state(self.server.clock)["battles"]
        self.fought = [battle for battle in battles if battle["cell"] and battle["ended"]]
        with self.referee.context(self.server.clock, write=False) as context:
            return not any(
                context.tx.outbox.is_busy(f"duel-{n + 1}") for n, b in enumerate(battles) if b["cell"]
            )

    def _write(self, handle, text, direct=False, parent=None):
        post = self.server.write(handle, text, direct, parent)
        if self.rough and self.random.random() < 0.05:  # before the bot has read it, or after
            self._at(self.server.clock + TICK * self.random.randrange(1, 3), self.server.delete, post.id)
        elif self.rough and parent and self.random.random() < 0.01:
            self.server.delete(post.id)

    def _at(self, moment, *act):
        self.plan[(moment - self.start) // TICK].append(act)

    def _move(self):
        """Whoever is awaited writes, after a while. Returns whether a real duel is running."""
        now = self.server.clock
        with self.referee.context(now, write=False) as context:
            plays = list(all_running(context))
            for play in plays:
                for player in play.game_type.waiting_for(play.state) if play.timing.up_at else ():
                    handle, situation = context.people.account_of(player).handle, len(play.game.moves)
                    habit = random.Random(f"{self.seed}/{handle}/{play.game_type.stage(play.state)}")
                    key = (play.id, situation, player)
                    if self.due.setdefault(key, now + TICK * habit.randrange(1, 4)) <= now:
                        self.due[key] = now + WRITE_AGAIN_AFTER
                        tip = context.tx.outbox.tip(play.id).post_id
                        self._write(handle, f"(움직인다.) [{_choice(play, player, habit)}]", parent=tip)
            return any(map(is_main_game, plays))

    def _plan_lineups(self):
        for side in (FIGHTERS[0::2], FIGHTERS[1::2]):
            cells = "/".join(f"{n} {NAMES[handle]}" for n, handle in enumerate(side, start=1))
            self._at(
                self.start + MAP_TO_BATTLES / 2 - TICK, self.server.write, side[0], f"[배치/{cells}]", True
            )

    def _plan_trouble(self):
        pick = self.random

        def sometime():
            return self.start + (MAP_TO_BATTLES + timedelta(minutes=50)) * pick.random()

        for handle in (*NAMES, *STRANGERS):
            for _ in range(3):
                self._at(
                    sometime(), self._write, handle, pick.choice(["[2D6]", "[상태]"]), pick.random() < 0.5
                )
        for _ in range(4):
            at, master, *party = sometime(), *pick.sample([*NAMES, *STRANGERS], 4)
            self._at(at, self._write, master, "[쥐잡기]")
            for handle in party:
                self._at(at + TICK, self._write, handle, "[참가/심안]")
            self._at(at + 3 * TICK, self._write, master, "[시작]")
        for error in pick.sample([-60, -5, 5, 60], 3):
            self._at(sometime(), setattr, self.server.host, "error", timedelta(minutes=error))

        spammers = [*pick.sample(FIGHTERS, 8), *pick.sample(BENCH, 4), *pick.sample(STRANGERS, 4)]
        commands = [(spec.verb, example) for spec in self.referee.registry.specs for example in spec.usage]
        deck = [(*command, direct) for command in commands for direct in (False, True)]
        for card in deck:
            self._at(sometime(), self._spam, pick.choice(spammers), *card)
        sure_to_be_answered = [
            card for card in deck if card[0] in ("D50", "도움말", "이의", "수신재개", "상태")
        ]
        for handle in spammers:
            card, at = pick.choice(sure_to_be_answered if pick.random() < 0.7 else deck), sometime()
            for n in range(30):
                self._at(at + n * TICK / 4, self._spam, handle, *card)

    def _spam(self, handle, verb, text, direct):
        # Not in a duel's thread, and not for good: giving up one's own duel is no fault of the bot's.
        self._write(handle, text, direct)
        if verb == "수신거부":
            self.server.write(handle, "[수신재개]", direct)


def _choice(play, player, habit):
    choices = play.game_type.choices(play.state, player)
    if "D50" in choices and play.state.fighter(player).die is None:
        return "D50"
    return habit.choice([c for c in choices if c in ("공격", "방어", "반격")] or choices[:1])
