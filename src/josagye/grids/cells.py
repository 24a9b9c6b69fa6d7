"""What every file format is read into."""

from dataclasses import dataclass, field

from josagye.text import clean

MAX_ROW_NUMBER = 100_000  # of text; blank rows may go on after it
MAX_COLUMNS = 100

SAVE_AGAIN = "엑셀이나 구글 시트에서 xlsx 또는 CSV로 다시 저장해 주세요."


@dataclass(frozen=True)
class Limits:
    """How much of a file is read, and what its owner is told beyond that."""

    subject: str  # what messages call the file's content, such as 명단
    size: int  # bytes
    unpacked_size: int
    filled_rows: int  # of one grid
    cell_length: int  # what follows is cut off
    too_many_rows: str
    how_to_shrink: str

    def cell_text(self, text: str) -> str:
        return clean(text.strip()[: self.cell_length]).strip()


@dataclass(frozen=True, slots=True)
class Cell:
    text: str  # a percentage as `30%`; a date as `2027-01-05`, or `01/05` if its year is not displayed
    link: str = ""
    merged: bool = False  # shows the value of a cell above it
    uncalculated: bool = False  # a formula that was saved without its result
    formula: str = ""  # without its `=`
    is_date: bool = False  # the spreadsheet holds a date or a time of day


Row = dict[int, Cell]  # by column, from 1; empty cells are absent


@dataclass
class Grid:
    name: str = ""  # of a workbook's sheet
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)  # by number, from 1; empty rows are absent
    damage: str = ""  # why it cannot be trusted, should it turn out to be wanted

    def add(self, number: int, row: Row, limits: Limits) -> bool:
        """Returns whether there is room for more."""
        if row:
            self.rows[number] = row
        if len(self.rows) > limits.filled_rows:
            self.damage = limits.too_many_rows
        return not self.damage


def column_letter(number: int) -> str:
    """As a spreadsheet heads it: 1 is A, 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (column_letter(before) if before else "") + chr(ord("A") + last)
