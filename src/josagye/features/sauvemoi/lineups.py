"""Sealed lineups, and the bracket that they make."""

from collections.abc import Iterator, Sequence
from datetime import date

from josagye.chat.commands import Command
from josagye.chat.replies import is_question
from josagye.events import Event, Faction, Refusal, public, reply, to_operators, to_player
from josagye.features.sauvemoi.characters import Sheets, my_sheet, my_sheet_if_any
from josagye.features.sauvemoi.lineup_reading import (
    LINEUP,
    Entry,
    as_command,
    guess_entries,
    listed_lines,
    read_entries,
    with_the_rest,
)
from josagye.features.sauvemoi.records import DAYS, edit_day, todays_map
from josagye.features.sauvemoi.rules.day import Day, Lineup, Placement, check_lineup
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import Cast, DaySkill
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.features.sauvemoi.skills import camp
from josagye.referee.context import Context
from josagye.referee.questions import ask
from josagye.referee.request import CommandSpec, Request, operator_command


def need_map(context: Context) -> Day:
    if day := todays_map(context):
        return day
    raise Refusal("day.no_map")


def listed(context: Context, lineup: Lineup | None) -> list[tuple[int, str]]:
    return (
        [(number, context.people.name_of(who)) for number, who in sorted(lineup.cells.items())]
        if lineup
        else []
    )


def remind(day_date: date, context: Context) -> None:
    day = edit_day(context, day_date)
    day.reminded = True
    missing = [faction for faction in Sheets(context).factions if faction not in day.lineups]
    if context.now < day.bracket_at:
        context.mail.deliver(
            Event(Faction(name), "lineup.reminder", {"at": day.bracket_at}) for name in missing
        )


def close_bracket(day_date: date, context: Context) -> None:
    day = edit_day(context, day_date)
    if day.shown_at is None or day.shown_at >= day.bracket_at:
        day.phase = "skipped"
        context.mail.deliver([to_operators("day.skipped", date=day.date)])
        return
    day.phase = "sealed"
    day.bracket = [placed for lineup in day.lineups.values() for placed in _placements(context, day, lineup)]
    context.mail.announce(public("day.sealed", at=day.battles_at if context.now < day.battles_at else None))
    if missing := [faction for faction in Sheets(context).factions if faction not in day.lineups]:
        context.mail.deliver(
            [to_operators("lineup.missing", factions=list(map(context.people.faction_name, missing)))]
        )
    with camp(context) as world:
        for asker_id, about in day.questions.items():
            asker = world.characters[asker_id]
            skill = SKILLS.get(asker.skill or "")
            if (
                isinstance(skill, DaySkill)
                and skill.at_bracket
                and (about is not None) == skill.about_someone
            ):
                skill.at_bracket(world, day, Cast(asker, day.bracket_at, world.characters.get(about or "")))


def _placements(context: Context, day: Day, lineup: Lineup) -> Iterator[Placement]:
    for number, placed in lineup.cells.items():
        who = Sheets(context)[placed]
        if who.fit_for_map(day.date):
            shield = who.shield if SauvemoiSettings.of(context.settings).duel.shield_counts else 0
            yield Placement(who.id, who.name, who.faction, number, who.hp + shield)


def _send(request: Request, command: Command) -> None:
    context, me, at = request.context, my_sheet(request), request.post.at
    day = need_map(context)
    earlier = day.lineups.get(me.faction)
    lines = [] if request.proxy else listed_lines(Sheets(context).names, request.reading.lines)
    if not command.args and not (lines and any(map(str.isdecimal, "".join(lines)))):
        request.say(
            "lineup.present", cells=listed(context, earlier), open=day.phase == "lineups", at=day.bracket_at
        )
        if lines:
            request.say("lineup.how")
        return
    if me not in Sheets(context).speakers(me.faction):
        raise Refusal(
            "lineup.leaders_only", leaders=[who.name for who in Sheets(context).speakers(me.faction)]
        )
    if (entries := _entries_meant(request, command, lines)) is None:
        return
    if not request.proxy and len(_amended(request, entries)) > len(entries):
        _offer(request, entries)
        return
    lineup = check_lineup(day, me, entries, at)
    if earlier and at < earlier.sent_at:
        raise Refusal("lineup.superseded")
    if context.settings.game_day(at) < day.date:
        raise Refusal("lineup.before_map")
    if day.is_in_time(at) and any(cell.state == "waiting" for cell in day.cells):
        _enter(request, me.faction, lineup)
        return
    edit_day(context, day.date).late_lineups[me.faction] = lineup
    request.say("lineup.late", at=day.bracket_at)
    context.mail.deliver(
        [to_operators("lineup.late_alert", faction=context.people.faction_name(me.faction), at=at)]
    )


def _entries_meant(request: Request, command: Command, lines: Sequence[str]) -> Sequence[Entry] | None:
    """The arguments, or else the lines after `[배치]`. None if it asked first."""
    names = Sheets(request.context).names
    if command.args:
        entries = read_entries(names, command.args)
        cells, placed = {cell for cell, _ in entries}, [who for _, who in entries]
        outside = [(n, who) for n, who in guess_entries(names, lines) if n not in cells and who not in placed]
        # "2번 서아는 뺐어요" speaks of a cell too, so the command stands, and the rest is only offered.
        if outside:
            ask(request, as_command([*entries, *outside]), reply("lineup.outside_brackets"))
        return entries
    try:
        entries = read_entries(names, lines)
        if not is_question(request.reading.prose) and "?" not in lines[-1]:
            return entries
    except Refusal:
        if not (entries := guess_entries(names, lines)):
            raise
    _offer(request, entries)
    return None


def _amended(request: Request, entries: Sequence[Entry]) -> list[Entry]:
    sheets, earlier = (
        Sheets(request.context),
        need_map(request.context).lineups.get(my_sheet(request).faction),
    )
    placed = [(cell, sheets.characters[who]) for cell, who in earlier.cells.items()] if earlier else []
    return with_the_rest(placed, entries, request.reading.prose)


def _offer(request: Request, entries: Sequence[Entry]) -> None:
    ask(request, as_command(_amended(request, entries)), reply("lineup.not_taken"))


def hint_at_lineup(request: Request) -> bool:
    """A lineup by DM with no command at all."""
    context, day = request.context, todays_map(request.context)
    if not (my_sheet_if_any(request) and day and request.post.reach == "direct"):
        return False
    lines = listed_lines(Sheets(context).names, request.reading.lines)
    entries = guess_entries(Sheets(context).names, lines)
    if entries and all(who.faction == my_sheet(request).faction for _, who in entries):
        _offer(request, entries)
    elif lines and LINEUP in request.reading.prose:
        request.answer(reply("lineup.not_taken"), reply("lineup.how"), refused=True)
    else:
        return False
    return True


def _enter(request: Request, faction: str, lineup: Lineup) -> None:
    context = request.context
    day = edit_day(context, need_map(context).date)
    earlier = day.lineups.get(faction)
    day.replace_lineup(faction, lineup)
    entered = day.lineups[faction]
    if day.phase != "lineups":
        day.bracket = [
            *(placed for placed in day.bracket if placed.faction != faction),
            *_placements(context, day, entered),
        ]
    dropped = [who for who in earlier.cells.values() if who not in entered.cells.values()] if earlier else []
    facts = {"cells": listed(context, entered), "dropped": [context.people.name_of(who) for who in dropped]}
    request.say("lineup.entered", faction=context.people.faction_name(faction), **facts)
    if earlier and earlier.sender != lineup.sender:
        context.mail.deliver([to_player(earlier.sender, "lineup.replaced", **facts)])


def _accept_late(request: Request, command: Command) -> None:
    context, day = request.context, need_map(request.context)
    is_faction = context.people.faction_names.candidates(command.args[0])
    member = None if is_faction else Sheets(context).find(command.args[0])
    faction = member.faction if member else context.people.faction_named(command.args[0])
    lineup = day.late_lineups.get(faction)
    if len(command.args) > 1:
        speaker = Sheets(context).speakers(faction)[0]
        lineup = check_lineup(
            day, speaker, read_entries(Sheets(context).names, command.args[1:]), request.post.at
        )
    if lineup is None:
        raise Refusal("lineup.none_late", faction=context.people.faction_name(faction))
    if all(cell.state != "waiting" for cell in day.cells):
        raise Refusal("lineup.all_opened")
    _enter(request, faction, lineup)
    edit_day(context, day.date).late_lineups.pop(faction, None)  # taken again, it would reverse a [대타]
    entered = listed(context, context.records.need(DAYS, str(day.date)).lineups[faction])
    context.mail.deliver([to_player(lineup.sender, "lineup.accepted_late", cells=entered)])


SPECS = (
    CommandSpec(
        LINEUP,
        _send,
        "시즌",
        ("[배치/1 하린/2 서아]", "[배치]", "[배치/없음]"),
        "player",
        True,
        "day",
        loose=True,
    ),
    operator_command(
        "배치승인", _accept_late, "[배치승인/기사단]", "[배치승인/기사단/1 하린/2 서아]", arguments=1
    ),
)
