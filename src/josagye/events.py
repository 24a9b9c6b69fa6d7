"""What every game speaks in: events with an audience, named refusals, and dice asked for by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol


@dataclass(frozen=True)
class Player:
    id: str


@dataclass(frozen=True)
class Faction:
    id: str


# "author" is whoever wrote the post in hand, by DM. "where_asked" is whoever could read that post.
Audience = Literal["everyone", "operators", "author", "where_asked"] | Player | Faction


@dataclass(frozen=True)
class Event:
    """Something that happened. `name` picks its wording, and `facts` are all that the wording can see."""

    audience: Audience
    name: str
    facts: Mapping[str, Any] = field(default_factory=dict)


class Name(str):
    """A name among an event's facts that may be shortened, if that saves a post."""

    shorter: tuple[str, str]  # a word of it, and its first letters


def public(name: str, /, **facts: Any) -> Event:
    return Event("everyone", name, facts)


def private(name: str, /, **facts: Any) -> Event:
    """For the author of the post in hand, and never for a post that others can read."""
    return Event("author", name, facts)


def reply(name: str, /, **facts: Any) -> Event:
    """An answer that goes where it was asked for: in the open to an open post, and otherwise by DM."""
    return Event("where_asked", name, facts)


def to_player(player_id: str, name: str, /, **facts: Any) -> Event:
    return Event(Player(player_id), name, facts)


def to_operators(name: str, /, **facts: Any) -> Event:
    return Event("operators", name, facts)


class Refusal(Exception):
    """A command that changes nothing and costs nothing. It is answered where it was sent."""

    def __init__(self, name: str, /, **facts: Any) -> None:
        super().__init__(name)
        self.name = name
        self.facts = facts

    @property
    def event(self) -> Event:
        return reply(self.name, **self.facts)


class Dice(Protocol):
    """One game's dice. A name stands for a move and a purpose, and always gives the same face."""

    def roll(self, name: str, sides: int) -> int: ...

    def bound(self, name: str, sides: int) -> int | None:
        """The face that `name` has already been given, even by a move since taken back."""
