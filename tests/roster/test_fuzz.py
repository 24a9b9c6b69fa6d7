"""Whatever the bytes, the reader gives sound characters or a refusal, and loses nobody in silence."""

import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from josagye.errors import UserError
from tests.support.sheets import HEADER, ROWS, TEXT, read_roster, repacked, xlsx

SPLINTERS = [*(char.encode() for char in '",;\t\r\n\0=<>/[]09 '), b"\xff\xfe", b"\xb0", b"sep=", b"9" * 30]


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, source = chance.randrange(len(data)), chance.randrange(len(data))
        pieces = [b"", chance.choice(SPLINTERS), chance.randbytes(1), data[source : source + 20]]
        data[at : at + chance.randint(0, 3)] = chance.choice(pieces)
    return bytes(data)


def flipped(data, chance):
    at = chance.randrange(len(data))
    return data[:at] + chance.randbytes(1) + data[at + 1 :]


WORKBOOK = xlsx(edit=lambda book: book["명단"].merge_cells("C2:C3"))
DAMAGE = {
    "UTF-8": (1500, lambda chance: mutated(TEXT.encode(), chance)),
    "CP949": (500, lambda chance: mutated(TEXT.encode("cp949"), chance)),
    "UTF-16": (500, lambda chance: mutated(TEXT.encode("utf-16"), chance)),
    "zip": (100, lambda chance: flipped(WORKBOOK, chance)),
    "XML": (150, lambda chance: repacked(WORKBOOK, lambda xml: mutated(xml, chance))),
}


@pytest.mark.parametrize(("rounds", "damage"), DAMAGE.values(), ids=DAMAGE)
def test_damaged_files(rounds, damage):
    chance, refused = random.Random(7), 0
    for _ in range(rounds):
        try:
            rows = read_roster(damage(chance)).rows
        except UserError:
            refused += 1
            continue
        for row in rows:
            assert row["name"] and row["handle"] and row["faction"]
            assert all(1 <= row[key] <= 10 for key in ("strength", "judgement", "accuracy"))
    assert 0 < refused < rounds


cells = st.one_of(
    st.sampled_from(["", "5", "1~10", "필수", "기사단", "seoa", "예) 가", "합계"]), st.text(max_size=6)
)


@given(st.lists(cells, min_size=5, max_size=5), st.integers(0, 3))
def test_a_named_row_is_read_refused_or_warned_of(rest, position):
    file = io.StringIO()
    csv.writer(file).writerows([HEADER, *ROWS[:position], ["서아", *rest], *ROWS[position:]])
    try:
        roster = read_roster(file.getvalue().encode("utf-16"))
    except UserError as refusal:
        assert "행" in str(refusal)
    else:
        assert len(roster.rows) == 4 or any("서아" in warning for warning in roster.warnings)
