"""Reading and writing a Google Sheet that works."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from josagye.grids.cells import Cell
from josagye.settings import Environment
from josagye.workbook.anywhere import read_anywhere, roster_source
from josagye.workbook.google.client import Google
from josagye.workbook.google.links import is_link, parse_link
from josagye.workbook.sources import read_bytes
from tests.standins.google import EMAIL, LINK, SHEET_ID, key_json
from tests.standins.google_sheet import Entry
from tests.support.sheets import read_roster

SHEET = parse_link(LINK)
either_way = pytest.mark.parametrize("account", [True, False], ids=["account", "link"])
CELLS = [
    (" 사과 ", Cell("사과")),
    (0, Cell("0")),
    (-3, Cell("-3")),
    (False, Cell("False")),
    ("007", Cell("007")),
    ("-1D6", Cell("-1D6")),
    ("=글자", Cell("=글자")),
    ("#1 (첫째)", Cell("#1 (첫째)")),
    (Entry(1000, "₩1,000", "#,##0"), Cell("1000")),
    (Entry(1.25, "1.3", "0.0"), Cell("1.25")),
    (Entry(0.07, "7%", "0%"), Cell("7%")),
    (Entry(46392, "2027. 1. 5", "yyyy. m. d"), Cell("2027-01-05", is_date=True)),
    (Entry(46392, "27/1/5", "yy/m/d"), Cell("2027-01-05", is_date=True)),
    (Entry(46392, "1월 5일", 'm"월" d"일"'), Cell("01/05", is_date=True)),
    (Entry(46392, "Jan 5", "mmm d"), Cell("01/05", is_date=True)),
    (Entry(46392.875, "1/5 21:00", "m/d h:mm"), Cell("01/05 21:00", is_date=True)),
    (Entry(0.875, "오후 9:00:00", "AM/PM h:mm:ss"), Cell("21:00", is_date=True)),
    (Entry(1.5, "36:00:00", "[h]:mm:ss"), Cell("36:00", is_date=True)),
    (Entry(6, formula="=2*3"), Cell("6", formula="2*3")),
    (Entry(46393, "2027-01-06", "yyyy-mm-dd", "=A12+1"), Cell("2027-01-06", formula="A12+1", is_date=True)),
    (Entry("#ERROR!", formula="=-(1d6+3)"), Cell("#ERROR!", formula="-(1d6+3)")),
    (Entry(0, formula="=-D6"), Cell("0", formula="-D6")),
    (
        Entry("지도", formula='=HYPERLINK("https://a.example/b","지도")'),
        Cell("지도", "https://a.example/b", formula='HYPERLINK("https://a.example/b","지도")'),
    ),
]


@pytest.mark.parametrize(
    "source",
    [
        LINK,
        f" <{LINK}>\u200b\n",
        f"docs.google.com/spreadsheets/d/{SHEET_ID}",
        f"HTTPS://docs.google.com/spreadsheets/u/1/d/{SHEET_ID}/htmlview",
        f"https://drive.google.com/open?id={SHEET_ID}&usp=drive_copy",
        str(Path(LINK)),
    ],
)
def test_an_address_however_it_was_pasted(source):
    assert is_link(source)
    assert parse_link(source).id == SHEET_ID


@pytest.mark.parametrize("source", ["config/운영.xlsx", r"C:\운영\시트.xlsx", "https.csv", "docs"])
def test_a_path_is_no_link(source):
    assert not is_link(source)


@either_way
def test_cells_that_the_spreadsheet_rewrote(server, client, account):
    server.sheet.add("칸", [[entry] for entry, _ in CELLS])
    assert [row[1] for row in client(account).read(SHEET)[1].rows.values()] == [cell for _, cell in CELLS]


@either_way
def test_a_sheet_gives_the_snapshot_of_its_xlsx(server, client, account):
    rows = [["진영", "", "이름"], ["기사단", "", "하린"], [], ["", "", "도윤"], ["", "끝"]]
    server.sheet.add("하린's 명단", rows, merges=["A2:A4"])
    server.sheet.add("DF1", [["숨김"]], hidden=True)
    server.sheet.add("빈 탭")
    server.sheet.add("#초안", [["아직"]])
    snapshot = read_anywhere([LINK], client(account))
    assert snapshot == read_bytes(server.sheet.xlsx(), str(SHEET))
    assert snapshot.tabs[1].grid.rows[4] == {1: Cell("기사단", merged=True), 3: Cell("도윤")}


def test_many_tabs_keep_their_order(server, client):
    for number in range(45):
        server.sheet.add(f"방 {number}", [[number]])
    assert [grid.rows[1][1].text for grid in client().read(SHEET)[1:]] == [str(n) for n in range(45)]


def test_an_edit_is_seen_and_the_token_is_kept_until_it_is_refused(server, client):
    google = client()
    google.read(SHEET)
    server.edit("상점", "B2", 5)
    assert google.read(SHEET)[0].rows[2][2].text == "5"
    assert len(server.requests) == 1 + 4 + 4
    server.tokens.clear()
    assert google.read(SHEET)[0].name == "상점"


def test_paths_and_links_make_one_snapshot(client):
    Path("운세.csv").write_text("문구\n맑음\n", "utf-8")
    snapshot = read_anywhere([LINK, "운세.csv", SHEET.address, "./운세.csv"], client())
    assert [tab.grid.name for tab in snapshot.tabs] == ["상점", "운세"]


@either_way
def test_the_roster_comes_from_a_link_and_never_from_the_bots_tab(server, client, account):
    header = ["이름", "아이디", "진영", "힘", "판단력", "정확도"]
    people = [
        ["하린", "harin", "기사단", 5, 3, 2],
        ["서아", "seoa", "", 4, 4, 2],
        ["도윤", "doyun", "마탑", 2, 3, 5],
    ]
    server.sheet.add("현황(봇)", [header, ["나래", "narae", "마탑", 4, 4, 2]])
    server.sheet.add("명단", [header, *people], merges=["C2:C3"])
    rows = read_roster(roster_source(LINK, client(account), 2**20)).rows
    assert [row["faction"] for row in rows] == ["기사단", "기사단", "마탑"]


def test_the_bots_tabs_are_replaced_and_nothing_else_changes(server, client):
    google = client()
    before = read_anywhere([LINK], google)
    google.write_own_tabs(SHEET, [["이름", "소지금"], ["하린", 12], ["도윤", 3]], [["옛 기록"]])
    said = ['=IMPORTXML("x")', "+1", "1/2", "007", "'인용", None, 10**20]
    google.write_own_tabs(SHEET, [["이름"], ["하린", 0]], [said])
    assert server.sheet["현황(봇)"].rows() == [["이름"], ["하린", 0]]
    assert server.sheet["기록(봇)"].rows("FORMULA") == [[*said[:5], "", str(10**20)]]
    assert read_anywhere([LINK], google) == before
    assert not any("봇" in name for *_, query in server.requests for name in query.get("ranges", []))


def test_a_tab_grows_to_fit_and_too_long_a_one_says_what_is_missing(server, client):
    server.sheet.add("현황 (봇)", height=1, width=1)
    client().write_own_tabs(SHEET, [[1, 2], [3, 4]], [["가" * 60_000]] * 40)
    assert server.sheet["현황 (봇)"].rows() == [[1, 2], [3, 4]]
    *kept, (note,) = server.sheet["기록(봇)"].rows()
    assert kept and f"{40 - len(kept)}행은 싣지 않았습니다" in note


@pytest.mark.parametrize("line", ["{key}", "'{pretty}'", "키.json"])
def test_a_key_in_the_env_file(server, line):
    pretty = json.dumps(json.loads(key_json()), indent=2)
    Path("키.json").write_text(pretty, "utf-16")
    value = line.format(key=key_json(), pretty=pretty)
    Path(".env").write_text(f"GOOGLE_BASE_URL={server.url}/\nGOOGLE_SERVICE_ACCOUNT={value}\n", "utf-8")
    google = Google(Environment())
    assert (google.email(), google.read(SHEET)[0].name) == (EMAIL, "상점")


def test_no_other_credentials_are_looked_for(server, client, monkeypatch):
    Path("key.json").write_text(key_json())
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", "key.json")
    client(account=False).read(SHEET)
    assert not server.tokens


def test_heavy_libraries_wait_until_they_are_needed():
    script = (
        "import sys, josagye.workbook.anywhere, josagye.workbook.images.loading\n"
        "print([name for name in ('google.auth', 'cryptography', 'PIL', 'openpyxl') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
