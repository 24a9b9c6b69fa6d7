"""A feature's part in `josagye init` and `josagye doctor`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

from josagye.findings import Finding
from josagye.settings import Settings

T = TypeVar("T")

# By dotted key. Each that is not None takes the place of its line in the settings template.
Answers = Mapping[str, object]


class Ask(Protocol):
    def __call__(self, question: str, read: Callable[[str], T]) -> T:
        """Asks again for as long as `read` raises UserError."""


@dataclass(frozen=True)
class Setup:
    """`init` also takes josagye.toml and roster.csv from a `templates` folder of the feature."""

    questions: Callable[[Ask], Answers] = lambda ask: {}
    checks: Callable[[Settings], Iterable[Finding]] = lambda settings: ()
    title: str = ""  # of a game that `init` offers in place of a community's own rules
