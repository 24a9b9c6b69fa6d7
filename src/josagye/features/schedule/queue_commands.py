"""[예약목록], and deciding about what is in it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from josagye.chat.commands import BadUsage, Command
from josagye.events import Refusal
from josagye.features.schedule.firing import make_due
from josagye.features.schedule.listing import MOST_LISTED, coming, held_entries, under_way
from josagye.features.schedule.notices import NOTICES
from josagye.features.schedule.records import DISMISSED, HELD, undecided
from josagye.features.schedule.timetable import Timetable
from josagye.referee.request import CommandSpec, Request, operator_command
from josagye.text import bare

_ALL = ("전부", "전체", "모두")


def _list(timetable: Timetable, request: Request, command: Command) -> None:
    context = request.context
    request.whisper(*under_way(context))
    if held := held_entries(context):
        request.say("schedule.held", entries=held[:MOST_LISTED], count=len(held))
    entries = coming(timetable, context)
    request.say("schedule.coming", entries=entries, cut=len(entries) == MOST_LISTED)
    if context.pause.wanted:
        request.say("schedule.paused")


def _chosen(command: Command, held: Collection[str], others: Collection[str] = ()) -> list[str]:
    """The numbers that it names, all or none. 전부 is the held ones alone."""
    words = [bare(word).strip("#번") for word in " ".join(command.args).replace(",", " ").split()]
    if len(words) == 1 and words[0] in _ALL:
        if not held:
            raise Refusal("schedule.nothing_held")
        return list(held)
    if not words:
        raise BadUsage
    if unknown := [word[:20] for word in words if word not in held and word not in others]:
        raise Refusal("schedule.unknown_number", words=unknown[:MOST_LISTED])
    return list(dict.fromkeys(words))


def _approve(request: Request, command: Command) -> None:
    context = request.context
    held = undecided(context)
    numbers = _chosen(command, held)
    for number in numbers:
        context.records.put(HELD, number, None)
        make_due(context, replace(held[number], approved=True))
    request.noteworthy = True
    request.say("schedule.approved", count=len(numbers))


def _dismiss(request: Request, command: Command) -> None:
    records, held = request.context.records, undecided(request.context)
    numbers = _chosen(command, held, records.live(NOTICES))
    for number in numbers:
        if number in held:
            records.put(DISMISSED, number, True)
        else:
            records.put(NOTICES, number, None)
    request.say("schedule.dismissed", count=len(numbers))


def specs(timetable: Timetable) -> tuple[CommandSpec, ...]:
    return (
        operator_command("예약목록", partial(_list, timetable)),
        operator_command("예약실행", _approve, "[예약실행/3]", "[예약실행/전부]", arguments=1),
        operator_command("예약취소", _dismiss, "[예약취소/3]", "[예약취소/전부]", arguments=1),
    )
