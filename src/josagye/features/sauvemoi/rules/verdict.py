"""The ways a duel ends."""

from collections.abc import Callable
from itertools import count

from josagye.features.sauvemoi.rules.duel_state import Ending, Fighter, LiveDuel
from josagye.features.sauvemoi.rules.sheet import BADGE_HP, DIE
from josagye.features.sauvemoi.rules.skills import reach


def roll_off(live: LiveDuel, purpose: str) -> Fighter:
    """A D50 each, first fighter first, again while they are equal. Returns whoever rolled higher."""
    first, second = live.duel.fighters
    attempts, rolls = count(1), list[tuple[int, int]]()
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        name = f"{purpose}{next(attempts)}"
        rolls.append((live.dice.roll(f"{name}.first", DIE), live.dice.roll(f"{name}.second", DIE)))
    one, other = map(live.duel.name_of, (first, second))
    live.say("duel.roll_off", purpose=purpose, first=one, second=other, rolls=rolls)
    return first if rolls[-1][0] > rolls[-1][1] else second


def end_if_anyone_fell(live: LiveDuel) -> bool:
    fighters = live.duel.fighters
    standing = [fighter for fighter in fighters if fighter.hp > 0]
    if live.duel.phase == "ended" or len(standing) == len(fighters):
        return False
    if standing:
        end(live, "knockout", standing[0])
    else:
        live.say("duel.both_fell", figures=[(live.duel.name_of(f), f.last_total) for f in fighters])
        end(live, "double_knockout", _higher(live, lambda fighter: fighter.last_total))
    return True


def decide_on_points(live: LiveDuel) -> None:
    reach(live, "judgement")  # a heal in the last window came before any swap, and is named before it
    reach(live, "verdict")
    end(live, "points", _higher(live, live.duel.standing))


def end(live: LiveDuel, ending: Ending, winner: Fighter | None) -> None:
    duel = live.duel
    duel.phase, duel.ending, duel.winner = "ended", ending, winner.id if winner else None
    if ending == "void":
        live.say("duel.void", practice=duel.practice)
        return
    reach(live, "judgement")
    live.say(
        "duel.result",
        ending=ending,
        winner=winner and winner.name,
        loser=winner and duel.opponent(winner).name,
        figures=[(duel.name_of(fighter), duel.standing(fighter)) for fighter in duel.fighters],
        faction=winner.faction if winner and not duel.practice else None,
        cell=duel.cell,
    )
    for fighter in duel.fighters:
        if fighter.hp == 0 and not duel.practice:
            live.say("duel.out" if fighter.badge_used else "duel.revived", name=fighter.name, hp=BADGE_HP)


def _higher(live: LiveDuel, figure: Callable[[Fighter], int]) -> Fighter | None:
    first, second = live.duel.fighters
    if figure(first) != figure(second):
        return max(first, second, key=figure)
    return None if live.duel.rules.draws else roll_off(live, "tie")
