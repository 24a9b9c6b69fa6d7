"""Playing one move."""

from josagye.community.cell_faults import CellFault
from josagye.events import Audience, Dice, Event, Refusal
from josagye.features.battles.rules import actions, corrections, declarations, ending, rounds
from josagye.features.battles.rules.clock import pass_time
from josagye.features.battles.rules.event_names import Happened, Refused
from josagye.features.battles.rules.host import BattleHost
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.moves import Begin, Declare, Move, StopWaiting, TimeIsUp, TimeOut, Void
from josagye.features.battles.rules.report import player_of
from josagye.features.battles.rules.state import Battle, Fighter, Stage
from josagye.workbook.model import Workbook


def step(book: Workbook, battle: Battle, move: Move, dice: Dice) -> tuple[Battle, list[Event]]:
    """The battle after `move`, and what happened. Raises Refusal before any die; never changes `battle`.

    `book` is the version that the battle opened with.
    """
    live = BattleHost(book, battle.copy(), dice, reports=True)
    play(live, move)
    return live.battle, live.report.events


def play(live: LiveBattle, move: Move) -> None:
    """In place."""
    battle = live.battle
    if isinstance(move, Void) and not (battle.outcome and battle.outcome.reason == "void"):
        battle.stall, battle.sequels = None, ()
        return ending.end(live, "void", None)
    if battle.ended or isinstance(move, Void):
        raise Refusal(Refused.OVER)
    if (battle.stage is Stage.READY) != isinstance(move, Begin):
        raise Refusal(Refused.ALREADY_BEGUN if isinstance(move, Begin) else Refused.NOT_BEGUN)
    if move.at:
        pass_time(live, move.at)
    match move:
        case Declare():
            _declare(live, move)
        case Begin():
            battle.stage = Stage.SETUP
        case StopWaiting() if battle.stall:
            live.skips_faults = True
        case TimeOut() | StopWaiting():
            _stop_waiting(live, move.fighter)
        case TimeIsUp():
            battle.last_round = battle.round
            return live.report.tell(Happened.LAST_ROUND, round=battle.round)
        case _:
            corrections.correct(live, move)
    return rounds.advance(live)


def _declare(live: LiveBattle, move: Declare) -> None:
    who = corrections.fighter_of(live, move.fighter)
    if not rounds.may_declare(live, who):
        raise _not_awaited(live, who)
    try:
        declaration = declarations.checked(live, who, move)
    except CellFault as fault:  # it has cost nothing, not even the turn
        live.report.tell_only(_audience(live, who), Happened.UNDONE, who, what=move.item or move.action)
        return live.tell_fault(who, fault)
    if live.report.is_on and live.battle.stage is not Stage.TURN:
        replaced = who.declared is not None
        declarations.tell(live, Happened.DECLARED, declaration, _audience(live, who), replaced=replaced)
    return _accept(live, who, declaration, can_refuse=True)


def _stop_waiting(live: LiveBattle, fighter_id: str | None) -> None:
    if live.battle.stall:
        raise Refusal(Refused.STALLED)
    awaited = [who for who in rounds.awaited(live) if fighter_id in (None, who.id)]
    if fighter_id and not awaited:
        raise _not_awaited(live, corrections.fighter_of(live, fighter_id))
    for who in awaited:
        live.report.tell(Happened.TIMED_OUT, who)
        _accept(live, who, declarations.by_default(live, who), can_refuse=False)


def _accept(live: LiveBattle, who: Fighter, declaration: Declare, can_refuse: bool) -> None:
    if live.battle.stage is Stage.TURN:
        actions.settle(live, who, declaration, can_refuse)
        live.battle.stage = rounds.after_action(live)
    else:
        declarations.keep(live, who, declaration, live.kind.secret_declarations)


def _not_awaited(live: LiveBattle, who: Fighter) -> Refusal:
    if live.battle.stall:
        return Refusal(Refused.STALLED)
    if not live.can_act(who):
        return Refusal(Refused.CANNOT_ACT if who.standing else Refused.NOT_STANDING, who=who.name)
    return Refusal(Refused.NOT_AWAITED, who=who.name, awaited=[each.name for each in rounds.awaited(live)])


def _audience(live: LiveBattle, who: Fighter) -> Audience:
    return player_of(who) if live.kind.secret_declarations else "everyone"
