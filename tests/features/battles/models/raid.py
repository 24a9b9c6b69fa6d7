"""The `raid` template."""

from tests.features.battles.models.base import PASS, SILENCE, Choice, Model, Person, aimed

ROSTER = {
    "서하린": (5, 1, ("강타",)),
    "강도윤": (4, 2, ("감싸기",)),
    "윤서아": (2, 4, ("치유", "소생")),
    "한지호": (5, 1, ("강타",)),
}
BOSS, FULL_HEALTH = "이무기", 30
PRIORITIES = {"물약": 0, "방어": 1, "감싸기": 1, "치유": 2, "소생": 2}


class Raid(Model):
    template, kind = "raid", "레이드"

    @staticmethod
    def draw_sides(random):
        return [random.sample(list(ROSTER), random.randint(1, 4)), [BOSS]]

    def __init__(self, sides, seed):
        self.boss_health = 45 * len(sides[0]) - 15
        super().__init__(sides, seed)
        *self.party, self.boss = self.people

    def person(self, name, side):
        if name == BOSS:
            return Person(name, side, {"체력": self.boss_health, "힘": 6})
        strength, magic, skills = ROSTER[name]
        return Person(name, side, {"체력": FULL_HEALTH, "힘": strength, "마력": magic}, skills)

    def stats_of(self, who):
        return who.stats | {"힘": who.stats["힘"] + 3 * ("격노" in who.statuses)}

    def aftermath(self, who):
        spent = {"체력": who.stats["체력"] - FULL_HEALTH, "물약": -("물약" in who.last_used)}
        prize = {"소지금": 30, "이무기 비늘": 1} if self.winner == 0 else {}
        return {} if who is self.boss else {name: amount for name, amount in spent.items() if amount} | prize

    def play(self):
        for self.round in range(1, 9):
            omen = self.pick_for_the_boss()
            declared = yield {who: self.choices(who) for who in self.party if who.stands}
            actions = {
                who: Choice("공격", BOSS) if declared[who] == SILENCE else declared[who]
                for who in self.party
                if declared.get(who, PASS) != PASS
            }
            for who in sorted(actions, key=lambda who: PRIORITIES.get(actions[who].action, 3)):
                self.settle(who, *actions[who])
                if self.is_over():
                    return
            self.settle_for_the_boss(*omen)
            if self.is_over():
                return
            self.drop_durations()
        self.winner = self.boss.side

    def choices(self, who):
        choices = {Choice("공격", BOSS), Choice("방어")}
        if "물약" not in who.last_used:
            choices |= aimed("물약", self.allies(who))
        if "강타" in who.skills and self.has_rested(who, "강타", 2):
            choices.add(Choice("강타", BOSS))
        for skill in {"감싸기", "치유"} & set(who.skills):
            choices |= aimed(skill, self.allies(who))
        if "소생" in who.skills and "소생" not in who.last_used:
            choices |= aimed("소생", [each for each in self.party if not each.stands])
        return choices

    def settle(self, who, action, aim):
        who.last_used[action] = self.round
        target = self.named(aim) if aim else who
        match action:
            case "공격":
                target.lose(who.stats["힘"] + self.roll(1, 6))
            case "강타":
                target.lose(who.stats["힘"] + self.roll(3, 6))
            case "방어":
                who.give("방패", rounds=1)
            case "감싸기":
                target.give("보호", rounds=1, giver=who)
                who.give("방패", rounds=1)
            case "치유":
                target.heal(who.stats["마력"] + self.roll(2, 6), FULL_HEALTH)
            case "소생":
                target.heal(10, FULL_HEALTH)
            case "물약":
                target.heal(12, FULL_HEALTH)

    def pick_for_the_boss(self):
        boss = self.boss
        if boss.stats["체력"] * 2 <= self.boss_health and "승천" not in boss.last_used:
            return Choice("승천")
        if self.has_rested(boss, "해일", 1) and self.roll(1, 3) > 1:
            return Choice("해일")
        prey = self.foes(boss)
        return Choice("물어뜯기", prey[self.roll(1, len(prey)) - 1].name)

    def settle_for_the_boss(self, action, aim):
        boss = self.boss
        boss.last_used[action] = self.round
        strength = self.stats_of(boss)["힘"]
        match action:
            case "승천":
                boss.give("격노", rounds=None)
            case "물어뜯기":
                self.strike(self.named(aim), strength + self.roll(2, 6))
            case "해일":
                wave = strength + self.roll(1, 4)
                for target in self.foes(boss):
                    self.strike(target, wave)

    def strike(self, target, amount):
        victim = target.giver_of("보호") or target
        victim.lose(amount - 7 * ("방패" in victim.statuses))
