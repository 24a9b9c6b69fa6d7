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


def test_the_raid_is_won_as_its_remarks_say(josagye):
    result = josagye("demo", "raid")
    assert (result.code, result.err) == (0, "")
    # 45 × 3 - 15 to begin with. A bite of 6 + 9 comes to the guard, whose shield takes 7 off it.
    signs = (
        "이무기 120",
        "강도윤 체력 -8",
        "4라운드부터",
        "이무기의 승천",
        "되돌렸습니다",
        "이무기 비늘 1개",
    )
    assert [sign for sign in signs if sign not in result.out] == []
