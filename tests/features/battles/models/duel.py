"""The `duel` template."""

from tests.features.battles.models.base import SILENCE, Choice, Model, Person, highest_first

ROSTER = {"서하린": (3, 5), "강도윤": (5, 3), "윤서아": (2, 6), "한지호": (6, 2)}


class Duel(Model):
    template, kind = "duel", "결투"

    @staticmethod
    def draw_sides(random):
        return [[name] for name in random.sample(list(ROSTER), 2)]

    def person(self, name, side):
        strength, agility = ROSTER[name]
        return Person(name, side, {"체력": 24, "힘": strength, "민첩": agility})

    def aftermath(self, who):
        return {"소지금": 10} if who.side == self.winner else {}

    def play(self):
        first, second = highest_first(self.people, lambda who: who.stats["민첩"] + self.roll(1, 10))
        for self.round in range(1, 5):
            for attacker, defender in (first, second), (second, first):
                yield from self.turn(attacker, defender)
                if self.is_over():
                    return
            for who in first, second:
                if "출혈" in who.statuses:
                    who.lose(2 * who.statuses["출혈"].stacks)
            self.drop_durations()
            if self.is_over():
                return
        self.judge(lambda who: who.stats["체력"])

    def turn(self, attacker, defender):
        attacks = ["베기", "찌르기"] if "일격" in attacker.last_used else ["베기", "찌르기", "일격"]
        declared = yield {attacker: {Choice(each, defender.name) for each in attacks}}
        attack = "베기" if declared[attacker] == SILENCE else declared[attacker].action
        if attack not in attacks:
            return
        attacker.last_used[attack] = self.round
        stat, dice = {"베기": ("힘", 2), "찌르기": ("민첩", 1), "일격": ("힘", 3)}[attack]
        power = attacker.stats[stat] + self.roll(dice, 6)

        responses = ["막기", "피하기"] if attack == "일격" else ["막기", "피하기", "받아치기"]
        declared = yield {defender: {Choice(each) for each in responses}}
        match declared[defender].action:
            case "막기":
                power -= defender.stats["힘"]
            case "피하기" if self.roll(1, 10) <= defender.stats["민첩"]:
                power = 0
            case "받아치기":
                attacker.lose(self.roll(1, 6))

        defender.lose(power)
        if attack == "찌르기" and power > 0:
            defender.give("출혈", rounds=2, most_stacks=2)
