"""Every button sends a command that does what its label says."""

import pytest

from josagye.referee.pages.display import Button
from josagye.referee.registry import registry_of
from tests.support.club import dm_text, public_text

BOOK = "예약\n날짜 | 시간 | 문구\n매일 | 22:00 | 소등\n\n첫날 밤\n간격 | 문구\n0 | 하나\n600 | 둘"


@pytest.fixture
def community(club):
    community = club("games = []", workbook=BOOK)
    community.do("clock 2027-01-04 21:00\ndown\nwait 10800\nup\ngm dm: [공지예약/09:00/기상]")
    return community


def console_buttons(context, features):
    for feature in features:
        yield from (button for decision in feature.console.decisions(context) for button in decision.buttons)
        tables = (block for section in feature.console.sections(context) for block in section.blocks)
        cells = (cell for table in tables for row in getattr(table, "rows", ()) for cell in row)
        yield from (cell for cell in cells if isinstance(cell, Button))


def rehearsal_buttons(context, features):
    return (button for feature in features for button in feature.rehearsal.operator_buttons(context))


def press(community, buttons, label):
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        (button,) = (each for each in buttons(context, registry_of(context).features) if each.label == label)
    return community.do(f"gm dm: {button.text}")


def test_the_console(community):
    assert public_text(press(community, console_buttons, "지금 올리기")) == "소등"
    assert public_text(press(community, console_buttons, "시작")) == "하나"
    press(community, console_buttons, "중지")
    press(community, console_buttons, "취소")
    assert community.do("clock 2027-01-05 10:00") == []


def test_a_rehearsal(community):
    assert "기상" in dm_text(press(community, rehearsal_buttons, "예약목록"), "gm")
    assert public_text(press(community, rehearsal_buttons, "보류한 예약 올리기")) == "소등"
    assert public_text(press(community, rehearsal_buttons, "스진")) == "하나"
    assert "멈췄습니다" in dm_text(press(community, rehearsal_buttons, "스진 중지"), "gm")
