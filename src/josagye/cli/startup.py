"""What a command starts from: the environment, the settings and the live database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from josagye.dice.sources import Chance
from josagye.errors import UserError
from josagye.platforms.choose import begun_platforms
from josagye.referee.configuration import Configuration
from josagye.referee.feature import FeatureDefinition
from josagye.referee.referee import Referee
from josagye.settings import Environment
from josagye.store.database import Store
from josagye.wiring import FEATURES, load_configuration


def read_configuration() -> Configuration:
    return load_configuration(Environment().josagye_config).checked()


def features_in_force() -> Sequence[FeatureDefinition]:
    """For help texts, which must show even while the settings will not do."""
    try:
        return load_configuration(Environment().josagye_config).in_force
    except UserError:
        return FEATURES


def has_account() -> bool:
    return bool(begun_platforms(Environment()))


@contextmanager
def open_referee() -> Iterator[Referee]:
    """On the live database, whether or not a worker runs."""
    configuration = read_configuration()
    with Store(Environment().database_url) as store:
        yield Referee(store, configuration, Chance())
