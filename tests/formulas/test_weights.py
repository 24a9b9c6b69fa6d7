from fractions import Fraction

import pytest

from josagye.formulas import Fault, pick_row
from tests.support.formulas import World


@pytest.mark.parametrize(
    ("weights", "rows_by_face"),
    [
        (["1", "1", "1"], [0, 1, 2]),
        (["2", "0", "3"], [0, 0, 2, 2, 2]),
        (["0.5", "1"], [0] * 5 + [1] * 10),
        (["0.25", "0.1"], [0] * 25 + [1] * 10),
        (["1/3", "1"], [0, 1, 1, 1]),
    ],
)
def test_one_die_counts_through_the_rows_in_order(weights, rows_by_face):
    world = World(*range(1, len(rows_by_face) + 1))
    assert [pick_row([Fraction(each) for each in weights], world.roll) for _ in rows_by_face] == rows_by_face
    assert set(world.rolled) == {len(rows_by_face)}


@pytest.mark.parametrize(("weights", "row"), [([], None), ([0, 0], None), ([0, 30], 1)])
def test_no_die_without_a_choice(weights, row):
    world = World()
    assert (pick_row(weights, world.roll), world.rolled) == (row, [])


def test_weights_too_fine_for_a_die_are_a_fault():
    with pytest.raises(Fault):
        pick_row([Fraction(1, 10**30), 1], World().roll)
