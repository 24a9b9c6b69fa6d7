"""Gathering a party, and rolling everyone's stats."""

from josagye.games.core import Refusal
from josagye.games.rat_hunt.actions import ChooseReward, Join
from josagye.games.rat_hunt.scene import TWO_D6, Scene
from josagye.games.rat_hunt.state import MAX_STAT, Boss, Hunter, Stat

BASE_HP = 4


def join(scene: Scene, action: Join) -> None:
    """Six skills that nobody may share are what holds a party to six."""
    hunt = scene.hunt
    if holder := next((hunter for hunter in hunt.hunters if hunter.skill == action.skill), None):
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


def roll_stats(scene: Scene) -> None:
    hunt = scene.hunt
    if not hunt.hunters:
        raise Refusal("hunt.nobody_joined")
    for seat, me in enumerate(hunt.hunters, start=1):
        me.seat = seat
        me.might = _roll_stat(scene, me, "might")
        me.agility = _roll_stat(scene, me, "agility")
        me.craft = _roll_stat(scene, me, "craft")
        me.hp = me.max_hp = _roll_stat(scene, me, "hp")
        scene.say("stats", name=me.name, might=me.might, agility=me.agility, craft=me.craft, hp=me.hp)
    might, agility, defence, bulk = (
        scene.roll(f"rat.{stat}", TWO_D6) for stat in ("might", "agility", "defence", "hp")
    )
    hp = (BASE_HP + bulk) * len(hunt.hunters)
    hunt.boss = Boss(might, agility, defence, max_hp=hp, hp=hp)
    scene.say("boss_stats", might=might, agility=agility, defence=defence, hp=hp)


def _roll_stat(scene: Scene, me: Hunter, stat: Stat) -> int:
    purpose = f"seat{me.seat}.{stat}"
    if me.reward == (stat, "reroll"):
        rolls = scene.roll_twice(purpose, TWO_D6)
        scene.say("rolled_twice", name=me.name, what=stat, rolls=rolls)
        return max(rolls)
    return min(MAX_STAT, scene.roll(purpose, TWO_D6) + (me.reward == (stat, "plus_one")))
