"""The course of a duel: initiative, three turns and their windows."""

from josagye.events import Dice, Event, Refusal, public
from josagye.features.sauvemoi.rules.duel_state import (
    LAST_TURN,
    NEEDS_DIE,
    Action,
    CloseWindow,
    Declaration,
    Declare,
    Duel,
    Fighter,
    Forfeit,
    LiveDuel,
    Ready,
    Roll,
    SetSheet,
    SetVitals,
    UseSkill,
    Void,
)
from josagye.features.sauvemoi.rules.sheet import DIE
from josagye.features.sauvemoi.rules.skills import reach, use_in_battle
from josagye.features.sauvemoi.rules.verdict import decide_on_points, end, end_if_anyone_fell, roll_off


def step(duel: Duel, action: Action, dice: Dice) -> tuple[Duel, list[Event]]:
    """The duel after `action`, and what happened. Raises Refusal; never changes `duel`."""
    if duel.phase == "ended":
        raise Refusal("duel.over")
    live = LiveDuel(duel.copy(), dice)
    fighter = live.duel.fighter
    match action:
        case Ready():
            _ready(live, fighter(action.fighter))
        case Roll():
            _roll(live, fighter(action.fighter))
        case Declare():
            _declare(live, fighter(action.fighter), action.declaration)
        case UseSkill():
            _use_skill(live, fighter(action.fighter), action.skill)
        case CloseWindow():
            _close_window(live)
        case Forfeit():
            end(live, "forfeit", live.duel.opponent(fighter(action.fighter)))
        case Void():
            end(live, "void", None)
        case SetSheet():
            live.duel.set_sheet(action)
        case SetVitals():
            me = fighter(action.fighter)
            me.hp = me.hp if action.hp is None else action.hp
            me.shield = me.shield if action.shield is None else action.shield
            me.badge_used = me.badge_used if action.badge_used is None else action.badge_used
    end_if_anyone_fell(live)
    return live.duel, live.events


def heading(duel: Duel) -> Event:
    return public("duel.heading", cell=duel.cell, practice=duel.practice, turn=duel.turn)


def prompt(duel: Duel) -> Event | None:
    """Whose move it is and what they may type."""
    match duel.phase:
        case "initiative":
            return public("duel.next_initiative", names=[fighter.name for fighter in duel.waiting_for])
        case "attack" | "defence":
            mover = duel.waiting_for[0]
            return public("duel.next", name=mover.name, rolled=mover.die is not None, options=duel.options)
        case "reaction" | "final":
            return public(f"duel.next_{duel.phase}", seconds=duel.rules.reaction_seconds)
    return None


def die_name(duel: Duel, me: Fighter) -> str:
    return f"turn{duel.turn}.{'attack' if me.id == duel.attacker.id else 'defence'}"


def check_turn(duel: Duel, me: Fighter) -> None:
    if duel.phase in ("reaction", "final"):
        raise Refusal("duel.in_window")
    if duel.phase == "initiative":
        raise Refusal("duel.initiative_first")
    if me not in duel.waiting_for:
        raise Refusal("duel.not_your_move", name=duel.waiting_for[0].name)


def _ready(live: LiveDuel, me: Fighter) -> None:
    duel = live.duel
    if duel.phase != "initiative":
        raise Refusal("duel.initiative_done")
    if me.ready:
        raise Refusal("duel.already_ready", name=duel.opponent(me).name)
    me.ready = True
    if duel.waiting_for:
        live.say("duel.ready", name=me.name)
        return
    reach(live, "initiative")
    opener = roll_off(live, "initiative")
    duel.opener = duel.fighters.index(opener)
    live.say("duel.opener", name=opener.name)
    _show_hp(live)
    _start_turn(live)


def _start_turn(live: LiveDuel) -> None:
    live.duel.turn += 1
    live.duel.phase = "attack"
    for fighter in live.duel.fighters:
        fighter.die = fighter.declared = None
    reach(live, "turn_start")


def _roll(live: LiveDuel, me: Fighter) -> None:
    check_turn(live.duel, me)
    again = me.die is not None
    me.die = live.dice.roll(die_name(live.duel, me), DIE)
    live.say("duel.rolled", name=live.duel.name_of(me), die=me.die, again=again)


def _declare(live: LiveDuel, me: Fighter, declaration: Declaration) -> None:
    duel = live.duel
    check_turn(duel, me)
    if declaration == "attack" and duel.phase == "defence":
        declaration = "counter"
    if declaration not in duel.options:
        raise Refusal("duel.too_soon_to_flee" if declaration == "flee" else "duel.not_an_option")
    if declaration == "flee":
        end(live, "flight", duel.opponent(me))
        return
    if declaration in NEEDS_DIE:
        me.die = me.die or live.dice.bound(die_name(duel, me), DIE)
        if me.die is None:
            raise Refusal("duel.needs_die")
    me.declared = declaration
    me.last_total = _total(me)
    if duel.phase == "attack":
        duel.phase = "defence"
        reach(live, "judgement")
        _show(live, me)
        return
    if duel.both_dice_declared and duel.rules.reaction_seconds:
        duel.phase = "reaction"
        live.say("duel.receipt", moves=[_move(duel.attacker), _move(me)])
        reach(live, "window")
    else:
        _judge_turn(live)


def _use_skill(live: LiveDuel, me: Fighter, skill_id: str) -> None:
    use_in_battle(live, me, skill_id)
    announced = any(event.audience == "everyone" for event in live.events)
    if announced and not end_if_anyone_fell(live):
        _show_hp(live)


def _close_window(live: LiveDuel) -> None:
    if live.duel.phase == "reaction":
        _judge_turn(live)
    elif live.duel.phase == "final":
        decide_on_points(live)
    else:
        raise Refusal("duel.no_window")


def _judge_turn(live: LiveDuel) -> None:
    duel = live.duel
    attacker, defender = duel.attacker, duel.defender
    reach(live, "judgement")
    reach(live, "dice")
    attacker.last_total, defender.last_total = attack, response = _total(attacker), _total(defender)
    damage = max(0, attack - response) if defender.declared == "defend" else attack
    defender.take(damage)
    _show(live, attacker)
    if defender.declared == "counter":
        attacker.take(response)
        _show(live, defender)
        names = {"defender": duel.name_of(defender), "attacker": duel.name_of(attacker)}
        live.say("duel.exchange", damage=damage, back=response, **names)
    else:
        _show(live, defender, damage)
    reach(live, "damage")
    if end_if_anyone_fell(live):
        return
    if duel.turn == LAST_TURN and not duel.rules.reaction_seconds:
        decide_on_points(live)
        return
    _show_hp(live)
    if duel.turn < LAST_TURN:
        _start_turn(live)
    else:
        duel.phase = "final"
        reach(live, "window")


def _show_hp(live: LiveDuel) -> None:
    duel = live.duel
    if duel.rules.always_show_hp:
        reach(live, "judgement")  # a heal that shows in the figures is named with them
        live.say("duel.hp", figures=[(duel.name_of(f), duel.standing(f)) for f in duel.fighters])


def _total(fighter: Fighter) -> int:
    return fighter.stats.total(fighter.declared_die).value if fighter.declared_die else 0


def _move(fighter: Fighter) -> dict[str, object]:
    return {"name": fighter.name, "declaration": fighter.declared, "die": fighter.declared_die}


def _show(live: LiveDuel, fighter: Fighter, damage: int | None = None) -> None:
    total = fighter.stats.total(fighter.declared_die) if fighter.declared_die else None
    duel = live.duel
    live.say(
        "duel.move",
        name=duel.name_of(fighter),
        declaration=fighter.declared,
        total=total,
        damage=damage,
        foe=duel.name_of(duel.opponent(fighter)),
        attack=duel.attacker.last_total,
        answered=duel.defender.declared is not None,
    )
