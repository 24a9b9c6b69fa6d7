"""Checking a declaration, and keeping it until it is settled."""

from josagye.events import Audience, Refusal
from josagye.features.battles.rules import choices, targets
from josagye.features.battles.rules.event_names import Happened, Refused
from josagye.features.battles.rules.field import cell_name, need_cell
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.moves import PASS, USE, Declare
from josagye.features.battles.rules.state import Fighter
from josagye.features.battles.rules.tables import ItemUse, declaration_of
from josagye.features.battles.rules.targets import Locals
from josagye.formulas.limits import MAX_NUMBER
from josagye.text import fold
from josagye.workbook.model import Action, Aim, Group


def checked(live: LiveBattle, actor: Fighter, move: Declare) -> Declare:
    """Spelled as declared, with its targets filled in. Raises Refusal, or CellFault."""
    action = _action(live, actor, move)
    if action is None:
        return Declare(actor.id)
    if live.battle.attack and not (action.arguments or move.numbers) and choices.is_unconditional(action):
        return _simplest(move, action, (), None, actor)
    if refusal := choices.spent(live, actor, action):
        raise refusal
    if len(move.numbers) != len(action.arguments) or not all(1 <= n <= MAX_NUMBER for n in move.numbers):
        raise Refusal(Refused.BAD_NUMBERS, action=action.name, arguments=[a.name for a in action.arguments])
    cell = _cell(live, actor, action, move) if action.targeting.group is Group.CELL else None
    named = targets.locals_of(action, move.numbers, cell)
    if refusal := choices.forbidden(live, actor, action, named):
        raise refusal
    return _simplest(move, action, _targets(live, actor, action, named, move.targets), cell, actor)


def by_default(live: LiveBattle, actor: Fighter) -> Declare:
    """The 기본 행동, aimed at oneself or the first possible target; or a pass if it may not be used."""
    wanted = [action for action in choices.offered(live, actor) if action.name == live.kind.default_action]
    for option in choices.options_among(live, actor, (a for a in wanted if not isinstance(a, ItemUse))):
        target = actor.id if actor.id in option.targets else option.targets[0]
        here = cell_name(live.kind.field, actor.cell) if live.kind.field and actor.cell else None
        cell = here if here in option.cells else next(iter(option.cells), None)
        return option.declare(actor.id, (target,) if option.most else (), cell=cell)
    return Declare(actor.id)


def keep(live: LiveBattle, actor: Fighter, declaration: Declare, is_secret: bool) -> None:
    live.put(actor, "declared", declaration)
    if not is_secret:
        reveal(live, actor, declaration)


def reveal(live: LiveBattle, actor: Fighter, declaration: Declare) -> None:
    live.put(actor, "last_action", "" if declaration.action == PASS else declaration.action)


def tell(
    live: LiveBattle, name: Happened, declaration: Declare, audience: Audience = "everyone", **facts: object
) -> None:
    if live.report.is_on:
        names = [live.fighters[target].name for target in declaration.targets]
        about = {"action": declaration.action, "item": declaration.item, "targets": names}
        aimed = {"numbers": declaration.numbers, "cell": declaration.cell}
        live.report.tell_only(audience, name, live.fighters[declaration.fighter], **about | aimed | facts)


def _simplest(
    move: Declare, action: Action, aimed: tuple[str, ...], cell: str | None, actor: Fighter
) -> Declare:
    """The move itself, if it holds nothing else."""
    if (move.action, move.targets, move.cell, move.item, move.at) == (action.name, aimed, cell, None, None):
        return move
    return declaration_of(actor, action, aimed, move.numbers, cell)


def _action(live: LiveBattle, actor: Fighter, move: Declare) -> Action | None:
    """None is a pass."""
    tables, book = live.tables, live.book
    action = tables.actions.get(move.action)
    if action is None:
        word = fold(move.action)
        if word == PASS:
            return None
        if word == USE:
            item = book.items.get(fold(move.item or ""))
            action = tables.item_uses.get(item.name) if item and actor.items.get(item.name) else None
            if action is None:
                raise Refusal(Refused.UNUSABLE_ITEM, action=move.item or "")
        elif word in book.actions:
            action = tables.actions.get(book.actions[word].name)
    if action is None or not tables.has(actor, action):
        raise Refusal(Refused.UNKNOWN_ACTION, action=move.action, who=actor.name)
    is_response = action.targeting.group is Group.ATTACKER
    if attack := live.battle.attack:
        if not (is_response and action.name in tables.action_of(attack.declaration).responses):
            usable = choices.options_among(live, actor, choices.offered(live, actor))
            raise Refusal(
                Refused.MUST_RESPOND, action=action.name, responses=[each.action for each in usable]
            )
    elif is_response:
        raise Refusal(Refused.ONLY_A_RESPONSE, action=action.name)
    return action


def _cell(live: LiveBattle, actor: Fighter, action: Action, move: Declare) -> str:
    field = live.kind.field
    if not (field and move.cell):
        raise Refusal(Refused.NEEDS_CELL, action=action.name)
    cell = need_cell(field, move.cell)
    if cell not in targets.cells_in_reach(live, actor, action, targets.locals_of(action, move.numbers)):
        raise Refusal(Refused.OUT_OF_REACH, action=action.name, target=cell_name(field, cell))
    return cell_name(field, cell)


def _targets(
    live: LiveBattle, actor: Fighter, action: Action, named: Locals, typed: tuple[str, ...]
) -> tuple[str, ...]:
    possible = {each.id: each.name for each in targets.possible_targets(live, actor, action, named)}
    if len(typed) == 1 and typed[0] in possible and targets.names_its_targets(action):
        return typed
    typed = tuple(dict.fromkeys(typed))
    if not all(target in live.fighters for target in typed):
        raise Refusal(Refused.NOT_IN_BATTLE)
    if not targets.names_its_targets(action):
        if not possible:
            raise _no_target(live, actor, action, named)
        if action.targeting.group is Group.SELF and typed not in ((), (actor.id,)):
            name = next(live.fighters[target].name for target in typed if target != actor.id)
            raise Refusal(Refused.BAD_TARGET, action=action.name, target=name, targets=[actor.name])
        return ()
    if len(typed) > (action.targeting.most or 0):
        raise Refusal(Refused.TOO_MANY_TARGETS, action=action.name, most=action.targeting.most)
    if not typed:
        if isinstance(action, ItemUse) and action.item.aim is not Aim.FOE:
            return (actor.id,)
        if len(possible) > 1:
            raise Refusal(
                Refused.NEEDS_TARGET,
                action=action.name,
                targets=list(possible.values()),
                is_item=isinstance(action, ItemUse),
                numbers=list(named.values()),
            )
        if not possible:
            raise _no_target(live, actor, action, named)
        return tuple(possible)
    for target in (live.fighters[each] for each in typed if each not in possible):
        is_of_group = any(each is target for each in targets.group_of(live, actor, action))
        if is_of_group and possible and targets.taunter(live, actor, action):
            continue  # it goes to the taunter when it is settled
        if is_of_group and not targets.in_reach(live, actor, action, named, [target]):
            raise Refusal(Refused.OUT_OF_REACH, action=action.name, target=target.name)
        raise Refusal(
            Refused.BAD_TARGET, action=action.name, target=target.name, targets=list(possible.values())
        )
    return typed


def _no_target(live: LiveBattle, actor: Fighter, action: Action, named: Locals) -> Refusal:
    group = targets.group_of(live, actor, action)
    too_far = bool(group) and not targets.in_reach(live, actor, action, named, group)
    if too_far and len(group) == 1:
        return Refusal(Refused.OUT_OF_REACH, action=action.name, target=group[0].name)
    if action.targeting.group in (Group.SELF, Group.CELL, Group.ATTACKER):
        return Refusal(Refused.CONDITION, action=action.name)
    return Refusal(Refused.NO_TARGET, action=action.name, too_far=too_far)
