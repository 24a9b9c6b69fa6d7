"""Opening a battle. It rolls nothing; `Begin` is its first move."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from typing import Protocol

from josagye.community.cell_faults import CellFault
from josagye.events import Refusal
from josagye.features.battles.rules.clock import as_stored, day_of
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.reading import Reader
from josagye.features.battles.rules.state import Battle, Belongings, Fighter, HeldStatus
from josagye.formulas import constant
from josagye.text import fold
from josagye.workbook.model import BattleKind, CharacterRow, Extent, Verdict, Workbook


@dataclass(frozen=True)
class Entrant:
    """A character as they come in. Names go by any spelling, and a missing stat takes its 기본.

    A 범위 `전투` stat is to be given at its starting value, or left out.
    """

    id: str
    name: str
    belongings: Belongings = field(default_factory=Belongings)
    faction: str = ""
    place: str = ""
    texts: Mapping[str, str] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    worn: tuple[str, ...] = ()

    @classmethod
    def of_row(cls, book: Workbook, row: CharacterRow) -> "Entrant":
        """As the sheet has them, with their name as their id."""
        money = row.money
        if money is None and book.money.default:
            money = math.floor(constant(book.money.default.tree) or 0)
        belongings = Belongings(row.stats, money or 0, row.items)
        return cls(row.name, row.name, belongings, row.faction or "", texts=row.texts, skills=row.skills)


class _Named(Protocol):
    @property
    def name(self) -> str: ...


def open_battle(
    book: Workbook,
    version: int,
    kind: str,
    sides: Sequence[Sequence[Entrant | str]],
    now: datetime,
    shared: Mapping[str, int] | None = None,
) -> Battle:
    """A string among `sides` names an enemy, and `now` is in the community's zone. Raises Refusal."""
    row = book.battles.get(fold(kind))
    if row is None:
        raise Refusal(Refused.UNKNOWN_KIND, name=kind)
    if fold(book.health) not in book.stats:
        raise Refusal(Refused.NO_HEALTH_STAT, name=book.health)
    _check_sides(row, sides)
    battle = Battle(
        version, row.name, _fighters(book, row, sides), row.rounds, as_stored(now), day_of(book, now)
    )
    battle.shared = _stats(book, shared or {}, shared=True)
    try:
        _fill_in_stats(Reader(book, battle))
    except CellFault as fault:
        raise Refusal(Refused.CANNOT_OPEN, cell=str(fault.where), message=fault.message) from None
    return battle


def most_sides(kind: BattleKind) -> int | None:
    if isinstance(kind.verdict, Verdict):
        return 2
    return len(kind.field.starts) if kind.field else None


def _check_sides(kind: BattleKind, sides: Sequence[Sequence[Entrant | str]]) -> None:
    if len(sides) < 2 or not all(sides):
        raise Refusal(Refused.TOO_FEW_SIDES)
    if (most := most_sides(kind)) and len(sides) > most:
        raise Refusal(Refused.TOO_MANY_SIDES, most=most)
    entrants = [each for side in sides for each in side if isinstance(each, Entrant)]
    times = Counter(each.id for each in entrants)
    if twice := next((each for each in entrants if times[each.id] > 1), None):
        raise Refusal(Refused.NAMED_TWICE, who=twice.name)


def _fighters(
    book: Workbook, kind: BattleKind, sides: Sequence[Sequence[Entrant | str]]
) -> tuple[Fighter, ...]:
    named = [each for side in sides for each in side]
    times = Counter(fold(each) for each in named if isinstance(each, str))
    # A number is passed over if it would make another's name, such as that of an enemy called 쥐1.
    taken = {fold(each.name) for each in named if isinstance(each, Entrant)} | set(times)
    fighters = []
    for side, members in enumerate(sides):
        for place, member in enumerate(members):
            if isinstance(member, Entrant):
                who = _character(book, member, side)
            else:
                who = _enemy(book, member, side, times[fold(member)] > 1, taken)
            if kind.field:
                who.cell = kind.field.starts[side][place % len(kind.field.starts[side])]
            fighters.append(who)
    return tuple(fighters)


def _enemy(book: Workbook, typed: str, side: int, is_numbered: bool, taken: set[str]) -> Fighter:
    enemy = book.enemies.get(fold(typed))
    if enemy is None:
        raise Refusal(Refused.UNKNOWN_ENEMY, name=typed)
    numbered = (f"{enemy.name}{number}" for number in count(1))
    name = next(each for each in numbered if fold(each) not in taken) if is_numbered else enemy.name
    taken.add(fold(name))
    return Fighter(f"enemy:{name}", name, side, enemy.name, skills=_skills(book, enemy.skills))


def _character(book: Workbook, entrant: Entrant, side: int) -> Fighter:
    held = entrant.belongings
    return Fighter(
        entrant.id,
        entrant.name,
        side,
        faction=entrant.faction,
        place=entrant.place,
        texts={fold(header): text for header, text in entrant.texts.items()},
        skills=_skills(book, entrant.skills),
        worn=tuple(_respelled(dict.fromkeys(entrant.worn, 1), book.items)),
        stats=_stats(book, held.stats, shared=False),
        money=held.money,
        items={name: number for name, number in _respelled(held.items, book.items).items() if number > 0},
        statuses=tuple(_timed(book, each) for each in held.statuses if fold(each.name) in book.statuses),
        used_today=_respelled(held.used_today, book.actions),
    )


def _timed(book: Workbook, held: HeldStatus) -> HeldStatus:
    name, until = book.statuses[fold(held.name)].name, held.until and as_stored(held.until)
    return replace(held, name=name, modifiers=_respelled(held.modifiers, book.stats), until=until)


def _skills(book: Workbook, typed: Iterable[str]) -> tuple[str, ...]:
    rows = (table.get(fold(name)) for name in typed for table in (book.actions, book.statuses))
    return tuple(dict.fromkeys(row.name for row in rows if row))


def _stats(book: Workbook, values: Mapping[str, int], shared: bool) -> dict[str, int]:
    stats = book.stats.items()
    kept = {
        key: stat for key, stat in stats if not stat.computed and (stat.extent is Extent.SHARED) == shared
    }
    return _respelled(values, kept)


def _respelled(values: Mapping[str, int], rows: Mapping[str, _Named]) -> dict[str, int]:
    """As declared, and without what the workbook does not know."""
    return {rows[fold(name)].name: value for name, value in values.items() if fold(name) in rows}


def _fill_in_stats(reader: Reader) -> None:
    battle, rules = reader.battle, [rule for rule in reader.tables.stats.values() if not rule.computed]
    battle.shared = {rule.name: reader.stored(battle.fighters[0], rule) for rule in rules if rule.is_shared}
    battle.shared_entered = battle.shared
    for who in battle.fighters:
        if not who.enemy:
            who.stats = {rule.name: reader.base(who, rule)[0] for rule in rules if not rule.is_shared}
            who.entered = who.belongings()
            if reader.stat(who, reader.tables.health) <= 0:
                raise Refusal(Refused.NO_HEALTH, who=who.name)
