"""Each template against a direct model of its rules, over seeded random fights.

The two draw from equal streams of dice, so a die out of its order shows. JOSAGYE_FIGHTS=2000 sets the seeds.
"""

import os
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from josagye.community.workbook_checking import check_workbook
from josagye.features.battles.rules import queries
from josagye.features.battles.rules.lasting import lasting, rewards
from josagye.features.battles.rules.moves import USE, Begin, Declare, TimeOut
from josagye.features.battles.rules.opening import Entrant, open_battle
from josagye.features.battles.rules.step import step
from josagye.wiring import configure
from tests.features.battles.fights import NOW, STORED
from tests.features.battles.models.base import PASS, SILENCE, Choice
from tests.features.battles.models.duel import Duel
from tests.features.battles.models.grid import CELLS, Grid
from tests.features.battles.models.raid import Raid
from tests.features.battles.models.teams import Teams

SEEDS = range(int(os.environ.get("JOSAGYE_FIGHTS", "40")))


@cache
def book_of(template):
    configuration = configure()
    return check_workbook(configuration, configuration.templates[template].snapshot, NOW.date()).book


class Engine:
    """Between steps only the battle's JSON is kept."""

    def __init__(self, book, kind, sides, seed):
        self.book, self.rolled, self._random = book, [], Random(seed)
        known = {row.name: Entrant.of_row(book, row) for row in book.characters.values()}
        battle = open_battle(book, 1, kind, [[known.get(name, name) for name in side] for side in sides], NOW)
        self.ids = {who.name: who.id for who in battle.fighters}
        self.battle = battle
        self.play(Begin())

    def roll(self, name, sides):
        self.rolled.append(sides)
        return self._random.randint(1, sides)

    def play(self, move):
        after, _ = step(self.book, self.battle, move, self)
        self.battle = STORED.validate_json(STORED.dump_json(after))

    def declare(self, name, choice):
        who, (action, aim) = self.ids[name], choice
        if choice == SILENCE:
            return self.play(TimeOut(who))
        targets, cell = (self.ids[aim],) if aim in self.ids else (), aim if aim in CELLS else None
        action, item = (USE, action) if action == "물약" else (action, None)
        return self.play(Declare(who, action, targets, cell=cell, item=item))

    def awaited(self):
        return [self.battle.fighter(each).name for each in queries.awaited(self.book, self.battle)]

    def choices(self, name):
        choices = set()
        for option in queries.options(self.book, self.battle, self.ids[name]):
            names = [self.battle.fighter(each).name for each in option.targets] if option.most else [None]
            choices |= {Choice(option.item or option.action, aim) for aim in option.cells or names}
        return choices

    def aftermath(self, name):
        total = Counter()
        for differences in lasting(self.book, self.battle), rewards(self.book, self.battle):
            if each := differences.characters.get(self.ids[name]):
                total.update({**each.stats, **each.items, "소지금": each.money})
        return {name: amount for name, amount in total.items() if amount}


def assert_alike(model, engine):
    book, battle = engine.book, engine.battle
    assert (battle.round, engine.rolled) == (model.round, model.rolled)
    for person, fighter in zip(model.people, battle.fighters, strict=True):
        assert fighter.standing == person.stands
        assert queries.stats_of(book, battle, fighter.id).items() >= model.stats_of(person).items()
        assert queries.cell_of(book, battle, fighter.id) == person.cell
        assert {held.name: held.stacks for held in fighter.statuses} == {
            name: status.stacks for name, status in person.statuses.items()
        }


def any_of(choices, random):
    """An action first and then its aim, so that moving does not crowd out the rest."""
    if random.random() < 0.1:
        return random.choice([PASS, SILENCE])
    action = random.choice(sorted({each.action for each in choices}))
    return random.choice(sorted(each for each in choices if each.action == action))


def declare_for_all(offers, model, engine, random):
    """In any order, and some change their minds while another is still awaited."""
    declared = {}
    while awaited := [who for who in offers if who not in declared]:
        assert engine.awaited() == [who.name for who in awaited]
        assert_alike(model, engine)
        who = random.choice(list(offers) if random.random() < 0.2 else awaited)
        assert engine.choices(who.name) == offers[who]
        choice = any_of(offers[who], random)
        if choice != SILENCE or who in awaited:
            engine.declare(who.name, choice)
            declared[who] = choice
    return declared


def fight(rules, seed):
    """The actions that were declared, and the side that won."""
    random, actions = Random(f"choices {seed}"), set()
    sides = rules.draw_sides(random)
    model, engine = rules(sides, seed), Engine(book_of(rules.template), rules.kind, sides, seed)
    course, declared = model.play(), None
    with suppress(StopIteration):
        while True:
            declared = declare_for_all(course.send(declared), model, engine, random)
            actions |= {choice.action for choice in declared.values()}
    assert_alike(model, engine)
    assert engine.battle.ended and engine.battle.outcome.winner == model.winner
    for who in model.people:
        assert engine.aftermath(who.name) == model.aftermath(who)
    return actions, model.winner


@pytest.mark.parametrize("rules", [Duel, Teams, Raid, Grid])
def test_a_template_agrees_with_its_model(rules):
    actions, winners = zip(*(fight(rules, seed) for seed in SEEDS), strict=True)
    of_the_boss = {"물어뜯기", "해일", "승천"}
    assert (
        set().union(*actions)
        >= {each.name for each in book_of(rules.template).actions.values()} - of_the_boss
    )
    assert set(winners) >= {0, 1}
