from datetime import date

import pytest

from josagye.errors import UserError
from tests.support.sheets import CELLS, HEADER, ROWS, read_roster, repacked, replaced, xlsx

STRENGTH = '<c r="D2" t="n"><v>5</v></c>'


def with_cell(address, value, link=None):
    def edit(book):
        book["명단"][address] = value
        book["명단"][address].hyperlink = link

    return xlsx(edit=edit)


def merged(rows, *ranges):
    return xlsx({"명단": rows}, lambda book: [book["명단"].merge_cells(each) for each in ranges])


def hide_old(book):
    book["1기"].sheet_state = "hidden"


def after_rows(xml):
    return replaced(xlsx(), "</sheetData>", f"</sheetData>{xml}")


OLD = [HEADER, ["옛날", "old", "기사단", 5, 3, 2], ROWS[2]]
SAME_ROSTER = {
    "plain": xlsx(),
    "among other sheets": xlsx({"안내": [["이름", "값"]], "명단": [HEADER, *ROWS], "양식": [HEADER]}),
    "a sheet for each faction": xlsx({"기사단": [HEADER, *ROWS[:2]], "마법사단": [HEADER, ROWS[2]]}),
    "an exact copy": xlsx({"명단": [HEADER, *ROWS], "사본": [HEADER, *ROWS]}),
    "a hidden old roster": xlsx({"1기": OLD, "명단": [HEADER, *ROWS]}, hide_old),
    "merged factions": merged([HEADER, *ROWS], "C2:C3", "C4:C9"),
    "merged title and header": merged(
        [["2기 명단"], [*HEADER[:3], "스탯"], [None, None, None, *HEADER[3:]], *ROWS],
        *("A1:F1", "A2:A3", "B2:B3", "C2:C3", "D2:F2"),
    ),
    "two rows a character": merged(
        [HEADER, ROWS[0], [*[None] * 6, "메모"], *ROWS[1:]], *(f"{column}2:{column}3" for column in "ABCDEF")
    ),
    "a merge to the sheet's end": after_rows('<mergeCells><mergeCell ref="H1:XFD1048576"/></mergeCells>'),
    "size stored too small": replaced(xlsx(), 'ref="A1:F4"', 'ref="A1"'),
    "size stored too large": replaced(xlsx(), 'ref="A1:F4"', 'ref="A1:XFD1048576"'),
    "a cell in the far corner": with_cell("XFD1048576", "끝"),
    "a formula": replaced(xlsx(), STRENGTH, '<c r="D2"><f>10-E2-F2</f><v>4.9999999999999991</v></c>'),
    "styles that openpyxl rejects": repacked(xlsx(), lambda xml: b"<styleSheet><fills><x/>", "xl/styles.xml"),
    "a word that links to the profile": with_cell("B2", "프로필", "https://x.com/harin"),
    "a handle with its own link": with_cell("B2", "@harin", "https://example.social/@harin"),
    "a link formula": with_cell("B2", '=HYPERLINK("https://x.com/harin","계정")'),
    "a name that links to a document": with_cell("A2", "하린", "https://example.com/document"),
}


@pytest.mark.parametrize("data", SAME_ROSTER.values(), ids=SAME_ROSTER)
def test_an_ordinary_workbook_reads_like_a_clean_one(data):
    roster = read_roster(data)
    assert (roster.rows, roster.warnings) == (CELLS, [])


def test_excels_own_mail_link_is_ignored():
    data = with_cell("B2", "harin@example.social", "mailto:harin@example.social")
    assert read_roster(data).rows[0]["handle"] == "harin@example.social"


def test_a_name_that_looks_like_a_formula_stays_text():
    assert read_roster(with_cell("A2", "=1+1")).rows[0]["name"] == "=1+1"


def test_checkboxes():
    data = xlsx({"명단": [[*HEADER, "대표"], [*ROWS[0], True], [*ROWS[2], False], [*[None] * 6, False]]})
    assert [row["leader"] for row in read_roster(data).rows] == [True, False]


def test_of_two_rosters_one_must_be_chosen():
    data = xlsx({"1기": OLD, "2기": [HEADER, *ROWS]})
    with pytest.raises(UserError, match="1기, 2기\n--sheet"):
        read_roster(data)
    assert read_roster(data, sheet="2기").rows == CELLS
    with pytest.raises(UserError, match="없는 시트입니다: 3기"):
        read_roster(data, sheet="3기")


REFUSED = {
    "a formula without its result": (
        xlsx({"명단": [[*HEADER, "체력"], [*ROWS[0], "=200-80"]]}),
        r'명단 시트 2행\(하린\) G열 체력 "=200-80": 수식의 결과',
    ),
    "a formula's error": (with_cell("A2", "#N/A"), "수식에 오류"),
    "a number turned into a date": (with_cell("D2", date(1900, 1, 5)), '힘 "1900-01-05'),
    "a link to someone else": (with_cell("B2", "harin", "https://x.com/seoa"), r"harin.*링크\(seoa\)"),
    "cut short": (xlsx()[:-100], "손상"),
    "broken XML": (replaced(xlsx(), "</sheetData>", ""), "손상"),
    "small, but huge unpacked": (repacked(xlsx(), lambda xml: xml + b" " * 20 * 2**20), "20MB"),
    "entities": (replaced(xlsx(), "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "손상"),
    "endless rows": (
        replaced(xlsx(), "</sheetData>", "<row><c><v>1</v></c></row>" * 6000 + "</sheetData>"),
        "행이 너무 많습니다",
    ),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(data)
