"""Sauvemoi's part in a character: what an edit does to their sheet, and how the sheet is shown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from josagye.community.edit_commands import RETIRED
from josagye.community.hooks import CharacterHooks, Edit, StatusReader
from josagye.events import Event, Faction, Refusal, private
from josagye.features.sauvemoi.characters import Sheets, sheet_of, values_of, with_sheet
from josagye.features.sauvemoi.columns import (
    COLUMNS,
    FACTIONS,
    STAT_KEYS,
    new_sheet,
    roster_part,
    sheet_state,
    skill_name,
)
from josagye.features.sauvemoi.game_type import DUEL, duel_of
from josagye.features.sauvemoi.records import edit_day, today, todays_map
from josagye.features.sauvemoi.rules.duel_state import SetVitals
from josagye.features.sauvemoi.rules.sheet import MAX_HP, Sheet
from josagye.features.sauvemoi.status import beside_own_sheet, status
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.roster.columns import Column, Value, read_flag, read_number

# What play changes and no roster holds.
_FIELDS = (
    Column("shield", ("보호막",), lambda text: read_number(text, 0, MAX_HP)),
    Column("badge_used", ("뱃지", "배지", "뱃지사용"), read_flag),
    RETIRED,  # here for its place in the list
    Column("skill_used_on", ("스킬사용",), read_flag),
)
_KEYS = {column.key for column in (*COLUMNS, *_FIELDS) if column is not RETIRED}


class SheetHooks(CharacterHooks):
    def __init__(self, tasks: int | None) -> None:
        self._tasks = tasks
        self.roster = roster_part(tasks)

    def fields(self, context: Context) -> Sequence[Column]:
        return _FIELDS

    def value(self, context: Context, who: Character, key: str) -> Value:
        value: Value = sheet.value(key) if (sheet := values_of(who)) else None
        return bool(value) if key == "skill_used_on" else value

    def apply(self, context: Context, who: Character, edit: Edit) -> Character:
        if edit.values.get("retired") and duel_of(context, who.id):
            raise Refusal("duel.busy", name=who.name)
        if who.faction is None and sheet_of(edit.before):  # maps and duels may name them
            raise Refusal("edit.needs_faction", name=who.name)
        values = {key: value for key, value in edit.values.items() if key in _KEYS}
        if sheet := values_of(who):
            return with_sheet(who, _with_values(context, sheet, values, edit)) if values else who
        if edit.row and all(edit.row.get(key) for key in STAT_KEYS):
            return with_sheet(who, new_sheet(edit.row))
        if values and edit.row is None:
            raise Refusal("edit.no_sheet", name=who.name)
        return who

    def edited(self, context: Context, who: Character, edit: Edit) -> None:
        before, sheet = sheet_of(edit.before), sheet_of(who)
        if before and sheet:
            if sheet.faction != before.faction:
                _leave_lineup(context, before)
            bring_duel_up_to_date(context, sheet)

    def check(self, context: Context) -> None:
        if len(factions := Sheets(context).factions) > FACTIONS:
            raise Refusal("edit.too_many_factions", factions=list(map(context.people.faction_name, factions)))

    def remarks(self, context: Context, before: Character, who: Character) -> Iterator[Event]:
        earlier, sheet = sheet_of(before), sheet_of(who)
        if not (earlier and sheet) or sheet.stats == earlier.stats:
            return
        if sheet.stats.points > (budget := sheet.budget(self._tasks)):
            yield private("edit.overspent", points=sheet.stats.points, budget=budget)
        if sheet.last_duel:
            yield private("edit.rejudge_hint", name=sheet.name)

    def added(self, context: Context, who: Character) -> Event | None:
        if (sheet := sheet_of(who)) is None:
            return None
        return private("edit.added", who=Sheets(context).shown(sheet), skill=skill_name(sheet.skill))

    def status_heading(self, context: Context, who: Character, reader: StatusReader) -> Event | None:
        if (sheet := sheet_of(who)) is None:
            return None
        if reader == "faction":  # which must not learn of skills
            return private("status.member", name=sheet.name, hp=sheet.hp, shield=sheet.shield, out=sheet.out)
        return status(context, sheet)

    def status_lines(self, context: Context, who: Character, reader: StatusReader) -> Iterable[Event]:
        if (sheet := sheet_of(who)) is None:
            return [private("status.no_sheet")]
        return beside_own_sheet(context, sheet) if reader == "self" else ()

    def state(self, context: Context, who: Character) -> Mapping[str, Any]:
        return sheet_state(sheet) if (sheet := values_of(who)) else {}


def _with_values(context: Context, sheet: Sheet, values: Mapping[str, Value], edit: Edit) -> Sheet:
    changes: dict[str, object] = dict(values)
    if "skill_used_on" in changes:
        changes["skill_used_on"] = today(context) if changes["skill_used_on"] else None
    if changes.get("badge_used") is False:
        changes["revived_on"] = None
    if edit.row and "homework" not in edit.row and changes.keys() & STAT_KEYS:
        changes["allowance"] = sheet.with_values(changes).stats.points
    return sheet.with_values(changes)


def _leave_lineup(context: Context, who: Sheet) -> None:
    """Whoever changes sides gives up their cell, or both factions could place them."""
    if (day := todays_map(context)) is None:
        return
    day = edit_day(context, day.date)
    for lineups in (day.lineups, day.late_lineups):
        cells = lineups[who.faction].cells if who.faction in lineups else {}
        for number in [n for n, placed in cells.items() if placed == who.id]:
            if day.cells[number - 1].state == "waiting":
                del cells[number]
                facts = {"name": who.name, "cell": number}
                context.mail.deliver([Event(Faction(who.faction), "faction.cell_vacated", facts)])


def bring_duel_up_to_date(context: Context, who: Sheet) -> None:
    if (runner := duel_of(context, who.id)) is None:
        return
    fighter = runner.state.fighter(who.id)
    keys = ("hp", "badge_used", "shield") if runner.game.day == today(context) else ("hp", "badge_used")
    vitals = {key: who.value(key) for key in keys if who.value(key) != getattr(fighter, key)}
    if vitals and not runner.state.practice:
        runner.act(SetVitals(who.id, **vitals))
    for action in () if runner.game.ended else DUEL.refresh(context, runner.state):
        runner.act(action)


EXAMPLES = {
    "수정": ("[수정/하린/체력/120]", "[수정/하린/스킬/반사]"),
    "캐릭터추가": ("[캐릭터추가/이안/ian/기사단/4/3/3/보호막]",),
}
