import unicodedata

import pytest

from josagye.errors import UserError
from josagye.roster.sheet import BadRoster
from tests.support.sheets import CELLS, HEADER, TEXT, read_roster

HEAD, _, BODY = TEXT.partition("\n")


def read(text, **options):
    return read_roster(text.encode(), **options)


def problems(text, **options):
    with pytest.raises(BadRoster) as refusal:
        read(text, **options)
    return refusal.value.problems


def one(header, value):
    """The first character, with one more column."""
    return read(f'{HEAD},{header}\n하린,harin,기사단,5,3,2,"{value}"').rows[0]


def test_of_two_nickname_columns_the_first_that_is_filled_counts():
    rows = "하린,harin,기사단,5,3,2,린,Rin\n도윤,doyun,마법사단,5,3,2,,Yun"
    roster = read(f"{HEAD},애칭(한글),애칭(영문)\n{rows}")
    assert [row["nickname"] for row in roster.rows] == ["린", "Yun"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("separator", [",", "\t", ";", "|", ", "])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_separator_and_line_end(encoding, separator, newline):
    roster = read_roster(TEXT.replace(",", separator).replace("\n", newline).encode(encoding))
    assert (roster.rows, roster.warnings) == (CELLS, [])


SAME_ROSTER = {
    "declared separator": "sep=^\n" + TEXT.replace(",", "^"),
    "titles": "2기 명단, 최종\n\n이름,순으로 정렬\n" + TEXT,
    "blank rows": TEXT.replace("\n", "\n,,,,,\n\n"),
    "Excel's empty rows": TEXT + ",,,,,\r\n" * 500_000,
    "a margin": "".join(f",,{line},\n" for line in TEXT.splitlines()),
    "synonyms": "캐릭터 명,아이디,소속,근력,판단,정확\n" + BODY,
    "English": "Name,Account,Team,STR,Judgment,Accuracy\n" + BODY,
    "notes in headers": '이름*,계정(@),진영 [필수],"힘\n1~10",판단력 (1~10),🎯 정확도:\n' + BODY,
    "two header rows": "이름,계정,진영,스탯,,\n,,,힘,판단력,정확도\n" + BODY,
    "header again": TEXT.replace("도윤,doyun", "계정,이름,진영,힘,판단력,정확도\ndoyun,도윤"),
    "decimals": TEXT.replace(",5,3,2", ',5.0,"3,0",２점'),
    "scientific": TEXT.replace(",5,", ",5.00E+00,"),
    "a stray zero byte": TEXT.replace("하린", "하\0린"),
    "copied from a chat": f"```csv\n{TEXT}```\n",
    "kept as text": TEXT.replace("harin", "'@harin").replace(",5,", ',="5",'),
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "invisible": TEXT.replace("하린", "\u200b하린\xa0").replace("harin", "@Harin\u200e"),
    "faction spacing": TEXT.replace("gaon,기사단", "gaon,기사 단"),
    "faction filled ahead": TEXT + ",,마법사단,,,\n",
    "Markdown": (f"{HEAD}\n---,---,:-:,---,---,---\n{BODY}").replace(",", " | "),
    "stray quote in a note": TEXT.replace("5,3,2", '5,3,2,"별"이라 불림'),
    "note over several lines": TEXT.replace("5,3,2", '5,3,2,"첫 줄\n둘, 셋, 넷"'),
}


@pytest.mark.parametrize("text", SAME_ROSTER.values(), ids=SAME_ROSTER)
def test_an_ordinary_sheet_reads_like_a_clean_one(text):
    roster = read(text)
    assert (roster.rows, roster.warnings) == (CELLS, [])


@pytest.mark.parametrize(
    "row",
    [
        "캐릭터 이름,@아이디,기사단 또는 마법사단,1~10,1~10,1~10",
        "필수,필수,필수,숫자,숫자,숫자",
        ",,,1-10,1-10,1-10",
        "예) 홍길동,hong,기사단,5,3,2",
        "※ 스탯은 합이 10이 되게",
        "마감 뒤에는 고치지 마세요",
        "■ 기사단 (2명)",
        "합계,,,15,8,7",
        ",,,,,,서아,seoa,기사단,5,3,2",
    ],
)
def test_a_row_that_is_no_character_is_skipped_with_a_warning(row):
    roster = read(f"{HEAD}\n{row}\n{BODY}")
    assert roster.rows == CELLS
    assert [warning[:2] for warning in roster.warnings] == ["2행"]


@pytest.mark.parametrize(
    "row",
    [
        "서아",
        "서아,seoa",
        "서아,,기사단,,,",
        ",seoa,기사단,5,3,2",
        "서아,서아계정,기사단,다섯,셋,둘",
        "서아,seoa,기사단,1~10,1~10,1~10",
        "서아,입력 예정,기사단,5,3,2",
        "예나,,기사단,,,",
        "합계,total,기사단,15,8,7",
    ],
)
def test_a_character_with_mistakes_is_not_taken_for_help(row):
    assert {problem[:2] for problem in problems(f"{HEAD}\n{row}\n{BODY}")} == {"2행"}


def test_every_problem_at_once_with_row_column_character_and_value():
    found = problems(
        f"명단\n{HEAD},스킬,체력\n"
        "하린,harin,기사던,11,3,2,보호먹,\n"
        "가온,가온,기사단,4.5,3,3,,201\n"
        "\n"
        "하 린,@HARIN,기사단,9,9,9,,\n"
        "도윤,doyun,마법사단,6,2,,,#REF!\n"
        "나/래,narae,마법사단,6,2,2,,\n"
    )
    expected = [
        ('3행(하린) D열 힘 "11"', "1부터 10까지"),
        ('3행(하린) G열 스킬 "보호먹"', "보호막"),
        ('3행(하린) C열 진영 "기사던"', "기사단 2명, 마법사단 2명, 기사던 1명"),
        ('4행(가온) B열 계정 "가온"', "@harin"),
        ('4행(가온) D열 힘 "4.5"', "정수"),
        ('4행(가온) H열 체력 "201"', "0부터 200까지"),
        ("6행(하 린) 힘·판단력·정확도의 합 27", "20점"),
        ('6행(하 린) A열 이름 "하 린"', "3행"),
        ('6행(하 린) B열 계정 "harin"', "3행"),
        ('7행(도윤) F열 정확도 ""', "비어"),
        ('7행(도윤) H열 체력 "#REF!"', "수식"),
        ('8행(나/래) A열 이름 "나/래"', "/ [ ]"),
    ]
    assert [problem.partition(": ")[0] for problem in found] == [place for place, _ in expected]
    assert all(advice in problem for problem, (_, advice) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    "name",
    [
        "가_1",
        "윌 (동생)",
        "J. 스미스!",
        "=1+1",
        "<script>",
        "???",
        "007",
        "None",
        "*별*",
        "👩\u200d🔬❤\ufe0f",
    ],
)
def test_odd_names_stay_as_written(name):
    assert read(TEXT.replace("하린", name)).rows[0]["name"] == name


@pytest.mark.parametrize(
    ("header", "written", "key", "value"),
    [
        ("체력", "0", "hp", 0),
        ("체력", "", "hp", 200),
        ("체력", "-", "hp", 200),
        ("HP", "120 / 200", "hp", 120),
        ("과제", "3회", "homework", 3),
        ("대표", "TRUE", "leader", True),
        ("대표", "☑️", "leader", True),
        ("대표", "ㅇ", "leader", True),
        ("대표", "☐", "leader", False),
        ("대표", "FALSE", "leader", False),
        ("스킬", "주사위 교환", "skill", "dice_swap"),
        ("스킬", "전투4 (주사위교환)", "skill", "dice_swap"),
        ("스킬", "없음", "skill", None),
    ],
)
def test_optional_columns(header, written, key, value):
    assert one(header, written)[key] == value


@pytest.mark.parametrize(
    ("header", "written"), [("스킬", "전투3 (주사위교환)"), ("체력", "1,000"), ("대표", "글쎄")]
)
def test_an_unclear_value_is_not_guessed_at(header, written):
    with pytest.raises(BadRoster, match=header):
        one(header, written)


def test_rows_of_unticked_boxes_and_defaults_are_blank():
    assert len(read(f"{HEAD},대표,체력,과제\n{BODY}" + ",,,,,,FALSE,200,0\n" * 900).rows) == 3


def test_a_column_twice_must_agree():
    assert one("힘", "5.0")["strength"] == 5
    with pytest.raises(BadRoster, match=r'D열 힘 "5".*G열 "6"'):
        one("힘", "6")


def test_a_vague_header_gives_way_to_a_plain_one():
    roster = read(f"ID,{HEAD},이름(영문)\n1,하린,harin,기사단,5,3,2,Harin")
    assert roster.rows == CELLS[:1]
    assert [warning.partition(":")[0] for warning in roster.warnings] == ['A열 "ID"', 'H열 "이름(영문)"']


def test_a_misspelt_header_is_pointed_out():
    assert "체력 열이라면" in read(f"{HEAD},채력\n{BODY}").warnings[0]
    with pytest.raises(UserError, match=r"1행.*없습니다: 판단력\n.*판단럭"):
        read(TEXT.replace("판단력", "판단럭"))


def test_a_blank_faction_in_text_is_not_filled_from_above():
    assert "xlsx" in problems(TEXT.replace("gaon,기사단", "gaon,"))[0]


def test_an_open_quote_does_not_swallow_the_characters_below():
    assert problems(TEXT.replace("5,3,2", '5,3,2,"메모')) == [
        '2행에 닫히지 않은 큰따옴표(")나 너무 긴 칸이 있어 그 아래를 읽을 수 없습니다.'
    ]


def test_homework_sets_the_budget():
    sheet = f"{HEAD},과제\n하린,harin,기사단,10,5,5,7"
    assert "17점까지" in problems(sheet)[0]
    assert read(sheet, tasks=7).warnings == []  # every task done gives the full ten
    assert "2점이 남습니다" in read(sheet.replace("10,5,5", "5,5,5")).warnings[0]


def crowd(size):
    return "\n".join([",".join(HEADER), *(f"c{n},h{n},f{n % 2},5,3,2" for n in range(size))]).encode()


def test_two_thousand_characters_are_read():
    assert len(read_roster(crowd(2000)).rows) == 2000


REFUSED = {
    "one row too many": (crowd(2001), "2,000명까지"),
    "far too many": (crowd(50_000), "2,000명까지"),
    "a character far below": (TEXT.encode() + b"\n" * 100_000 + b"x", "100,000행 아래"),
    "too large": (TEXT.encode().ljust(5 * 2**20 + 1, b"\n"), "5MB"),
    "old Excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), r"\.xls"),
    "PDF": (b"%PDF-1.7\n", "PDF"),
    "empty": (b"", "머리글"),
    "no rows": (HEAD.encode(), "캐릭터가 없습니다"),
    "binary": (bytes(range(128, 256)), "글자를 읽을 수 없습니다"),
    "an endless cell": (TEXT.encode() + b"x" * 200_000, "5행.*너무 긴"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(data)
