"""Telling a command's arguments apart by kind, so that their order does not matter.

    @takes(CHARACTER, Maybe(Number(1, 100)))
    def heal(request: Request, who: Character, amount: int | None) -> None: ...

Each text between slashes goes to the kind that it fits best. Where that leaves a choice, as between two
characters, the order of the declaration decides.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import wraps
from itertools import chain, islice
from typing import Any, Generic, TypeVar, overload

from josagye.chat.commands import BadUsage, Command
from josagye.referee.names import Miss, refuse
from josagye.referee.request import Handler, Request

T_co = TypeVar("T_co", covariant=True)
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")

_MOST_TEXTS = 60  # any beyond these can only be free text


class Fit(IntEnum):
    """How well a text suits a kind."""

    UNKNOWN = -1000  # it would be refused, so any reading without it is better
    ANY_TEXT = 1
    NEAR = 2  # a slip for a name, which must not vanish into free text
    SURE = 3


class Kind(ABC, Generic[T_co]):
    """A kind of argument. A feature may define its own."""

    required = True
    repeats = False  # takes any number of the texts between slashes, rather than one
    takes_rest = False  # once it has begun, everything after is its own

    @abstractmethod
    def fit(self, request: Request, text: str) -> Fit | None:
        """None if the text cannot be of this kind."""

    def misses(self, request: Request, texts: Sequence[str]) -> Iterator[Miss]:
        """The bad names among its texts, to be reported together with those of the other arguments."""
        return iter(())

    @abstractmethod
    def read(self, request: Request, texts: Sequence[str]) -> T_co:
        """Raises Refusal or BadUsage."""


def read_arguments(request: Request, args: Sequence[str], kinds: Sequence[Kind[Any]]) -> list[Any]:
    """A value for each kind. Raises Refusal, or BadUsage if something is missing or left over."""
    shares = list(zip(kinds, _share_out(request, args, kinds), strict=True))
    misses = chain.from_iterable(kind.misses(request, texts) for kind, texts in shares)
    if len(first := list(islice(misses, 2))) > 1:  # a lone one is refused by its kind, in its own words
        refuse(chain(first, misses))
    return [kind.read(request, texts) for kind, texts in shares]


Owners = tuple[int | None, ...]  # for each text so far, the place of its kind; None if it is skipped


def _share_out(request: Request, args: Sequence[str], kinds: Sequence[Kind[Any]]) -> list[list[str]]:
    if len(args) > _MOST_TEXTS:
        if not any(kind.takes_rest for kind in kinds):
            raise BadUsage
        args = [*args[:_MOST_TEXTS], "/".join(args[_MOST_TEXTS:])]
    # For each set of kinds that have a text, the best way there: its total fit and who owns what.
    ways: dict[frozenset[int], tuple[int, Owners]] = {frozenset(): (0, ())}
    for text in args:
        fits = [kind.fit(request, text) if text else None for kind in kinds]
        longer = [
            (filled if owner is None else filled | {owner}, (total + fit, (*owners, owner)))
            for filled, (total, owners) in ways.items()
            for owner, fit in _takers(kinds, filled, text, fits)
        ]
        ways = dict(sorted(longer, key=lambda way: _merit(way[1])))  # the best comes last, and stays
    required = {place for place, kind in enumerate(kinds) if kind.required}
    if not (complete := [way for filled, way in ways.items() if required <= filled]):
        raise BadUsage
    owned = list(zip(args, max(complete, key=_merit)[1], strict=True))
    return [[text for text, owner in owned if owner == place] for place in range(len(kinds))]


def _takers(
    kinds: Sequence[Kind[Any]], filled: frozenset[int], text: str, fits: Sequence[Fit | None]
) -> list[tuple[int | None, int]]:
    if begun := [place for place in filled if kinds[place].takes_rest]:
        return [(begun[0], Fit.ANY_TEXT)]
    if not text:  # a doubled slash
        return [(None, 0)]
    return [
        (place, fit)
        for place, (kind, fit) in enumerate(zip(kinds, fits, strict=True))
        if fit is not None and (kind.repeats or place not in filled)
    ]


def _merit(way: tuple[int, Owners]) -> tuple[int, list[int]]:
    """The better fit, and then the order of the declaration."""
    total, owners = way
    return total, [-(owner or 0) for owner in owners]


@overload
def takes(a: Kind[A], /) -> Callable[[Callable[[Request, A], None]], Handler]: ...
@overload
def takes(a: Kind[A], b: Kind[B], /) -> Callable[[Callable[[Request, A, B], None]], Handler]: ...
@overload
def takes(
    a: Kind[A], b: Kind[B], c: Kind[C], /
) -> Callable[[Callable[[Request, A, B, C], None]], Handler]: ...
@overload
def takes(
    a: Kind[A], b: Kind[B], c: Kind[C], d: Kind[D], /
) -> Callable[[Callable[[Request, A, B, C, D], None]], Handler]: ...
def takes(*kinds: Kind[Any]) -> Callable[[Callable[..., None]], Handler]:
    """Make a command's handler of a function of the request and one value for each kind."""

    def decorate(run: Callable[..., None]) -> Handler:
        @wraps(run)
        def handler(request: Request, command: Command) -> None:
            run(request, *read_arguments(request, command.args, kinds))

        return handler

    return decorate
