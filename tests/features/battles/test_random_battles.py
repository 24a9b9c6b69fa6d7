"""What must hold of every battle, over seeded random workbooks and moves."""

from dataclasses import replace
from datetime import timedelta
from functools import cache
from random import Random

import pytest
from pydantic import TypeAdapter

from josagye.events import Refusal
from josagye.features.battles.rules import moves, queries
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.lasting import lasting, rewards
from josagye.features.battles.rules.simulation import Simulation
from josagye.features.battles.rules.state import Stage
from josagye.features.battles.rules.step import step
from tests.features.battles.fights import NOW, STORED, opening
from tests.features.battles.random_workbooks import NAMES, SIDES, STATUSES, random_book

SEEDS = range(50)
MOST_MOVES = 400  # five rounds of five fighters, with responses and corrections
STORED_MOVE = TypeAdapter(moves.Move)


class NamedDice:
    """A face depends on its name alone."""

    def __init__(self, seed):
        self.seed, self.asked = seed, []

    def roll(self, name, sides):
        self.asked.append(name)
        return Random(f"{self.seed} {name}").randint(1, sides)


def legal_move(random, book, battle, who):
    option = random.choice([*queries.options(book, battle, who) * 3, None])
    if option is None:
        return moves.Declare(who)
    count = random.randint(1, min(option.most, len(option.targets))) if option.most else 0
    cell = random.choice(option.cells) if option.cells else None
    return option.declare(who, tuple(random.sample(option.targets, count)), cell=cell)


def any_move(random, battle):
    who, other = (random.choice(battle.fighters).id for _ in range(2))
    return random.choice(
        [
            moves.Declare(
                who, random.choice(["공격", "방어", "이동", "사용"]), (other,), cell="B2", item="물약"
            ),
            moves.SetStat(who, random.choice(["체력", "힘", "물약"]), random.choice([0, 1, 20, 99])),
            moves.GiveStatus(who, random.choice(STATUSES), giver=other),
            moves.RemoveStatus(who, random.choice(STATUSES)),
            moves.SetCell(who, "C3"),
            moves.TimeOut(random.choice([who, None])),
            moves.Forfeit(who) if random.random() < 0.1 else moves.StopWaiting(),
        ]
    )


@cache
def played(seed):
    """The workbook, its opening, and each move with the battle and the events that came of it."""
    book, random, dice = random_book(Random(seed)), Random(seed), NamedDice(seed)
    first = opening(book, random.choice(SIDES))
    history = [(moves.Begin(), *step(book, first, moves.Begin(), dice))]
    while not (battle := history[-1][1]).ended:
        assert len(history) < MOST_MOVES
        awaited = queries.awaited(book, battle)
        assert bool(awaited) != bool(battle.stall)
        is_legal, rolled = random.random() < 0.85, len(dice.asked)
        if not is_legal:
            move = any_move(random, battle)
        else:
            move = (
                legal_move(random, book, battle, random.choice(awaited)) if awaited else moves.StopWaiting()
            )
        move = replace(move, at=NOW + timedelta(minutes=9 * len(history)))
        try:
            history.append((move, *step(book, battle, move, dice)))
        except Refusal:
            assert not is_legal or _is_past_a_limit_of_time(battle, move)
            assert len(dice.asked) == rolled
    return book, first, history


def _is_past_a_limit_of_time(battle, move):
    """What was legal when it was offered may have depended on a status that ends as it is played."""
    return any(held.until and held.until <= move.at for who in battle.fighters for held in who.statuses)


def public(events):
    return [event for event in events if event.audience == "everyone"]


@pytest.mark.parametrize("seed", SEEDS)
def test_it_ends_and_no_trigger_loops(seed):
    book, _, history = played(seed)
    for _, battle, events in history:
        faults = {event.facts["message"] for event in events if event.name == Happened.FAULT}
        assert faults <= {"0으로 나눌 수 없습니다."}  # and never a budget that has run out
        assert all(not who.statuses for who in battle.fighters if who.has_fallen)
        for who in battle.fighters:
            assert not who.standing or battle.ended or queries.stats_of(book, battle, who.id)["체력"] > 0
    last = history[-1][1]
    assert last.round <= book.battles["대련"].rounds
    assert {*lasting(book, last).characters, *rewards(book, last).characters} <= set(NAMES)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_replay_that_is_stored_and_read_after_every_move_is_the_same(seed):
    book, battle, history = played(seed)
    for move, expected, expected_events in history:
        stored = STORED.validate_json(STORED.dump_json(battle))
        battle, events = step(
            book, stored, STORED_MOVE.validate_json(STORED_MOVE.dump_json(move)), NamedDice(seed)
        )
        assert (battle, events) == (expected, expected_events)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_simulation_is_the_same(seed):
    book, first, history = played(seed)
    simulation = Simulation(book, first, NamedDice(seed))
    for move, expected, _ in history:
        simulation.play(move)
        attack = expected.attack and replace(expected.attack, hidden=())  # which serves only the events
        assert simulation.battle == replace(expected, attack=attack)
        assert simulation.awaited() == queries.awaited(book, expected)
    changes = [event.facts for _, _, events in history for event in events if event.name == Happened.CHANGED]
    damage = sum(-facts["change"] for facts in changes if facts["cause"] == "damage")
    assert sum(hit.amount for hit in simulation.hits) == damage


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hidden_stat_changes_no_public_event(seed):
    _, _, history = played(seed)
    book = random_book(Random(seed), secret=777)
    battle = opening(book, Random(seed).choice(SIDES))
    for move, _, expected in history:
        battle, events = step(book, battle, move, NamedDice(seed))
        assert public(events) == public(expected)


def test_a_secret_declaration_changes_nothing_that_others_see():
    compared = 0
    for seed in SEEDS:
        book, _, history = played(seed)
        for _, battle, _ in history if book.battles["대련"].secret_declarations else ():
            awaited = queries.awaited(book, battle)
            if len(awaited) < 2 or battle.stage is Stage.TURN:
                continue
            seen = []
            for move in (moves.Declare(awaited[0]), legal_move(Random(seed), book, battle, awaited[0])):
                after, events = step(book, battle, move, NamedDice(seed))
                others = [queries.options(book, after, who) for who in awaited[1:]]
                seen.append((public(events), queries.awaited(book, after), others))
            assert seen[0] == seen[1]
            compared += 1
    assert compared > 20


def test_the_random_battles_reach_every_kind_of_event():
    seen = {event.name for seed in SEEDS for _, _, events in played(seed)[2] for event in events}
    assert set(Happened) - seen <= {Happened.LAST_ROUND, Happened.WHISPERED, Happened.NOTICE}
