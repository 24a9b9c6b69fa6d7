"""What the direct models of the templates share. They follow the templates' text and docs/battles.md, and
import nothing of josagye.

A model's `play` is a generator. It yields what each awaited fighter may declare, and is sent what they did.
"""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple


class Choice(NamedTuple):
    action: str  # or an item
    aim: str | None = None  # a fighter's name, or a cell


PASS, SILENCE = Choice("넘기기"), Choice("no answer in time")


@dataclass
class Status:
    rounds: int | None  # None lasts the whole battle
    giver: "Person | None" = None
    stacks: int = 1


@dataclass(eq=False)
class Person:
    name: str
    side: int
    stats: dict[str, int]
    skills: tuple[str, ...] = ()
    statuses: dict[str, Status] = field(default_factory=dict)
    cell: str | None = None
    last_used: dict[str, int] = field(default_factory=dict)  # the round, by action

    @property
    def stands(self):
        return self.stats["체력"] > 0

    def lose(self, amount):
        self.stats["체력"] = max(0, self.stats["체력"] - max(0, amount))
        if not self.stands:
            self.statuses.clear()

    def heal(self, amount, most):
        self.stats["체력"] = min(most, self.stats["체력"] + amount)

    def give(self, status, rounds, giver=None, most_stacks=1):
        if self.stands:
            earlier = self.statuses[status].stacks if status in self.statuses else 0
            self.statuses[status] = Status(rounds, giver, min(most_stacks, earlier + 1))

    def giver_of(self, status):
        """If they still stand."""
        held = self.statuses.get(status)
        return held.giver if held and held.giver.stands else None


class Model:
    def __init__(self, sides, seed):
        self.people = [self.person(name, side) for side, names in enumerate(sides) for name in names]
        self.round, self.winner = 1, None
        self.rolled, self._random = [], Random(seed)

    def person(self, name, side):
        raise NotImplementedError

    def stats_of(self, who):
        """With any 보정."""
        return who.stats

    def aftermath(self, who):
        """The changes to a character's stats, money and items that outlast the battle."""
        return {}

    def roll(self, count, sides):
        if sides == 1:
            return count
        self.rolled += [sides] * count
        return sum(self._random.randint(1, sides) for _ in range(count))

    def named(self, name):
        return next(who for who in self.people if who.name == name)

    def allies(self, of):
        return [who for who in self.people if who.stands and who.side == of.side]

    def foes(self, of):
        return [who for who in self.people if who.stands and who.side != of.side]

    def has_rested(self, who, action, cooldown):
        return action not in who.last_used or self.round > who.last_used[action] + cooldown

    def is_over(self):
        sides = {who.side for who in self.people if who.stands}
        if len(sides) == 1:
            (self.winner,) = sides
        return len(sides) <= 1

    def drop_durations(self):
        for who in self.people:
            for name, status in list(who.statuses.items()):
                if status.rounds == 1:
                    del who.statuses[name]
                elif status.rounds:
                    status.rounds -= 1

    def judge(self, points_of):
        first, second = (sum(points_of(who) for who in self.people if who.side == side) for side in (0, 1))
        self.winner = None if first == second else int(second > first)


def aimed(action, people):
    return {Choice(action, who.name) for who in people}


def highest_first(things, score):
    """Scores are rolled as named, and ties keep that order."""
    return sorted(things, key=lambda each: -score(each))
