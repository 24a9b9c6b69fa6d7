"""An attack between its 준비 and its landing, while its targets respond."""

from josagye import formulas
from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules import actions, corrections, declarations, enemies
from josagye.features.battles.rules.bout import Bout
from josagye.features.battles.rules.state import Attack
from josagye.features.battles.rules.stored_locals import restored_run


def land_once_all_are_in(bout: Bout, attack: Attack) -> bool:
    """Whether it has landed."""
    responders, waits = [bout.fighters[each] for each in attack.responders], False
    for who in responders:
        if who.declared or not bout.can_act(who):
            continue
        if bout.is_automatic(who):
            declarations.keep(bout, who, enemies.pick(bout, who), bout.kind.secret_declarations)
        else:
            waits = True
    if waits:
        return False
    responses = {}
    for who in responders:
        if who.declared:
            responses[who.id] = who.declared
            declarations.reveal(bout, who, who.declared)
            bout.put(who, "declared", None)
    run, mark = restored_run(bout, attack), bout.mark()
    bout.start(run.actor, attack.declaration.action)
    bout.nearly_fallen = attack.nearly_fallen
    try:
        actions.land(
            bout, attack.declaration, [bout.fighters[each] for each in attack.targets], run, responses
        )
        bout.put(bout.battle, "attack", None)
    except CellFault as fault:
        bout.undo(mark, run.actor, attack.declaration.action, fault)
        _take_back_preparation(bout, attack)
    except formulas.Refused as refused:
        bout.rewind(mark)
        actions.tell_lost(bout, attack.declaration, "refused", refused.text)
        _take_back_preparation(bout, attack)
    return True


def _take_back_preparation(bout: Bout, attack: Attack) -> None:
    """And its cost. What operators have done since to those whom it changed is done again."""
    bout.put(bout.battle, "attack", None)
    bout.put(bout.battle, "shared", attack.shared_before)
    for before in attack.fighters_before:
        who = bout.fighters[before.id]
        for field, value in vars(before).items():
            if field != "last_action":
                bout.put(who, field, value)
    corrections.repeat(bout, attack.corrections, {each.id for each in attack.fighters_before})
