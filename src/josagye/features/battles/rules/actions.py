"""Settling an action: paying, 준비, and then for each target its response, 효과 and 문구."""

from collections.abc import Mapping, Sequence

from josagye import formulas
from josagye.community.cell_faults import CellFault, in_cell
from josagye.events import Refusal
from josagye.features.battles.rules import choices, declarations, targets
from josagye.features.battles.rules.bout import Bout, Mark
from josagye.features.battles.rules.event_names import Happened, Refused
from josagye.features.battles.rules.field import cell_named
from josagye.features.battles.rules.host import add
from josagye.features.battles.rules.moves import PASS, Declare
from josagye.features.battles.rules.reading import FighterRun
from josagye.features.battles.rules.state import Attack, Fighter
from josagye.features.battles.rules.stored_locals import hidden_sources, stored_locals
from josagye.features.battles.rules.tables import ItemUse
from josagye.features.battles.rules.targets import Locals
from josagye.formulas import Fault
from josagye.text import fold
from josagye.workbook.model import Action, Flow, Group


def settle(bout: Bout, actor: Fighter, declaration: Declare, can_refuse: bool = False) -> None:
    """Leaves `battle.attack` set if targets must respond first. With `can_refuse`, 거절 is a Refusal."""
    untouched, dice_before = bout.mark(), bout.battle.dice_rolled
    bout.put(actor, "declared", None)
    declarations.reveal(bout, actor, declaration)
    if declaration.action == PASS:
        bout.report.tell(Happened.PASSED, actor, is_response=False)
        return
    action, mark = bout.tables.action_of(declaration), bout.mark()
    bout.start(actor, action.name)
    try:
        _carry_out(bout, actor, action, declaration, mark)
    except CellFault as fault:
        bout.undo(mark, actor, action.name, fault)
    except formulas.Refused as refused:
        if can_refuse and bout.battle.dice_rolled is dice_before:
            bout.rewind(untouched)
            raise Refusal(Refused.BY_STAFF, action=action.name, text=refused.text) from None
        bout.rewind(mark)
        tell_lost(bout, declaration, "refused", refused.text)


def land(
    bout: Bout,
    declaration: Declare,
    aimed: Sequence[Fighter],
    run: FighterRun,
    responses: Mapping[str, Declare],
) -> None:
    """All that comes after 준비. May raise CellFault, or formulas.Refused."""
    actor, action = run.actor, bout.tables.action_of(declaration)
    named = targets.locals_of(action, declaration.numbers, declaration.cell)
    paid: set[str] = set()  # one who covers another may respond twice, and pays once
    for first in aimed:
        if not targets.is_still_possible(bout, actor, action, named, first):
            continue
        target = targets.stand_in(bout, actor, first)
        if target is not first:
            bout.report.tell(Happened.COVERED, first, giver=target.name)
        own = bout.fork(run, actor, target)
        if target.id in responses:
            _respond(bout, target, responses[target.id], own, paid)
        bout.report.tell(Happened.TARGETED, target, actor=actor.name, action=action.name)
        bout.reviving = target if action.targeting.group is Group.FALLEN_ALLIES else None
        try:
            _take_effect(bout, action, own)
        finally:
            bout.reviving = None


def tell_lost(bout: Bout, declaration: Declare, reason: str, text: str = "") -> None:
    facts = {"action": declaration.action, "item": declaration.item, "reason": reason, "text": text}
    bout.report.tell(Happened.LOST, bout.fighters[declaration.fighter], **facts)


def _carry_out(bout: Bout, actor: Fighter, action: Action, declaration: Declare, mark: Mark) -> None:
    has_just_fallen = actor.has_fallen or (actor.standing and actor.acts_from > bout.battle.round)
    if not (bout.can_act(actor) or (bout.kind.fallen_still_act and has_just_fallen)):
        return tell_lost(bout, declaration, "cannot_act")
    named = targets.locals_of(action, declaration.numbers, declaration.cell)
    cost = choices.cost_of(bout, actor, action, named)
    if cost and choices.lacking(bout, actor, cost):
        return tell_lost(bout, declaration, "cannot_pay")
    aimed = _targets_left(bout, actor, action, declaration, named)
    if not aimed:
        return tell_lost(bout, declaration, "no_target")
    run, shared_before, start = bout.run(actor, locals=named), bout.battle.shared, len(bout.report.events)
    forced = targets.taunter(bout, actor, action)
    _pay(bout, action, cost, run)
    if action.targeting.is_random:
        aimed = targets.draw(bout, aimed, action.targeting.most or 0)
    if bout.report.is_on:
        _tell_acted(bout, declaration, aimed, forced, start)
    if action.preparation:
        in_cell(bout.book, action.preparation, run.perform)
    if action.responses and bout.kind.flow is Flow.TURNS:
        attack = Attack(
            declaration,
            targets=tuple([each.id for each in aimed]),
            responders=_responders(bout, actor, action, named, aimed),
            locals=stored_locals(run),
            hidden=hidden_sources(run) if run.sources else (),
            nearly_fallen=bout.nearly_fallen,
            fighters_before=bout.as_they_were(mark),
            shared_before=shared_before,
        )
        if attack.responders:
            return bout.put(bout.battle, "attack", attack)
    return land(bout, declaration, aimed, run, {})


def _tell_acted(
    bout: Bout, declaration: Declare, aimed: list[Fighter], forced: Fighter | None, start: int
) -> None:
    """Ahead of its cost, though a random target is known only after that."""
    events = bout.report.events
    paying = events[start:]
    del events[start:]
    declarations.tell(bout, Happened.ACTED, declaration, targets=[each.name for each in aimed])
    if forced:
        bout.report.tell(Happened.TAUNTED, bout.fighters[declaration.fighter], giver=forced.name)
    events += paying


def _targets_left(
    bout: Bout, actor: Fighter, action: Action, declaration: Declare, named: Locals
) -> list[Fighter]:
    field = bout.kind.field
    if field and declaration.cell:
        in_reach = cell_named(field, declaration.cell) in targets.cells_in_reach(bout, actor, action, named)
        return [actor] if in_reach else []
    if not declaration.targets or targets.taunter(bout, actor, action):
        return targets.possible_targets(bout, actor, action, named)
    group = {each.id: each for each in targets.group_of(bout, actor, action)}
    return targets.narrowed(
        bout, actor, action, named, [group[id] for id in declaration.targets if id in group]
    )


def _pay(bout: Bout, action: Action, cost: Mapping[formulas.Declared, int], run: FighterRun) -> None:
    """And count the use."""
    actor, name = run.actor, action.name
    try:
        for what, amount in cost.items():
            add(bout, actor, what, -amount, run, "cost")
    except CellFault:
        raise
    except Fault as fault:
        raise CellFault(fault.message, action.cost.where if action.cost else action.where) from None
    if action.cooldown:
        bout.put(actor, "cooldowns", {**actor.cooldowns, name: bout.battle.round + action.cooldown})
    if action.uses is not None:
        bout.put(actor, "uses", {**actor.uses, name: actor.uses.get(name, 0) + 1})
    if action.daily_limit is not None:
        bout.put(actor, "used_today", {**actor.used_today, name: actor.used_today.get(name, 0) + 1})


def _responders(
    bout: Bout, actor: Fighter, action: Action, named: Locals, aimed: list[Fighter]
) -> tuple[str, ...]:
    """Those who can act and have a response that they may use."""
    struck = {}
    for target in aimed:
        if targets.is_still_possible(bout, actor, action, named, target):
            who = targets.stand_in(bout, actor, target)
            struck[who.id] = who
    bout.attacker_in_hand = actor
    try:
        return tuple(
            [who.id for who in struck.values() if who is not actor and _can_respond(bout, who, action)]
        )
    finally:
        bout.attacker_in_hand = None


def _can_respond(bout: Bout, who: Fighter, attack: Action) -> bool:
    if bout.can_act(who):
        for response in bout.tables.open_to(who, attack.name):
            if choices.is_unconditional(response) or choices.option_for(bout, who, response):
                return True
    return False


def _take_effect(bout: Bout, action: Action, run: FighterRun) -> None:
    start = len(bout.report.events)
    for effects in action.item.effects if isinstance(action, ItemUse) else (action.effects,):
        if effects:
            in_cell(bout.book, effects, run.perform)
    if action.text:
        bout.report.say(run.actor, in_cell(bout.book, action.text, run.fill), start)


def _respond(bout: Bout, who: Fighter, declaration: Declare, blow: FighterRun, paid: set[str]) -> None:
    """An action of its own, which hands its locals on to the blow unless it is lost or undone."""
    if declaration.action == PASS:
        return bout.report.tell(Happened.PASSED, who, is_response=True)
    action, attacker = bout.tables.action_of(declaration), blow.actor
    named = targets.locals_of(action, declaration.numbers)
    mark, outer = bout.mark(), (bout.doer, bout.cause, bout.nearly_fallen)
    bout.start(who, f"{action.name}/{attacker.id}")
    try:
        if not bout.can_act(who):
            return tell_lost(bout, declaration, "cannot_act")
        cost = {} if who.id in paid else choices.cost_of(bout, who, action, named)
        if cost and choices.lacking(bout, who, cost):
            return tell_lost(bout, declaration, "cannot_pay")
        if not targets.is_still_possible(bout, who, action, named, attacker):
            return tell_lost(bout, declaration, "no_target")
        run = bout.fork(blow, who, attacker)
        for name, value in named.items():
            run.locals[fold(name)] = value
        declarations.tell(bout, Happened.RESPONDED, declaration, targets=[attacker.name])
        if who.id not in paid:
            _pay(bout, action, cost, run)
        if action.preparation:
            in_cell(bout.book, action.preparation, run.perform)
        _take_effect(bout, action, run)
        paid.add(who.id)
        blow.locals, blow.sources = run.locals, run.sources
    except CellFault as fault:
        bout.undo(mark, who, action.name, fault)
    except formulas.Refused as refused:
        bout.rewind(mark)
        tell_lost(bout, declaration, "refused", refused.text)
    finally:
        bout.doer, bout.cause, bout.nearly_fallen = outer
    return None
