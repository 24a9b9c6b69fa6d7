"""Operators' orders about the day and the season."""

from dataclasses import replace

from josagye.chat.commands import Command
from josagye.games.core import Refusal, to_player
from josagye.games.sauvemoi.duel_state import Void
from josagye.referee.request import Request, order
from josagye.referee.sauvemoi.battles import fighters_of
from josagye.referee.sauvemoi.homework import open_task
from josagye.referee.sauvemoi.lineups import need_map
from josagye.referee.sauvemoi.opening import open_duel
from josagye.referee.sauvemoi.shelves import REST_DAYS, TASKS, VERDICT, Verdict, edit_day, today
from josagye.referee.sauvemoi.table import real_duel_of
from josagye.referee.state import ONLY
from josagye.referee.targets import latest_play
from josagye.referee.when import read_day, read_shift
from josagye.text import bare


def _move_bracket(request: Request, change: str) -> None:
    day = edit_day(request.desk, need_map(request.desk).date)
    if day.phase != "lineups":
        raise Refusal("extend.bracket_closed")
    day.bracket_at = read_shift(request.desk, change, day.bracket_at)
    day.battles_at = max(day.battles_at, day.bracket_at)
    request.say("day.timetable", date=day.date, bracket=day.bracket_at, battles=day.battles_at)


def _move_battles(request: Request, change: str) -> None:
    day = edit_day(request.desk, need_map(request.desk).date)
    if day.phase == "battles":
        raise Refusal("extend.battles_started")
    day.battles_at = read_shift(request.desk, change, day.battles_at)
    if day.battles_at < day.bracket_at:
        raise Refusal("extend.before_bracket", at=day.bracket_at)
    request.say("day.timetable", date=day.date, bracket=day.bracket_at, battles=day.battles_at)


def _move_homework(request: Request, change: str) -> None:
    if (current := open_task(request.desk)) is None:
        raise Refusal("homework.no_such_task")
    task = request.desk.records.edit(TASKS, str(current.date))
    task.due = read_shift(request.desk, change, task.due)
    request.say("homework.moved", date=task.date, due=task.due)


def _give_time(request: Request, name: str, change: str) -> None:
    """Put off a silent player's reminder. A window is the same length for everyone, and stays so."""
    desk = request.desk
    play = latest_play(desk, name)
    if play.game.ended or play.table.window(play.state):
        raise Refusal("extend.not_waiting", name=name)
    due = read_shift(desk, change, max(play.pace.due or desk.now, desk.now))
    play.set_pace(due=due, nudges=0)
    request.noteworthy = True
    request.say("extend.player", name=name, at=due)


_DEADLINES = {"배치": _move_bracket, "대진": _move_bracket, "전투": _move_battles, "과제": _move_homework}


def _extend(request: Request, command: Command) -> None:
    what, change = command.args[:2]
    if move := _DEADLINES.get(bare(what)):
        move(request, change)
    else:
        _give_time(request, what, change)


def _substitute(request: Request, command: Command) -> None:
    desk, day = request.desk, need_map(request.desk)
    leaving, coming = desk.people.names.need_all(command.args[:2])
    cell = day.cell_of(leaving.id)
    if cell is None or cell.state == "settled":
        raise Refusal("substitute.not_waiting", name=leaving.name)
    if coming.faction != leaving.faction or not coming.fit_for_map(day.date) or day.cell_of(coming.id):
        raise Refusal("substitute.unfit", name=coming.name)
    if running := cell.state == "fighting" and real_duel_of(desk, leaving.id):
        running.act(Void(), request)
    day = edit_day(desk, day.date)
    day.cells[cell.number - 1] = replace(cell, state="waiting", duel=None)
    lineup = next(lineup for lineup in day.lineups.values() if leaving.id in lineup.cells.values())
    lineup.cells[cell.number] = coming.id
    pair = fighters_of(desk, day, cell)
    if running and len(pair) > 1 and not real_duel_of(desk, coming.id):
        # Here and not by the clock, so that taking this order back ends the new duel and resumes the old.
        open_duel(desk, pair, day.date, cell.number, day.armed)
    done = to_player(coming.id, "substitute.done", cell=cell.number, leaving=leaving.name, coming=coming.name)
    desk.mail.deliver([done])
    request.whisper(done)


def _park(request: Request, command: Command) -> None:
    desk = request.desk
    day, who = edit_day(desk, need_map(desk).date), desk.people.find(command.args[0])
    number = bare(command.args[0]).removesuffix("칸").removesuffix("번")
    cell = (
        day.cell_of(who.id) if who else next((cell for cell in day.cells if str(cell.number) == number), None)
    )
    if cell is None or cell.state == "settled":
        raise Refusal("park.no_cell", text=command.args[0][:40])
    cell.parked = True
    request.say("park.done", cell=cell.number)


def _rest(request: Request, command: Command) -> None:
    desk = request.desk
    chosen = read_day(command.rest(0), desk.now.astimezone(desk.settings.zone).date())
    if chosen > today(desk):
        desk.records.put(REST_DAYS, str(chosen), True)
    elif chosen == today(desk) and need_map(desk).phase != "battles":
        edit_day(desk, chosen).phase = "skipped"
    else:
        raise Refusal("rest.too_late", date=chosen)
    request.say("rest.done", date=chosen)


def _name_winner(request: Request, command: Command) -> None:
    desk = request.desk
    winner = desk.people.faction_named(command.args[0])
    desk.records.put(VERDICT, ONLY, replace(desk.records.get(VERDICT, ONLY) or Verdict(), winner=winner))
    request.say("season.winner_named", winner=desk.people.faction_name(winner))


SPECS = (
    order(
        "연장",
        _extend,
        "[연장/배치/30]",
        "[연장/전투/20:30]",
        "[연장/과제/-10]",
        "[연장/하린/15]",
        arguments=2,
    ),
    order("대타", _substitute, "[대타/하린/서아]", arguments=2),
    order("칸보류", _park, "[칸보류/1]", arguments=1, aliases=("보류",)),
    order("휴전일", _rest, "[휴전일/내일]", "[휴전일/1월 10일]", arguments=1),
    order("우승", _name_winner, "[우승/기사단]", arguments=1),
)
