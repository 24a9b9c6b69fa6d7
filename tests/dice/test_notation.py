import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from josagye.dice.notation import BadDice, parse_dice
from tests.support.shared import outside_data


def roll(text, *faces):
    queue = list(faces)
    rolled = parse_dice(text).roll(lambda sides: queue.pop(0))
    assert not queue
    return rolled


def test_the_sums_of_bcdice():
    cases = json.loads(outside_data("bcdice-sums.json").read_text("utf-8"))
    assert cases
    for case in cases:
        faces, asked = iter(case["rands"]), []
        rolled = parse_dice(case["input"]).roll(lambda sides, f=faces, a=asked: a.append(sides) or next(f)[0])
        assert (rolled.total, asked) == (case["total"], [sides for _, sides in case["rands"]]), case


@pytest.mark.parametrize(
    ("text", "faces", "spelled", "working", "total"),
    [
        ("D50", [43], "1D50", "43", 43),
        ("１Ｄ５０", [7], "1D50", "7", 7),
        (" 2d6 + 1 ", [3, 5], "2D6+1", "(3+5)+1", 9),
        ("2d6", [3, 5], "2D6", "3+5", 8),
        ("-2d6", [3, 5], "-2D6", "-(3+5)", -8),
        ("10-2d4", [1, 4], "10-2D4", "10-(1+4)", 5),
        ("d6+-2", [1], "1D6-2", "1-2", -1),
        ("20D+(2)", [7], "1D20+2", "7+2", 9),
        ("d6--2", [1], "1D6+2", "1+2", 3),
        ("d20−d4＋0", [20, 4], "1D20-1D4+0", "20-4+0", 16),
    ],
)
def test_rolls_as_written(text, faces, spelled, working, total):
    rolled = roll(text, *faces)
    assert (str(parse_dice(text)), rolled.working, rolled.total) == (spelled, working, total)


@pytest.mark.parametrize("text", ["", "d", "5", "1+2", "2d-", "d6+", "2d6*2", "2d6/2", "1.5d6", "dd6", "d٦"])
def test_other_text_is_not_dice(text):
    assert parse_dice(text) is None


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("9999999d6", "count"),
        ("0d6", "count"),
        ("101d6", "count"),
        ("60d6-41d4", "count"),
        ("d0", "sides"),
        ("d10001", "sides"),
        ("d6+1000000001", "size"),
        pytest.param("9" * 30_000 + "d6", "size", id="a long number"),
        pytest.param("d6" + "+1" * 15_000, "size", id="a long sum"),
    ],
)
def test_past_a_limit_it_is_refused_by_name(text, limit):
    with pytest.raises(BadDice) as refusal:
        parse_dice(text)
    assert refusal.value.limit == limit


def test_the_limits_themselves_are_allowed():
    assert roll("100d10000+1000000000", *[10_000] * 100).total == 1_001_000_000


TERMS = st.tuples(st.sampled_from([1, -1]), st.integers(1, 12), st.none() | st.integers(1, 10_000))


@given(st.lists(TERMS, min_size=1, max_size=8).filter(lambda terms: any(term[2] for term in terms)))
def test_any_sum_adds_up_and_reads_back(terms):
    text = "".join(f"{sign * count:+}" + (f"d{sides}" if sides else "") for sign, count, sides in terms)
    dice = parse_dice(text)
    assert dice.roll(lambda sides: 1).total == sum(sign * count for sign, count, _ in terms)
    assert dice.roll(lambda sides: sides).total == sum(s * count * (sides or 1) for s, count, sides in terms)
    assert parse_dice(str(dice)) == dice


@given(st.text("0123456789dD+-− ９²*(", max_size=14))
def test_whatever_is_accepted_is_within_the_limits(text):
    asked = []
    with suppress(BadDice):
        if dice := parse_dice(text):
            dice.roll(lambda sides: asked.append(sides) or 1)
    assert len(asked) <= 100
    assert all(1 <= sides <= 10_000 for sides in asked)
