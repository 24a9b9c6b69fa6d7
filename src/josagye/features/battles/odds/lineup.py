"""The sides as typed on the command line, made into a battle from the workbook alone."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from josagye.errors import UserError
from josagye.features.battles.opening import kind_named
from josagye.features.battles.rules.opening import Entrant, open_battle
from josagye.features.battles.rules.state import Battle
from josagye.referee.arguments.characters import EVERYONE
from josagye.referee.arguments.kinds import listed
from josagye.referee.names import Names, Spellings
from josagye.text import bare, closest, fold
from josagye.workbook.model import CharacterRow, Workbook

_TIMES = re.compile(r"(.+?)\s*[*×]\s*([0-9]{1,4})")
_MOST_FIGHTERS = 200

Member = CharacterRow | str  # a string names an enemy


@dataclass(frozen=True)
class Lineup:
    battle: Battle
    handles: tuple[str, ...]  # whom each post would mention


def sides_among(words: Sequence[str]) -> list[str]:
    """The shell cuts `하린, 서아` in two, though it is one side. A slash parts sides, as it does in chat."""
    sides: list[str] = []
    for word in map(str.strip, words):
        if sides and (sides[-1].endswith(",") or word.startswith(",")):
            sides[-1] += f" {word}"
        else:
            sides.append(word)
    return [side.strip() for each in sides for side in each.split("/") if side.strip()]


def line_up(book: Workbook, kind: str, sides: Sequence[str], now: datetime) -> Lineup:
    """Raises UserError or Refusal. A character named more than once is copied, and the copies numbered."""
    kind, members = kind_named(book, kind).name, [_read_side(book, side) for side in sides]
    if (count := sum(map(len, members))) > _MOST_FIGHTERS:
        raise UserError(f"모두 합해 {_MOST_FIGHTERS}명까지 돌려 볼 수 있습니다: {count:,}명")
    rows = [each for side in members for each in side if isinstance(each, CharacterRow)]
    times, seen = Counter(row.name for row in rows), Counter[str]()

    def entrant(row: CharacterRow) -> Entrant:
        seen[row.name] += 1
        name = f"{row.name}{seen[row.name]}" if times[row.name] > 1 else row.name
        return replace(Entrant.of_row(book, row), id=f"{row.handle}#{seen[row.name]}", name=name)

    entrants = [[each if isinstance(each, str) else entrant(each) for each in side] for side in members]
    return Lineup(open_battle(book, 0, kind, entrants, now), tuple(row.handle for row in rows))


def _read_side(book: Workbook, text: str) -> list[Member]:
    people, members = Names(book.characters.values(), _spellings), list[Member]()
    for part in listed(people, [text]):
        repeated = _TIMES.fullmatch(part)
        name, times = (repeated[1], int(repeated[2])) if repeated else (part, 1)
        members += _named(book, people, name) * times
    return members


def _named(book: Workbook, people: Names[CharacterRow], name: str) -> list[Member]:
    """A character's whole name comes first, and a word of one last."""
    rows = book.characters.values()
    if not people.is_whole(name):
        if enemy := book.enemies.get(fold(name)):
            return [enemy.name]
        if faction := [row for row in rows if row.faction and bare(row.faction) == bare(name)]:
            return [*faction]
        if bare(name) in EVERYONE:
            return [*rows]
    found = people.candidates(name)
    if len(found) > 1:
        raise UserError(f"누구인지 알 수 없습니다: {name} ({', '.join(row.name for row in found)})")
    if not found:
        groups = [*(enemy.name for enemy in book.enemies.values()), *(row.faction or "" for row in rows)]
        similar = closest(name, groups) or people.similar(name)
        hint = f" (비슷한 이름: {similar})" if similar else ""
        raise UserError(f"운영 시트에 없는 캐릭터, 진영 또는 적입니다: {name}{hint}")
    return [*found]


def _spellings(row: CharacterRow) -> Spellings:
    return Spellings(row.name, (row.nickname,) if row.nickname else (), (row.handle,), personal=True)
