"""Gathering a party, and rolling everyone's stats."""

from dataclasses import dataclass
from typing import get_args

from josagye.events import Refusal
from josagye.features.rat_hunt.rules.actions import ChooseReward, Join, SetRat
from josagye.features.rat_hunt.rules.scene import TWO_D6, Roll, Scene
from josagye.features.rat_hunt.rules.state import MAX_STAT, Boss, Hunter, RatStat, Stat

BASE_HP = 4
RAT_RANGES: dict[RatStat, tuple[int, int]] = {
    "might": (1, MAX_STAT),
    "agility": (1, MAX_STAT),
    "defence": (0, 99),
    "hp": (1, 999),
}


@dataclass(frozen=True)
class RolledStat:
    stat: Stat
    roll: Roll
    bonus: int
    value: int


def join(scene: Scene, action: Join) -> None:
    """Six skills that nobody may share are what holds a party to six."""
    hunt = scene.hunt
    if holder := next((hunter for hunter in hunt.hunters if hunter.skill == action.skill), None):
        if holder.id == action.who.id:
            raise Refusal("hunt.already_joined", skill=action.skill)
        raise Refusal("hunt.skill_taken", name=holder.name, skill=action.skill)
    if me := hunt.hunter(action.who.id):
        me.skill = action.skill
        scene.say("changed_skill", name=me.name, skill=me.skill)
        return
    hunt.hunters.append(Hunter(action.who, action.skill, action.has_reward))
    hunt.departed = tuple(other for other in hunt.departed if other.id != action.who.id)
    scene.say("joined", name=action.who.name, skill=action.skill, count=len(hunt.hunters))
    if action.has_reward:
        scene.say("reward_waiting")


def choose_reward(scene: Scene, action: ChooseReward) -> None:
    me = scene.member(action.hunter)
    if not me.has_reward:
        raise Refusal("hunt.no_reward")
    me.reward = (action.stat, action.boon)
    scene.say("reward_chosen", name=me.name, stat=action.stat, boon=action.boon)


def set_rat(scene: Scene, action: SetRat) -> None:
    for stat, value in action.stats.items():
        least, most = RAT_RANGES[stat]
        if not least <= value <= most:
            raise Refusal("hunt.rat_out_of_range", stat=stat, least=least, most=most)
    preset = scene.hunt.preset = scene.hunt.preset | action.stats
    stats = [(stat, preset[stat]) for stat in RAT_RANGES if stat in preset]
    scene.say("rat_set", stats=stats, rest_rolled=len(stats) < len(RAT_RANGES))


def roll_stats(scene: Scene) -> None:
    hunt = scene.hunt
    if not hunt.hunters:
        raise Refusal("hunt.nobody_joined")
    for seat, me in enumerate(hunt.hunters, start=1):
        me.seat = seat
        stats = [_roll_stat(scene, me, stat) for stat in get_args(Stat)]
        me.might, me.agility, me.craft, me.max_hp = (stat.value for stat in stats)
        me.hp = me.max_hp
        scene.say("stats", name=me.name, stats=stats)
    _roll_rat(scene)


def _roll_rat(scene: Scene) -> None:
    hunt, party = scene.hunt, len(scene.hunt.hunters)
    rolls = {stat: scene.roll(f"rat.{stat}", TWO_D6) for stat in get_args(RatStat) if stat not in hunt.preset}
    stats = {stat: roll.value for stat, roll in rolls.items()} | hunt.preset
    hp = (BASE_HP + stats["hp"]) * party if "hp" in rolls else stats["hp"]
    hunt.boss = Boss(stats["might"], stats["agility"], stats["defence"], max_hp=hp, hp=hp)
    shown = {stat: rolls.get(stat, stats[stat]) for stat in ("might", "agility", "defence")}
    if "hp" in rolls:
        scene.say("boss_stats", base=BASE_HP, party=party, hp=hp, bulk=rolls["hp"], **shown)
    else:
        scene.say("boss_stats_with_set_hp", hp=hp, **shown)


def _roll_stat(scene: Scene, me: Hunter, stat: Stat) -> RolledStat:
    roll = scene.roll(f"seat{me.seat}.{stat}", TWO_D6, twice=me.reward == (stat, "reroll"))
    bonus = int(me.reward == (stat, "plus_one"))
    return RolledStat(stat, roll, bonus, min(MAX_STAT, roll.value + bonus))
