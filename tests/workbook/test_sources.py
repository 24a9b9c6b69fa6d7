"""Files to snapshots, and what spreadsheets do to the text that is typed into them."""

from datetime import date, datetime, time

import pytest

from josagye.errors import UserError
from josagye.grids.cells import Cell
from josagye.workbook.problems import BadCell, BadWorkbook
from josagye.workbook.reading import read_workbook
from josagye.workbook.rewritten import as_typed
from josagye.workbook.sources import read_bytes, read_sources
from tests.support.workbooks import IMPORTED_ON, snapshot, write_folder, write_xlsx, xlsx

HELLO = "키워드\n키워드|답변\n인사|안녕"


def with_cells(text, **cells):
    """The first tab's cells as a spreadsheet holds them: a value, or a value and its format."""

    def edit(book):
        for name, held in cells.items():
            cell = book.worksheets[0][name]
            cell.value, cell.number_format = held if isinstance(held, tuple) else (held, "General")

    return read_workbook(read_bytes(xlsx(text, edit), "운영.xlsx"), IMPORTED_ON)


@pytest.mark.parametrize(
    ("cell", "typed"),
    [
        (Cell("#ERROR!", formula="-(1d6+3)"), "-(1d6+3)"),
        (Cell("#NAME?", formula="+1D6"), "+1D6"),
        (Cell("#NAME?", formula="힘*2"), "힘*2"),
        (Cell("0", formula="-D6"), "-D6"),
        (Cell("-4", formula="-D6+3"), "-D6+3"),
        (Cell("=-1D6", formula="-1D6", uncalculated=True), "-1D6"),
        (Cell("=-(1d6+3)"), "-(1d6+3)"),
        (Cell("'+1D6"), "+1D6"),
        (Cell("7", formula="D6"), "7"),
        (Cell("-7", formula="-B6"), "-7"),
        (Cell("-"), ""),
        (Cell("0"), "0"),
    ],
)
def test_a_cell_is_read_as_typed(cell, typed):
    assert as_typed(cell) == typed


@pytest.mark.parametrize(
    "cell", [Cell("#REF!", formula="B2*2"), Cell("#NAME?"), Cell("=B2", formula="B2", uncalculated=True)]
)
def test_a_spreadsheets_own_formula_must_have_its_result(cell):
    with pytest.raises(BadCell):
        as_typed(cell)


def test_dice_that_became_a_formula():
    book = with_cells("상점\n아이템명|스탯|수치\n독|체력\n\n스탯\n스탯\n체력", C2="=-D6")
    assert book.items["독"].effects[0].tree.source == "대상.체력: -D6"


def test_a_percentage_weighs_what_it_displays():
    book = with_cells("가\n키워드|답변|확률\n뽑기|하나\n뽑기|둘|70", C2=(0.3, "0%"))
    assert [row.weight for row in book.keywords.matching(["뽑기"])[0].command.rows] == [30, 70]


@pytest.mark.parametrize(
    ("number_format", "day"),
    [("mm/dd", date(2027, 1, 6)), ('m"월" d"일"', date(2027, 1, 6)), ("yyyy-mm-dd", date(2026, 1, 6))],
)
def test_a_year_that_is_not_displayed_is_ignored(number_format, day):
    typed = datetime(2026, 1, 6)  # noqa: DTZ001
    book = with_cells("예약\n날짜|시간|문구\n||안녕", A2=(typed, number_format), B2=(time(21, 30), "h:mm"))
    assert (book.schedule[0].day, book.schedule[0].at) == (day, time(21, 30))


@pytest.mark.parametrize("cell", ["B2", "D2"])
def test_a_date_where_a_number_belongs_is_an_error(cell):
    with pytest.raises(BadWorkbook) as refusal:
        with_cells(
            "상점\n아이템명|가격|스탯|수치\n독|1|체력|1\n\n스탯\n스탯\n체력",
            **{cell: (date(2026, 1, 2), "m/d")},
        )
    (problem,) = refusal.value.problems
    assert (problem.where.cell, "날짜" in problem.advice) == (cell, True)


def test_merged_cells_repeat_their_value():
    data = xlsx("가\n키워드|답변\n인사|안녕\n|반가워", lambda book: book.active.merge_cells("A2:A3"))
    (keyword,) = read_workbook(read_bytes(data, "운영.xlsx"), IMPORTED_ON).keywords
    assert len(keyword.command.rows) == 2


def test_several_sources_are_one_workbook_and_may_repeat_a_tabs_name(tmp_path):
    paths = [write_xlsx(tmp_path / "가.xlsx", HELLO), write_folder(tmp_path / "나", HELLO)]
    (paths[1] / "._키워드.csv").write_bytes(b"\0\5\x16\7")
    (keyword,) = read_workbook(read_sources([*paths, paths[0]]), IMPORTED_ON).keywords
    assert [row.where.tab for row in keyword.command.rows] == [f"{path}의 키워드" for path in paths]


def test_tabs_downloaded_from_google_lose_their_documents_name(tmp_path):
    write_folder(tmp_path, "운영 - 1층 - 복도\n가\n\n운영 - 진입\n나")
    assert [tab.grid.name for tab in read_sources([tmp_path]).tabs] == ["1층 - 복도", "진입"]


def test_the_digest_follows_only_what_is_read():
    digest = snapshot(f"{HELLO}\n\n#초안\n가").digest
    assert snapshot(f"{HELLO}\n\n#초안\n나\n\n현황(봇)\n이름|아이디", "옮긴.xlsx").digest == digest
    assert snapshot(f"{HELLO}!\n\n#초안\n가").digest != digest


def test_every_source_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "빈 폴더").mkdir()
    (tmp_path / "잘린.xlsx").write_bytes(xlsx(HELLO)[:500])
    (tmp_path / "빈.xlsx").write_bytes(b"")
    names = ["빈 폴더", "잘린.xlsx", "빈.xlsx", "없는.xlsx"]
    with pytest.raises(UserError) as refusal:
        read_sources(tmp_path / name for name in names)
    assert [line.partition(": ")[0] for line in str(refusal.value).splitlines()] == [
        str(tmp_path / name) for name in names
    ]
