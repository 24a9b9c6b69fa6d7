"""The features' parts of the reports, put together."""

from collections.abc import Iterable
from typing import TypeVar

from josagye.referee.registry import Registry
from josagye.referee.reporting import Reports

T = TypeVar("T")


def parts(registry: Registry) -> list[Reports]:
    return [feature.reports() for feature in registry.features]


def by_name(what: str, named: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Refuses a clash, in which one feature's part would silently hide another's."""
    found: dict[str, T] = {}
    for name, value in named:
        if name in found:
            raise ValueError(f"two features claim the {what} {name!r}")
        found[name] = value
    return found
