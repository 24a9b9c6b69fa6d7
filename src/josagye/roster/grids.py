"""What every file format is read into, and the limits on all of them."""

from dataclasses import dataclass, field

from josagye.text import clean

MAX_BYTES = 5 * 2**20
MAX_UNPACKED_BYTES = 20 * 2**20
MAX_ROWS = 2_000  # characters
MAX_FILLED_ROWS = 5_000  # with titles, notes, and rows that hold nothing but an unticked box
MAX_ROW_NUMBER = 100_000  # of text; blank rows may go on after it
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 500  # what follows is never looked at: no value is nearly as long

SAVE_AGAIN = "엑셀이나 구글 시트에서 xlsx 또는 CSV로 다시 저장해 주세요."


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    link: str = ""
    merged: bool = False  # shows the value of a cell above it
    uncalculated: bool = False  # a formula that was saved without its result


Row = dict[int, Cell]  # by column, from 1; empty cells are absent


@dataclass
class Grid:
    name: str = ""  # of a workbook's sheet
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)  # by number, from 1; empty rows are absent
    damage: str = ""  # why it cannot be trusted, should it turn out to be the roster

    def add(self, number: int, row: Row) -> bool:
        """Returns whether there is room for more."""
        if row:
            self.rows[number] = row
        if len(self.rows) > MAX_FILLED_ROWS:
            self.damage = (
                f"행이 너무 많습니다. 캐릭터는 {MAX_ROWS:,}명까지, "
                f"내용이 있는 행은 {MAX_FILLED_ROWS:,}행까지 읽습니다."
            )
        return not self.damage


def cell_text(text: str) -> str:
    return clean(text.strip()[:MAX_CELL_LENGTH]).strip()


def column_letter(number: int) -> str:
    """As a spreadsheet heads it: 1 is A, 27 is AA."""
    before, last = divmod(number - 1, 26)
    return (column_letter(before) if before else "") + chr(ord("A") + last)
