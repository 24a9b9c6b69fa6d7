"""Handing homework in, and what only looks like it."""

from dataclasses import replace
from datetime import date, timedelta

from josagye.chat.commands import DICE, Command
from josagye.chat.replies import is_question
from josagye.dice.notation import BadDice, Expression, parse_dice
from josagye.events import Event, Refusal, reply, to_operators
from josagye.features.sauvemoi.characters import my_sheet, my_sheet_if_any
from josagye.features.sauvemoi.homework import enter, recent_tasks, task_written_for
from josagye.features.sauvemoi.records import HandIn, Log, Task
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.general import CASUAL_DIE, roll_casually
from josagye.referee.hints import offer_verb
from josagye.referee.questions import ask, is_time_for_hint
from josagye.referee.request import CommandSpec, Request
from josagye.text import closest, links_in

HOMEWORK = "과제"
_JUST_LATE = timedelta(hours=1)
_OPENING_LENGTH = 20
_LONGEST_HEADING = 12  # as in [오늘의 과제]
_DIE_HINT_EVERY = timedelta(hours=12)


def _task_of(request: Request) -> Task | None:
    context, at = request.context, request.post.at
    if at.astimezone(context.settings.zone).date() < (
        SauvemoiSettings.of(context.settings).homework.first_day or date.max
    ):
        return None
    return task_written_for(context, my_sheet(request), at)


def _log_in(request: Request, command: Command) -> Log | None:
    words, links = request.reading.prose or command.rest(0), links_in(request.post.text)
    if not (words or links or request.post.has_media):
        return None
    opening = words if len(words) <= _OPENING_LENGTH else f"{words[:_OPENING_LENGTH].rstrip()}…"
    return Log(opening, len(links), request.post.has_media)


def _die(request: Request) -> Expression:
    dice = parse_dice(SauvemoiSettings.of(request.context.settings).homework.die)
    assert dice
    return dice


def _hand_in(request: Request, command: Command) -> None:
    context, me, period = (
        request.context,
        my_sheet(request),
        SauvemoiSettings.of(request.context.settings).homework,
    )
    if (task := _task_of(request)) is None:
        raise Refusal("homework.none", first=period.first_day, last=period.last_day)
    log = None if request.proxy else _log_in(request, command)  # an operator's words are their reason
    earlier = task.entries.get(me.id)
    if log and not (log.links or log.picture or request.reading.confirmed):
        words = request.reading.prose or command.rest(0)
        if is_question(words) or (len(words) <= _OPENING_LENGTH and words.endswith(("?", "？"))):
            why = reply("homework.only_asking", date=task.date, due=task.due, handed_in=bool(earlier))
            ask(request, command, why, lines=request.reading.lines)
            return
    if earlier and earlier.rejected:
        context.mail.deliver([to_operators("homework.resent", name=me.name, date=task.date)])
        request.say("homework.was_rejected", date=task.date)
        return
    if not (earlier or log or request.proxy):
        raise Refusal("homework.needs_log")
    entry = earlier or HandIn(roll_casually(request, _die(request)).total)
    enter(context, task.date, me, replace(entry, log=log or entry.log))
    facts = {"name": me.name, "date": task.date, "due": task.due, "dice": str(_die(request))}
    lines = [reply("homework.receipt", again=bool(earlier), roll=entry.roll, **facts)]
    # A log that came by DM is not quoted in public.
    if shown := log or (None if request.in_the_open else entry.log):
        lines.append(reply("homework.taken", log=shown, replaced=bool(earlier and log)))
    if not earlier and not request.proxy:
        lines += _if_just_late(request, task)
    request.answer(*lines, die=CASUAL_DIE)


def _if_just_late(request: Request, task: Task) -> list[Event]:
    """It was probably written for the task that has just closed, which only an operator can credit."""
    me, at = my_sheet(request), request.post.at
    for missed in recent_tasks(request.context):
        just_closed = missed.date < task.date and missed.due <= at < missed.due + _JUST_LATE
        if just_closed and me.id not in missed.entries:
            alert = to_operators("homework.late_alert", name=me.name, date=missed.date, at=at)
            request.context.mail.deliver([alert])
            return [reply("homework.just_late", missed=missed.date, due=missed.due, date=task.date)]
    return []


def hint_at_homework(request: Request) -> bool:
    """`[과재]`, `[오늘의 과제]`, a log by DM without the command, or the homework die rolled by hand."""
    if not my_sheet_if_any(request) or not SauvemoiSettings.of(request.context.settings).homework.first_day:
        return False
    if (task := _task_of(request)) is None or request.thread:
        return False
    reading, post = request.reading, request.post
    has_log, owed = post.has_media or links_in(post.text), request.me.id not in task.entries
    for bracket in reading.unread if owed or has_log else ():
        heading = HOMEWORK in bracket.verb and len(bracket.verb) <= _LONGEST_HEADING
        if heading or closest(bracket.verb, [HOMEWORK]):
            offer_verb(request, bracket, HOMEWORK)
            return True
    if post.reach == "direct" and has_log and (owed or HOMEWORK in reading.prose):
        ask(request, Command(HOMEWORK), reply("question.needs_brackets"), lines=reading.lines)
        return True
    if owed and _rolls_its_die(request) and is_time_for_hint(request, "homework", _DIE_HINT_EVERY):
        request.answer(reply("homework.die_is_not_it"), die=CASUAL_DIE)
        return True
    return False


def _rolls_its_die(request: Request) -> bool:
    try:
        rolled = [parse_dice(command.args[0]) for command in request.reading.commands if command.verb == DICE]
    except BadDice:
        return False
    return request.game is None and _die(request) in rolled


SPECS = (
    CommandSpec(HOMEWORK, _hand_in, "시즌", who="player", waits_for="day", aliases=("과제제출",), loose=True),
)
