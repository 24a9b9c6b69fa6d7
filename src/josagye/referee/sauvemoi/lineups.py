"""Sealed lineups, and the bracket that they make."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from josagye.chat.commands import Command
from josagye.games.core import Event, Faction, Refusal, public, to_operators, to_player
from josagye.games.sauvemoi.character import Character
from josagye.games.sauvemoi.day import Day, Lineup, Placement, check_lineup
from josagye.games.sauvemoi.skills import SKILLS
from josagye.games.sauvemoi.skills.kinds import Cast, DaySkill
from josagye.referee.desk import Desk
from josagye.referee.people import People
from josagye.referee.request import Request, Spec, order
from josagye.referee.sauvemoi.shelves import DAYS, edit_day, todays_map
from josagye.referee.sauvemoi.skills import camp
from josagye.text import bare

_NOBODY = "없음"
_CELL_WORDS = (r"\s*번?\s*칸?", r"\s*번?", "")  # a name may itself begin with 번 or 칸
_SPELLINGS = [
    *(re.compile(rf"(?P<cell>\d{{1,4}}){words}[\s:：.)=-]*(?P<name>.+)") for words in _CELL_WORDS),
    re.compile(r"(?P<cell>\d{1,4})[\s번칸:：]*(?P<name>.+)"),  # or with a sign, as =별= does
    re.compile(r"(?P<name>.+?)[\s:：=-]+(?P<cell>\d{1,4})\s*번?\s*칸?"),
]
_BETWEEN_ENTRIES = (re.compile(r"[,\n]"), re.compile(r"[,\n]|\s(?=\d)"))


def need_map(desk: Desk) -> Day:
    if day := todays_map(desk):
        return day
    raise Refusal("day.no_map")


def listed(desk: Desk, lineup: Lineup | None) -> list[tuple[int, str]]:
    return (
        [(number, desk.people.name_of(who)) for number, who in sorted(lineup.cells.items())] if lineup else []
    )


def remind(day_date: date, desk: Desk) -> None:
    day = edit_day(desk, day_date)
    day.reminded = True
    missing = [faction for faction in desk.people.factions if faction not in day.lineups]
    if desk.now < day.bracket_at:
        desk.mail.deliver(Event(Faction(name), "lineup.reminder", {"at": day.bracket_at}) for name in missing)


def close_bracket(day_date: date, desk: Desk) -> None:
    day = edit_day(desk, day_date)
    if day.shown_at is None or day.shown_at >= day.bracket_at:
        day.phase = "skipped"
        desk.mail.deliver([to_operators("day.skipped", date=day.date)])
        return
    day.phase = "sealed"
    day.bracket = [placed for lineup in day.lineups.values() for placed in _placements(desk, day, lineup)]
    desk.mail.announce(public("day.sealed", at=day.battles_at if desk.now < day.battles_at else None))
    if missing := [faction for faction in desk.people.factions if faction not in day.lineups]:
        desk.mail.deliver(
            [to_operators("lineup.missing", factions=list(map(desk.people.faction_name, missing)))]
        )
    with camp(desk) as world:
        for asker_id, about in day.questions.items():
            asker = world.characters[asker_id]
            skill = SKILLS.get(asker.skill or "")
            if (
                isinstance(skill, DaySkill)
                and skill.at_bracket
                and (about is not None) == skill.about_someone
            ):
                skill.at_bracket(world, day, Cast(asker, day.bracket_at, world.characters.get(about or "")))


def _placements(desk: Desk, day: Day, lineup: Lineup) -> Iterator[Placement]:
    for number, placed in lineup.cells.items():
        who = desk.people.characters[placed]
        if who.fit_for_map(day.date):
            shield = who.shield if desk.settings.duel.shield_counts else 0
            yield Placement(who.id, who.name, who.faction, number, who.hp + shield)


def _send(request: Request, command: Command) -> None:
    desk, me, at = request.desk, request.me, request.post.at
    day = need_map(desk)
    earlier = day.lineups.get(me.faction)
    if not command.args:
        request.say(
            "lineup.present", cells=listed(desk, earlier), open=day.phase == "lineups", at=day.bracket_at
        )
        return
    if me not in desk.people.speakers(me.faction):
        raise Refusal("lineup.leaders_only", leaders=[who.name for who in desk.people.speakers(me.faction)])
    lineup = check_lineup(day, me, _read_entries(desk.people, command.args), at)
    if earlier and at < earlier.sent_at:
        raise Refusal("lineup.superseded")
    if desk.settings.game_day(at) < day.date:
        raise Refusal("lineup.before_map")
    if day.is_in_time(at) and any(cell.state == "waiting" for cell in day.cells):
        _enter(request, me.faction, lineup)
        return
    edit_day(desk, day.date).late_lineups[me.faction] = lineup
    request.say("lineup.late", at=day.bracket_at)
    desk.mail.deliver(
        [to_operators("lineup.late_alert", faction=desk.people.faction_name(me.faction), at=at)]
    )


def _enter(request: Request, faction: str, lineup: Lineup) -> None:
    desk = request.desk
    day = edit_day(desk, need_map(desk).date)
    earlier = day.lineups.get(faction)
    day.replace_lineup(faction, lineup)
    entered = day.lineups[faction]
    if day.phase != "lineups":
        day.bracket = [
            *(placed for placed in day.bracket if placed.faction != faction),
            *_placements(desk, day, entered),
        ]
    dropped = [who for who in earlier.cells.values() if who not in entered.cells.values()] if earlier else []
    facts = {"cells": listed(desk, entered), "dropped": [desk.people.name_of(who) for who in dropped]}
    request.say("lineup.entered", faction=desk.people.faction_name(faction), **facts)
    if earlier and earlier.sender != lineup.sender:
        desk.mail.deliver([to_player(earlier.sender, "lineup.replaced", **facts)])


def _accept_late(request: Request, command: Command) -> None:
    desk, day = request.desk, need_map(request.desk)
    member = desk.people.find(command.args[0])
    faction = member.faction if member else desk.people.faction_named(command.args[0])
    lineup = day.late_lineups.get(faction)
    if len(command.args) > 1:
        speaker = desk.people.speakers(faction)[0]
        lineup = check_lineup(day, speaker, _read_entries(desk.people, command.args[1:]), request.post.at)
    if lineup is None:
        raise Refusal("lineup.none_late", faction=desk.people.faction_name(faction))
    if all(cell.state != "waiting" for cell in day.cells):
        raise Refusal("lineup.all_opened")
    _enter(request, faction, lineup)
    entered = listed(desk, desk.records.need(DAYS, str(day.date)).lineups[faction])
    desk.mail.deliver([to_player(lineup.sender, "lineup.accepted_late", cells=entered)])


def _read_entries(people: People, args: Sequence[str]) -> list[tuple[int, Character]]:
    if [bare(arg) for arg in args] == [_NOBODY]:
        return []
    # A number alone, as in 1/하린, belongs to the name after it.
    texts = re.sub(r"(^|/)(\d+번?)/", r"\1\2 ", "/".join(args)).split("/")
    return [entry for text in texts if text.strip() for entry in _entries_in(people, text)]


def _entries_in(people: People, text: str) -> list[tuple[int, Character]]:
    for parts in ([text], *(separator.split(text) for separator in _BETWEEN_ENTRIES)):
        found = {part.strip(): _entry(people, part.strip()) for part in parts if part.strip()}
        if all(found.values()):
            return [entry for entry in found.values() if entry]
    unread = next(part for part, entry in found.items() if entry is None)
    if match := _SPELLINGS[0].fullmatch(unread):
        people.named(match["name"])  # refuses, with a suggestion
    raise Refusal("lineup.unreadable", text=unread[:40])


def _entry(people: People, text: str) -> tuple[int, Character] | None:
    for spelling in _SPELLINGS if len(text) < 200 else ():
        if (match := spelling.fullmatch(text)) and (who := people.find(match["name"])):
            return int(match["cell"]), who
    return None


SPECS = (
    Spec(
        "배치",
        _send,
        "시즌",
        ("[배치/1 하린/2 서아]", "[배치]", "[배치/없음]"),
        "player",
        True,
        "season",
        loose=True,
    ),
    order("배치승인", _accept_late, "[배치승인/기사단]", "[배치승인/기사단/1 하린/2 서아]", arguments=1),
)
