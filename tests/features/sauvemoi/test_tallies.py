import io
from datetime import datetime

import pytest
from openpyxl import load_workbook

from josagye.reports.tallies import tallies_xlsx, tally_csv
from tests.reports.plays import LINEUPS, SEASON, report


@pytest.fixture
def night(club):
    """하린 takes cell 1 by forfeit, and 서아 cell 2 unopposed. A practice duel follows."""
    community = club(f'{SEASON}\nrewards = {{ "기억구슬" = 2 }}', ["하린,harin,기사단,5,3,2,주사위교환,150"])
    community.do(f"{LINEUPS}\ngm dm: [몰수/도윤]\nseoa: [대련/나래]\nnarae: [수락]\ngm dm: [몰수/서아]")
    return community


def test_the_four_tallies(night):
    def rows(key):
        return report(night, tally_csv, key).decode("utf-8-sig").split("\r\n")[1:-1]

    assert rows("characters") == [
        "하린,harin,기사단,5,3,2,주사위교환,0,150,0,,활동,1,0,0,1",
        "서아,seoa,기사단,5,3,2,,0,200,0,,활동,0,0,0,1",
        "도윤,doyun,마법사단,5,3,2,,0,200,0,,활동,0,1,0,0",
        "나래,narae,마법사단,5,3,2,,0,200,0,,활동,0,0,0,0",
    ]
    assert rows("battles") == [
        "duel-1,2027-01-04,전투,1,하린,도윤,하린,몰수,0,150,200",
        "duel-2,2027-01-04,대련,,서아,나래,나래,몰수,0,200,200",
    ]
    assert rows("cells") == [
        '2027-01-04,1,기억구슬,"하린, 도윤",끝남,기사단,하린,duel-1',
        "2027-01-04,2,기억구슬,서아,끝남,기사단,서아,",
    ]
    assert rows("loot") == ["기사단,기억구슬,2"]


def test_the_workbook_keeps_numbers_and_dates(night):
    workbook = load_workbook(io.BytesIO(report(night, tallies_xlsx)))
    assert workbook.sheetnames == ["캐릭터", "전투", "칸", "전리품"]
    assert list(workbook["전리품"].values) == [("진영", "전리품", "개수"), ("기사단", "기억구슬", 2)]
    assert workbook["칸"]["A2"].value == datetime.fromisoformat("2027-01-04")
