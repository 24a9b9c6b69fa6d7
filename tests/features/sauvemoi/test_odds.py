from itertools import islice

from josagye.features.sauvemoi.odds.simulation import Build, duel_winners, read_build
from josagye.features.sauvemoi.rules.duel_state import Rules
from josagye.features.sauvemoi.rules.sheet import Stats


def test_equal_builds_win_equally_often():
    build = Build(Stats(5, 3, 2))
    wins = list(islice(duel_winners(build, build, Rules(), seed=0), 400)).count(0)
    assert abs(wins - 200) < 30  # three standard deviations


def test_a_build_that_cannot_survive_a_blow_never_wins():
    # Countering, it takes at least 6 and deals at most 60 before it falls.
    frail, sound = Build(Stats(1, 1, 1), "counter", hp=1), Build(Stats(1, 1, 1), "counter")
    assert set(islice(duel_winners(frail, sound, Rules(), seed=0), 50)) == {1}


def test_builds_as_people_type_them():
    assert read_build("[５／3/2]") == read_build("5, 3, 2") == Build(Stats(5, 3, 2))
    assert read_build("5/3/2/120").hp == 120
