"""Changing stats, and all that follows from a change in 체력: the damage path, falling and standing up."""

from contextlib import suppress

from josagye.community.cell_faults import CellFault, in_cell
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.live_battle import Hit, LiveBattle
from josagye.features.battles.rules.reading import FighterRun, within
from josagye.features.battles.rules.report import Sources, audience_for
from josagye.features.battles.rules.state import Fighter, Stage
from josagye.features.battles.rules.statuses import Blow, set_off
from josagye.features.battles.rules.tables import StatRule
from josagye.formulas import Declared, Fault, Kind
from josagye.formulas.effects import whole
from josagye.formulas.limits import MAX_NUMBER
from josagye.formulas.problems import quoted
from josagye.workbook.model import Trigger

_BEFORE = "이전"
_MID_ACTION = (Stage.RESPONSES, Stage.SETTLING)  # these check the ending themselves, when it is time to


def change_stat(
    live: LiveBattle,
    who: Fighter,
    rule: StatRule,
    amount: int,
    run: FighterRun,
    cause: str,
    adds: bool = True,
) -> None:
    """Lowering 체력 in this way skips to the last step of the damage path."""
    if rule is not live.tables.health or live.in_rewards:
        _write(live, who, rule, amount, run, cause, adds)
    elif who.standing:
        if _write(live, who, rule, amount, run, cause, adds) < 0:
            fall_if_spent(live, who, run.actor, run)
    elif who is live.reviving and who.has_fallen:
        _write(live, who, rule, amount, run, cause, adds)
        if live.stat(who, rule, run) > 0:
            stand_up(live, who, acts_from=live.battle.round + 1)


def deal_damage(live: LiveBattle, victim: Fighter, amount: int, run: FighterRun) -> None:
    health, dealer = live.tables.health, run.actor
    if amount <= 0:
        return
    if live.in_rewards:
        _write(live, victim, health, -amount, run, "damage")
        return
    echoes, blow = not live.in_status, Blow(amount, _sources_of_damage(live, victim, run))
    if echoes and dealer.statuses:
        set_off(live, dealer, Trigger.DEALING, victim, run, blow)
    if victim.statuses:
        set_off(live, victim, Trigger.TAKING, dealer, run, blow)
    amount = blow.amount = whole(blow.amount)
    if not victim.standing:
        return
    if amount <= 0:
        live.report.tell_only(audience_for((victim, health.secrecy)), Happened.BLOCKED, victim)
        return
    lost = -_write(live, victim, health, -amount, run, "damage")
    live.hits.append(Hit(dealer.id, live.cause.partition("/")[0], victim.id, lost))
    if echoes and victim.statuses:
        set_off(live, victim, Trigger.TAKEN, dealer, run, blow)
    if live.stored(victim, health, run) <= 0 or victim.worn or _has_modifiers(victim):
        fall_if_spent(live, victim, dealer, run)


def fall_if_spent(live: LiveBattle, who: Fighter, other: Fighter, run: FighterRun) -> None:
    health = live.tables.health
    if not who.standing or who.id in live.falling or live.stat(who, health, run) > 0:
        return
    if who.id not in live.nearly_fallen:
        live.nearly_fallen += (who.id,)
        live.falling += (who.id,)
        try:
            set_off(live, who, Trigger.FALLING, other, run)
        finally:
            live.falling = live.falling[:-1]
        if not who.standing or live.stat(who, health, run) > 0:
            return
    live.put(who, "standing", False)
    live.put(who, "lost_passives", tuple(held for held in who.statuses if held.is_passive))
    live.put(who, "statuses", ())
    live.put(who, "stats", {**who.stats, health.name: min(live.base(who, health, run)[0], 0)})
    live.report.tell(Happened.FELL, who)


def fell_the_spent(live: LiveBattle) -> None:
    """For when a 보정 or a bound has moved. A bound that fails is told of by whatever next needs it."""
    standing = [who for who in live.battle.fighters if who.standing]
    live.nearly_fallen = ()  # all of this counts as one action, so it ends
    while live.health_unchecked:
        live.health_unchecked = False
        for who in standing:
            with suppress(CellFault):
                fall_if_spent(live, who, who, live.run(who))
    if not all(who.standing for who in standing) and live.battle.stage not in _MID_ACTION:
        live.battle.ending_unchecked = True


def stand_up(live: LiveBattle, who: Fighter, acts_from: int) -> None:
    live.put(who, "standing", True)
    live.put(who, "acts_from", acts_from)
    live.put(who, "statuses", who.lost_passives)
    live.put(who, "lost_passives", ())
    live.report.tell(Happened.STOOD_UP, who)


def leave(live: LiveBattle, who: Fighter, reason: str) -> None:
    live.put(who, "standing", False)
    live.put(who, "has_left", True)
    live.report.tell(Happened.LEFT, who, reason=reason)


def _write(
    live: LiveBattle,
    who: Fighter,
    rule: StatRule,
    amount: int,
    run: FighterRun,
    cause: str,
    adds: bool = True,
) -> int:
    """Stops at its bounds and runs 변할 때. Returns what really changed."""
    if rule.computed and not live.has_own_cell(who, rule):
        raise Fault(f"{quoted(rule.name, '은는')} 계산 스탯이라 바꿀 수 없습니다.")
    before, bounds = live.base(who, rule, run)
    wanted = before + amount if adds else amount
    after = within(wanted, bounds)
    if after != wanted:
        after = sorted((before, wanted, after))[1]  # a debt beyond its bound does not jump to it
    if after == before:
        return 0
    if abs(after) > MAX_NUMBER:
        raise Fault("수가 너무 커졌습니다.")
    reaction = None if live.in_on_change else rule.on_change
    earlier = live.stat(who, rule, run) if reaction else before
    if rule is live.tables.money:
        live.put(who, "money", after)
    elif rule.is_shared:
        live.put(live.battle, "shared", {**live.battle.shared, rule.name: after})
    else:
        live.put(who, "stats", {**who.stats, rule.name: after})
    if rule is not live.tables.health:
        live.health_unchecked |= not isinstance(live.tables.health.maximum, int | None)
    if live.report.is_on:
        _tell_change(live, who, rule, after - before, cause)
    if reaction:
        own = live.run(who, locals={_BEFORE: earlier}, budget=run.budget)
        own.sources[_BEFORE] = ((who, _declared(rule)),)
        live.in_on_change = True
        try:
            in_cell(live.book, reaction, own.perform)
        finally:
            live.in_on_change = False
    return after - before


def _tell_change(live: LiveBattle, who: Fighter, rule: StatRule, change: int, cause: str) -> None:
    is_money, value = rule is live.tables.money, live.stored(who, rule)
    with suppress(CellFault):  # telling must not undo what would stand if nothing were told
        value = value if is_money else live.stat(who, rule)
    facts = {"name": rule.name, "kind": Kind.MONEY if is_money else Kind.STAT, "cause": cause}
    audience = audience_for((who, rule.secrecy))
    live.report.tell_only(audience, Happened.CHANGED, who, change=change, value=value, **facts)


def _sources_of_damage(live: LiveBattle, victim: Fighter, run: FighterRun) -> Sources:
    """피해량 is as hidden as what it was worked out from, and as the 체력 that it changes."""
    return (*run.recording.used, (victim, _declared(live.tables.health))) if run.recording else ()


def _has_modifiers(who: Fighter) -> bool:
    return bool(who.statuses) and any(held.modifiers for held in who.statuses)


def _declared(rule: StatRule) -> Declared:
    return Declared(rule.name, Kind.STAT, secrecy=rule.secrecy)
