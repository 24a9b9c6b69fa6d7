"""The course of a hunt: whose turn it is, the rounds, and the end."""

from josagye.events import Dice, Event, Refusal, public
from josagye.features.rat_hunt.rules import attacks, boss, items, lobby
from josagye.features.rat_hunt.rules.actions import (
    Action,
    Attack,
    CallOff,
    ChooseReward,
    Craft,
    Give,
    Join,
    Leave,
    Pass,
    SetRat,
    Start,
    Turn,
    UseGear,
    UseSkill,
)
from josagye.features.rat_hunt.rules.scene import Scene
from josagye.features.rat_hunt.rules.state import BERSERK_ROUND, LAST_ROUND, RAT, Ending, Hunt


def step(hunt: Hunt, action: Action, dice: Dice) -> tuple[Hunt, list[Event]]:
    """The hunt after `action` and all that follows until a hunter must choose again, and what happened.

    Raises Refusal before it rolls anything, and never changes `hunt`.
    """
    if hunt.ending:
        raise Refusal("hunt.over")
    if isinstance(action, Join | ChooseReward | SetRat | Start) and not hunt.in_lobby:
        raise Refusal("hunt.already_started")
    scene = Scene(hunt.copy(), dice)
    match action:
        case Join():
            lobby.join(scene, action)
        case ChooseReward():
            lobby.choose_reward(scene, action)
        case SetRat():
            lobby.set_rat(scene, action)
        case Start():
            lobby.roll_stats(scene)
            _play_on(scene)
        case Leave():
            _leave(scene, action)
        case CallOff():
            _end(scene, "expired" if action.expired else "called_off")
        case _:
            _take_turn(scene, action)
    still_in = scene.hunt.still_in
    scene.hunt.just_out = tuple(player for player in hunt.still_in if player not in still_in)
    if scene.hunt.round != hunt.round and not scene.hunt.ending:
        scene.events.append(status(scene.hunt))
    return scene.hunt, scene.events


def status(hunt: Hunt) -> Event:
    if not hunt.round:
        return public("hunt.party", master=hunt.master.name, hunters=hunt.hunters)
    # None stands for the boss.
    order = [hunt.hunter(mover) for mover in hunt.order if mover == RAT or hunt.hunter(mover)]
    return public("hunt.status", order=order, boss=hunt.boss, cloaked=hunt.cloaked, pattern=_foreseen(hunt))


def _foreseen(hunt: Hunt) -> str:
    """What the boss is readying. Its next turn may fall in the round in which it goes berserk."""
    has_moved = hunt.order.index(RAT) < hunt.turn
    goes_berserk = has_moved and hunt.round + 1 == BERSERK_ROUND and not hunt.boss.trapped
    return "berserk" if goes_berserk else hunt.pattern


def _take_turn(scene: Scene, action: Turn) -> None:
    hunt = scene.hunt
    if hunt.mover is None:
        raise Refusal("hunt.not_started")
    me = scene.living_member(action.hunter)
    if me is not hunt.mover:
        raise Refusal("hunt.not_your_turn", name=hunt.mover.name)
    hunt.last_mover = me.id
    match action:
        case Attack():
            attacks.attack(scene, me)
        case UseSkill():
            attacks.use_skill(scene, me, action)
            if action.skill == "sleight":
                return  # it is free
        case Craft():
            items.craft(scene, me, action)
        case Give():
            items.give(scene, me, action)
        case UseGear():
            items.use(scene, me, action)
        case Pass():
            scene.narrate("timed_out" if action.silent else "passes", name=me.name)
    _play_on(scene)


def _leave(scene: Scene, action: Leave) -> None:
    hunt, me = scene.hunt, scene.member(action.hunter)
    was_to_move = me is hunt.mover
    hunt.hunters.remove(me)
    hunt.departed = (*hunt.departed, me)
    scene.say("removed" if action.removed else "left", name=me.name)
    if hunt.round and not hunt.hunters:
        _end(scene, "called_off")
    elif was_to_move:
        _play_on(scene)


def _play_on(scene: Scene) -> None:
    """End the present turn, and play those that need nobody's choice."""
    hunt = scene.hunt
    while not (ending := _ending(hunt)):
        hunt.turn += 1
        if hunt.turn >= len(hunt.order):
            _start_round(scene)
        me = hunt.mover
        if hunt.order[hunt.turn] == RAT:
            boss.take_turn(scene)
        elif me and me.hp:
            if not me.stunned:
                return
            me.stunned = False
            scene.say("sits_out", name=me.name)
    _end(scene, ending)


def _ending(hunt: Hunt) -> Ending | None:
    if not hunt.boss.hp:
        return "won"
    if not any(hunter.hp for hunter in hunt.hunters):
        return "wiped_out"
    return "out_of_time" if hunt.round == LAST_ROUND and hunt.turn == len(hunt.order) - 1 else None


def _start_round(scene: Scene) -> None:
    hunt = scene.hunt
    # The sort is stable, so ties keep this order: hunters as they joined, then the boss.
    agility = {hunter.id: hunter.agility for hunter in hunt.hunters if hunter.hp} | {RAT: hunt.boss.agility}
    hunt.order = tuple(sorted(agility, key=lambda mover: -agility[mover]))
    hunt.round, hunt.turn = hunt.round + 1, 0
    scene.say("round", round=hunt.round, last=hunt.round == LAST_ROUND)
    if hunt.round == BERSERK_ROUND:
        scene.narrate("goes_berserk")
        scene.say("berserk_rules", was_guarding=hunt.boss.guard is not None)
        hunt.boss.guard = None


def _end(scene: Scene, ending: Ending) -> None:
    scene.hunt.ending = ending
    if scene.hunt.result:
        scene.narrate(f"curtain_{ending}")
    scene.events.append(outcome(scene.hunt))


def outcome(hunt: Hunt) -> Event:
    return public(f"hunt.{hunt.ending}", hp=hunt.boss.hp, max_hp=hunt.boss.max_hp)
