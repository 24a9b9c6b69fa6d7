"""A fight's own deadlines: its start, the warning before 제한 시간, its extension, and 전체 시간."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from josagye.chat.commands import Command
from josagye.events import Refusal, private, public, to_operators
from josagye.features.battles.corrections import fight_command
from josagye.features.battles.finding import fight_meant
from josagye.features.battles.game_type import FIGHT, book_of, local
from josagye.features.battles.opening import start
from josagye.features.battles.playing import battle_of
from josagye.features.battles.prompts import kind_of
from josagye.features.battles.records import FightRunner
from josagye.features.battles.rules.moves import TimeIsUp
from josagye.referee.context import AT_ONCE, Context, Deadline, Postponable
from josagye.referee.game_runner import GameRunner, running
from josagye.referee.request import Request
from josagye.referee.targets import title
from josagye.referee.when import read_shift
from josagye.store.records import RecordType
from josagye.workbook.model import Flow

_SHORTEST_WARNED = 10  # minutes of 제한 시간
_POSTS_A_TURN = 2  # the attack, and what comes of it after a response
_ACTIONS_A_POST = 6
_ROUNDS_RESERVED = 10


@dataclass(frozen=True)
class TotalTime:
    ends_at: datetime | None  # None once it has passed


TOTAL_TIMES: RecordType[TotalTime] = RecordType(
    "fight_time", TotalTime, is_live=lambda time: time.ends_at is not None, revert="never"
)
# By game: the end of 제한 시간 that its players last heard of. `Timing.nudges` is reset by their every post.
WARNED: RecordType[datetime] = RecordType("fight_warned", datetime, is_live=lambda _: False, revert="never")


def deadlines(context: Context) -> Iterator[Deadline]:
    for runner in running(context, FIGHT):
        fight, timing = runner.state, runner.timing
        if timing.up_at is None or fight.is_lobby:
            continue
        if fight.battle is None:
            yield Deadline(AT_ONCE, "fight_start", partial(_start, runner.id), runner.id, hard=True)
            continue
        kind = kind_of(book_of(runner), fight.kind)
        limit = kind.turn_minutes or 0
        if limit >= _SHORTEST_WARNED and timing.due and _needs_warning(runner):
            minutes = _minutes_of_warning(runner)
            due = timing.due - timedelta(minutes=minutes)
            yield Deadline(due, "silence", partial(_warn, runner.id, minutes), runner.id)
        if kind.total_minutes is None:
            continue
        if (total := context.records.get(TOTAL_TIMES, runner.id)) is None:
            ends_at = timing.up_at + timedelta(minutes=kind.total_minutes)
            yield Deadline(AT_ONCE, "fight_start", partial(_set_end, runner.id, due=ends_at), runner.id)
        elif total.ends_at and not fight.battle.stall:
            yield Deadline(total.ends_at, "fight_time", partial(_call_time, runner.id), runner.id, hard=True)


def postponable(context: Context) -> Iterator[Postponable]:
    for runner in running(context, FIGHT):
        if (total := context.records.get(TOTAL_TIMES, runner.id)) and total.ends_at:
            yield Postponable(total.ends_at, "fight_time", partial(_set_end, runner.id))


def posts_needed(context: Context, until: datetime) -> int:
    """A rough reserve of the quota, so that casual replies give way before a battle does."""
    needed = 0
    for fight in (runner.state for runner in running(context, FIGHT) if not runner.state.by_challenge):
        kind = kind_of(context.workbook_numbered(fight.version), fight.kind)
        fighters = sum(map(len, fight.sides))
        a_round = fighters * _POSTS_A_TURN if kind.flow is Flow.TURNS else 1 + fighters // _ACTIONS_A_POST
        rounds = fight.battle.last_round - fight.battle.round + 1 if fight.battle else kind.rounds
        needed += a_round * min(rounds, _ROUNDS_RESERVED)
    return needed


def _needs_warning(runner: FightRunner) -> bool:
    awaits_players = runner.game_type.window(runner.state) and FIGHT.waiting_for(runner.state)
    return bool(awaits_players) and runner.context.records.get(WARNED, runner.id) != runner.timing.due


def _minutes_of_warning(runner: FightRunner) -> float:
    limit = kind_of(book_of(runner), runner.state.kind).turn_minutes or 0
    return min(runner.context.settings.remind_minutes, limit // 2)


def _start(game_id: str, context: Context) -> None:
    runner = GameRunner(context, FIGHT, game_id)
    # The first dice derive from the post that holds their fingerprint, whose id the bot could not choose.
    runner.set_timing(asked_by=runner.timing.cue_post or "")
    try:
        start(runner)
    except Refusal as refusal:  # a fighter has changed while that post was on its way
        why = context.voice.say(refusal.event)
        context.mail.deliver([to_operators("fight.could_not_start", game=game_id, why=why)], game=game_id)
        runner.act(FIGHT.void)


def _warn(game_id: str, minutes: float, context: Context) -> None:
    runner = GameRunner(context, FIGHT, game_id)
    context.records.put(WARNED, game_id, runner.timing.due)
    runner.publish([public("fight.warning", minutes=minutes)], to=FIGHT.waiting_for(runner.state))


def _set_end(game_id: str, context: Context, due: datetime | None) -> None:
    context.records.put(TOTAL_TIMES, game_id, TotalTime(due))


def _call_time(game_id: str, context: Context) -> None:
    _set_end(game_id, context, None)
    GameRunner(context, FIGHT, game_id).act(TimeIsUp(at=local(context, context.now)))


def _extend(request: Request, command: Command) -> None:
    """Moves 제한 시간 for all who are awaited now, or where there is none, their reminder."""
    context, runner = request.context, fight_meant(request.context, command.args[0])
    battle_of(runner)
    if context.pause.wanted:
        raise Refusal("fight.no_clock_in_pause")
    window = runner.game_type.window(runner.state)
    was = runner.timing.due or context.now + timedelta(seconds=window[0] if window else 0)
    due = read_shift(context, command.args[1], max(was, context.now))
    runner.set_timing(due=due, nudges=0)
    if window:
        if due <= context.now + timedelta(minutes=_minutes_of_warning(runner)):
            context.records.put(WARNED, runner.id, due)  # this post is the warning
        runner.publish([public("fight.deadline_moved", at=due)], to=FIGHT.waiting_for(runner.state))
    request.game, request.noteworthy = runner.id, True
    request.whisper(title(runner), private("fight.extended", at=due, is_limit=bool(window)))


SPEC = fight_command("연장", _extend, "[연장/하린/15]", arguments=2)
