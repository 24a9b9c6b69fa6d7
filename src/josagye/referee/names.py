"""Finding what somebody means by a name. Characters, factions and any other things are found alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Generic, TypeVar

from josagye.events import Refusal
from josagye.text import bare, closest

T = TypeVar("T")

_LONGEST_ECHO = 40
_MOST_LISTED = 10
_BETWEEN_WORDS = re.compile(r"[\s·・‧•,.()=_\"'“”‘’-]+")
_PARTICLE = re.compile("[님씨양군이]?(?:에게로?|한테로?|으?로|[께을를은는이가도랑와과요님씨])$")
_SURNAMES = (
    "남궁|선우|제갈|황보|독고|사공|서문|"
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나지엄채원천방"
    "공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉사부태목형피두감호단범]"
)
_KOREAN_NAME = re.compile(f"(?:{_SURNAMES})([가-힣]{{2}})")


@dataclass(frozen=True)
class Spellings:
    """What one thing goes by, surest first."""

    name: str
    aliases: tuple[str, ...] = ()  # such as an 애칭
    handles: tuple[str, ...] = ()
    former: bool = False  # gives way to whatever else fits as well, as a retired character does
    personal: bool = False  # a person's name, so that 유진 is a word of 한유진


@dataclass(frozen=True)
class Miss:
    """A text that names nothing, or several things."""

    text: str
    candidates: tuple[str, ...]
    similar: str | None


class Mistyped(Refusal):
    """A refusal that can tell what was probably meant, so that the command can be offered with that in it."""

    def __init__(self, refusal: Refusal, meant: Mapping[str, str]) -> None:
        super().__init__(refusal.name, **refusal.facts)
        self.meant = meant  # by what was written


def _unknown(miss: Miss) -> Refusal:
    return Refusal("names.unresolved", misses=[miss])


def refuse(misses: Iterable[Miss], unknown: Callable[[Miss], Refusal] = _unknown) -> None:
    """Raises one Refusal for them all, if there are any. `unknown` words a lone name that fits nothing."""
    if not (listed := list(islice(misses, _MOST_LISTED))):
        return
    if len(listed) == 1 and not listed[0].candidates:
        refusal = unknown(listed[0])
    else:
        refusal = Refusal("names.unresolved", misses=listed)
    meant = {miss.text: miss.similar for miss in listed if miss.similar}
    raise Mistyped(refusal, meant) if len(meant) == len(listed) else refusal


class Names(Generic[T]):
    """`unknown` words the refusal of one name that fits nothing."""

    def __init__(
        self,
        things: Iterable[T],
        spellings: Callable[[T], Spellings],
        unknown: Callable[[Miss], Refusal] = _unknown,
    ) -> None:
        self._things = list(things)
        self._spellings = tuple(map(spellings, self._things))
        self._index = _index(self._spellings)
        self.unknown = unknown

    def candidates(self, text: str) -> list[T]:
        """Those that fit best: by whole name, else by alias, else by handle, else by words of the name."""
        return [self._things[n] for n in self._index.fitting(text)]

    def find(self, text: str) -> T | None:
        found = self.candidates(text)
        return found[0] if len(found) == 1 else None

    def is_whole(self, text: str) -> bool:
        """Whether it is an entire name, alias or handle, rather than words of a name."""
        return self._index.is_whole(text)

    def stands_out(self, text: str) -> bool:
        """Whether it is a name even where it is glued to a verb. One syllable of a name is not: [공격자]."""
        fitting = (self._spellings[n].name for n in self._index.fitting(text))
        return any(len(bare(text)) > 1 or bare(text) == bare(name) for name in fitting)

    def need(self, text: str) -> T:
        return self.need_all([text])[0]

    def need_all(self, texts: Sequence[str]) -> list[T]:
        """Raises one Refusal for all that leave doubt. A near miss gets a suggestion, never a guess."""
        refuse(self.misses(texts), self.unknown)
        return [self.candidates(text)[0] for text in texts]

    def misses(self, texts: Iterable[str]) -> Iterator[Miss]:
        return (self._miss(text) for text in dict.fromkeys(texts) if len(self.candidates(text)) != 1)

    def mentioned_in(self, prose: str) -> list[T]:
        """All that a sentence may name. Good for asking what was meant, never for acting on it."""
        words = [word for word in re.split(r"[\s,/!?~()]+", prose) if word]
        found: list[int] = []
        while words:
            # The longest run first, so that a whole name does not bring in all who share a word of it.
            runs = ((n, self._fitting_in_sentence(" ".join(words[:n]))) for n in (4, 3, 2, 1))
            length, fitting = next((run for run in runs if run[1]), (1, []))
            found += fitting
            del words[:length]
        return [self._things[n] for n in dict.fromkeys(found)]

    def _fitting_in_sentence(self, text: str) -> list[int]:
        word = text.rstrip(".…")
        stems = (word, word[:-1] if _PARTICLE.fullmatch(word[-1:]) else "", _PARTICLE.sub("", word))
        return next(filter(None, map(self._index.fitting, stems)), [])

    def _miss(self, text: str) -> Miss:
        fitting = [self._spellings[n].name for n in self._index.fitting(text)[:_MOST_LISTED]]
        return Miss(text[:_LONGEST_ECHO], tuple(fitting), None if fitting else self.similar(text))

    def similar(self, text: str) -> str | None:
        """The name that `text` may be a slip for."""
        names = {each.name: each.name for each in self._spellings}
        parts = {
            part: each.name
            for each in self._spellings
            for part in (*_words(each.name), *_given_name(each), *each.aliases)
        }
        for choices in (names, {part: name for part, name in parts.items() if len(part) > 1}):
            if similar := closest(text, choices):
                return choices[similar]
        within = [name for name in names if len(bare(text)) > 1 and bare(text) in bare(name)]
        within = within or [self._spellings[n].name for n in self._fitting_in_sentence(text)]
        return within[0] if len(within) == 1 else None


class _Index:
    def __init__(self, all_spellings: Sequence[Spellings]) -> None:
        self._former = {n for n, each in enumerate(all_spellings) if each.former}
        self._whole: tuple[dict[str, set[int]], ...] = ({}, {}, {})
        self._by_word: dict[str, set[int]] = {}
        for n, each in enumerate(all_spellings):
            # A bare number is an amount or a cell, so a handle of digits needs its at sign.
            handles = [f"{sign}{h}" for h in each.handles for sign in ("@", "") if sign or not h.isdecimal()]
            for table, spellings in zip(self._whole, ([each.name], each.aliases, handles), strict=True):
                for spelling in spellings:
                    table.setdefault(bare(spelling), set()).add(n)
            for word in (*_words(each.name), *_given_name(each)):
                self._by_word.setdefault(word, set()).add(n)

    def fitting(self, text: str) -> list[int]:
        key = bare(text)
        found = next((table[key] for table in self._whole if key in table), None) or self._by_words(text)
        return sorted(found - self._former or found)

    def is_whole(self, text: str) -> bool:
        return any(bare(text) in table for table in self._whole)

    def _by_words(self, text: str) -> set[int]:
        words = _words(text)
        if all(word.isdecimal() or (word.isascii() and len(word) == 1) for word in words):
            return set()  # a number or an initial names nobody by itself
        return set.intersection(*(self._by_word.get(word, set()) for word in words))


_index = lru_cache(maxsize=16)(_Index)


def _given_name(spellings: Spellings) -> list[str]:
    match = _KOREAN_NAME.fullmatch(spellings.name) if spellings.personal else None
    return [match[1]] if match else []


def _words(name: str) -> list[str]:
    return [word for word in map(bare, _BETWEEN_WORDS.split(name)) if word]
