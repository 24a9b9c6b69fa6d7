"""Skills used inside a duel."""

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.duel_state import LAST_TURN, Fighter, LiveDuel
from josagye.features.sauvemoi.rules.sheet import MAX_HP
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill

FIXED_COST = 10
FIXED_DAMAGE = 20
SELF_HEAL = 30


def _arm(live: LiveDuel, me: Fighter, in_time: bool) -> None:
    if not in_time:
        raise Refusal(f"{me.skill}.not_now", seconds=live.duel.rules.reaction_seconds)
    live.duel.armed.append(me.id)
    live.tell(me, f"{me.skill}.armed")


def _fire(live: LiveDuel, me: Fighter) -> bool:
    """Spend the skill and announce it, if it was waiting."""
    if me.id not in live.duel.armed:
        return False
    live.duel.armed.remove(me.id)
    me.skill_spent = True
    live.say(f"{me.skill}.fired", name=live.duel.name_of(me))
    return True


def _ask_for_hp_swap(live: LiveDuel, me: Fighter) -> None:
    """Once, as soon as it can be sent: at the last turn's first window, or without windows at its start."""
    duel = live.duel
    first_window = "reaction" if duel.both_dice_declared else "final"
    if duel.turn == LAST_TURN and duel.phase == (first_window if duel.rules.reaction_seconds else "attack"):
        live.tell(me, "hp_swap.ask", seconds=duel.rules.reaction_seconds)


def _arm_hp_swap(live: LiveDuel, me: Fighter) -> None:
    duel = live.duel
    after_last_declaration = duel.phase in ("reaction", "final")
    _arm(live, me, duel.turn == LAST_TURN and (after_last_declaration or not duel.rules.reaction_seconds))


def _swap_hp(live: LiveDuel, me: Fighter) -> None:
    if _fire(live, me):
        foe = live.duel.opponent(me)
        me.hp, foe.hp = foe.hp, me.hp


def _arm_equalise(live: LiveDuel, me: Fighter) -> None:
    _arm(live, me, not me.ready)


def _equalise(live: LiveDuel, me: Fighter) -> None:
    if _fire(live, me):
        live.duel.opponent(me).hp = me.hp


def _deal_fixed_damage(live: LiveDuel, me: Fighter) -> None:
    if live.duel.phase == "initiative" or me not in live.duel.waiting_for:
        raise Refusal("fixed_damage.not_now")
    foe = live.duel.opponent(me)
    me.skill_spent = True
    me.take(FIXED_COST)
    foe.take(FIXED_DAMAGE)
    live.tell(me, "fixed_damage.done")
    live.say("fixed_damage.fired", name=me.name, cost=FIXED_COST, foe=foe.name, damage=FIXED_DAMAGE)


def _arm_dice_swap(live: LiveDuel, me: Fighter) -> None:
    duel = live.duel
    both_rolled = all(fighter.die for fighter in duel.fighters)
    in_turn = duel.phase in ("attack", "defence", "reaction")
    _arm(live, me, in_turn and (both_rolled or not duel.rules.reaction_seconds))


def _swap_dice(live: LiveDuel, me: Fighter) -> None:
    duel = live.duel
    if me.id in duel.armed and not duel.both_dice_declared:
        duel.armed.remove(me.id)
        live.tell(me, "dice_swap.unspent")
    elif _fire(live, me):
        foe = duel.opponent(me)
        me.die, foe.die = foe.die, me.die


def _explain_reflect(live: LiveDuel, me: Fighter) -> None:
    raise Refusal("reflect.automatic")


def _reflect(live: LiveDuel, me: Fighter) -> None:
    foe = live.duel.opponent(me)
    margin = me.last_total - foe.last_total
    if not me.skill_spent and me.declared == "defend" and foe.declared == "attack" and margin > 0:
        me.skill_spent = True
        foe.take(margin)
        live.say("reflect.fired", name=live.duel.name_of(me), foe=live.duel.name_of(foe), damage=margin)


def _heal_self(live: LiveDuel, me: Fighter) -> None:
    if live.duel.phase == "initiative":
        raise Refusal("self_heal.not_now")
    if me.hp == MAX_HP:
        raise Refusal("self_heal.full")
    me.hp = min(MAX_HP, me.hp + SELF_HEAL)
    me.skill_spent = True
    live.duel.armed.append(me.id)  # the heal is done; its announcement waits for the next judgement
    live.tell(me, "self_heal.done", hp=me.hp)


def _name_self_heal(live: LiveDuel, me: Fighter) -> None:
    _fire(live, me)


SKILLS = (
    BattleSkill(
        "hp_swap",
        "체력교환",
        "전투1",
        _arm_hp_swap,
        {"turn_start": _ask_for_hp_swap, "window": _ask_for_hp_swap, "verdict": _swap_hp},
        in_window=True,
    ),
    BattleSkill(
        "equalise", "체력동조", "전투2", _arm_equalise, {"initiative": _equalise}, ahead_of_duel=True
    ),
    BattleSkill("fixed_damage", "고정피해", "전투3", _deal_fixed_damage),
    BattleSkill("dice_swap", "주사위교환", "전투4", _arm_dice_swap, {"dice": _swap_dice}, in_window=True),
    BattleSkill("reflect", "반사", "전투5", _explain_reflect, {"damage": _reflect}),
    BattleSkill("self_heal", "자가회복", "의료3", _heal_self, {"judgement": _name_self_heal}),
)
