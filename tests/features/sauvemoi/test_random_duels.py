"""Random duels, legal moves and illegal ones alike, against a second reading of the rules."""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

import pytest

from josagye.events import Refusal, public
from josagye.features.sauvemoi.records import DUELS
from josagye.features.sauvemoi.rules.duel import heading, prompt, step
from josagye.features.sauvemoi.rules.duel_state import (
    CloseWindow,
    Declaration,
    Declare,
    Duel,
    Fighter,
    Ready,
    Roll,
    Rules,
    UseSkill,
)
from josagye.features.sauvemoi.rules.sheet import Stats
from josagye.referee.game_type import Game, Move
from tests.features.sauvemoi.by_the_book import Book, Side
from tests.support.wording import voice_with

BATTLE_SKILLS = ("hp_swap", "equalise", "fixed_damage", "dice_swap", "reflect", "self_heal")
SEEDS = range(400)
NOON = datetime(2027, 1, 4, 12, tzinfo=UTC)


class DiceLog:
    """Every third duel has few faces, so that ties are common."""

    def __init__(self, seed):
        self.seed, self.rolled = seed, {}

    def face(self, name):
        return random.Random(f"{self.seed} {name}").choice(range(1, 51) if self.seed % 3 else (10, 44))

    def roll(self, name, sides):
        assert sides == 50
        return self.rolled.setdefault(name, self.face(name))

    def bound(self, name, sides):
        return self.rolled.get(name)


def draw_sides(rng):
    def side(name):
        stats = rng.choice([(5, 3, 2), [rng.randint(1, 10) for _ in range(3)]])
        hp = rng.choice([200, 200, 190, 10, 20, rng.randint(1, 200)])
        return Side(
            name, *stats, rng.choice([*BATTLE_SKILLS, "shield", None]), hp, rng.choice([0, 0, 15, 40])
        )

    first = side("하린")
    return [first, replace(first, id="도윤") if rng.random() < 0.3 else side("도윤")]


def draw_action(rng, sides):
    who = rng.choice(sides)
    declarations = [Declare(who.id, word) for word in get_args(Declaration)]
    skills = [UseSkill(who.id, who.skill or "scout"), UseSkill(who.id, rng.choice(BATTLE_SKILLS))]
    actions = [Ready(who.id), Roll(who.id), CloseWindow(), *skills, *declarations]
    return rng.choices(actions, [4, 12, 2, 3, 1, 4, 1, 6, 3, 1, 0.2])[0]


def play(seed):
    """Returns the game as stored after its last step, and everything that was said."""
    rng, dice = random.Random(seed), DiceLog(seed)
    sides = draw_sides(rng)
    rules = Rules(rng.choice([0, 60]), *(rng.random() < 0.5 for _ in range(3)))
    book = Book(sides, rules, dice.face)
    opening = Duel(
        [
            Fighter(s.id, s.id, Stats(s.strength, s.judgement, s.accuracy), s.skill, s.hp, s.shield)
            for s in sides
        ],
        rules,
    )
    game, said = Game("duel-1", NOON.date(), NOON, opening, opening), []
    while book.stage != "ended":
        action, rolled, before = draw_action(rng, sides), dict(dice.rolled), deepcopy(game.state)
        if not book.allows(action):
            with pytest.raises(Refusal) as refusal:
                step(game.state, action, dice)
            assert (game.state, dice.rolled) == (before, rolled), f"seed {seed}: {action} cost something"
            said.append(public(refusal.value.name, **refusal.value.facts))
            continue
        state, events = step(game.state, action, dice)
        assert game.state == before
        stored = replace(game, state=state, moves=(*game.moves, Move(action, NOON, shown=True)))
        game = DUELS.adapter.validate_json(DUELS.adapter.dump_json(stored))
        assert game == stored
        book.apply(action)
        assert (state.phase, state.turn, state.winner) == (book.stage, book.turn, book.winner), f"seed {seed}"
        assert [(f.hp, f.shield, f.skill_spent) for f in state.fighters] == [
            (side.hp, side.shield, side.spent) for side in sides
        ], f"seed {seed}: after {action}"
        said += [*events, *filter(None, (heading(state), prompt(state)))]
    return game, said


@pytest.fixture(scope="module")
def duels():
    return {seed: play(seed) for seed in SEEDS}


def test_the_duels_follow_the_rules_through_every_ending_and_skill(duels):
    endings = Counter(game.state.ending for game, _ in duels.values())
    names = Counter(event.name for _, said in duels.values() for event in said)
    assert min(endings[ending] for ending in ("knockout", "double_knockout", "flight", "points")) >= 5
    assert min(names[f"{skill}.fired"] for skill in BATTLE_SKILLS) >= 10
    assert any(game.state.winner is None for game, _ in duels.values())


def test_replaying_the_moves_gives_the_same_duel(duels):
    for seed, (game, _) in duels.items():
        state, dice = game.opening, DiceLog(seed)
        for move in game.moves:
            state, _ = step(state, move.action, dice)
        assert state == game.state


def test_a_skill_is_named_in_public_once_if_it_was_spent_and_otherwise_never(duels):
    for game, said in duels.values():
        fired = [e.name for e in said if e.audience == "everyone" and e.name.endswith(".fired")]
        assert sorted(fired) == sorted(f"{f.skill}.fired" for f in game.state.fighters if f.skill_spent)


def test_an_ended_duel_refuses_everything(duels):
    for seed, (game, _) in duels.items():
        with pytest.raises(Refusal, match=r"duel\.over"):
            step(game.state, draw_action(random.Random(seed), game.state.fighters), DiceLog(seed))


def test_all_that_they_say_can_be_put_into_words(duels):
    voice = voice_with()
    distinct = {repr(event): event for _, said in duels.values() for event in said}
    for event in distinct.values():
        assert "None" not in voice.say(event), event
