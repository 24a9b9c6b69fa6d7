from pathlib import Path

import pytest

from tests.rehearsal.command_line import josagye_fixture  # noqa: F401


def test_the_demo_plays_a_whole_day_the_same_whatever_is_configured(josagye, monkeypatch):
    result = josagye("demo")
    assert (result.code, result.err) == (0, "")
    # Strength 7, a die of 43 and accuracy 5, against strength 8 and a die of 22.
    assert all(part in result.out for part in ("35+43+25", "=103", "40+22=62", "피해 41", "결산"))
    assert list(Path().iterdir()) == []
    monkeypatch.setenv("JOSAGYE_CONFIG", "none.toml")
    assert josagye("demo") == result


@pytest.mark.parametrize(
    ("sample", "sign"), [("day", "선공"), ("hunt", "라운드"), ("community", "거래를 취소")]
)
def test_each_sample_uses_up_its_dice_without_an_error(josagye, sample, sign):
    result = josagye("demo", sample)
    assert result.code == 0
    assert sign in result.out and "내부 오류" not in result.out
