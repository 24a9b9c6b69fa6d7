"""Where the parts are put together from the environment and the settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from josagye.chat.voice import Voice
from josagye.dice.sources import Chance
from josagye.platforms.choose import begun_platforms
from josagye.referee.features import FEATURES
from josagye.referee.referee import Referee
from josagye.referee.registry import Registry
from josagye.settings import Environment, Settings, load_settings
from josagye.store.database import Store


def configuration() -> tuple[Environment, Settings]:
    environment = Environment()
    return environment, checked_settings(environment)


def checked_settings(environment: Environment) -> Settings:
    """With the wording and the aliases tried too, so that a slip in either stops any command at its start."""
    settings = load_settings(environment.josagye_config)
    Voice(settings.zone, settings.wording)
    Registry(FEATURES, settings.chat)
    return settings


def has_account() -> bool:
    return bool(begun_platforms(Environment()))


@contextmanager
def open_referee() -> Iterator[Referee]:
    """On the live database, whether or not a worker runs."""
    environment, settings = configuration()
    with Store(environment.database_url) as store:
        yield Referee(store, settings, Chance())
