"""A hunter's attack, and the six skills."""

from josagye.events import Refusal
from josagye.features.rat_hunt.rules.actions import UseSkill
from josagye.features.rat_hunt.rules.scene import Check, Scene, stat_dice
from josagye.features.rat_hunt.rules.state import Hunter, Knack, Part

HEAVY_BLOW = 12  # HP lost to one hit that readies weapon break
IMMUNITY_CHARGES = 2


def attack(scene: Scene, me: Hunter, number: int = 1, sure: bool = False, piercing: bool = False) -> None:
    boss, check = scene.hunt.boss, None
    if not (sure or scene.hunt.berserk):
        mine = scene.roll_for(me, "hit", f"hit{number}")
        check = Check(mine, scene.roll(f"evade{number}", stat_dice(boss.agility)))
        if check.misses:
            scene.narrate("swing_misses", name=me.name)
            scene.say("miss", check=check)
            return
    halved = check is not None and check.grazes
    roll = scene.roll_for(me, "damage", f"damage{number}")
    damage = (roll.value + me.weapon) // (2 if halved else 1)
    scene.narrate("swing_grazes" if halved else "swing_hits", name=me.name)
    scene.say("blow", check=check, roll=roll, weapon=me.weapon, halved=halved, damage=damage)
    if boss.immunity:
        boss.immunity -= 1
        scene.say("blow_voided", charges=boss.immunity)
    else:
        _wound(scene, damage, piercing)


def _wound(scene: Scene, damage: int, piercing: bool) -> None:
    boss = scene.hunt.boss
    guarded = 0 if piercing else min(damage, boss.guard or 0)
    blocked = 0 if piercing else min(damage - guarded, boss.defence)
    if scene.hunt.rules.boss_armour_wears:
        boss.guard = boss.guard and boss.guard - guarded
        boss.wear += blocked
    lost = damage - guarded - blocked
    boss.hp = max(0, boss.hp - lost)
    scene.say("blow_lands", guarded=guarded, blocked=blocked, hp=boss.hp, max_hp=boss.max_hp)
    if not boss.hp:
        return
    if lost >= HEAVY_BLOW:
        boss.breaks_weapon = True
        scene.narrate("readies_weapon_break")
    _harden_if_bare(scene)


def _harden_if_bare(scene: Scene) -> None:
    boss = scene.hunt.boss
    if boss.defence == 0 and boss.immunity is None:
        boss.immunity = IMMUNITY_CHARGES
        scene.narrate("hardens", charges=IMMUNITY_CHARGES)


def use_skill(scene: Scene, me: Hunter, action: UseSkill) -> None:
    if action.skill != me.skill:
        raise Refusal("hunt.not_your_skill", skill=me.skill)
    if not me.uses:
        raise Refusal("hunt.no_uses", skill=me.skill)
    me.uses -= 1
    scene.say("skill", skill=me.skill)
    match action:
        case UseSkill(skill="true_damage"):
            attack(scene, me, piercing=True)
        case UseSkill(skill="minds_eye"):
            attack(scene, me, sure=True)
        case UseSkill(skill="double_attack"):
            attack(scene, me)
            if scene.hunt.boss.hp:
                attack(scene, me, number=2)
        case UseSkill(skill="taunt"):
            _taunt(scene, me)
        case UseSkill(skill="part_break") if action.part:
            _break_part(scene, me, action.part)
        case UseSkill(skill="sleight") if action.knack:
            _palm_a_die(scene, me, action.knack)
        case _:
            raise ValueError(f"{action.skill} needs its option")


def _taunt(scene: Scene, me: Hunter) -> None:
    if me.taunting:
        raise Refusal("hunt.still_in_force", what="taunt")
    me.taunting = True
    scene.narrate("taunts", name=me.name)


def _break_part(scene: Scene, me: Hunter, part: Part) -> None:
    broken = scene.hunt.boss.broken
    roll = scene.roll("part_break", (1, 6)).value
    broken[part] = max(roll, broken.get(part, 0))
    scene.say("part_broken", name=me.name, part=part, roll=roll, stands=broken[part])
    _harden_if_bare(scene)


def _palm_a_die(scene: Scene, me: Hunter, knack: Knack) -> None:
    if knack in me.knacks:
        raise Refusal("hunt.still_in_force", what="sleight")
    me.knacks = (*me.knacks, knack)
    scene.say("sleight", name=me.name, knack=knack)
