import pytest
from typer.testing import CliRunner

from josagye.cli.app import app
from josagye.errors import UserError
from josagye.odds.sampling import Share


def odds(*args):
    return CliRunner().invoke(app, ["odds", *args], catch_exceptions=False).stdout


# The first is worked by hand; with no successes the upper end is z² / (n + z²).
@pytest.mark.parametrize(
    ("count", "trials", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilson_interval(count, trials, interval):
    assert Share(count, trials).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("args", [("hunt", "--players", "6"), ("duel", "5/3/2", "6/2/2")])
def test_the_seed_decides_the_table(args):
    first, again, other = (odds(*args, "--trials", "20", "--seed", seed) for seed in "112")
    assert first == again and "전술" in first and "95% 신뢰구간" in first
    assert first.partition("전술")[0] != other.partition("전술")[0]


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
