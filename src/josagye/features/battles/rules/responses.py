"""An attack between its 준비 and its landing, while its targets respond."""

from josagye import formulas
from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules import actions, corrections, declarations, enemies
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.state import Attack
from josagye.features.battles.rules.stored_locals import restored_run


def land_once_all_are_in(live: LiveBattle, attack: Attack) -> bool:
    """Whether it has landed."""
    responders, waits = [live.fighters[each] for each in attack.responders], False
    for who in responders:
        if who.declared or not live.can_act(who):
            continue
        if live.is_automatic(who):
            declarations.keep(live, who, enemies.pick(live, who), live.kind.secret_declarations)
        else:
            waits = True
    if waits:
        return False
    responses = {}
    for who in responders:
        if who.declared:
            responses[who.id] = who.declared
            declarations.reveal(live, who, who.declared)
            live.put(who, "declared", None)
    run, mark = restored_run(live, attack), live.mark()
    live.start(run.actor, attack.declaration.action)
    live.nearly_fallen = attack.nearly_fallen
    try:
        actions.land(
            live, attack.declaration, [live.fighters[each] for each in attack.targets], run, responses
        )
        live.put(live.battle, "attack", None)
    except CellFault as fault:
        live.undo(mark, run.actor, attack.declaration.action, fault)
        _take_back_preparation(live, attack)
    except formulas.Refused as refused:
        live.rewind(mark)
        actions.tell_lost(live, attack.declaration, "refused", refused.text)
        _take_back_preparation(live, attack)
    return True


def _take_back_preparation(live: LiveBattle, attack: Attack) -> None:
    """And its cost. What operators have done since to those whom it changed is done again."""
    live.put(live.battle, "attack", None)
    live.put(live.battle, "shared", attack.shared_before)
    for before in attack.fighters_before:
        who = live.fighters[before.id]
        for field, value in vars(before).items():
            if field != "last_action":
                live.put(who, field, value)
    corrections.repeat(live, attack.corrections, {each.id for each in attack.fighters_before})
