"""Sixteen players who hold every skill between them, and play whole duels by what they see."""

import tomllib

from josagye.features.sauvemoi.game_type import DUEL
from josagye.referee.game_runner import running
from josagye.rehearsal.script import Rehearsal
from josagye.wiring import configure
from tests.support.sheets import read_roster

KNIGHTS = [f"기사{letter}" for letter in "가나다라마바사아"]
MAGES = [f"법사{letter}" for letter in "가나다라마바사아"]
FACTIONS = {"기사단": KNIGHTS, "마법사단": MAGES}
HANDLE = {name: f"player{number}" for number, name in enumerate(KNIGHTS + MAGES)}
SKILL = dict(
    zip(
        HANDLE,
        "dice_swap hp_swap fixed_damage self_heal shield transfusion scout hp_sight "
        "reflect equalise dice_swap fixed_damage first_aid reward_sight foe_sight item_sight".split(),
        strict=True,
    )
)
HOLDER = {skill: name for name, skill in SKILL.items()}


def lineup(names):
    return "[배치/" + "/".join(f"{cell} {name}" for cell, name in enumerate(names, start=1)) + "]"


class Company(Rehearsal):
    """Everyone has strength 4, judgement 3 and accuracy 3. `script` is every step so far."""

    def __init__(self, settings, leaders=True, hp=()):
        rows = (
            f"{name},{HANDLE[name]},{faction},4,3,3,{SKILL[name]},0,{dict(hp).get(name, 200)},"
            + ("O" if leaders and name == names[0] else "")
            for faction, names in FACTIONS.items()
            for name in names
        )
        sheet = "\n".join(["이름,계정,진영,힘,판단력,정확도,스킬,과제,체력,대표", *rows])
        settings = configure({"operators": ["gm"], **tomllib.loads(settings)})
        super().__init__(settings, read_roster(sheet.encode()).rows, seed=2027)
        self.script = []

    def do(self, *lines):
        self.script += lines
        list(self.run(lines))

    def say(self, name, text):
        self.do(f"{HANDLE[name]}: {text}")

    def dm(self, name, text):
        self.do(f"{HANDLE[name]} dm: {text}")

    def fight(self, move):
        """Play the night out. `move(duel, name)` makes one fighter's move; skills go in at their moments."""
        while duel := self._oldest_duel():
            mover = duel.waiting_for[0].name if duel.waiting_for else None
            due = [f.name for f in duel.fighters if not f.skill_spent and f.id not in duel.armed]
            due = [name for name in due if _is_the_moment(duel, SKILL[name], name == mover)]
            for name in due:
                self.dm(name, "[스킬]")
            if not mover:
                self.do("wait 60")
            elif duel.phase == "initiative":
                self.say(mover, "[선공]")
            elif (
                not due or getattr(self._oldest_duel(), "cell", None) == duel.cell
            ):  # a skill may have ended it
                move(duel, mover)

    def _oldest_duel(self):
        with self.sandbox.referee.context(self.sandbox.now, write=False) as context:
            return next((runner.state for runner in running(context, DUEL)), None)


def _is_the_moment(duel, skill, own_move):
    return {
        "equalise": duel.phase == "initiative" and own_move,
        "fixed_damage": duel.turn == 1 and own_move,
        "self_heal": duel.turn == 2 and own_move,
        "dice_swap": duel.turn == 2 and duel.phase == "reaction",
        "hp_swap": duel.phase == "final",
    }.get(skill, False)
