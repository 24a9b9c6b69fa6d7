"""A character, who belongs to no game, and what each feature keeps about them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

View = TypeVar("View")


@dataclass(frozen=True)
class Character:
    id: str  # never changes, unlike the name and the handle
    name: str
    handle: str
    faction: str | None = None  # its id
    nickname: str | None = None  # 애칭
    leader: bool = False
    position: int = 0  # in the roster
    retired: bool = False
    # By feature: plain JSON values, which that feature alone reads. Undo takes them back one by one.
    attributes: dict[str, dict[str, Any]] = field(default_factory=dict, hash=False)

    def with_attributes(self, feature: str, values: Mapping[str, Any]) -> Self:
        """With these of a feature's attributes set, and its others as they were."""
        merged = {**self.attributes.get(feature, {}), **values}
        return replace(self, attributes={**self.attributes, feature: merged})

    def view(self, build: Callable[["Character"], View]) -> View:
        """A feature's typed reading of this character, built once for as long as they stay unchanged."""
        if build not in self._views:
            self._views[build] = build(self)
        view: View = self._views[build]
        return view

    @cached_property
    def _views(self) -> dict[object, Any]:
        return {}


def attributes_by_feature(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 of the record held one game's values beside the character's own."""
    own = ("id", "name", "handle", "faction", "nickname", "leader", "position", "retired")
    others = {key: value for key, value in stored.items() if key not in own}
    return {key: stored[key] for key in own if key in stored} | {"attributes": {"sauvemoi": others}}
