"""The `grid` template."""

from tests.features.battles.models.base import PASS, SILENCE, Choice, Model, Person, aimed, highest_first

ROSTER = {
    "강도윤": (5, 2, "밀치기"),
    "서하린": (3, 2, "사격"),
    "한지호": (4, 3, "올가미"),
    "윤서아": (3, 2, "불꽃"),
}
CELLS = {f"{column}{y}": (x, y) for x, column in enumerate("ABCDE", 1) for y in range(1, 5)}
NAMES = {position: name for name, position in CELLS.items()}
REACH = {"베기": 1, "밀치기": 1, "올가미": 2, "사격": 3, "불꽃": 2}
COOLDOWNS = {"밀치기": 1, "올가미": 1}
PRIORITIES = {"밀치기": 1, "올가미": 1, "이동": 3}  # the rest have 2


def distance(cell, other):
    return max(abs(a - b) for a, b in zip(CELLS[cell], CELLS[other], strict=True))


class Grid(Model):
    template, kind = "grid", "전술전"

    @staticmethod
    def draw_sides(random):
        names = random.sample(list(ROSTER), 4)
        return [names[:2], names[2:]]

    def person(self, name, side):
        strength, pace, skill = ROSTER[name]
        return Person(name, side, {"체력": 18, "힘": strength, "이동력": pace}, (skill,))

    def stats_of(self, who):
        return who.stats | {"이동력": max(0, who.stats["이동력"] - 2 * ("묶임" in who.statuses))}

    def play(self):
        for who, cell in zip(self.people, ["A2", "A3", "E3", "E2"], strict=True):
            who.cell = cell
        sides = highest_first([0, 1], lambda side: self.roll(1, 100))
        for self.round in range(1, 9):
            declared = {}
            for side in sides:
                awaited = [who for who in self.people if who.side == side and who.stands]
                answers = yield {who: self.choices(who) for who in awaited}
                declared |= {who: answers[who] for who in awaited if answers[who] not in (PASS, SILENCE)}
            for who in sorted(declared, key=lambda who: PRIORITIES.get(declared[who].action, 2)):
                if who.stands:
                    self.settle(who, *declared[who])
                if self.is_over():
                    return
            self.drop_durations()
            sides.reverse()
        self.judge(lambda who: who.stats["체력"])

    def cells_in_reach(self, who):
        return [cell for cell in CELLS if distance(who.cell, cell) <= self.stats_of(who)["이동력"]]

    def foes_in_reach(self, who, action):
        return [foe for foe in self.foes(who) if distance(who.cell, foe.cell) <= REACH[action]]

    def choices(self, who):
        choices = {Choice("이동", cell) for cell in self.cells_in_reach(who)}
        for action in "베기", *who.skills:
            foes = self.foes_in_reach(who, action)
            if foes and self.has_rested(who, action, COOLDOWNS.get(action, 0)):
                choices |= {Choice(action)} if action == "불꽃" else aimed(action, foes)
        return choices

    def settle(self, who, action, aim):
        if action == "이동":
            if aim in self.cells_in_reach(who):
                self.place(who, aim)
            return
        for foe in self.foes_in_reach(who, action):
            if aim in (None, foe.name):
                who.last_used[action] = self.round
                self.attack(who, action, foe)

    def attack(self, who, action, foe):
        match action:
            case "베기":
                foe.lose(who.stats["힘"] + self.roll(1, 6))
            case "밀치기":
                foe.lose(who.stats["힘"] + self.roll(1, 4))
                (x, y), (foe_x, foe_y) = CELLS[who.cell], CELLS[foe.cell]
                self.place(foe, NAMES.get((foe_x * 2 - x, foe_y * 2 - y)))
            case "올가미":
                foe.lose(self.roll(1, 6))
                foe.give("묶임", rounds=2)
            case "사격":
                foe.lose(distance(who.cell, foe.cell) + self.roll(1, 6))
            case "불꽃":
                foe.lose(self.roll(1, 6) + 2)

    def place(self, who, cell):
        if cell and who.stands and all(ally.cell != cell for ally in self.allies(who)):
            who.cell = cell
