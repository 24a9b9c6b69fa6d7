"""How large a workbook may be."""

from josagye.grids.cells import Limits

MAX_ROWS = 50_000  # filled rows of all the tabs that are read
MAX_CELL_LENGTH = 4_000
MAX_NAME_LENGTH = 60
MAX_NUMBER = 10**12
MAX_PROBLEMS = 300  # formulas go unchecked after so many, since each suggestion looks through every name
MAX_FILES = 500  # in one folder
TABS_A_REQUEST = 40  # to Google: their names go into the address, whose length is limited

FILE_LIMITS = Limits(
    subject="운영 시트",
    size=20 * 2**20,
    unpacked_size=80 * 2**20,
    filled_rows=MAX_ROWS,
    cell_length=2 * MAX_CELL_LENGTH,  # more than is allowed, so that a long cell is refused and not cut short
    too_many_rows=f"행이 너무 많습니다. 내용이 있는 행은 모두 합쳐 {MAX_ROWS:,}행까지 읽습니다.",
    how_to_shrink="붙여 넣은 그림이나 봇이 읽지 않는 탭을 다른 파일로 옮겨 주세요.",
)
