import io
from datetime import date

import openpyxl
import pytest
from typer.testing import CliRunner

from josagye.cli.workbook import app
from josagye.community.workbook_checking import check_workbook
from josagye.errors import UserError
from josagye.wiring import configure
from josagye.workbook.sources import read_bytes
from josagye.workbook.tabs.kinds import KINDS
from josagye.workbook.templates.header_notes import note_on
from josagye.workbook.templates.template import Template
from josagye.workbook.templates.xlsx import GUIDE_TAB, template_as_xlsx

TEMPLATES = configure().templates


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_reads_back_from_its_xlsx_with_no_warning(name):
    template = TEMPLATES[name]
    snapshot = read_bytes(template_as_xlsx(template), "운영.xlsx")
    checked = check_workbook(configure(), snapshot, date(2027, 1, 4))

    assert template.title
    assert [tab.grid.rows for tab in snapshot.tabs[1:]] == [tab.grid.rows for tab in template.tabs]
    assert [str(warning) for warning in checked.warnings] == []
    assert [remark.where.tab for remark in checked.book.left_alone] == [GUIDE_TAB]


def test_the_sheets_explain_themselves_and_keep_what_is_typed():
    book = openpyxl.load_workbook(io.BytesIO(template_as_xlsx(TEMPLATES["basic"])))
    guide, *sheets = book.worksheets

    assert {sheet.title for sheet in sheets} <= {cell.value for cell in guide["A"]}
    for sheet in sheets:
        assert sheet.freeze_panes in ("A2", "B2")
        assert all(cell.comment.text for cell in sheet[1])
        assert {cell.number_format for row in sheet for cell in row} == {"@"}
        assert {column.number_format for column in sheet.column_dimensions.values()} == {"@"}
    assert '"공개,DM,숨김"' in [each.formula1 for each in book["키워드"].data_validations.dataValidation]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_every_column_has_a_note(kind):
    assert all(note_on(kind, column.header).text for column in kind.columns)


def test_features_add_rows_and_columns_to_one_tab():
    addition = "## 상점\n| 아이템명 | 설명 |\n|---|---|\n| 열쇠 | 낡은<br>`a\\|b` |"
    base = "# 제목\n\n소개\n\n## 상점\n\n물건입니다.\n\n| 아이템명 | 가격 |\n|---|---|\n| 사과 | 3 |"

    template = Template.read("둘", [addition, base])

    assert (template.title, template.introduction) == ("제목", ("소개",))
    assert [tab.table for tab in template.tabs] == [
        [["아이템명", "가격", "설명"], ["사과", "3", ""], ["열쇠", "", "낡은\na|b"]]
    ]


def test_new_writes_a_file_and_never_over_one(tmp_path):
    path = tmp_path / "config" / "운영.xlsx"
    assert CliRunner().invoke(app, ["new", str(path)]).exit_code == 0
    assert "키워드" in openpyxl.load_workbook(path).sheetnames

    path.write_bytes(b"mine")
    error = CliRunner().invoke(app, ["new", str(path)]).exception
    assert isinstance(error, UserError)
    assert "이미 있" in str(error)
    assert path.read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("name", "options", "cause"), [("a.csv", [], ".xlsx"), ("a.xlsx", ["--template", "x"], "basic")]
)
def test_new_says_what_it_cannot_write(tmp_path, name, options, cause):
    assert cause in str(CliRunner().invoke(app, ["new", str(tmp_path / name), *options]).exception)
    assert not list(tmp_path.iterdir())
