"""A whole worker on the Mastodon stand-in, which a test turns by hand on a clock that it moves."""

from datetime import timedelta

from josagye.dice.sources import SeededChance
from josagye.platforms.mastodon import Mastodon
from josagye.referee.records import Home
from josagye.referee.referee import Referee
from josagye.referee.terminal import roster_post, submit
from josagye.store.database import Store
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.worker import Worker
from tests.support.sheets import read_roster
from tests.worker.rig import ROSTER, START, configuration_from


class Community:
    def __init__(self, server, settings="", narrators=None):
        self.server, self.chance, self._now = server, SeededChance(0), START
        server.now = lambda: self._now
        for handle in ("gm", "harin", "seoa", "doyun", "narae"):
            server.user(handle)
        self._configuration, self._narrators = configuration_from(settings), narrators
        self._boot()
        submit(self.referee, roster_post(read_roster(ROSTER.encode()).rows, START))
        self.wait(5)

    def restart(self):
        self.referee.store.close()
        self._boot()

    def _boot(self):
        server, store = self.server, Store(durable=False)
        store.try_lock()
        self.referee = Referee(store, self._configuration, self.chance)
        self.platform = bot = Mastodon(server.url, server.token, narrator_tokens=self._narrators)
        self._platform_calls = PlatformCalls()
        bot.now = bot._api.clock.now = server.now
        self._worker = Worker(self.referee, bot, self._platform_calls, Home(bot.connect(), START))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.referee.store.close()

    def pass_time(self, seconds):
        self._now += timedelta(seconds=seconds)

    def wait(self, seconds, step=5):
        for _ in range(0, seconds, step):
            self.pass_time(step)
            while self._worker.turn() or self._platform_calls.under_way:
                pass

    @property
    def state(self):
        return self.referee.state(self._now)
