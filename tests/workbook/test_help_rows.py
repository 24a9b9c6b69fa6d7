"""Telling a note under the header from a first row of data."""

import pytest

from tests.support.workbooks import workbook


@pytest.mark.parametrize(
    "note",
    [
        "캐릭터 이름|계정|보유 재화|아이템: 개수|현재 체력|스탯|스탯",
        "러너 이름|골뱅이 빼고|지갑|가진 것|몸 상태|마음 상태|완력",
    ],
)
def test_a_terse_note_under_the_characters_header_is_skipped(note):
    book = workbook(f"관리\n이름|아이디|소지금|소지품|체력|이성|근력\n{note}\n하린|harin|10|사과|90|50|3")
    assert list(book.characters) == ["harin"]


def test_a_number_filled_down_beside_a_note_does_not_make_it_a_character():
    book = workbook("명단\n이름|아이디|순번\n이름을 적습니다|계정을 적습니다|0\n하린|harin|1")
    assert list(book.characters) == ["harin"]


def test_a_total_of_chances_is_no_box():
    book = workbook("랜덤박스\n박스명|아이템|확률\n상자|사과|70%\n상자|배|30%\n합계||100%")
    assert list(book.boxes) == ["상자"]


def test_a_first_item_that_is_paid_in_gems_is_no_note():
    book = workbook("상점\n아이템명|가격|설명\n보물 상자|보석: 3|무엇이 나올지 모릅니다\n보석|5|")
    assert book.items["보물상자"].price.tree.source == "보석: 3"
