from itertools import islice

import pytest
from typer.testing import CliRunner

from josagye.cli.odds import Tactic, app
from josagye.errors import UserError
from josagye.features.rat_hunt.rules.state import Rules as HuntRules
from josagye.features.sauvemoi.rules.character import Stats
from josagye.features.sauvemoi.rules.duel_state import Rules
from josagye.reports.odds.duels import Build, duel_winners, read_build
from josagye.reports.odds.hunts import TACTICS, finished_hunts
from josagye.reports.odds.sampling import Share
from josagye.reports.odds.tables import hunt_odds


def odds(*args):
    return CliRunner().invoke(app, args, catch_exceptions=False).stdout


# The first is worked by hand; with no successes the upper end is z² / (n + z²).
@pytest.mark.parametrize(
    ("count", "trials", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilson_interval(count, trials, interval):
    assert Share(count, trials).interval == pytest.approx(interval, abs=1e-4)


def test_equal_builds_win_equally_often():
    build = Build(Stats(5, 3, 2))
    wins = list(islice(duel_winners(build, build, Rules(), seed=0), 400)).count(0)
    assert abs(wins - 200) < 30  # three standard deviations


def test_a_build_that_cannot_survive_a_blow_never_wins():
    # Countering, it takes at least 6 and deals at most 60 before it falls.
    frail, sound = Build(Stats(1, 1, 1), "counter", hp=1), Build(Stats(1, 1, 1), "counter")
    assert set(islice(duel_winners(frail, sound, Rules(), seed=0), 50)) == {1}


def test_tactics_and_switches_reach_the_engine():
    def wins(tactic, rules):
        return sum(hunt.result == "won" for hunt in islice(finished_hunts(6, rules, TACTICS[tactic], 0), 60))

    prepared = wins("prepared", HuntRules())
    assert prepared > wins("rush", HuntRules())
    assert prepared > wins("prepared", HuntRules(boss_armour_wears=False))
    assert set(Tactic) == set(TACTICS)


def test_progress_counts_every_hunt():
    seen = []
    hunt_odds([1, 2], "teamwork", 3, 0, lambda played, total: seen.append((played, total)))
    assert seen == [(n, 24) for n in range(1, 25)]


@pytest.mark.parametrize("args", [("hunt", "--players", "6"), ("duel", "5/3/2", "6/2/2")])
def test_the_seed_decides_the_table(args):
    first, again, other = (odds(*args, "--trials", "20", "--seed", seed) for seed in "112")
    assert first == again and "전술" in first and "95% 신뢰구간" in first
    assert first.partition("전술")[0] != other.partition("전술")[0]


def test_builds_as_people_type_them():
    assert read_build("[５／3/2]") == read_build("5, 3, 2") == Build(Stats(5, 3, 2))
    assert read_build("5/3/2/120").hp == 120


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("duel", "5/3", "5/3/2"), "읽을 수 없습니다: 5/3"),
        (("duel", "5/3/2", "11/3/2"), "1부터 10까지"),
        (("duel", "5/3/2/0", "5/3/2"), "체력은 1부터 200까지"),
        (("hunt", "--players", "7"), "1부터 6까지"),
        (("hunt", "--trials", "0"), "--trials"),
    ],
)
def test_bad_input_names_its_cause(args, cause):
    with pytest.raises(UserError, match=cause):
        odds(*args)
