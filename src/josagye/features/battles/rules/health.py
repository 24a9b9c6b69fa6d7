"""Changing stats, and all that follows from a change in 체력: the damage path, falling and standing up."""

from contextlib import suppress

from josagye.community.cell_faults import CellFault, in_cell
from josagye.features.battles.rules.bout import Bout, Hit
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.reading import FighterRun, within
from josagye.features.battles.rules.report import audience_for
from josagye.features.battles.rules.state import Fighter, Stage
from josagye.features.battles.rules.statuses import Blow, Sources, set_off
from josagye.features.battles.rules.tables import StatRule
from josagye.formulas import Declared, Fault, Kind
from josagye.formulas.effects import whole
from josagye.formulas.limits import MAX_NUMBER
from josagye.formulas.problems import quoted
from josagye.workbook.model import Trigger

_BEFORE = "이전"
_MID_ACTION = (Stage.RESPONSES, Stage.SETTLING)  # these check the ending themselves, when it is time to


def change_stat(
    bout: Bout, who: Fighter, rule: StatRule, amount: int, run: FighterRun, cause: str, adds: bool = True
) -> None:
    """Lowering 체력 in this way skips to the last step of the damage path."""
    if rule is not bout.tables.health or bout.in_rewards:
        _write(bout, who, rule, amount, run, cause, adds)
    elif who.standing:
        if _write(bout, who, rule, amount, run, cause, adds) < 0:
            fall_if_spent(bout, who, run.actor, run)
    elif who is bout.reviving and who.has_fallen:
        _write(bout, who, rule, amount, run, cause, adds)
        if bout.stat(who, rule, run) > 0:
            stand_up(bout, who, acts_from=bout.battle.round + 1)


def deal_damage(bout: Bout, victim: Fighter, amount: int, run: FighterRun) -> None:
    health, dealer = bout.tables.health, run.actor
    if amount <= 0:
        return
    if bout.in_rewards:
        _write(bout, victim, health, -amount, run, "damage")
        return
    echoes, blow = not bout.in_status, Blow(amount, _sources_of_damage(bout, victim, run))
    if echoes and dealer.statuses:
        set_off(bout, dealer, Trigger.DEALING, victim, run, blow)
    if victim.statuses:
        set_off(bout, victim, Trigger.TAKING, dealer, run, blow)
    amount = blow.amount = whole(blow.amount)
    if not victim.standing:
        return
    if amount <= 0:
        bout.report.tell_only(audience_for((victim, health.secrecy)), Happened.BLOCKED, victim)
        return
    lost = -_write(bout, victim, health, -amount, run, "damage")
    bout.hits.append(Hit(dealer.id, bout.cause.partition("/")[0], victim.id, lost))
    if echoes and victim.statuses:
        set_off(bout, victim, Trigger.TAKEN, dealer, run, blow)
    if bout.stored(victim, health, run) <= 0 or victim.worn or _has_modifiers(victim):
        fall_if_spent(bout, victim, dealer, run)


def fall_if_spent(bout: Bout, who: Fighter, other: Fighter, run: FighterRun) -> None:
    health = bout.tables.health
    if not who.standing or who.id in bout.falling or bout.stat(who, health, run) > 0:
        return
    if who.id not in bout.nearly_fallen:
        bout.nearly_fallen += (who.id,)
        bout.falling += (who.id,)
        try:
            set_off(bout, who, Trigger.FALLING, other, run)
        finally:
            bout.falling = bout.falling[:-1]
        if not who.standing or bout.stat(who, health, run) > 0:
            return
    bout.put(who, "standing", False)
    bout.put(who, "lost_passives", tuple(held for held in who.statuses if held.is_passive))
    bout.put(who, "statuses", ())
    bout.put(who, "stats", {**who.stats, health.name: min(bout.base(who, health, run)[0], 0)})
    bout.report.tell(Happened.FELL, who)


def fell_the_spent(bout: Bout) -> None:
    """For when a 보정 or a bound has moved. A bound that fails is told of by whatever next needs it."""
    standing = [who for who in bout.battle.fighters if who.standing]
    bout.nearly_fallen = ()  # all of this counts as one action, so it ends
    while bout.health_unchecked:
        bout.health_unchecked = False
        for who in standing:
            with suppress(CellFault):
                fall_if_spent(bout, who, who, bout.run(who))
    if not all(who.standing for who in standing) and bout.battle.stage not in _MID_ACTION:
        bout.battle.ending_unchecked = True


def stand_up(bout: Bout, who: Fighter, acts_from: int) -> None:
    bout.put(who, "standing", True)
    bout.put(who, "acts_from", acts_from)
    bout.put(who, "statuses", who.lost_passives)
    bout.put(who, "lost_passives", ())
    bout.report.tell(Happened.STOOD_UP, who)


def leave(bout: Bout, who: Fighter, reason: str) -> None:
    bout.put(who, "standing", False)
    bout.put(who, "has_left", True)
    bout.report.tell(Happened.LEFT, who, reason=reason)


def _write(
    bout: Bout, who: Fighter, rule: StatRule, amount: int, run: FighterRun, cause: str, adds: bool = True
) -> int:
    """Stops at its bounds and runs 변할 때. Returns what really changed."""
    if rule.computed and not bout.has_own_cell(who, rule):
        raise Fault(f"{quoted(rule.name, '은는')} 계산 스탯이라 바꿀 수 없습니다.")
    before, bounds = bout.base(who, rule, run)
    wanted = before + amount if adds else amount
    after = within(wanted, bounds)
    if after != wanted:
        after = sorted((before, wanted, after))[1]  # a debt beyond its bound does not jump to it
    if after == before:
        return 0
    if abs(after) > MAX_NUMBER:
        raise Fault("수가 너무 커졌습니다.")
    reaction = None if bout.in_on_change else rule.on_change
    earlier = bout.stat(who, rule, run) if reaction else before
    if rule is bout.tables.money:
        bout.put(who, "money", after)
    elif rule.is_shared:
        bout.put(bout.battle, "shared", {**bout.battle.shared, rule.name: after})
    else:
        bout.put(who, "stats", {**who.stats, rule.name: after})
    if rule is not bout.tables.health:
        bout.health_unchecked |= not isinstance(bout.tables.health.maximum, int | None)
    if bout.report.is_on:
        _tell_change(bout, who, rule, after - before, cause)
    if reaction:
        own = bout.run(who, locals={_BEFORE: earlier}, budget=run.budget)
        own.sources[_BEFORE] = ((who, _declared(rule)),)
        bout.in_on_change = True
        try:
            in_cell(bout.book, reaction, own.perform)
        finally:
            bout.in_on_change = False
    return after - before


def _tell_change(bout: Bout, who: Fighter, rule: StatRule, change: int, cause: str) -> None:
    is_money, value = rule is bout.tables.money, bout.stored(who, rule)
    with suppress(CellFault):  # telling must not undo what would stand if nothing were told
        value = value if is_money else bout.stat(who, rule)
    facts = {"name": rule.name, "kind": Kind.MONEY if is_money else Kind.STAT, "cause": cause}
    audience = audience_for((who, rule.secrecy))
    bout.report.tell_only(audience, Happened.CHANGED, who, change=change, value=value, **facts)


def _sources_of_damage(bout: Bout, victim: Fighter, run: FighterRun) -> Sources:
    """피해량 is as hidden as what it was worked out from, and as the 체력 that it changes."""
    return (*run.recording.used, (victim, _declared(bout.tables.health))) if run.recording else ()


def _has_modifiers(who: Fighter) -> bool:
    return bool(who.statuses) and any(held.modifiers for held in who.statuses)


def _declared(rule: StatRule) -> Declared:
    return Declared(rule.name, Kind.STAT, secrecy=rule.secrecy)
