import logging
from functools import partial

from josagye.cli import STARTED


def run() -> None:
    """봇을 실행합니다. 멘션과 DM을 읽고 판정합니다."""
    from josagye.cli.startup import read_configuration
    from josagye.dice.sources import Chance
    from josagye.platforms.choose import open_platform
    from josagye.settings import Environment
    from josagye.worker.memory import share_one_heap
    from josagye.worker.service import Service
    from josagye.worker.upgrading import open_upgraded

    share_one_heap()
    environment, configuration = Environment(), read_configuration()
    platform = open_platform(environment, followers_only=configuration.settings.visibility == "private")
    # Only our own log is let through at INFO: the libraries' can hold tokens and DMs.
    logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("josagye").setLevel(logging.INFO)
    open_store = partial(open_upgraded, environment.database_url)
    Service(open_store, configuration, platform, Chance(), STARTED).run_until_signalled()
