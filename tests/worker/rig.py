"""The real worker on a platform in memory that fails on cue, turned by hand."""

import tomllib
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from josagye.dice.sources import SeededChance
from josagye.platforms.base import Batch
from josagye.platforms.embedded import BOT, Embedded
from josagye.referee.records import Home
from josagye.referee.referee import Referee
from josagye.referee.terminal import roster_post, submit
from josagye.store.database import Store
from josagye.wiring import configure
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.worker import Worker
from tests.support.sheets import read_roster

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
ROSTER = """이름,계정,진영,힘,판단력,정확도,스킬
하린,harin,기사단,5,3,2,고정피해
서아,seoa,기사단,5,3,2,
도윤,doyun,마법사단,5,3,2,주사위교환
나래,narae,마법사단,5,3,2,
"""


@dataclass
class AfterSaving:
    error: Exception


class Faulty(Embedded):
    metered = True
    settle_seconds = 5

    def __init__(self):
        super().__init__(START)
        self.faults = defaultdict(deque)  # by method: what its next calls raise; None lets one pass
        self.attempts = []
        self.arrivals = []  # each post for the bot: its feed, from when it can be read, and itself

    def mention(self, handle, text, direct=False, parent=None, late=0, **overrides):
        post = self.write(handle, text, direct, parent)
        incoming = replace(super().read("", None, START).posts[-1], **overrides)
        self.deliver(incoming, late)
        return post

    def deliver(self, incoming, late=0):
        feed = self.feeds[-1 if incoming.reach == "direct" else 0].name
        self.arrivals.append((feed, self.clock + timedelta(seconds=late), incoming))

    def read(self, feed, cursor, not_before):
        """Everything every time, which the worker must put up with."""
        self._fail("read")
        return Batch([post for name, at, post in self.arrivals if name == feed and at <= self.clock], None)

    def ancestors(self, post):
        self._fail("ancestors")
        return super().ancestors(post)

    def lookup(self, handle):
        self._fail("lookup")
        return super().lookup(handle)

    def send(self, post):
        self.attempts.append(post)
        fault = self._fail("send")
        receipt = super().send(post)
        if self.quota:
            self.quota = replace(self.quota, left=self.quota.left - 1)
        if fault:
            raise fault.error
        return receipt

    def find(self, post, since):
        self._fail("find")
        return super().find(post, since)

    def _fail(self, method):
        fault = self.faults[method].popleft() if self.faults[method] else None
        if isinstance(fault, Exception):
            raise fault
        return fault


def configuration_from(toml=""):
    return configure({"operators": ["gm"], **tomllib.loads(toml)})


class Rig:
    def __init__(self, settings="", **traits):
        """`traits` replace the platform's attributes, such as `feeds`."""
        self.platform = Faulty()
        vars(self.platform).update(traits)
        self.configuration = configuration_from(settings)
        self.chance = SeededChance(0)
        self._boot()
        submit(self.referee, roster_post(read_roster(ROSTER.encode()).rows, START))
        self.settle()

    def say(self, handle, text, direct=False, parent=None, **options):
        """One second later. Returns the bot's posts that followed at once."""
        self.platform.clock += timedelta(seconds=1)
        self.latest = self.platform.mention(handle, text, direct, parent, **options)
        self.worker.read_soon()
        return self.settle()

    def dm(self, handle, text, **options):
        return self.say(handle, text, direct=True, **options)

    def move(self, handle, text, **options):
        """A reply in the first duel's thread."""
        return self.say(handle, text, parent=self.tip, **options)

    def duel(self, pause=0):
        """Brings a duel to its first turn, in which 하린 attacks 도윤."""
        self.dm("gm", "[전투/하린/도윤]")
        self.wait(pause)
        self.chance.queue.extend([40, 10])
        self.move("harin", "[선공]")
        self.move("doyun", "[선공]")
        self.wait(pause)
        assert self.battle["waiting_for"] == ["하린"]

    def exchange(self, pause=0):
        """Attack 25 + 30 against defence 25 + 10, which opens a window and will cost 도윤 20."""
        self.chance.queue.extend([30, 10])
        for handle, text in (("harin", "[D50] [공격]"), ("doyun", "[D50] [방어]")):
            self.move(handle, text)
            self.wait(pause)

    def wait(self, seconds, step=1):
        before = len(self.posts)
        for _ in range(seconds // step):
            self.platform.clock += timedelta(seconds=step)
            self.settle()
        return self.posts[before:]

    def settle(self):
        before = len(self.posts)
        for _ in range(1000):
            if not (self.worker.turn() or self.platform_calls.under_way):
                return self.posts[before:]
        raise AssertionError("the worker is spinning")

    def restart(self, away=0):
        self.referee.store.close()
        self.platform.clock += timedelta(seconds=away)
        self._boot()
        return self.settle()

    @property
    def posts(self):
        return [post for post in self.platform.posts.values() if post.author == BOT]

    @property
    def tip(self):
        with self.referee.store.transaction(write=False) as tx:
            return tx.outbox.tip("duel-1").post_id

    @property
    def battle(self):
        return self.referee.state(self.platform.clock)["battles"][0]

    def hp(self, name):
        return self.referee.state(self.platform.clock)["characters"][name]["hp"]

    def told(self, handle):
        return "\n".join(post.text for post in self.posts if post.direct and post.to == (handle,))

    def _boot(self):
        store = Store()
        store.try_lock()
        self.referee = Referee(store, self.configuration, self.chance)
        self.platform_calls = PlatformCalls()
        self.worker = Worker(
            self.referee, self.platform, self.platform_calls, Home(self.platform.connect(), START)
        )
