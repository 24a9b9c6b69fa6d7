"""Giving and removing statuses, their triggers, and how long they last."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from josagye.community.cell_faults import CellFault, in_cell
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.reading import FighterRun
from josagye.features.battles.rules.report import Sources, Sums
from josagye.features.battles.rules.state import Fighter, HeldStatus
from josagye.formulas import Effects, Value
from josagye.workbook.model import Duration, Lasts, Located, Status, Trait, Trigger

DAMAGE = "피해량"


@dataclass(slots=True)
class Blow:
    """피해량 on its way through the statuses. It keeps its fractions until the last has run."""

    amount: Value
    sources: Sources


def give(
    live: LiveBattle,
    holder: Fighter,
    status: Status,
    giver: Fighter,
    run: FighterRun | None = None,
    *,
    rounds: int | None = None,
    stacks: int = 1,
    as_passive: bool = False,
) -> None:
    earlier, mark = holder.status(status.name), live.mark()
    stacks = min(stacks + (earlier.stacks if earlier else 0), status.most_stacks)
    is_passive = as_passive or bool(earlier and earlier.is_passive)
    lasts = (
        Duration() if is_passive else status.duration if rounds is None else Duration(Lasts.ROUNDS, rounds)
    )
    try:
        modifiers = _modifiers(live, holder, status, giver, run)
    except CellFault as fault:
        live.undo(mark, holder, status.name, fault)
        return
    until = _end_of(live, lasts) if lasts.outlasts_battle else None
    held = HeldStatus(
        status.name, stacks, modifiers, until, lasts.unit, lasts.count, False, giver.id, is_passive
    )
    _hold(live, holder, held)
    if not as_passive:
        facts = {"status": status.name, "stacks": stacks, "unit": lasts.unit, "left": lasts.count}
        live.report.tell(Happened.STATUS_GIVEN, holder, **facts)


def add_stacks(live: LiveBattle, holder: Fighter, status: Status, amount: int, run: FighterRun) -> None:
    """Unlike giving it again, this restarts nothing."""
    held = holder.status(status.name)
    if held is None:
        if amount > 0:
            give(live, holder, status, run.actor, run, stacks=amount)
    elif (stacks := min(held.stacks + amount, status.most_stacks)) <= 0:
        remove(live, holder, status.name)
    elif stacks != held.stacks:
        _hold(live, holder, replace(held, stacks=stacks))
        live.report.tell(Happened.STACKS_CHANGED, holder, status=status.name, stacks=stacks)


def remove(live: LiveBattle, holder: Fighter, name: str, expired: bool = False) -> None:
    if held := holder.status(name):
        live.put(holder, "statuses", tuple(each for each in holder.statuses if each is not held))
        live.health_unchecked |= bool(held.modifiers)
        live.report.tell(Happened.STATUS_ENDED, holder, status=name, expired=expired)


def giver_by_trait(live: LiveBattle, holder: Fighter, trait: Trait) -> Fighter | None:
    """Who has taunted or covers the holder, and stands."""
    for held in holder.statuses if trait in live.tables.traits else ():
        if held.giver and trait in live.tables.statuses[held.name].traits:
            giver = live.fighters[held.giver]
            if giver.standing and giver is not holder:
                return giver
    return None


def set_off(
    live: LiveBattle,
    holder: Fighter,
    trigger: Trigger,
    other: Fighter | None = None,
    run: FighterRun | None = None,
    blow: Blow | None = None,
) -> None:
    """Runs each status that has this trigger. `run` is what set it off."""
    for earlier in holder.statuses if trigger in live.tables.triggers else ():
        name = earlier.name
        cell = live.tables.statuses[name].triggers.get(trigger)
        held = holder.status(name) if cell else None
        if cell is None or held is None or not holder.standing:
            continue
        if run is None:
            live.start(holder, name)
        giver = live.fighters[held.giver or holder.id]
        own = live.run(holder, other or holder, giver=giver, budget=run.budget if run else None)
        if blow:
            own.locals[DAMAGE], own.sources[DAMAGE] = blow.amount, blow.sources
        if _run_status(live, name, trigger, cell, own) and blow and trigger is not Trigger.TAKEN:
            blow.amount = own.locals[DAMAGE]
            blow.sources += tuple(each for each in own.sources[DAMAGE] if each not in blow.sources)


def begin_turn(live: LiveBattle, holder: Fighter) -> None:
    for held in holder.statuses:
        if held.unit is Lasts.UNTIL_NEXT_TURN:
            remove(live, holder, held.name, expired=True)
        elif held.unit is Lasts.TURNS and not held.turn_has_begun:
            _hold(live, holder, replace(held, turn_has_begun=True))


def end_turn(live: LiveBattle, holder: Fighter) -> None:
    for held in holder.statuses:
        if held.turn_has_begun:
            _count_down(live, holder, held)


def end_round(live: LiveBattle, holder: Fighter) -> None:
    for held in holder.statuses:
        if held.unit is Lasts.ROUNDS:
            _count_down(live, holder, held)


def end_timed(live: LiveBattle, holder: Fighter) -> None:
    for held in holder.statuses:
        if held.until and held.until <= live.battle.now:
            remove(live, holder, held.name, expired=True)


def _run_status(
    live: LiveBattle, name: str, trigger: Trigger, cell: Located[Effects], run: FighterRun
) -> bool:
    """False if it met a fault."""
    mark, outer = live.mark(), (live.doer, live.cause, live.in_status, live.reviving)
    given, sources = run.locals.copy(), run.sources.copy()
    # Its dice are its holder's, so that those of the action around it keep their places at any target.
    live.doer, live.cause, live.in_status, live.reviving = run.actor.id, f"{name}/{trigger}", True, None
    try:
        live.report.tell(Happened.TRIGGERED, run.actor, status=name, trigger=trigger)
        in_cell(live.book, cell, run.perform)
        if live.report.is_on and trigger is not Trigger.TAKEN:
            live.report.tell_untold(run, given, mark[1], sources)
    except CellFault as fault:
        live.undo(mark, run.actor, name, fault)
        return False
    finally:
        live.doer, live.cause, live.in_status, live.reviving = outer
    live.report.drop_heading_if_alone(mark[1])
    return True


def _modifiers(
    live: LiveBattle, holder: Fighter, status: Status, giver: Fighter, run: FighterRun | None
) -> dict[str, int]:
    if status.modifiers is None:
        return {}
    if earlier := holder.status(status.name):
        _hold(live, holder, replace(earlier, modifiers={}))
    own = live.run(holder, holder, giver=giver, budget=run.budget if run else None)
    if own.trace is not None:
        own.trace = Sums(live.report, holder, live.tables.health.secrecy, changing=live.book.names)
    return {name.name: amount for name, amount in in_cell(live.book, status.modifiers, own.amounts).items()}


def _hold(live: LiveBattle, holder: Fighter, held: HeldStatus) -> None:
    """One that is already held keeps its place."""
    if holder.status(held.name):
        statuses = tuple(held if each.name == held.name else each for each in holder.statuses)
    else:
        statuses = (*holder.statuses, held)
    live.put(holder, "statuses", statuses)
    live.health_unchecked |= bool(held.modifiers)


def _count_down(live: LiveBattle, holder: Fighter, held: HeldStatus) -> None:
    if held.left > 1:
        _hold(live, holder, HeldStatus(**{**vars(held), "left": held.left - 1}))
    else:
        remove(live, holder, held.name, expired=True)


def _end_of(live: LiveBattle, lasts: Duration) -> datetime:
    now = live.battle.now
    if lasts.unit is Lasts.HOURS:
        return now + timedelta(hours=lasts.count)
    return datetime.combine(live.battle.today + timedelta(days=1), live.book.options.day_start, now.tzinfo)
