"""The rig with a watcher, whose requests run on real threads while the test moves the clock."""

import time
from datetime import timedelta

from josagye.dice.sources import SeededChance
from josagye.referee.records import Home
from josagye.referee.referee import Referee
from josagye.store.database import Store
from josagye.wiring import configure
from josagye.worker.platform_calls import PlatformCalls, ThreadedPlatformCalls
from josagye.worker.watching.watcher import Watcher
from josagye.worker.worker import Worker
from tests.support.process import PATIENCE, wait_until
from tests.worker.rig import START, Faulty, Rig


class Watched(Rig):
    def __init__(self, *sources, poll_seconds=60, hanging=False):
        self.platform = Faulty()
        workbook = {"sources": sources, "poll_seconds": poll_seconds}
        self.configuration = configure({"operators": ["gm"], "games": [], "workbook": workbook})
        self.chance = SeededChance(0)
        self.hanging = hanging  # while set, nothing waits for the watcher's request
        self.reads = None
        self._boot()

    def seconds(self):
        return (self.platform.clock - START).total_seconds()

    def polls(self, count=1):
        """Returns what the bot posted meanwhile, as one text."""
        return text_of(self.wait(61 * count, step=61))

    def ask(self, handle, text):
        return text_of(self.dm(handle, text))

    def settle(self):
        before = len(self.posts)
        for _ in range(5):  # a read, its import, noting that, a write, and noting that
            super().settle()
            if not self.hanging:
                self.finish_request()
        super().settle()
        return self.posts[before:]

    def finish_request(self):
        give_up = time.monotonic() + PATIENCE
        while self.reads.under_way:
            assert time.monotonic() < give_up
            time.sleep(0.002)
            self.reads.collect()

    def until_request(self, server):
        """Moves on until the watcher's next request has reached the server, and leaves it pending."""
        self.hanging, known = True, len(server.requests)
        self.platform.clock += timedelta(seconds=1000)
        self.worker.turn()
        wait_until(lambda: len(server.requests) > known)

    @property
    def harin(self):
        return self.referee.state(self.platform.clock)["characters"]["하린"]

    def close(self):
        self.reads.close()
        self.referee.store.close()

    def _boot(self):
        if self.reads:
            self.reads.close()
        store = Store()
        store.try_lock()
        self.referee = Referee(store, self.configuration, self.chance)
        self.platform_calls, self.reads = PlatformCalls(), ThreadedPlatformCalls(lambda: None)
        watcher = Watcher(self.referee, self.platform, self.reads, self.seconds)
        home = Home(self.platform.connect(), START)
        self.worker = Worker(self.referee, self.platform, self.platform_calls, home, watcher)


def text_of(posts):
    return "\n".join(post.text for post in posts).replace("\u200b", "")


def price(bot):
    """Of an apple, which 하린 buys."""
    before = bot.harin["money"]
    bot.ask("harin", "[구매/사과]")
    return before - bot.harin["money"]


def writes(google):
    return sum(path.endswith(":batchUpdate") for _, path, _ in google.requests)
