"""Crafting, giving and using things."""

from josagye.events import Refusal
from josagye.features.rat_hunt.rules.actions import Craft, Give, UseGear
from josagye.features.rat_hunt.rules.scene import Scene
from josagye.features.rat_hunt.rules.state import TRAPS, Hunter

GEAR_CRAFT = 5  # special gear needs this much in the stat, and again on the die
ORB_FOR_ONE = 10
ORB_FOR_ALL = 5


def craft(scene: Scene, me: Hunter, action: Craft) -> None:
    owner, item = scene.living_member(action.to or me.id), action.item
    if owner is not me and not scene.hunt.rules.craft_and_give:
        raise Refusal("hunt.craft_then_give")
    recipient = None if owner is me else owner.name
    if item == "weapon" or item == "armour":
        roll, old = scene.roll_for(me, "craft", "craft"), owner.value_of(item)
        owner.equip(item, max(roll.value, old))
        scene.narrate("crafts", name=me.name, item=item)
        scene.say("crafted", item=item, roll=roll, old=old, to=recipient)
        return
    if me.craft < GEAR_CRAFT:
        raise Refusal("hunt.too_clumsy", craft=me.craft, needed=GEAR_CRAFT)
    _check_free_slot(owner)
    roll = scene.roll_for(me, "craft", "craft")
    if roll.value >= GEAR_CRAFT:
        owner.gear = item
        scene.say("gear_made", name=me.name, gear=item, roll=roll, to=recipient)
    else:
        scene.say("gear_botched", name=me.name, gear=item, roll=roll, needed=GEAR_CRAFT)


def give(scene: Scene, me: Hunter, action: Give) -> None:
    ally, item = scene.living_member(action.to), action.item
    if ally is me:
        raise Refusal("hunt.give_to_self")
    if not (me.gear if item == "gear" else me.value_of(item)):
        raise Refusal("hunt.not_held", item=item)
    if item == "gear":
        _check_free_slot(ally)
        ally.gear, me.gear = me.gear, None
        scene.say("gave", name=me.name, to=ally.name, item=ally.gear, value=None)
        return
    if ally.value_of(item) >= me.value_of(item):
        raise Refusal("hunt.theirs_is_as_good", name=ally.name, item=item, value=ally.value_of(item))
    ally.equip(item, me.value_of(item))
    me.equip(item, 0)
    scene.say("gave", name=me.name, to=ally.name, item=item, value=ally.value_of(item))


def _check_free_slot(hunter: Hunter) -> None:
    if hunter.gear:
        raise Refusal("hunt.slot_full", name=hunter.name, gear=hunter.gear)


def use(scene: Scene, me: Hunter, action: UseGear) -> None:
    match me.gear:
        case None:
            raise Refusal("hunt.not_held", item="gear")
        case "cloak":
            _spread_cloak(scene, me)
        case "shield":
            _raise_shield(scene, me, scene.living_member(action.on or me.id))
        case "orb" if action.on:
            _heal(scene, me, [scene.living_member(action.on)], ORB_FOR_ONE)
        case "orb":
            _heal(scene, me, scene.hunt.living, ORB_FOR_ALL)
        case "trap":
            _set_trap(scene, me)
    me.gear = None


def _spread_cloak(scene: Scene, me: Hunter) -> None:
    if scene.hunt.cloaked:
        raise Refusal("hunt.still_in_force", what="cloak")
    scene.hunt.cloaked = True
    scene.say("cloak", name=me.name)


def _raise_shield(scene: Scene, me: Hunter, ward: Hunter) -> None:
    if ward.shielded:
        raise Refusal("hunt.still_in_force", what="shield")
    ward.shielded = True
    scene.say("shield", name=me.name, ward=ward.name)


def _heal(scene: Scene, me: Hunter, patients: list[Hunter], amount: int) -> None:
    for patient in patients:
        patient.hp = min(patient.max_hp, patient.hp + amount)
    scene.say("orb", name=me.name, amount=amount, healed=[(p.name, p.hp, p.max_hp) for p in patients])


def _set_trap(scene: Scene, me: Hunter) -> None:
    hunt = scene.hunt
    if hunt.boss.trapped:
        raise Refusal("hunt.still_in_force", what="trap")
    if hunt.traps_used == TRAPS:
        raise Refusal("hunt.no_more_traps", traps=TRAPS)
    hunt.boss.trapped = True
    hunt.traps_used += 1
    scene.say("trap", name=me.name, used=hunt.traps_used, traps=TRAPS)
