"""Staff's own commands, and finding one by what a player typed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from josagye.text import fold
from josagye.workbook.model.rows import Command


class ArgumentKind(StrEnum):
    CHARACTER = "대상"
    STAT = "스탯"
    ITEM = "아이템"
    TEXT = "글"
    NUMBER = "수"  # whole, from 1


@dataclass(frozen=True, slots=True)
class Argument:
    name: str  # as formulas call it
    kind: ArgumentKind


Part = str | Argument
Shape = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Keyword:
    parts: tuple[Part, ...]  # between the slashes; the first is a word
    command: Command
    needs_character: bool = True  # or else people off the roster can use it

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return tuple(part for part in self.parts if isinstance(part, Argument))


def word_key(word: str) -> str:
    """`약초+물` and `물 + 약초` are one word."""
    return "+".join(sorted(fold(word).split("+")))


def shape_of(parts: Iterable[Part]) -> Shape:
    return tuple(word_key(part) if isinstance(part, str) else None for part in parts)


class Keywords:
    """Finding one costs the same however many there are."""

    def __init__(self, keywords: Iterable[Keyword] = ()) -> None:
        self._all = tuple(keywords)
        self._by_shape: dict[Shape, list[Keyword]] = {}
        self._by_verb: dict[str, list[Keyword]] = {}
        masks: dict[str, set[tuple[bool, ...]]] = {}
        for keyword in self._all:
            shape = shape_of(keyword.parts)
            self._by_shape.setdefault(shape, []).append(keyword)
            self._by_verb.setdefault(shape[0] or "", []).append(keyword)
            masks.setdefault(shape[0] or "", set()).add(tuple(key is None for key in shape))
        self._masks = {
            verb: sorted(found, key=lambda mask: (sum(mask), mask)) for verb, found in masks.items()
        }

    def __iter__(self) -> Iterator[Keyword]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keywords) and self._all == other._all

    def starting_with(self, verb: str) -> Sequence[Keyword]:
        return self._by_verb.get(word_key(verb), ())

    def matching(self, typed: Sequence[str]) -> list[Keyword]:
        """Those whose words are the typed ones, fewest arguments first. The caller reads the arguments."""
        keys = [word_key(word) for word in typed]
        masks = (mask for mask in self._masks.get(keys[0] if keys else "", ()) if len(mask) == len(keys))
        shapes = (
            tuple(None if free else key for key, free in zip(keys, mask, strict=True)) for mask in masks
        )
        return [keyword for shape in shapes for keyword in self._by_shape.get(shape, ())]
