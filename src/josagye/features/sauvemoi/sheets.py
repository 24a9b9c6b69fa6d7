"""Operators' edits of characters."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from josagye.chat.commands import Command
from josagye.events import Event, Faction, Refusal
from josagye.features.sauvemoi.characters import Sheets, with_sheet
from josagye.features.sauvemoi.game_type import DUEL, duel_of
from josagye.features.sauvemoi.records import edit_day, today, todays_map
from josagye.features.sauvemoi.rules.character import MAX_HP, Character
from josagye.features.sauvemoi.rules.duel_state import SetVitals
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.character import Character as Stored
from josagye.referee.context import Context
from josagye.referee.records import ACCOUNTS, CHARACTERS
from josagye.referee.request import Request, operator_command
from josagye.roster.columns import COLUMNS, BadCell, Column, Value, find_column, read_flag, read_number
from josagye.roster.sheet import FACTIONS, new_character
from josagye.text import bare, fold

# What play changes and no roster holds.
_PLAY_COLUMNS = (
    Column("shield", ("보호막",), lambda text: read_number(text, 0, MAX_HP)),
    Column("badge_used", ("뱃지", "배지", "뱃지사용"), read_flag),
    Column("retired", ("퇴장",), read_flag),
    Column("skill_used_on", ("스킬사용",), read_flag),
)
_TO_ADD = [column for column in COLUMNS if column.required or column.key == "skill"]


def edit(context: Context, who: Character, values: Mapping[str, Value]) -> None:
    """Set values on a sheet, and in the duel that the character may be in."""
    changes: dict[str, object] = dict(values)
    if "skill_used_on" in changes:
        changes["skill_used_on"] = today(context) if changes["skill_used_on"] else None
    if changes.get("badge_used") is False:
        changes["revived_on"] = None
    if changes.get("retired") and duel_of(context, who.id):
        raise Refusal("duel.busy", name=who.name)
    if "faction" in changes:
        changes["faction"] = context.people.ensure_faction(str(changes["faction"]))
    edited = who.with_values(changes)
    if edited.faction != who.faction:
        _leave_lineup(context, who)
    if edited.handle != who.handle:
        context.people.leave_account(context.records.need(CHARACTERS, who.id))
    if "handle" in changes and edited.handle not in context.settings.operators:
        context.records.put(ACCOUNTS, edited.handle, None)  # whoever has that handle now is meant
    _store(context, edited)
    bring_duel_up_to_date(context, edited)


def _store(context: Context, who: Character) -> None:
    own = ("id", "name", "handle", "faction", "nickname", "leader", "position", "retired")
    attributes = earlier.attributes if (earlier := context.records.get(CHARACTERS, who.id)) else {}
    stored = Stored(**{key: getattr(who, key) for key in own}, attributes=attributes)
    context.records.put(CHARACTERS, stored.id, with_sheet(stored, who))


def _leave_lineup(context: Context, who: Character) -> None:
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


def bring_duel_up_to_date(context: Context, who: Character) -> None:
    if (runner := duel_of(context, who.id)) is None:
        return
    fighter = runner.state.fighter(who.id)
    keys = ("hp", "badge_used", "shield") if runner.game.day == today(context) else ("hp", "badge_used")
    vitals = {key: who.value(key) for key in keys if who.value(key) != getattr(fighter, key)}
    if vitals and not runner.state.practice:
        runner.act(SetVitals(who.id, **vitals))
    for action in () if runner.game.ended else DUEL.refresh(context, runner.state):
        runner.act(action)


def add(context: Context, cells: Mapping[str, Value], position: int) -> Character:
    faction = context.people.ensure_faction(str(cells["faction"]))
    who = new_character(f"c{context.next_number('character')}", position, {**cells, "faction": faction})
    _store(context, who)
    return who


def check_roster(context: Context) -> None:
    """What must hold among the characters, whichever way they were changed."""
    roster = Sheets(context).roster
    for values in ([who.name for who in roster], [who.handle for who in roster if not who.retired]):
        uses = Counter(map(bare, values))
        if twice := next((value for value in values if uses[bare(value)] > 1), None):
            raise Refusal("edit.clash", value=twice)
    for name, uses_of_name in Counter(context.people.shown_factions).items():
        if uses_of_name > 1:
            raise Refusal("faction.name_taken", name=name)
    if len(Sheets(context).factions) > FACTIONS:
        raise Refusal("edit.too_many_factions", factions=context.people.shown_factions)


def shown(key: str, value: object) -> object:
    if key == "skill" and isinstance(value, str):
        return SKILLS[value].name
    return bool(value) if key == "skill_used_on" else value


def _read(column: Column, text: str) -> Value:
    try:
        value = column.read(text)
        if isinstance(value, int) and fold(text).startswith("+"):
            raise BadCell("더할 값이 아니라 바뀐 뒤의 값을 적어 주세요")
        return value
    except BadCell as error:
        raise Refusal("edit.bad_value", value=text[:60], advice=str(error)) from None


def _set(request: Request, name: str, column: Column, value: Value) -> None:
    context = request.context
    who = Sheets(context).named(name)
    if column.key == "faction":
        value = _faction_meant(context, str(value))
    edit(context, who, {column.key: value})
    check_roster(context)
    before, after = shown(column.key, Sheets(context).shown(who).value(column.key)), shown(column.key, value)
    request.noteworthy = True
    request.say("edit.done", name=who.name, column=column.title, before=before, after=after)
    edited = Sheets(context)[who.id]
    budget = edited.budget(SauvemoiSettings.of(context.settings).homework.tasks)
    if edited.stats != who.stats and edited.stats.points > budget:
        request.say("edit.overspent", points=edited.stats.points, budget=budget)
    if edited.stats != who.stats and who.last_duel:
        request.say("edit.rejudge_hint", name=edited.name)


def _faction_meant(context: Context, text: str) -> str:
    """Where there is no room for another faction, a word of a name will do."""
    known = context.people.faction_names.find(text) if len(Sheets(context).factions) >= FACTIONS else None
    return context.people.faction_name(known) if known else text


def _column(title: str) -> Column:
    column = find_column(title) or next((c for c in _PLAY_COLUMNS if bare(title) in c.headers), None)
    if column is None:
        raise Refusal(
            "edit.no_column", text=title[:40], columns=[c.title for c in (*COLUMNS, *_PLAY_COLUMNS)]
        )
    return column


def _edit(request: Request, command: Command) -> None:
    column = _column(command.args[1])
    _set(request, command.args[0], column, _read(column, command.rest(2)))


def _move(request: Request, command: Command) -> None:
    _edit(request, replace(command, args=(command.args[0], "계정", *command.args[1:])))


def _retire(request: Request, command: Command) -> None:
    who = Sheets(request.context).named(command.args[0])
    edit(request.context, who, {"retired": True})
    request.noteworthy = True
    request.say("edit.retired", name=who.name)


def _add(request: Request, command: Command) -> None:
    context = request.context
    cells = {column.key: _read(column, text) for column, text in zip(_TO_ADD, command.args, strict=False)}
    cells["faction"] = _faction_meant(context, str(cells["faction"]))
    who = add(
        context, cells, position=max((other.position for other in Sheets(context).roster), default=-1) + 1
    )
    check_roster(context)
    request.say("edit.added", who=Sheets(context).shown(who), skill=shown("skill", who.skill))


SPECS = (
    operator_command("수정", _edit, "[수정/하린/체력/120]", "[수정/하린/스킬/반사]", arguments=3),
    operator_command(
        "캐릭터추가", _add, "[캐릭터추가/이안/ian/기사단/4/3/3/보호막]", arguments=len(_TO_ADD) - 1
    ),
    operator_command("캐릭터퇴장", _retire, "[캐릭터퇴장/서아]", arguments=1),
    operator_command("계정이전", _move, "[계정이전/하린/harin_new]", arguments=2),
)
