import pytest

from josagye.workbook.differences import differences
from tests.support.workbooks import snapshot

SHOP = "상점\n아이템명 | 가격\n사과 | 5\n배 | 6\n감 | 7"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("배 | 6", "배 | 6", []),
        ("배 | 6", "배 | 9", [("상점 탭 B3", "6", "9")]),
        ("배 | 6", "배 |", [("상점 탭 B3", "6", "")]),
        ("배 | 6\n", "", [("상점 탭 3행", "배 | 6", "")]),
        ("배 | 6", "|\n배 | 6", []),
        ("배 | 6", "귤 | 1\n배 | 9", [("상점 탭 3행", "", "귤 | 1"), ("상점 탭 B4", "6", "9")]),
        ("감 | 7", "감 | 7\n\n메모\n안녕", [("메모 탭 1행", "", "안녕")]),
    ],
)
def test_only_what_was_edited_is_a_difference(old, new, expected):
    found = differences(snapshot(SHOP), snapshot(SHOP.replace(old, new)))
    assert [(str(each.where), each.before, each.after) for each in found] == expected
