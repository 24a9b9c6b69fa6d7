"""The `teams` template."""

from tests.features.battles.models.base import PASS, SILENCE, Choice, Model, Person, aimed, highest_first

ROSTER = {
    "강도윤": (3, 2, 5, "감싸기"),
    "서하린": (5, 4, 1, "휩쓸기"),
    "문나래": (3, 5, 2, "치유"),
    "한지호": (3, 2, 5, "도발"),
    "윤서아": (5, 4, 1, "급소"),
    "백시우": (3, 5, 2, "응원"),
}
COSTS = {"감싸기": 1, "도발": 1, "응원": 2, "치유": 2, "휩쓸기": 2, "급소": 2}
EARLY = {"방어", "감싸기", "도발", "응원"}
ON_A_FOE, ON_AN_ALLY = {"공격", "도발", "급소"}, {"감싸기", "치유"}


def full_health(toughness):
    return 14 + toughness * 2


class Teams(Model):
    template, kind = "teams", "대항전"

    @staticmethod
    def draw_sides(random):
        names = random.sample(list(ROSTER), 6)
        return [names[:3], names[3:]]

    def person(self, name, side):
        strength, agility, toughness, skill = ROSTER[name]
        stats = {
            "체력": full_health(toughness),
            "기력": 2,
            "힘": strength,
            "민첩": agility,
            "맷집": toughness,
        }
        who = Person(name, side, stats, (skill,))
        if name == "한지호":
            who.give("가시 갑옷", rounds=None)
        return who

    def stats_of(self, who):
        return who.stats | {"힘": who.stats["힘"] + 3 * ("사기" in who.statuses)}

    def aftermath(self, who):
        return {} if self.winner is None else {"소지금": 20 if who.side == self.winner else 5}

    def play(self):
        for self.round in range(1, 7):
            standing = [who for who in self.people if who.stands]
            order = highest_first(standing, lambda who: who.stats["민첩"] + self.roll(1, 6))
            declared = yield {who: self.choices(who) for who in order}
            for who in order:
                if declared[who] == SILENCE:
                    declared[who] = Choice("공격", self.foes(who)[0].name)
            for who in sorted(order, key=lambda who: declared[who].action not in EARLY):
                if declared[who] != PASS:  # the fallen act too
                    self.settle(who, *declared[who])
            if self.is_over():
                return
            self.drop_durations()
        self.judge(lambda who: 100 * who.stands + who.stats["체력"])

    def choices(self, who):
        choices = set()
        for action in "공격", "방어", *who.skills:
            if who.stats["기력"] < COSTS.get(action, 0):
                continue
            if action in ON_A_FOE | ON_AN_ALLY:
                choices |= aimed(action, self.foes(who) if action in ON_A_FOE else self.allies(who))
            else:
                choices.add(Choice(action))
        return choices

    def targets(self, who, action, aim):
        if action in ON_A_FOE:
            return [who.giver_of("분노") or self.named(aim)]
        if action in ON_AN_ALLY:
            return [self.named(aim)]
        return {"방어": [who], "응원": self.allies(who), "휩쓸기": self.foes(who)}[action]

    def settle(self, who, action, aim):
        targets = [each for each in self.targets(who, action, aim) if each.stands]
        if targets:
            who.stats["기력"] -= COSTS.get(action, 0)
        for target in targets:
            if target.stands:
                guard = target.giver_of("보호") if target.side != who.side else None
                self.affect(who, action, guard or target)

    def affect(self, who, action, target):
        strength = self.stats_of(who)["힘"]
        match action:
            case "공격":
                self.strike(who, target, strength + self.roll(1, 6))
                who.stats["기력"] = min(4, who.stats["기력"] + 1)
            case "방어":
                who.give("방어 태세", rounds=1)
            case "감싸기":
                target.give("보호", rounds=1, giver=who)
                who.give("방어 태세", rounds=1)
            case "도발":
                target.give("분노", rounds=1, giver=who)
            case "응원":
                target.give("사기", rounds=2)
            case "치유":
                target.heal(4 + self.roll(2, 6), full_health(target.stats["맷집"]))
            case "휩쓸기":
                self.strike(who, target, self.roll(1, 6) + 2)
            case "급소":
                self.strike(who, target, strength + self.roll(3, 6))

    def strike(self, who, target, amount):
        if "방어 태세" in target.statuses:
            amount //= 2
        if amount > 0 and "가시 갑옷" in target.statuses:
            who.lose(2)
        target.lose(amount)
