"""The course of a battle. Each stage does its work and names the next, or None if somebody is awaited."""

from collections.abc import Callable

from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules import actions, declarations, ending, enemies, order, responses, statuses
from josagye.features.battles.rules.bout import Bout
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.health import fell_the_spent
from josagye.features.battles.rules.moves import PASS, Declare
from josagye.features.battles.rules.state import Fighter, Stage, Stall
from josagye.workbook.model import Flow, Trigger


def advance(bout: Bout) -> None:
    """Plays on until somebody is awaited, the battle has ended, or a fault makes it wait."""
    battle = bout.battle
    earlier, battle.stall = battle.stall, None
    while work := _STAGES.get(battle.stage):
        if bout.health_unchecked and battle.stage is not Stage.SETUP and not battle.outcome:
            fell_the_spent(bout)
            continue
        mark, dice_rolled = bout.mark(), battle.dice_rolled
        try:
            if battle.ending_unchecked:
                ending.check(bout)
            elif following := work(bout):
                battle.stage = following
            else:
                return
        except CellFault as fault:
            bout.rewind(mark)
            battle.dice_rolled = dice_rolled  # another try meets the same dice
            battle.stall = Stall(str(fault.where), fault.message)
            bout.tell_fault(None, fault, waits=True)
            if not earlier:
                bout.report.tell(Happened.STALLED)
            return
        finally:
            bout.skips_faults, earlier = False, None


def awaited(bout: Bout) -> list[Fighter]:
    return (
        []
        if bout.battle.stall
        else [who for who in _called(bout) if not who.declared and _is_asked(bout, who)]
    )


def may_declare(bout: Bout, who: Fighter) -> bool:
    """Whether they are awaited, or may still replace their declaration."""
    for each in _called(bout):
        if each is who:
            return _is_asked(bout, who) and not bout.battle.stall
    return False


def after_action(bout: Bout) -> Stage:
    """In 차례."""
    if bout.battle.attack:
        return Stage.RESPONSES
    bout.battle.ending_unchecked = True
    return Stage.TURN_END


def _called(bout: Bout) -> list[Fighter]:
    battle = bout.battle
    if battle.attack:
        return [bout.fighters[each] for each in battle.attack.responders]
    if battle.stage is Stage.TURN:
        return [bout.fighters[battle.order[battle.turn]]]
    if battle.stage is not Stage.DECLARATIONS:
        return []
    if bout.kind.flow is Flow.BY_SIDE:
        return [who for who in _in_order(bout) if who.side == battle.side_order[battle.turn]]
    return _in_order(bout)


def _is_asked(bout: Bout, who: Fighter) -> bool:
    return bout.can_act(who) and not (who.enemy and bout.is_automatic(who))


def _in_order(bout: Bout) -> list[Fighter]:
    return [bout.fighters[each] for each in bout.battle.order]


def _set_up(bout: Bout) -> Stage:
    tables = bout.tables
    for who in bout.battle.fighters:
        if who.enemy:
            bout.start(who, "스탯")
            for name in (*tables.enemies[who.enemy].stats, *tables.stats):
                if bout.has_own_cell(who, tables.stats[name]) or not tables.stats[name].computed:
                    bout.stored(who, tables.stats[name])
    for who in bout.battle.fighters:
        bout.start(who, "패시브")
        for name in dict.fromkeys((*bout.kind.passives, *who.skills)):
            if name in tables.statuses:
                statuses.give(bout, who, tables.statuses[name], who, as_passive=True)
    bout.health_unchecked |= any(who.enemy for who in bout.battle.fighters)
    return Stage.ORDER


def _open_round(bout: Bout) -> Stage:
    battle = bout.battle
    bout.report.tell(Happened.ROUND, round=battle.round, is_last=battle.round >= battle.last_round)
    if bout.kind.flow is not Flow.TURNS and battle.round > 1:  # a turn is a round
        for who in battle.fighters:
            statuses.begin_turn(bout, who)
    order.arrange(bout)
    return Stage.ROUND_START


def _start_round(bout: Bout) -> Stage:
    for who in _in_order(bout):
        statuses.set_off(bout, who, Trigger.ROUND_START)
    bout.battle.turn, bout.battle.ending_unchecked = 0, True
    return Stage.TURN_START if bout.kind.flow is Flow.TURNS else Stage.ENEMY_PICKS


def _start_turn(bout: Bout) -> Stage:
    battle = bout.battle
    if battle.turn == len(battle.order):
        return Stage.ROUND_END
    statuses.begin_turn(bout, bout.fighters[battle.order[battle.turn]])
    return Stage.TURN


def _take_turn(bout: Bout) -> Stage | None:
    who = bout.fighters[bout.battle.order[bout.battle.turn]]
    if not bout.can_act(who):
        if who.standing:
            bout.report.tell(Happened.SKIPPED, who)
        return Stage.TURN_END
    if not bout.is_automatic(who):
        return None
    actions.settle(bout, who, enemies.pick(bout, who))
    return after_action(bout)


def _take_responses(bout: Bout) -> Stage | None:
    attack = bout.battle.attack
    assert attack
    return after_action(bout) if responses.land_once_all_are_in(bout, attack) else None


def _end_turn(bout: Bout) -> Stage:
    statuses.end_turn(bout, bout.fighters[bout.battle.order[bout.battle.turn]])
    bout.battle.turn += 1
    return Stage.TURN_START


def _let_enemies_pick(bout: Bout) -> Stage:
    standing = [who for who in _in_order(bout) if who.standing]
    for who in standing:
        if who.standing and not bout.can_act(who):
            bout.report.tell(Happened.SKIPPED, who)
        elif who.standing and bout.is_automatic(who):
            declaration = enemies.pick(bout, who)
            declarations.keep(bout, who, declaration, is_secret=False)
            declarations.tell(bout, Happened.ENEMY_PICKED, declaration)
    bout.battle.ending_unchecked = not all(who.standing for who in standing)  # by a pattern's own 효과
    return Stage.DECLARATIONS


def _take_declarations(bout: Bout) -> Stage | None:
    battle = bout.battle
    if awaited(bout):
        return None
    if bout.kind.flow is Flow.BY_SIDE and battle.turn + 1 < len(battle.side_order):
        battle.turn += 1
        return Stage.DECLARATIONS
    for who in battle.fighters:
        if who.declared:
            declarations.reveal(bout, who, who.declared)
    return Stage.SETTLING


def _settle_next(bout: Bout) -> Stage:
    def priority(declaration: Declare) -> tuple[bool, int]:
        number = None if declaration.action == PASS else bout.tables.action_of(declaration).priority
        return number is None, number or 0

    first = min((who.declared for who in _in_order(bout) if who.declared), key=priority, default=None)
    if first:
        actions.settle(bout, bout.fighters[first.fighter], first)
    bout.battle.ending_unchecked = first is None or not bout.kind.fallen_still_act
    return Stage.SETTLING if first else Stage.ROUND_END


def _end_round(bout: Bout) -> Stage:
    fighters = _in_order(bout)
    for who in fighters:
        statuses.set_off(bout, who, Trigger.ROUND_END)
    for who in fighters:
        if who.standing and who.statuses:
            statuses.end_round(bout, who)
            if bout.kind.flow is not Flow.TURNS:
                statuses.end_turn(bout, who)
    bout.battle.ending_unchecked = True
    return Stage.NEXT_ROUND


def _next_round(bout: Bout) -> Stage:
    battle = bout.battle
    if battle.round >= battle.last_round:
        ending.judge(bout)
        return battle.stage
    battle.round, battle.dice_rolled = battle.round + 1, {}
    for who in battle.fighters:
        who.last_action = ""
    return Stage.ORDER


def _reward(bout: Bout) -> Stage:
    ending.reward(bout)
    return Stage.ENDED


_STAGES: dict[Stage, Callable[[Bout], Stage | None]] = {
    Stage.SETUP: _set_up,
    Stage.ORDER: _open_round,
    Stage.ROUND_START: _start_round,
    Stage.TURN_START: _start_turn,
    Stage.TURN: _take_turn,
    Stage.RESPONSES: _take_responses,
    Stage.TURN_END: _end_turn,
    Stage.ENEMY_PICKS: _let_enemies_pick,
    Stage.DECLARATIONS: _take_declarations,
    Stage.SETTLING: _settle_next,
    Stage.ROUND_END: _end_round,
    Stage.NEXT_ROUND: _next_round,
    Stage.REWARDS: _reward,
}
