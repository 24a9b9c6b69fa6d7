"""Playing one move."""

from josagye.community.cell_faults import CellFault
from josagye.events import Audience, Dice, Event, Refusal
from josagye.features.battles.rules import actions, corrections, declarations, ending, rounds
from josagye.features.battles.rules.bout import Bout
from josagye.features.battles.rules.clock import pass_time
from josagye.features.battles.rules.event_names import Happened, Refused
from josagye.features.battles.rules.host import BattleHost
from josagye.features.battles.rules.moves import Begin, Declare, Move, StopWaiting, TimeIsUp, TimeOut, Void
from josagye.features.battles.rules.report import player_of
from josagye.features.battles.rules.state import Battle, Fighter, Stage
from josagye.workbook.model import Workbook


def step(book: Workbook, battle: Battle, move: Move, dice: Dice) -> tuple[Battle, list[Event]]:
    """The battle after `move`, and what happened. Raises Refusal before any die; never changes `battle`.

    `book` is the version that the battle opened with.
    """
    bout = BattleHost(book, battle.copy(), dice, reports=True)
    play(bout, move)
    return bout.battle, bout.report.events


def play(bout: Bout, move: Move) -> None:
    """In place."""
    battle = bout.battle
    if isinstance(move, Void) and not (battle.outcome and battle.outcome.reason == "void"):
        battle.stall, battle.sequels = None, ()
        return ending.end(bout, "void", None)
    if battle.ended or isinstance(move, Void):
        raise Refusal(Refused.OVER)
    if (battle.stage is Stage.READY) != isinstance(move, Begin):
        raise Refusal(Refused.ALREADY_BEGUN if isinstance(move, Begin) else Refused.NOT_BEGUN)
    if move.at:
        pass_time(bout, move.at)
    match move:
        case Declare():
            _declare(bout, move)
        case Begin():
            battle.stage = Stage.SETUP
        case StopWaiting() if battle.stall:
            bout.skips_faults = True
        case TimeOut() | StopWaiting():
            _stop_waiting(bout, move.fighter)
        case TimeIsUp():
            battle.last_round = battle.round
            return bout.report.tell(Happened.LAST_ROUND, round=battle.round)
        case _:
            corrections.correct(bout, move)
    return rounds.advance(bout)


def _declare(bout: Bout, move: Declare) -> None:
    who = corrections.fighter_of(bout, move.fighter)
    if not rounds.may_declare(bout, who):
        raise _not_awaited(bout, who)
    try:
        declaration = declarations.checked(bout, who, move)
    except CellFault as fault:  # it has cost nothing, not even the turn
        bout.report.tell_only(_audience(bout, who), Happened.UNDONE, who, what=move.item or move.action)
        return bout.tell_fault(who, fault)
    if bout.report.is_on and bout.battle.stage is not Stage.TURN:
        replaced = who.declared is not None
        declarations.tell(bout, Happened.DECLARED, declaration, _audience(bout, who), replaced=replaced)
    return _accept(bout, who, declaration, can_refuse=True)


def _stop_waiting(bout: Bout, fighter_id: str | None) -> None:
    if bout.battle.stall:
        raise Refusal(Refused.STALLED)
    awaited = [who for who in rounds.awaited(bout) if fighter_id in (None, who.id)]
    if fighter_id and not awaited:
        raise _not_awaited(bout, corrections.fighter_of(bout, fighter_id))
    for who in awaited:
        bout.report.tell(Happened.TIMED_OUT, who)
        _accept(bout, who, declarations.by_default(bout, who), can_refuse=False)


def _accept(bout: Bout, who: Fighter, declaration: Declare, can_refuse: bool) -> None:
    if bout.battle.stage is Stage.TURN:
        actions.settle(bout, who, declaration, can_refuse)
        bout.battle.stage = rounds.after_action(bout)
    else:
        declarations.keep(bout, who, declaration, bout.kind.secret_declarations)


def _not_awaited(bout: Bout, who: Fighter) -> Refusal:
    if bout.battle.stall:
        return Refusal(Refused.STALLED)
    if not bout.can_act(who):
        return Refusal(Refused.CANNOT_ACT if who.standing else Refused.NOT_STANDING, who=who.name)
    return Refusal(Refused.NOT_AWAITED, who=who.name, awaited=[each.name for each in rounds.awaited(bout)])


def _audience(bout: Bout, who: Fighter) -> Audience:
    return player_of(who) if bout.kind.secret_declarations else "everyone"
