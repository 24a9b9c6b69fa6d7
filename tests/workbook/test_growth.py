"""Reading takes work in proportion to the rows. Work is counted in calls, which load does not change."""

import cProfile
import pstats

from josagye.workbook.reading import read_workbook
from tests.support.workbooks import IMPORTED_ON, snapshot

TABS = {
    "명단\n이름|아이디|체력|소지품": "사람{n}|user{n}|5|돌{n}: 2",
    "상점\n아이템명|가격|스탯|수치": "약{n}|{n}|체력|1D{n}",
    "키워드\n키워드|답변|조건|효과": "제작/약{n}|{{약{n}}}개|돌{n} > 0|약{n}: 1",
    "랜덤박스\n박스명|아이템|확률": "상자|약{n}|{n}",
    "진입\n장소명|진입 시 문구": "방{n}|{n}번 방",
    "포인트\n장소명|조사 포인트|조사 시 문구|획득 아이템": "방{n}|책상|{n}번 책상|쪽지{n}",
    "예약\n날짜|시간|문구|대상": "매일|9:00|{n}번 공지|사람{n}",
}


def calls(numbers):
    tabs = ("\n".join([head, *(row.format(n=n) for n in numbers)]) for head, row in TABS.items())
    cells = snapshot("\n\n".join(tabs))
    with cProfile.Profile() as profile:
        book = read_workbook(cells, IMPORTED_ON)
    assert [tab.rows for tab in book.tabs] == [len(numbers)] * len(TABS)
    return pstats.Stats(profile).total_calls


def test_twice_the_rows_add_twice_the_work():
    calls(range(1, 2))  # builds the parser
    # From 30 rows on, since that many are looked through for a header.
    small, medium, large = (
        calls(range(first, first + size)) for first, size in ((1000, 30), (2000, 60), (3000, 120))
    )
    assert large - medium < 2.1 * (medium - small)
