"""A feature that the reports have never heard of gets its place in each of them."""

from contextlib import contextmanager

import pytest

from josagye.errors import UserError
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.reporting import Reports, RulebookSection, Tally
from josagye.rehearsal.script import Rehearsal
from josagye.reports.logs import season_log
from josagye.reports.rulebook import rulebook
from josagye.reports.tallies import tallies, tallies_xlsx, tally_csv
from josagye.wiring import FEATURES, configure
from tests.reports.plays import report

CATCH = Tally("어획", ["물고기", "마리"], lambda context: [("붕어", 3)])


def with_fishing(settings, **reports):
    fishing = FeatureDefinition("fishing", lambda *_: Feature(reports=lambda: Reports(**reports)))
    return configure(settings, (*FEATURES, fishing))


@contextmanager
def playing(configuration, *lines):
    with Rehearsal(configuration, [], seed=0) as rehearsal:
        list(rehearsal.run(lines))
        yield rehearsal


def test_sections_follow_the_order_of_the_features(tmp_path):
    template = tmp_path / "rules.jinja"
    template.write_text("# 낚시\n\n{{ bait }}, {{ remind_minutes|number }}분 {{ house }}\n", "utf-8")
    section = RulebookSection(template, lambda sources: {"bait": "지렁이"})
    text = rulebook(with_fishing({"remind_minutes": 7}, rulebook=section))
    titles = [line for line in text.splitlines() if line.startswith("# ")]
    assert titles == ["# 규칙서", "# 진영전", "# 쥐를 잡자!", "# 주사위와 제비뽑기", "# 낚시"]
    assert text.endswith("\n\n# 낚시\n\n지렁이, 7분 (하우스 룰)")


@pytest.mark.parametrize(
    ("games", "present", "absent"),
    [
        ([], "[D50]", ["진영전", "전투", "쥐", "[공격]"]),
        (["rat_hunt"], "# 쥐를 잡자!", ["# 진영전", "[선공]"]),
    ],
)
def test_the_rulebook_leaves_out_a_game_that_is_off(games, present, absent):
    text = rulebook(configure({"games": games}))
    assert present in text
    assert [word for word in absent if word in text] == []


def test_a_tally_is_exported():
    with playing(with_fishing({"games": []}, tallies={"catch": CATCH})) as rehearsal:
        assert list(report(rehearsal, tallies)) == ["catch"]
        assert report(rehearsal, tally_csv, "catch").decode("utf-8-sig") == "물고기,마리\r\n붕어,3\r\n"


def test_no_tally_hides_another():
    with (
        playing(with_fishing({}, tallies={"loot": CATCH})) as rehearsal,
        pytest.raises(ValueError, match="loot"),
    ):
        report(rehearsal, tallies)


def test_an_export_without_any_tally_says_so():
    with playing(configure({"games": []})) as rehearsal, pytest.raises(UserError, match="집계표가 없습니다"):
        report(rehearsal, tallies_xlsx)


def test_a_days_secrets_are_in_the_full_log_alone():
    configuration = with_fishing({}, day_secrets=lambda context, day: [f"{day} 명당: 3번"])
    with playing(configuration, "clock 2027-01-04 21:00", "mina: [쥐잡기]") as rehearsal:
        assert "2027-01-04 명당: 3번" in report(rehearsal, season_log, True)
        public = report(rehearsal, season_log)
        assert "쥐잡기 hunt-1" in public and "명당" not in public
