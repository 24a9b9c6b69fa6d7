"""Sauvemoi's columns as stats of a workbook, with its bounds and its secrecy."""

from collections.abc import Sequence

from josagye.community.editing import change
from josagye.community.holding_hooks import GameStats, HeldByGame
from josagye.community.hooks import Edit
from josagye.community.ledger import EntryKind
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.columns import COLUMNS, MAX_HOMEWORK, roster_part
from josagye.features.sauvemoi.game_type import duel_of
from josagye.features.sauvemoi.rules.sheet import MAX_HP, STAT_RANGE
from josagye.formulas import Secrecy
from josagye.referee.context import Context
from josagye.roster.form import RosterForm
from josagye.workbook.in_force import GameStat, InForce

_STAT_BOUNDS = (STAT_RANGE[0], STAT_RANGE[-1], None)
# The least, the most, and what a blank cell means.
_BOUNDS = {
    "strength": _STAT_BOUNDS,
    "judgement": _STAT_BOUNDS,
    "accuracy": _STAT_BOUNDS,
    "homework": (0, MAX_HOMEWORK, 0),
    "hp": (0, MAX_HP, MAX_HP),
}
_KEYS = {column.title: column.key for column in COLUMNS if column.key in _BOUNDS}
_FORM = RosterForm([roster_part(None)])


def fits_roster(headers: Sequence[str]) -> bool:
    found = {column.key for header in headers if (column := _FORM.find(header))}
    return all(column.key in found for column in _FORM.columns if column.required)


def in_workbook(headers: Sequence[str]) -> InForce:
    own = {header: column.key for header in headers if (column := _FORM.find(header)) and column in COLUMNS}
    stats = [
        GameStat(name, *_BOUNDS[key], Secrecy.OWNER, tuple(header for header in own if own[header] == key))
        for name, key in _KEYS.items()
    ]
    return InForce(columns=list(own), stats=stats)


def _read(context: Context, who: str, name: str) -> int | None:
    sheet = Sheets(context).get(who)
    return int(sheet.value(_KEYS[name])) if sheet else None


def _write(context: Context, who: str, name: str, value: int) -> None:
    change(context, Edit(context.people.characters[who], {_KEYS[name]: value}))


def _in_duel(context: Context, who: str, kind: EntryKind, name: str) -> bool:
    return kind is EntryKind.STAT and name in _KEYS and duel_of(context, who) is not None


HOOKS = (GameStats(_KEYS, _read, _write), HeldByGame(_in_duel))
