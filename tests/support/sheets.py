"""A small roster, and ways to save it."""

import io
import zipfile

import openpyxl

from josagye.features.sauvemoi.columns import roster_part
from josagye.roster import sheet as roster_sheet
from josagye.roster.form import RosterForm

HEADER = ["이름", "계정", "진영", "힘", "판단력", "정확도"]
ROWS = [
    ["하린", "harin", "기사단", 5, 3, 2],
    ["가온", "gaon", "기사단", 4, 3, 3],
    ["도윤", "doyun", "마법사단", 6, 2, 2],
]
CELLS = [
    dict(zip(("name", "handle", "faction", "strength", "judgement", "accuracy"), row, strict=True))
    for row in ROWS
]
TEXT = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *ROWS])
FIRST_SHEET = "xl/worksheets/sheet1.xml"


def read_roster(data, tasks=None, sheet=None):
    """With Sauvemoi's columns."""
    return roster_sheet.read_roster(data, RosterForm([roster_part(tasks)]), sheet)


def xlsx(sheets=None, edit=lambda book: None):
    """`sheets` maps titles to rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in (sheets or {"명단": [HEADER, *ROWS]}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def repacked(data, change, part=FIRST_SHEET):
    """With one part's bytes changed, for what other programs write and openpyxl does not."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def replaced(data, old, new, part=FIRST_SHEET):
    def change(xml):
        assert old.encode() in xml
        return xml.replace(old.encode(), new.encode())

    return repacked(data, change, part)
