"""What operators change in mid-fight."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from josagye.community.cell_faults import CellFault
from josagye.events import Refusal
from josagye.features.battles.rules import ending, health, statuses
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.field import is_full, need_cell
from josagye.features.battles.rules.host import move_to, set_value
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.moves import (
    Correction,
    Forfeit,
    GiveStatus,
    RemoveStatus,
    SetCell,
    SetStat,
)
from josagye.features.battles.rules.reading import within
from josagye.features.battles.rules.state import Fighter, Stage
from josagye.formulas import Kind
from josagye.formulas.limits import MAX_NUMBER
from josagye.text import fold

_CAUSE = "수정"


def correct(live: LiveBattle, move: Correction) -> None:
    battle, who, mark = live.battle, fighter_of(live, move.fighter), live.mark()
    try:
        _apply(live, who, move)
    except CellFault as fault:
        live.undo(mark, who, _CAUSE, fault)
        return
    if battle.attack:
        battle.attack = replace(battle.attack, corrections=(*battle.attack.corrections, move))
    battle.ending_unchecked = battle.outcome is None and battle.stage is not Stage.SETUP


def repeat(live: LiveBattle, moves: Sequence[Correction], restored: set[str]) -> None:
    """Silently, for the fighters and the 공용 stats that have been put back as they were before these."""
    told = len(live.report.events)
    for move in moves:
        name = live.book.names.get(move.name) if isinstance(move, SetStat) else None
        if move.fighter in restored or (name and name.shared) or isinstance(move, Forfeit):
            with suppress(Refusal, CellFault):
                _apply(live, live.fighters[move.fighter], move)
    del live.report.events[told:]


def fighter_of(live: LiveBattle, fighter_id: str) -> Fighter:
    if fighter_id not in live.fighters:
        raise Refusal(Refused.NOT_IN_BATTLE)
    return live.fighters[fighter_id]


def _apply(live: LiveBattle, who: Fighter, move: Correction) -> None:
    live.start(who, _CAUSE)
    match move:
        case SetStat():
            _set_stat(live, who, move)
        case SetCell():
            _set_cell(live, who, move.cell)
        case GiveStatus() | RemoveStatus():
            _change_status(live, who, move)
        case Forfeit():
            if live.battle.outcome or not live.allies(who):
                raise Refusal(Refused.OVER if live.battle.outcome else Refused.NOT_STANDING, who=who.name)
            ending.forfeit(live, who.side)


def _set_stat(live: LiveBattle, who: Fighter, move: SetStat) -> None:
    name = live.book.names.of_staff(fold(move.name))
    if name is None or name.kind not in (Kind.STAT, Kind.MONEY, Kind.ITEM):
        raise Refusal(Refused.CANNOT_SET, name=move.name)
    if abs(move.value) > MAX_NUMBER or (name.kind is Kind.ITEM and move.value < 0):
        raise Refusal(Refused.OUT_OF_BOUNDS, name=name.name)
    if name.kind is Kind.ITEM:
        return set_value(live, who, name, move.value, live.run(who), "operator")
    rule = live.rule_of(name)
    if rule.computed and not live.has_own_cell(who, rule):
        raise Refusal(Refused.CANNOT_SET, name=name.name)
    if live.battle.stage is Stage.SETUP and who.enemy and name.kind is Kind.STAT and not rule.is_shared:
        return live.set_starting_value(who, rule, move.value)  # in place of a cell that fails
    if rule is live.tables.health and who.has_left:
        raise Refusal(Refused.NOT_STANDING, who=who.name)
    if within(move.value, live.base(who, rule)[1]) != move.value:
        raise Refusal(Refused.OUT_OF_BOUNDS, name=name.name)
    if rule is live.tables.health and who.has_fallen and move.value > 0:
        health.stand_up(live, who, acts_from=live.battle.round)
    return set_value(live, who, name, move.value, live.run(who), "operator")


def _set_cell(live: LiveBattle, who: Fighter, name: str) -> None:
    field = live.kind.field
    if field is None:
        raise Refusal(Refused.CANNOT_SET, name="위치")
    cell = need_cell(field, name)
    if is_full(field, live.battle, cell, who):
        raise Refusal(Refused.CELL_FULL, cell=name)
    move_to(live, who, cell)


def _change_status(live: LiveBattle, who: Fighter, move: GiveStatus | RemoveStatus) -> None:
    status = live.book.statuses.get(fold(move.status))
    if status is None:
        raise Refusal(Refused.UNKNOWN_STATUS, name=move.status)
    if isinstance(move, RemoveStatus):
        if not who.status(status.name):
            raise Refusal(Refused.STATUS_NOT_HELD, who=who.name, name=status.name)
        return statuses.remove(live, who, status.name)
    if not who.standing:
        raise Refusal(Refused.NOT_STANDING, who=who.name)
    if move.rounds is not None and move.rounds < 1:
        raise Refusal(Refused.OUT_OF_BOUNDS, name=status.name)
    return statuses.give(live, who, status, fighter_of(live, move.giver or who.id), rounds=move.rounds)
