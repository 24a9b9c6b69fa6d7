"""Whole hunts of random moves, held to what must be true of every one."""

import json
from datetime import UTC, datetime
from random import Random
from typing import get_args

import pytest

from josagye.events import Refusal
from josagye.features.rat_hunt.records import HUNTS
from josagye.features.rat_hunt.rules.actions import Attack, ChooseReward, Join, Leave, Pass, Start, UseSkill
from josagye.features.rat_hunt.rules.hunt import step
from josagye.features.rat_hunt.rules.options import conceivable_turns
from josagye.features.rat_hunt.rules.state import Boon, Hunt, Person, Rules, Skill, Stat
from josagye.referee.game_type import Game, Move
from tests.support.wording import default_phrases, voice_with

NOW = datetime(2027, 1, 4, tzinfo=UTC)


class OnceOnlyDice:
    """Fails if two rolls share a name, which in a real hunt would give them the same face."""

    def __init__(self, random):
        self.random, self.faces = random, {}

    def roll(self, name, sides):
        assert name not in self.faces
        self.faces[name] = self.random.randint(1, sides)
        return self.faces[name]


def reloaded(hunt, action):
    game = Game("hunt-1", NOW.date(), NOW, Hunt(hunt.master), hunt, (Move(action, NOW, shown=True),))
    loaded = HUNTS.load(json.loads(HUNTS.adapter.dump_json(game)), HUNTS.version)
    assert loaded == game
    return loaded.state


def wishes(hunt, random):
    me = hunt.mover
    if random.random() < 0.01:
        return [Leave(random.choice(hunt.hunters).id)]
    turns = list(conceivable_turns(hunt, me))
    random.shuffle(turns)
    # Half the turns are attacks or skills, or few hunts would get as far as a guard or a win.
    return (
        sorted(turns, key=lambda t: not isinstance(t, Attack | UseSkill)) if random.random() < 0.5 else turns
    )


def play(seed):
    """Yields each step as (before, action, after, events, the faces that it rolled)."""
    random = Random(seed)
    party = [Person(f"p{n}", f"p{n}", name) for n, name in enumerate("하린 도윤 서아 나래 시온 유나".split())]
    party = party[: 1 + seed % 6]
    hunt, dice = Hunt(party[0], Rules(random.random() < 0.7, random.random() < 0.5)), OnceOnlyDice(random)
    skills = random.sample(get_args(Skill), len(party))
    lobby = [Join(who, skill, has_reward=True) for who, skill in zip(party, skills, strict=True)]
    lobby += [ChooseReward("p0", random.choice(get_args(Stat)), random.choice(get_args(Boon))), Start()]
    while not hunt.ending:
        rolled, untouched = len(dice.faces), repr(hunt)
        for action in [lobby.pop(0)] if lobby else wishes(hunt, random):
            try:
                after, events = step(hunt, action, dice)
                break
            except Refusal:
                assert len(dice.faces) == rolled
        else:
            pytest.fail("no move was allowed")
        assert repr(hunt) == untouched
        yield hunt, action, after, events, list(dice.faces.values())[rolled:]
        hunt = reloaded(after, action)


def test_a_thousand_hunts_end_by_round_ten_and_skip_nobody():
    endings = set()
    for seed in range(1000):
        turns, round_now = {}, 0  # by round, whoever moved or sat out a stun
        for before, action, after, events, _ in play(seed):
            is_free = getattr(action, "skill", None) == "sleight"
            if before.round and not is_free and not isinstance(action, Leave):
                turns[round_now].append(before.mover.name)
            for event in events:
                if event.name == "hunt.round":
                    round_now = event.facts["round"]
                    turns[round_now] = []
                elif event.name == "hunt.sits_out":
                    turns[round_now].append(event.facts["name"])
            living = {hunter.name for hunter in after.hunters if hunter.hp}
            assert all(living <= set(turns[finished]) for finished in range(1, after.round)), seed
            assert all(0 <= h.hp <= h.max_hp and h.armour >= 0 and h.uses >= 0 for h in after.hunters), seed
            assert 0 <= after.boss.hp <= after.boss.max_hp, seed
        assert list(turns) == list(range(1, after.round + 1)) and after.round <= 10, seed
        assert all(len(names) == len(set(names)) for names in turns.values()), seed
        assert (after.result == "won") == (after.boss.hp == 0), seed
        endings.add(after.ending)
    assert endings == {"won", "wiped_out", "out_of_time", "called_off"}


def test_every_post_shows_every_face_in_the_order_rolled():
    voice = voice_with()
    for seed in range(120):
        for *_, events, faces in play(seed):
            text = voice.compose(events)
            numbers = iter("".join(c if c.isascii() and c.isdigit() else " " for c in text).split())
            assert all(str(face) in numbers for face in faces), (faces, text)


def test_every_variant_of_a_line_tells_the_same_facts():
    for name, variants in default_phrases().items():
        if name.startswith("hunt."):
            shown = {frozenset(part.split()[0].split("|")[0] for part in v.split("{{")[1:]) for v in variants}
            assert len(shown) == 1, name
            assert len({variant.endswith(" ") for variant in variants}) == 1, name


@pytest.mark.parametrize(
    ("stat", "hunters_dice", "rats_damage"),
    [
        (2, [4], [6]),
        (4, [4], [6]),
        (5, [6], [8]),
        (8, [6], [8]),
        (9, [8], [6, 6]),
        (11, [8], [6, 6]),
        (12, [6, 6], [6, 6]),
    ],
)
def test_each_stat_rolls_the_dice_of_its_row(stat, hunters_dice, rats_damage):
    class Dice:
        def __init__(self):
            self.sides = []

        def roll(self, name, sides):
            if name.startswith("setup"):
                return stat // 2 if name.endswith(".1") else stat - stat // 2
            self.sides.append(sides)
            return 1

    me, dice = Person("me", "me", "me"), Dice()
    hunt = Hunt(me)
    for action in (Join(me, "taunt"), Start(), Pass("me")):
        hunt, _ = step(hunt, action, dice)
    assert dice.sides == [*hunters_dice, *hunters_dice, *rats_damage]
