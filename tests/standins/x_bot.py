"""The bot's side of the X stand-in: the adapter alone, or a whole worker that a test turns by hand."""

import tomllib
from datetime import timedelta
from uuid import uuid4

from josagye.dice.sources import SeededChance
from josagye.messages import Account, Outgoing
from josagye.platforms.x import X
from josagye.referee.records import Home
from josagye.referee.referee import Referee
from josagye.referee.terminal import local_post, roster_post, submit
from josagye.settings import Environment
from josagye.store.database import Store
from josagye.wiring import configure
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.worker import Worker
from tests.support.club import HEADER, ROSTER
from tests.support.sheets import read_roster


def adapter(x, **changes):
    return X(Environment(**{name.lower(): value for name, value in x.environment.items()} | changes))


def in_step(x):
    """An adapter on a machine where time passes as on the stand-in, however that skips."""
    bot = adapter(x)
    bot._api.clock.local = bot._api.clock.steady = x.now
    return bot


def connected(x):
    bot = in_step(x)
    bot.connect()
    return bot


def read(bot, feed="mentions", cursor=None):
    return bot.read(feed, cursor, bot.now() - timedelta(days=1))


def letter(x, text, *to, visibility="unlisted", **fields):
    accounts = tuple(Account(x.ids.get(handle, ""), handle) for handle in to)
    return Outgoing(uuid4().hex, text, visibility, accounts, **fields)


class Community:
    """The real worker on the stand-in, whose clock `wait` moves on."""

    def __init__(self, x, settings="", roster=ROSTER):
        self.x = x
        self.chance = SeededChance(0)
        self.store = Store("sqlite:///x.db", durable=False)
        self.store.try_lock()
        settings = configure({"operators": ["gm"], **tomllib.loads(settings)})
        self.referee = Referee(self.store, settings, self.chance)
        self.restart()
        submit(self.referee, roster_post(read_roster("\n".join([HEADER, *roster]).encode()).rows, x.now()))
        self.wait(5)

    def restart(self):
        self._bot, self._platform_calls = in_step(self.x), PlatformCalls()
        home = Home(self._bot.connect(), self.x.now())
        self._worker = Worker(self.referee, self._bot, self._platform_calls, home)

    def wait(self, seconds, step=None):
        step = step or (25 if seconds >= 100 else 5)
        for _ in range(0, seconds, step):
            self.x.skip(step)
            while self._worker.turn() or self._platform_calls.under_way:
                pass

    def reply(self, handle, text, wait=10):
        """Under the bot's latest post."""
        post = self.x.write(handle, text, self.x.bot_posts()[-1].id)
        self.wait(wait)
        return post

    def dm(self, handle, text):
        self.x.dm(handle, text)
        self.wait(10)

    def say(self, command):
        answer = submit(self.referee, local_post(command, at=self.x.now()))
        self.wait(5)
        return answer

    @property
    def latest(self):
        return self.x.bot_posts()[-1].text

    @property
    def state(self):
        return self.referee.state(self.x.now())
