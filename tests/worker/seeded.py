"""The live worker with seeded dice and short waits, as a process for the fault test to kill."""

import logging
from datetime import timedelta
from functools import partial

from josagye.cli import STARTED
from josagye.cli.startup import read_configuration
from josagye.dice.sources import SeededChance
from josagye.platforms.choose import open_platform
from josagye.platforms.mastodon import notifications
from josagye.settings import Environment
from josagye.store.database import Store
from josagye.worker.service import Service

if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    logging.getLogger("josagye").setLevel(logging.INFO)
    environment, configuration = Environment(), read_configuration()
    platform = open_platform(environment)
    platform.settle_seconds = 0.5
    notifications.SWEEP_PAUSE = timedelta(seconds=1)
    open_store = partial(Store, environment.database_url)
    Service(open_store, configuration, platform, SeededChance(7), STARTED).run_until_signalled()
