"""The boss's turn. `Hunt.pattern` says which of these it takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from josagye.features.rat_hunt.rules.scene import TWO_D6, Check, Scene, stat_dice
from josagye.features.rat_hunt.rules.state import Hunter, Pattern

BASE_DAMAGE = 4


@dataclass(frozen=True)
class Wound:
    name: str
    damage: int
    causes: tuple[str, ...]  # of the halves that are this hunter's own
    shielded: bool
    absorbed: int  # by armour
    hp: int


@dataclass
class _Assault:
    """One attacking action. The taunt, the cloak and any shield that it meets last to its end."""

    scene: Scene
    spent_shields: list[Hunter] = field(default_factory=list)

    def pick(self, candidates: Sequence[Hunter], number: int = 1) -> Hunter:
        if taunter := next((hunter for hunter in self.scene.hunt.living if hunter.taunting), None):
            return taunter
        if len(candidates) == 1:
            return candidates[0]
        face = self.scene.roll(f"target{number}", (1, len(candidates))).value
        self.scene.say("target", face=face)
        return candidates[face - 1]

    def strike(
        self, victims: Sequence[Hunter], halved: bool, check: Check | None = None, number: int = 1
    ) -> None:
        """Roll the damage once and deal it to each victim."""
        hunt = self.scene.hunt
        pool = (1, 6) if hunt.boss.might <= 4 else (1, 8) if hunt.boss.might <= 8 else TWO_D6
        roll = self.scene.roll(f"damage{number}", pool)
        weakened = hunt.boss.broken.get("attack", 0)
        damage = max(0, BASE_DAMAGE + roll.value - weakened)
        wounds = [self._hurt(victim, damage, halved) for victim in victims]
        facts = {"base": BASE_DAMAGE, "roll": roll, "weakened": weakened, "damage": damage, "halved": halved}
        self.scene.say("bite", check=check, wounds=wounds, **facts)
        if fallen := [wound.name for wound in wounds if not wound.hp]:
            self.scene.narrate("falls", names=fallen)

    def break_weapon(self, target: Hunter) -> None:
        boss = self.scene.hunt.boss
        if boss.breaks_weapon:
            self.scene.say("weapon_broken", name=target.name, weapon=target.weapon)
            boss.breaks_weapon, target.weapon = False, 0

    def finish(self) -> None:
        self.scene.hunt.cloaked = False
        for hunter in self.scene.hunt.hunters:
            hunter.taunting = False
        for hunter in self.spent_shields:
            hunter.shielded = False

    def _hurt(self, victim: Hunter, damage: int, halved: bool) -> Wound:
        own_halves = {"taunt": victim.taunting, "cloak": self.scene.hunt.cloaked}
        causes = tuple(cause for cause, applies in own_halves.items() if applies)
        damage //= 2 ** (halved + len(causes))
        if shielded := victim.shielded and damage > 0:
            self.spent_shields.append(victim)
            damage = 0
        absorbed = min(victim.armour, damage)
        victim.armour -= absorbed
        victim.hp = max(0, victim.hp - (damage - absorbed))
        return Wound(victim.name, damage, causes, shielded, absorbed, victim.hp)


def take_turn(scene: Scene) -> None:
    boss = scene.hunt.boss
    match pattern := scene.hunt.pattern:
        case "trapped":
            boss.trapped = False
            scene.narrate("struggles")
        case "heal":
            boss.guard, boss.hp = None, min(boss.max_hp, boss.hp + boss.max_hp // 2)
            scene.narrate("heals", amount=boss.max_hp // 2, hp=boss.hp, max_hp=boss.max_hp)
        case "guard":
            boss.guard = boss.unworn_defence
            scene.narrate("guards", guard=boss.guard)
        case _:
            assault = _Assault(scene)
            _ATTACKS[pattern](assault)
            assault.finish()


def _attack(assault: _Assault) -> None:
    scene, hunt = assault.scene, assault.scene.hunt
    target, check = assault.pick(hunt.living), None
    if not target.taunting:
        aim = scene.roll("hit", stat_dice(hunt.boss.agility))
        check = Check(aim, scene.roll_for(target, "evade", f"evade.seat{target.seat}"))
    if check and check.misses:
        hunt.boss.misses += 1
        scene.narrate("rat_misses", name=target.name)
        assault.strike([other for other in hunt.living if other is not target], True, check)
    else:
        hunt.boss.misses = 0
        grazes = check is not None and check.grazes
        scene.narrate("rat_grazes" if grazes else "rat_hits", name=target.name)
        assault.strike([target], grazes, check)
    assault.break_weapon(target)


def _rampage(assault: _Assault) -> None:
    target = None
    for number in (1, 2):
        if living := assault.scene.hunt.living:
            target = assault.pick([other for other in living if other is not target] or living, number)
            assault.scene.narrate("rat_rampages", name=target.name)
            assault.strike([target], False, number=number)
            assault.break_weapon(target)


def _sweep(assault: _Assault) -> None:
    scene, hunt = assault.scene, assault.scene.hunt
    hunt.boss.misses = 0
    scene.narrate("rat_sweeps")
    assault.strike(hunt.living, True)
    if not hunt.living:
        return
    shock, checks = scene.roll("stun", stat_dice(hunt.boss.agility)), []
    for hunter in hunt.living:
        roll = None if hunter.taunting else scene.roll_for(hunter, "evade", f"evade.seat{hunter.seat}")
        stunned = roll is None or roll.value < shock.value
        hunter.stunned |= stunned
        checks.append((hunter.name, roll, stunned))
    scene.say("stun_checks", shock=shock, checks=checks)


_ATTACKS: dict[Pattern, Callable[[_Assault], None]] = {"attack": _attack, "berserk": _rampage, "area": _sweep}
