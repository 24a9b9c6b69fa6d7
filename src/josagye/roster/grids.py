"""How much of a roster's file is read."""

from josagye.grids.cells import Limits

MAX_BYTES = 5 * 2**20
MAX_ROWS = 2_000  # characters
MAX_FILLED_ROWS = 5_000  # with titles, notes, and rows that hold nothing but an unticked box

LIMITS = Limits(
    subject="명단",
    size=MAX_BYTES,
    unpacked_size=20 * 2**20,
    filled_rows=MAX_FILLED_ROWS,
    cell_length=500,  # no value is nearly as long
    too_many_rows=(
        f"행이 너무 많습니다. 캐릭터는 {MAX_ROWS:,}명까지, "
        f"내용이 있는 행은 {MAX_FILLED_ROWS:,}행까지 읽습니다."
    ),
    how_to_shrink="명단 시트만 새 파일에 복사해 주세요.",
)
