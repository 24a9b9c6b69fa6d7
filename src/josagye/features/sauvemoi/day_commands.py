"""Operators' orders about the day and the season."""

from dataclasses import replace

from josagye.chat.commands import Command
from josagye.events import Refusal, to_player
from josagye.features.sauvemoi.arguments import SHEET
from josagye.features.sauvemoi.battles import fighters_of
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import real_duel_of
from josagye.features.sauvemoi.homework import open_task
from josagye.features.sauvemoi.lineups import need_map
from josagye.features.sauvemoi.opening import open_duel
from josagye.features.sauvemoi.records import REST_DAYS, TASKS, VERDICT, Verdict, edit_day, today
from josagye.features.sauvemoi.rules.duel_state import Void
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.referee.arguments.characters import FACTION
from josagye.referee.arguments.kinds import REMARK
from josagye.referee.arguments.resolver import takes
from josagye.referee.records import ONLY
from josagye.referee.request import Request, operator_command
from josagye.referee.targets import latest_runner
from josagye.referee.when import read_day, read_shift
from josagye.text import bare


def _move_bracket(request: Request, change: str) -> None:
    day = edit_day(request.context, need_map(request.context).date)
    if day.phase != "lineups":
        raise Refusal("extend.bracket_closed")
    day.bracket_at = read_shift(request.context, change, day.bracket_at)
    day.battles_at = max(day.battles_at, day.bracket_at)
    request.say("day.timetable", date=day.date, bracket=day.bracket_at, battles=day.battles_at)


def _move_battles(request: Request, change: str) -> None:
    day = edit_day(request.context, need_map(request.context).date)
    if day.phase == "battles":
        raise Refusal("extend.battles_started")
    day.battles_at = read_shift(request.context, change, day.battles_at)
    if day.battles_at < day.bracket_at:
        raise Refusal("extend.before_bracket", at=day.bracket_at)
    request.say("day.timetable", date=day.date, bracket=day.bracket_at, battles=day.battles_at)


def _move_homework(request: Request, change: str) -> None:
    if (current := open_task(request.context)) is None:
        raise Refusal("homework.no_such_task")
    task = request.context.records.edit(TASKS, str(current.date))
    task.due = read_shift(request.context, change, task.due)
    request.say("homework.moved", date=task.date, due=task.due)


def _give_time(request: Request, name: str, change: str) -> None:
    """Put off a silent player's reminder. A window is the same length for everyone, and stays so."""
    context = request.context
    runner = latest_runner(context, name)
    if runner.game.ended or runner.game_type.window(runner.state):
        raise Refusal("extend.not_waiting", name=name)
    due = read_shift(context, change, max(runner.timing.due or context.now, context.now))
    runner.set_timing(due=due, nudges=0)
    request.noteworthy = True
    request.say("extend.player", name=name, at=due)


_DEADLINES = {"배치": _move_bracket, "대진": _move_bracket, "전투": _move_battles, "과제": _move_homework}


def _extend(request: Request, command: Command) -> None:
    what, change = command.args[:2]
    if move := _DEADLINES.get(bare(what)):
        move(request, change)
    else:
        _give_time(request, what, change)


@takes(SHEET, SHEET, REMARK)
def _substitute(request: Request, leaving: Sheet, coming: Sheet, remark: str | None) -> None:
    context, day = request.context, need_map(request.context)
    cell = day.cell_of(leaving.id)
    if cell is None or cell.state == "settled":
        raise Refusal("substitute.not_waiting", name=leaving.name)
    if coming.faction != leaving.faction or not coming.fit_for_map(day.date) or day.cell_of(coming.id):
        raise Refusal("substitute.unfit", name=coming.name)
    if running := cell.state == "fighting" and real_duel_of(context, leaving.id):
        running.act(Void(), request)
    day = edit_day(context, day.date)
    day.cells[cell.number - 1] = replace(cell, state="waiting", duel=None)
    lineup = next(lineup for lineup in day.lineups.values() if leaving.id in lineup.cells.values())
    lineup.cells[cell.number] = coming.id
    pair = fighters_of(context, day, cell)
    if running and len(pair) > 1 and not real_duel_of(context, coming.id):
        # Here and not by the clock, so that taking this order back ends the new duel and resumes the old.
        open_duel(context, pair, day.date, cell.number, day.armed)
    done = to_player(coming.id, "substitute.done", cell=cell.number, leaving=leaving.name, coming=coming.name)
    context.mail.deliver([done])
    request.whisper(done)


def _park(request: Request, command: Command) -> None:
    context = request.context
    day, who = edit_day(context, need_map(context).date), Sheets(context).find(command.args[0])
    number = bare(command.args[0]).removesuffix("칸").removesuffix("번")
    cell = (
        day.cell_of(who.id) if who else next((cell for cell in day.cells if str(cell.number) == number), None)
    )
    if cell is None or cell.state == "settled":
        raise Refusal("park.no_cell", text=command.args[0][:40])
    cell.parked = True
    request.say("park.done", cell=cell.number)


def _rest(request: Request, command: Command) -> None:
    context = request.context
    chosen = read_day(command.rest(0), context.now.astimezone(context.settings.zone).date())
    if chosen > today(context):
        context.records.put(REST_DAYS, str(chosen), True)
    elif chosen == today(context) and need_map(context).phase != "battles":
        edit_day(context, chosen).phase = "skipped"
    else:
        raise Refusal("rest.too_late", date=chosen)
    request.say("rest.done", date=chosen)


@takes(FACTION, REMARK)
def _name_winner(request: Request, winner: str, remark: str | None) -> None:
    context = request.context
    context.records.put(
        VERDICT, ONLY, replace(context.records.get(VERDICT, ONLY) or Verdict(), winner=winner)
    )
    request.say("season.winner_named", winner=context.people.faction_name(winner))


SPECS = (
    operator_command(
        "연장",
        _extend,
        "[연장/배치/30]",
        "[연장/전투/20:30]",
        "[연장/과제/-10]",
        "[연장/하린/15]",
        arguments=2,
    ),
    operator_command("대타", _substitute, "[대타/하린/서아]", arguments=2),
    operator_command("칸보류", _park, "[칸보류/1]", arguments=1, aliases=("보류",)),
    operator_command("휴전일", _rest, "[휴전일/내일]", "[휴전일/1월 10일]", arguments=1),
    operator_command("우승", _name_winner, "[우승/기사단]"),
)
