"""The course of a battle. Each stage does its work and names the next, or None if somebody is awaited."""

from collections.abc import Callable

from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules import actions, declarations, ending, enemies, order, responses, statuses
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.health import fell_the_spent
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.moves import PASS, Declare
from josagye.features.battles.rules.state import Fighter, Stage, Stall
from josagye.workbook.model import Flow, Trigger


def advance(live: LiveBattle) -> None:
    """Plays on until somebody is awaited, the battle has ended, or a fault makes it wait."""
    battle = live.battle
    earlier, battle.stall = battle.stall, None
    while work := _STAGES.get(battle.stage):
        if live.health_unchecked and battle.stage is not Stage.SETUP and not battle.outcome:
            fell_the_spent(live)
            continue
        mark, dice_rolled = live.mark(), battle.dice_rolled
        try:
            if battle.ending_unchecked:
                ending.check(live)
            elif following := work(live):
                battle.stage = following
            else:
                return
        except CellFault as fault:
            live.rewind(mark)
            battle.dice_rolled = dice_rolled  # another try meets the same dice
            battle.stall = Stall(str(fault.where), fault.message)
            live.tell_fault(None, fault, waits=True)
            if not earlier:
                live.report.tell(Happened.STALLED)
            return
        finally:
            live.skips_faults, earlier = False, None


def awaited(live: LiveBattle) -> list[Fighter]:
    return (
        []
        if live.battle.stall
        else [who for who in _called(live) if not who.declared and _is_asked(live, who)]
    )


def may_declare(live: LiveBattle, who: Fighter) -> bool:
    """Whether they are awaited, or may still replace their declaration."""
    for each in _called(live):
        if each is who:
            return _is_asked(live, who) and not live.battle.stall
    return False


def after_action(live: LiveBattle) -> Stage:
    """In 차례."""
    if live.battle.attack:
        return Stage.RESPONSES
    live.battle.ending_unchecked = True
    return Stage.TURN_END


def _called(live: LiveBattle) -> list[Fighter]:
    battle = live.battle
    if battle.attack:
        return [live.fighters[each] for each in battle.attack.responders]
    if battle.stage is Stage.TURN:
        return [live.fighters[battle.order[battle.turn]]]
    if battle.stage is not Stage.DECLARATIONS:
        return []
    if live.kind.flow is Flow.BY_SIDE:
        return [who for who in _in_order(live) if who.side == battle.side_order[battle.turn]]
    return _in_order(live)


def _is_asked(live: LiveBattle, who: Fighter) -> bool:
    return live.can_act(who) and not (who.enemy and live.is_automatic(who))


def _in_order(live: LiveBattle) -> list[Fighter]:
    return [live.fighters[each] for each in live.battle.order]


def _set_up(live: LiveBattle) -> Stage:
    tables = live.tables
    for who in live.battle.fighters:
        if who.enemy:
            live.start(who, "스탯")
            for name in (*tables.enemies[who.enemy].stats, *tables.stats):
                if live.has_own_cell(who, tables.stats[name]) or not tables.stats[name].computed:
                    live.stored(who, tables.stats[name])
    for who in live.battle.fighters:
        live.start(who, "패시브")
        for name in dict.fromkeys((*live.kind.passives, *who.skills)):
            if name in tables.statuses:
                statuses.give(live, who, tables.statuses[name], who, as_passive=True)
    live.health_unchecked |= any(who.enemy for who in live.battle.fighters)
    return Stage.ORDER


def _open_round(live: LiveBattle) -> Stage:
    battle = live.battle
    live.report.tell(Happened.ROUND, round=battle.round, is_last=battle.round >= battle.last_round)
    if live.kind.flow is not Flow.TURNS and battle.round > 1:  # a turn is a round
        for who in battle.fighters:
            statuses.begin_turn(live, who)
    order.arrange(live)
    return Stage.ROUND_START


def _start_round(live: LiveBattle) -> Stage:
    for who in _in_order(live):
        statuses.set_off(live, who, Trigger.ROUND_START)
    live.battle.turn, live.battle.ending_unchecked = 0, True
    return Stage.TURN_START if live.kind.flow is Flow.TURNS else Stage.ENEMY_PICKS


def _start_turn(live: LiveBattle) -> Stage:
    battle = live.battle
    if battle.turn == len(battle.order):
        return Stage.ROUND_END
    statuses.begin_turn(live, live.fighters[battle.order[battle.turn]])
    return Stage.TURN


def _take_turn(live: LiveBattle) -> Stage | None:
    who = live.fighters[live.battle.order[live.battle.turn]]
    if not live.can_act(who):
        if who.standing:
            live.report.tell(Happened.SKIPPED, who)
        return Stage.TURN_END
    if not live.is_automatic(who):
        return None
    actions.settle(live, who, enemies.pick(live, who))
    return after_action(live)


def _take_responses(live: LiveBattle) -> Stage | None:
    attack = live.battle.attack
    assert attack
    return after_action(live) if responses.land_once_all_are_in(live, attack) else None


def _end_turn(live: LiveBattle) -> Stage:
    statuses.end_turn(live, live.fighters[live.battle.order[live.battle.turn]])
    live.battle.turn += 1
    return Stage.TURN_START


def _let_enemies_pick(live: LiveBattle) -> Stage:
    standing = [who for who in _in_order(live) if who.standing]
    for who in standing:
        if who.standing and not live.can_act(who):
            live.report.tell(Happened.SKIPPED, who)
        elif who.standing and live.is_automatic(who):
            declaration = enemies.pick(live, who)
            declarations.keep(live, who, declaration, is_secret=False)
            declarations.tell(live, Happened.ENEMY_PICKED, declaration)
    live.battle.ending_unchecked = not all(who.standing for who in standing)  # by a pattern's own 효과
    return Stage.DECLARATIONS


def _take_declarations(live: LiveBattle) -> Stage | None:
    battle = live.battle
    if awaited(live):
        return None
    if live.kind.flow is Flow.BY_SIDE and battle.turn + 1 < len(battle.side_order):
        battle.turn += 1
        return Stage.DECLARATIONS
    for who in battle.fighters:
        if who.declared:
            declarations.reveal(live, who, who.declared)
    return Stage.SETTLING


def _settle_next(live: LiveBattle) -> Stage:
    def priority(declaration: Declare) -> tuple[bool, int]:
        number = None if declaration.action == PASS else live.tables.action_of(declaration).priority
        return number is None, number or 0

    first = min((who.declared for who in _in_order(live) if who.declared), key=priority, default=None)
    if first:
        actions.settle(live, live.fighters[first.fighter], first)
    live.battle.ending_unchecked = first is None or not live.kind.fallen_still_act
    return Stage.SETTLING if first else Stage.ROUND_END


def _end_round(live: LiveBattle) -> Stage:
    fighters = _in_order(live)
    for who in fighters:
        statuses.set_off(live, who, Trigger.ROUND_END)
    for who in fighters:
        if who.standing and who.statuses:
            statuses.end_round(live, who)
            if live.kind.flow is not Flow.TURNS:
                statuses.end_turn(live, who)
    live.battle.ending_unchecked = True
    return Stage.NEXT_ROUND


def _next_round(live: LiveBattle) -> Stage:
    battle = live.battle
    if battle.round >= battle.last_round:
        ending.judge(live)
        return battle.stage
    battle.round, battle.dice_rolled = battle.round + 1, {}
    for who in battle.fighters:
        who.last_action = ""
    return Stage.ORDER


def _reward(live: LiveBattle) -> Stage:
    ending.reward(live)
    return Stage.ENDED


_STAGES: dict[Stage, Callable[[LiveBattle], Stage | None]] = {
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
