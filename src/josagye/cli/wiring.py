"""Where the parts are put together from the environment and the settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from josagye.dice.sources import Chance
from josagye.platforms.choose import begun_platforms
from josagye.referee.referee import Referee
from josagye.settings import Environment, Settings, load_settings
from josagye.store.database import Store


def configuration() -> tuple[Environment, Settings]:
    environment = Environment()
    return environment, load_settings(environment.josagye_config)


def has_account() -> bool:
    return bool(begun_platforms(Environment()))


@contextmanager
def open_referee() -> Iterator[Referee]:
    """On the live database, whether or not a worker runs."""
    environment, settings = configuration()
    with Store(environment.database_url) as store:
        yield Referee(store, settings, Chance())
