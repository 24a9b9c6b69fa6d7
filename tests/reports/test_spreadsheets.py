import csv
import io

from openpyxl import load_workbook

from josagye.reports.spreadsheets import to_csv, to_xlsx

NOT_PLAIN = ["=1+1", "+하린", "-도윤", "@서아", "＝SUM(A1)", "\t=1", "007", "1-2", "1E5", "3월 1일", "TRUE"]


def test_csv_is_marked_as_utf8_and_text_stays_text():
    plain = ["가_1", '윌 "동생", 2세', "7호", "a\nb"]
    data = to_csv([NOT_PLAIN, [*plain, -3]])
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert rows == [[f"'{text}" for text in NOT_PLAIN], [*plain, "-3"]]


def test_xlsx_keeps_names_exactly_and_as_text():
    names = [*NOT_PLAIN, "#N/A"]
    sheet = load_workbook(io.BytesIO(to_xlsx({"표": [["이름"], [*names, "하\x07린"]]})))["표"]
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [(name, "s") for name in (*names, "하린")]
