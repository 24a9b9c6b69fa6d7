"""Whatever is done to a workbook, reading it ends in a model or a message."""

import random
from collections import Counter

from josagye.errors import UserError
from josagye.grids.cells import Cell
from josagye.workbook.reading import GameStat, InForce, read_workbook
from josagye.workbook.sources import read_bytes
from tests.support.workbooks import IMPORTED_ON, snapshot, xlsx
from tests.workbook.samples import FULL, USUAL

ODD = [
    *"- 0 -1 1.5 1e+99 ٣ ² 30% { } ( / , : ??? [가] #REF! =-D6".split(),
    *"그외 전원 소지금 코인 체력 이름 대상 넘기기 {힘} 가/{힘}".split(),
    *(
        "9" * 500,
        "가:",
        ":1",
        "사과: 1D6",
        "상태.독",
        "최대 체력",
        "https://[",
        "13/45",
        "25:00",
        "0x0",
        "가\n나",
    ),
]
IN_FORCE = [InForce(), InForce(["구매"], ["힘", "스킬"], [GameStat("힘", 1, 10, headers=("민첩",))])]


def damaged(rng):
    book = snapshot(rng.choice([USUAL, FULL, FULL]))
    rows = [row for tab in book.tabs for row in tab.grid.rows.values()]
    texts = [cell.text for row in rows for cell in row.values()]
    for _ in range(rng.choice([1, 1, 3, 30])):
        row = rng.choice(rows)
        place = rng.choice([*row, rng.randint(1, 12)])
        text = rng.choice(rng.choice([ODD, texts]))
        if rng.random() < 0.3 and place in row:
            cut = rng.randrange(len(row[place].text))
            text = (row[place].text[:cut] + text).strip()
        row[place] = Cell(text, is_date=rng.random() < 0.03)
        if rng.random() < 0.15 and len(row) > 1:
            del row[place]
    return book


def outcome(read):
    try:
        read()
    except UserError as error:
        return "refused" if str(error) else "silent"
    return "read"


def test_damaged_cells():
    rng = random.Random(13)
    ends = Counter(
        outcome(lambda: read_workbook(damaged(rng), IMPORTED_ON, rng.choice(IN_FORCE))) for _ in range(150)
    )
    assert ends.keys() == {"read", "refused"}


def test_damaged_files():
    rng = random.Random(13)
    files = {
        "가.xlsx": xlsx("가\n키워드|답변\n인사|안녕"),
        "가.csv": '키워드,답변\n인사,"안녕, 너"\n'.encode(),
    }

    def read():
        name = rng.choice(list(files))
        data = bytearray(files[name])
        for _ in range(rng.randint(0, 3)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        read_workbook(read_bytes(bytes(data), name), IMPORTED_ON)

    assert {outcome(read) for _ in range(100)} == {"read", "refused"}
