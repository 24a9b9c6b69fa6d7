"""A duel worked out a second time, straight from docs/sauvemoi.md, sharing no logic with the engine."""

from dataclasses import dataclass
from itertools import count

from josagye.features.sauvemoi.rules.duel_state import CloseWindow, Declare, Ready, Roll, UseSkill


@dataclass
class Side:
    id: str
    strength: int
    judgement: int
    accuracy: int
    skill: str | None
    hp: int
    shield: int
    ready: bool = False
    die: int | None = None
    said: str | None = None
    last_total: int = 0
    spent: bool = False

    @property
    def uses_die(self):
        return self.said in ("attack", "defend", "counter")

    def total(self):
        if not self.uses_die:
            return 0
        return 5 * self.strength + self.die + 5 * self.accuracy * (self.die + self.judgement >= 45)

    def hurt(self, damage):
        self.hp = max(0, self.hp - max(0, damage - self.shield))
        self.shield = max(0, self.shield - damage)


class Book:
    """`faces` gives the die of a name. `stage` is initiative, attack, defence, reaction, final or ended."""

    def __init__(self, sides, rules, faces):
        self.sides, self.rules, self.faces = sides, rules, faces
        self.windows = bool(rules.reaction_seconds)
        self.stage, self.turn, self.winner = "initiative", 0, None
        self.attacker, self.defender = sides
        self.sent = []

    def allows(self, action):
        if self.stage == "ended":
            return False
        if isinstance(action, CloseWindow):
            return self.stage in ("reaction", "final")
        me = self._side(action.fighter)
        my_move = me is {"attack": self.attacker, "defence": self.defender}.get(self.stage)
        match action:
            case Ready():
                return not me.ready
            case Roll():
                return my_move
            case Declare(declaration=word):
                mine = ("forgo_attack",) if me is self.attacker else ("forgo_defence",)
                if me.die:
                    mine += ("attack",) if me is self.attacker else ("attack", "defend", "counter")
                return my_move and (word in mine or (word == "flee" and self.turn >= 2))
        in_turn = self.stage in ("attack", "defence", "reaction")
        in_time = {
            "equalise": not me.ready,
            "fixed_damage": my_move,
            "self_heal": (in_turn or self.stage == "final") and me.hp < 200,
            "dice_swap": in_turn and (not self.windows or all(side.die for side in self.sides)),
            "hp_swap": self.turn == 3 and (not self.windows or self.stage in ("reaction", "final")),
        }
        return (
            action.skill == me.skill and not me.spent and me not in self.sent and in_time.get(me.skill, False)
        )

    def apply(self, action):
        if isinstance(action, CloseWindow):
            self._judge() if self.stage == "reaction" else self._compare()
            return
        me = self._side(action.fighter)
        match action:
            case Ready():
                me.ready = True
                if self._other(me).ready:
                    self._initiative()
            case Roll():
                me.die = self.faces(f"turn{self.turn}.{self.stage}")
            case Declare(declaration="flee"):
                self._end(self._other(me))
            case Declare():
                self._declare(me, action.declaration)
            case UseSkill(skill="self_heal"):
                me.hp, me.spent = min(200, me.hp + 30), True
            case UseSkill(skill="fixed_damage"):
                me.spent = True
                me.hurt(10)
                self._other(me).hurt(20)
                self._anyone_fell()
            case UseSkill():
                self.sent.append(me)

    def _initiative(self):
        if casters := self._spend("equalise"):
            self._other(casters[0]).hp = casters[0].hp
        self.defender = self._roll_off("initiative")
        self._next_turn()

    def _next_turn(self):
        self.attacker, self.defender = self.defender, self._other(self.defender)
        self.turn, self.stage = self.turn + 1, "attack"
        for side in self.sides:
            side.die = side.said = None

    def _declare(self, me, word):
        me.said = "counter" if me is self.defender and word == "attack" else word
        me.last_total = me.total()
        if me is self.attacker:
            self.stage = "defence"
        elif self.windows and me.uses_die and self.attacker.uses_die:
            self.stage = "reaction"
        else:
            self._judge()

    def _judge(self):
        attacker, defender = self.attacker, self.defender
        if attacker.uses_die and defender.uses_die and len(self._spend("dice_swap")) == 1:
            attacker.die, defender.die = defender.die, attacker.die
        self.sent = [side for side in self.sent if side.skill != "dice_swap"]
        attack, response = attacker.last_total, defender.last_total = attacker.total(), defender.total()
        defender.hurt(max(0, attack - response) if defender.said == "defend" else attack)
        if defender.said == "counter":
            attacker.hurt(response)
        reflects = defender.skill == "reflect" and not defender.spent and response > attack
        if reflects and (attacker.said, defender.said) == ("attack", "defend"):
            defender.spent = True
            attacker.hurt(response - attack)
        if self._anyone_fell():
            return
        if self.turn < 3:
            self._next_turn()
        elif self.windows:
            self.stage = "final"
        else:
            self._compare()

    def _compare(self):
        first, second = self.sides
        if len(self._spend("hp_swap")) == 1:
            first.hp, second.hp = second.hp, first.hp
        self._higher_wins(*(side.hp + side.shield * self.rules.shield_counts for side in self.sides))

    def _anyone_fell(self):
        alive = [side for side in self.sides if side.hp]
        if len(alive) == 1:
            self._end(alive[0])
        elif not alive:
            self._higher_wins(*(side.last_total for side in self.sides))
        return len(alive) < 2

    def _higher_wins(self, first, second):
        if first != second:
            self._end(self.sides[second > first])
        else:
            self._end(None if self.rules.draws else self._roll_off("tie"))

    def _roll_off(self, purpose):
        pairs = ((self.faces(f"{purpose}{n}.first"), self.faces(f"{purpose}{n}.second")) for n in count(1))
        return next(self.sides[second > first] for first, second in pairs if first != second)

    def _end(self, winner):
        self.stage, self.winner = "ended", winner and winner.id

    def _spend(self, skill):
        holders = [side for side in self.sent if side.skill == skill]
        for side in holders:
            self.sent.remove(side)
            side.spent = True
        return holders

    def _side(self, fighter_id):
        return next(side for side in self.sides if side.id == fighter_id)

    def _other(self, me):
        return self.sides[me is self.sides[0]]
