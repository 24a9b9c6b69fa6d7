"""Settling an action: paying, 준비, and then for each target its response, 효과 and 문구."""

from collections.abc import Mapping, Sequence

from josagye import formulas
from josagye.community.cell_faults import CellFault, in_cell
from josagye.events import Refusal
from josagye.features.battles.rules import choices, declarations, targets
from josagye.features.battles.rules.event_names import Happened, Refused
from josagye.features.battles.rules.field import cell_named
from josagye.features.battles.rules.host import add
from josagye.features.battles.rules.live_battle import LiveBattle, Mark
from josagye.features.battles.rules.moves import PASS, Declare
from josagye.features.battles.rules.reading import FighterRun
from josagye.features.battles.rules.state import Attack, Fighter
from josagye.features.battles.rules.stored_locals import hidden_sources, stored_locals
from josagye.features.battles.rules.tables import ItemUse
from josagye.features.battles.rules.targets import Locals
from josagye.formulas import Fault
from josagye.text import fold
from josagye.workbook.model import Action, Flow, Group


def settle(live: LiveBattle, actor: Fighter, declaration: Declare, can_refuse: bool = False) -> None:
    """Leaves `battle.attack` set if targets must respond first. With `can_refuse`, 거절 is a Refusal."""
    untouched, dice_before = live.mark(), live.battle.dice_rolled
    live.put(actor, "declared", None)
    declarations.reveal(live, actor, declaration)
    if declaration.action == PASS:
        live.report.tell(Happened.PASSED, actor, is_response=False)
        return
    action, mark = live.tables.action_of(declaration), live.mark()
    live.start(actor, action.name)
    try:
        _carry_out(live, actor, action, declaration, mark)
    except CellFault as fault:
        live.undo(mark, actor, action.name, fault)
    except formulas.Refused as refused:
        if can_refuse and live.battle.dice_rolled is dice_before:
            live.rewind(untouched)
            raise Refusal(Refused.BY_STAFF, action=action.name, text=refused.text) from None
        live.rewind(mark)
        tell_lost(live, declaration, "refused", refused.text)


def land(
    live: LiveBattle,
    declaration: Declare,
    aimed: Sequence[Fighter],
    run: FighterRun,
    responses: Mapping[str, Declare],
) -> None:
    """All that comes after 준비. May raise CellFault, or formulas.Refused."""
    actor, action = run.actor, live.tables.action_of(declaration)
    named = targets.locals_of(action, declaration.numbers, declaration.cell)
    paid: set[str] = set()  # one who covers another may respond twice, and pays once
    for first in aimed:
        if not targets.is_still_possible(live, actor, action, named, first):
            continue
        target = targets.stand_in(live, actor, first)
        if target is not first:
            live.report.tell(Happened.COVERED, first, giver=target.name)
        own = live.fork(run, actor, target)
        if target.id in responses:
            _respond(live, target, responses[target.id], own, paid)
        live.report.tell(Happened.TARGETED, target, actor=actor.name, action=action.name)
        live.reviving = target if action.targeting.group is Group.FALLEN_ALLIES else None
        try:
            _take_effect(live, action, own)
        finally:
            live.reviving = None


def tell_lost(live: LiveBattle, declaration: Declare, reason: str, text: str = "") -> None:
    facts = {"action": declaration.action, "item": declaration.item, "reason": reason, "text": text}
    live.report.tell(Happened.LOST, live.fighters[declaration.fighter], **facts)


def _carry_out(live: LiveBattle, actor: Fighter, action: Action, declaration: Declare, mark: Mark) -> None:
    has_just_fallen = actor.has_fallen or (actor.standing and actor.acts_from > live.battle.round)
    if not (live.can_act(actor) or (live.kind.fallen_still_act and has_just_fallen)):
        return tell_lost(live, declaration, "cannot_act")
    named = targets.locals_of(action, declaration.numbers, declaration.cell)
    cost = choices.cost_of(live, actor, action, named)
    if cost and choices.lacking(live, actor, cost):
        return tell_lost(live, declaration, "cannot_pay")
    aimed = _targets_left(live, actor, action, declaration, named)
    if not aimed:
        return tell_lost(live, declaration, "no_target")
    run, shared_before, start = live.run(actor, locals=named), live.battle.shared, len(live.report.events)
    forced = targets.taunter(live, actor, action)
    _pay(live, action, cost, run)
    if action.targeting.is_random:
        aimed = targets.draw(live, aimed, action.targeting.most or 0)
    if live.report.is_on:
        _tell_acted(live, declaration, aimed, forced, start)
    if action.preparation:
        in_cell(live.book, action.preparation, run.perform)
    if action.responses and live.kind.flow is Flow.TURNS:
        attack = Attack(
            declaration,
            targets=tuple([each.id for each in aimed]),
            responders=_responders(live, actor, action, named, aimed),
            locals=stored_locals(run),
            hidden=hidden_sources(run) if run.sources else (),
            nearly_fallen=live.nearly_fallen,
            fighters_before=live.as_they_were(mark),
            shared_before=shared_before,
        )
        if attack.responders:
            return live.put(live.battle, "attack", attack)
    return land(live, declaration, aimed, run, {})


def _tell_acted(
    live: LiveBattle, declaration: Declare, aimed: list[Fighter], forced: Fighter | None, start: int
) -> None:
    """Ahead of its cost, though a random target is known only after that."""
    events = live.report.events
    paying = events[start:]
    del events[start:]
    declarations.tell(live, Happened.ACTED, declaration, targets=[each.name for each in aimed])
    if forced:
        live.report.tell(Happened.TAUNTED, live.fighters[declaration.fighter], giver=forced.name)
    events += paying


def _targets_left(
    live: LiveBattle, actor: Fighter, action: Action, declaration: Declare, named: Locals
) -> list[Fighter]:
    field = live.kind.field
    if field and declaration.cell:
        in_reach = cell_named(field, declaration.cell) in targets.cells_in_reach(live, actor, action, named)
        return [actor] if in_reach else []
    if not declaration.targets or targets.taunter(live, actor, action):
        return targets.possible_targets(live, actor, action, named)
    group = {each.id: each for each in targets.group_of(live, actor, action)}
    return targets.narrowed(
        live, actor, action, named, [group[id] for id in declaration.targets if id in group]
    )


def _pay(live: LiveBattle, action: Action, cost: Mapping[formulas.Declared, int], run: FighterRun) -> None:
    """And count the use."""
    actor, name = run.actor, action.name
    try:
        for what, amount in cost.items():
            add(live, actor, what, -amount, run, "cost")
    except CellFault:
        raise
    except Fault as fault:
        raise CellFault(fault.message, action.cost.where if action.cost else action.where) from None
    if action.cooldown:
        live.put(actor, "cooldowns", {**actor.cooldowns, name: live.battle.round + action.cooldown})
    if action.uses is not None:
        live.put(actor, "uses", {**actor.uses, name: actor.uses.get(name, 0) + 1})
    if action.daily_limit is not None:
        live.put(actor, "used_today", {**actor.used_today, name: actor.used_today.get(name, 0) + 1})


def _responders(
    live: LiveBattle, actor: Fighter, action: Action, named: Locals, aimed: list[Fighter]
) -> tuple[str, ...]:
    """Those who can act and have a response that they may use."""
    struck = {}
    for target in aimed:
        if targets.is_still_possible(live, actor, action, named, target):
            who = targets.stand_in(live, actor, target)
            struck[who.id] = who
    live.attacker_in_hand = actor
    try:
        return tuple(
            [who.id for who in struck.values() if who is not actor and _can_respond(live, who, action)]
        )
    finally:
        live.attacker_in_hand = None


def _can_respond(live: LiveBattle, who: Fighter, attack: Action) -> bool:
    if live.can_act(who):
        for response in live.tables.open_to(who, attack.name):
            if choices.is_unconditional(response) or choices.option_for(live, who, response):
                return True
    return False


def _take_effect(live: LiveBattle, action: Action, run: FighterRun) -> None:
    start = len(live.report.events)
    for effects in action.item.effects if isinstance(action, ItemUse) else (action.effects,):
        if effects:
            in_cell(live.book, effects, run.perform)
    if action.text:
        live.report.say(run.actor, in_cell(live.book, action.text, run.fill), start)


def _respond(live: LiveBattle, who: Fighter, declaration: Declare, blow: FighterRun, paid: set[str]) -> None:
    """An action of its own, which hands its locals on to the blow unless it is lost or undone."""
    if declaration.action == PASS:
        return live.report.tell(Happened.PASSED, who, is_response=True)
    action, attacker = live.tables.action_of(declaration), blow.actor
    named = targets.locals_of(action, declaration.numbers)
    mark, outer = live.mark(), (live.doer, live.cause, live.nearly_fallen)
    live.start(who, f"{action.name}/{attacker.id}")
    try:
        if not live.can_act(who):
            return tell_lost(live, declaration, "cannot_act")
        cost = {} if who.id in paid else choices.cost_of(live, who, action, named)
        if cost and choices.lacking(live, who, cost):
            return tell_lost(live, declaration, "cannot_pay")
        if not targets.is_still_possible(live, who, action, named, attacker):
            return tell_lost(live, declaration, "no_target")
        run = live.fork(blow, who, attacker)
        for name, value in named.items():
            run.locals[fold(name)] = value
        declarations.tell(live, Happened.RESPONDED, declaration, targets=[attacker.name])
        if who.id not in paid:
            _pay(live, action, cost, run)
        if action.preparation:
            in_cell(live.book, action.preparation, run.perform)
        _take_effect(live, action, run)
        if live.report.is_on:
            live.report.tell_untold(run, blow.locals, mark[1], blow.sources)
        paid.add(who.id)
        blow.locals, blow.sources = run.locals, run.sources
    except CellFault as fault:
        live.undo(mark, who, action.name, fault)
    except formulas.Refused as refused:
        live.rewind(mark)
        tell_lost(live, declaration, "refused", refused.text)
    finally:
        live.doer, live.cause, live.nearly_fallen = outer
    return None
