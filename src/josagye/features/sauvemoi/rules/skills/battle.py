"""Skills used inside a duel."""

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.duel_state import LAST_TURN, Bout, Fighter
from josagye.features.sauvemoi.rules.sheet import MAX_HP
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill

FIXED_COST = 10
FIXED_DAMAGE = 20
SELF_HEAL = 30


def _arm(bout: Bout, me: Fighter, in_time: bool) -> None:
    if not in_time:
        raise Refusal(f"{me.skill}.not_now", seconds=bout.duel.rules.reaction_seconds)
    bout.duel.armed.append(me.id)
    bout.tell(me, f"{me.skill}.armed")


def _fire(bout: Bout, me: Fighter) -> bool:
    """Spend the skill and announce it, if it was waiting."""
    if me.id not in bout.duel.armed:
        return False
    bout.duel.armed.remove(me.id)
    me.skill_spent = True
    bout.say(f"{me.skill}.fired", name=bout.duel.name_of(me))
    return True


def _ask_for_hp_swap(bout: Bout, me: Fighter) -> None:
    """Once, as soon as it can be sent: at the last turn's first window, or without windows at its start."""
    duel = bout.duel
    first_window = "reaction" if duel.both_dice_declared else "final"
    if duel.turn == LAST_TURN and duel.phase == (first_window if duel.rules.reaction_seconds else "attack"):
        bout.tell(me, "hp_swap.ask", seconds=duel.rules.reaction_seconds)


def _arm_hp_swap(bout: Bout, me: Fighter) -> None:
    duel = bout.duel
    after_last_declaration = duel.phase in ("reaction", "final")
    _arm(bout, me, duel.turn == LAST_TURN and (after_last_declaration or not duel.rules.reaction_seconds))


def _swap_hp(bout: Bout, me: Fighter) -> None:
    if _fire(bout, me):
        foe = bout.duel.opponent(me)
        me.hp, foe.hp = foe.hp, me.hp


def _arm_equalise(bout: Bout, me: Fighter) -> None:
    _arm(bout, me, not me.ready)


def _equalise(bout: Bout, me: Fighter) -> None:
    if _fire(bout, me):
        bout.duel.opponent(me).hp = me.hp


def _deal_fixed_damage(bout: Bout, me: Fighter) -> None:
    if bout.duel.phase == "initiative" or me not in bout.duel.waiting_for:
        raise Refusal("fixed_damage.not_now")
    foe = bout.duel.opponent(me)
    me.skill_spent = True
    me.take(FIXED_COST)
    foe.take(FIXED_DAMAGE)
    bout.tell(me, "fixed_damage.done")
    bout.say("fixed_damage.fired", name=me.name, cost=FIXED_COST, foe=foe.name, damage=FIXED_DAMAGE)


def _arm_dice_swap(bout: Bout, me: Fighter) -> None:
    duel = bout.duel
    both_rolled = all(fighter.die for fighter in duel.fighters)
    in_turn = duel.phase in ("attack", "defence", "reaction")
    _arm(bout, me, in_turn and (both_rolled or not duel.rules.reaction_seconds))


def _swap_dice(bout: Bout, me: Fighter) -> None:
    duel = bout.duel
    if me.id in duel.armed and not duel.both_dice_declared:
        duel.armed.remove(me.id)
        bout.tell(me, "dice_swap.unspent")
    elif _fire(bout, me):
        foe = duel.opponent(me)
        me.die, foe.die = foe.die, me.die


def _explain_reflect(bout: Bout, me: Fighter) -> None:
    raise Refusal("reflect.automatic")


def _reflect(bout: Bout, me: Fighter) -> None:
    foe = bout.duel.opponent(me)
    margin = me.last_total - foe.last_total
    if not me.skill_spent and me.declared == "defend" and foe.declared == "attack" and margin > 0:
        me.skill_spent = True
        foe.take(margin)
        bout.say("reflect.fired", name=bout.duel.name_of(me), foe=bout.duel.name_of(foe), damage=margin)


def _heal_self(bout: Bout, me: Fighter) -> None:
    if bout.duel.phase == "initiative":
        raise Refusal("self_heal.not_now")
    if me.hp == MAX_HP:
        raise Refusal("self_heal.full")
    me.hp = min(MAX_HP, me.hp + SELF_HEAL)
    me.skill_spent = True
    bout.duel.armed.append(me.id)  # the heal is done; its announcement waits for the next judgement
    bout.tell(me, "self_heal.done", hp=me.hp)


def _name_self_heal(bout: Bout, me: Fighter) -> None:
    _fire(bout, me)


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
