"""Each mistake gets one message, at its cell; each likely slip gets a warning."""

import pytest

from josagye.workbook.limits import MAX_CELL_LENGTH, MAX_PROBLEMS
from josagye.workbook.problems import BadWorkbook
from tests.support.workbooks import workbook
from tests.workbook.samples import FULL, USUAL

BASE = "명단\n이름|아이디|힘|체력\n하린|harin|5|50\n\n"


def problems(text, **in_force):
    with pytest.raises(BadWorkbook) as refusal:
        workbook(text, **in_force)
    return refusal.value.problems


def edited(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


# What is typed instead, the cell, and a word of the advice.
MISTAKES = [
    ("독침, 끈기", "독칭, 끈기", "명단 탭 H2", "비슷한 이름: 독침"),
    ("| 2  | 6 ", "| 둘 | 6 ", "명단 탭 E3", "숫자로"),
    ("힘 + 민첩", "힘 + 전투력", "스탯 탭 E4", "전투력 → 전투력"),
    ("눈 = 1D20 + 민첩", "눈 = (1D20 + 민첩", "공식 탭 B2", "괄호"),
    ("약초     | 2 ", "약초     | 열 개 ", "상점 탭 B2", "숫자나 비매품"),
    ("대상.체력: 2D6", "대상.체럭: 2D6", "상점 탭 C3", "체력"),
    ("금액 < 9", "1D6 < 9", "키워드 탭 C2", "주사위"),
    ("{1D20 + 스탯}", '{1D20 + "가"}', "키워드 탭 B6", "숫자 자리"),
    ("대련   | 차례", "대련   | 차레", "전투 탭 B2", "차례, 동시, 진영"),
    ("방어, 회피", "방어, 회파", "행동 탭 D2", "비슷한 이름: 회피"),
]
MORE_MISTAKES = [
    ("위력 = 힘*2 + 1D20;", "위력 = 힘*2 + ;", "행동 탭 C2", "빠졌습니다"),
    ("눈 = 1D20 + 민첩", "눈 = 1D20 + 민쳡", "공식 탭 B2", "민첩"),
    ("명중⏎눈 > 10", "눈 = 1D20⏎눈 >> 10", "키워드 탭 E2", "읽을 수 없습니다"),
    ("아이템명 |", "아이탬명 |", "상점 탭 A1", "아이템명"),
    ("방어          | 공격자", "방어          | 공격쟈", "행동 탭 B4", "공격자"),
    ("| doyun", "| 도윤", "명단 탭 B3", "harin"),
    ("| doyun", "| harin", "명단 탭 B3", "B2"),
    ("도윤 |", "하린 |", "명단 탭 A3", "다른 아이디"),
    ("검       |", "힘       |", "상점 탭 A4", "스탯과 이름이 같습니다"),
    ("검       |", "약 초    |", "상점 탭 A4", "A2"),
    ("| 1      | 30", "| 1      | 2027-01-03", "상점 탭 G2", "날짜"),
    ("응원/{대상}", "응원{대상}", "키워드 탭 A5", "중괄호"),
    ("A1, B1 / D8", "A1, B1 / D9", "전투 탭 M3", "G8"),
    ("7x8 ", "일곱 ", "전투 탭 L3", "7x8"),
    ("| 다음 차례", "| 잠깐", "상태이상 탭 B4", "2턴"),
    ("피해량: -1", "피해(대상, 1)", "상태이상 탭 G3", "피격 후"),
    ("용 | 공격", "룡 | 공격", "패턴 탭 A3", "적 탭에 없는"),
    ("체력 < 최대 체력 / 2", "대상.체력 < 2", "패턴 탭 C2", "행동을 고른 뒤"),
]


def test_ten_mistakes_get_ten_messages_in_sheet_order():
    found = problems(edited(FULL, *((old, new) for old, new, _, _ in MISTAKES)))
    assert [str(problem.where) for problem in found] == [cell for _, _, cell, _ in MISTAKES]
    assert all(word in problem.advice for problem, (*_, word) in zip(found, MISTAKES, strict=True))
    assert str(found[1]) == '명단 탭 E3 (힘) "둘": 숫자로 적어 주세요.'


@pytest.mark.parametrize(("old", "new", "cell", "word"), MORE_MISTAKES)
def test_one_mistake_sets_off_no_others(old, new, cell, word):
    (problem,) = problems(edited(FULL, (old, new)))
    assert str(problem.where) == cell
    assert word in problem.advice


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("상점\n아이템명|가격|설명\n이름 없는 검|열 개|낡았다", "상점 탭 B2"),  # not a row of help
        ("관리\n이름|아이디|힘\n하린|harin|6", "관리 탭 C2"),
        ("가\n키워드|답변\n구매|안 판다", "가 탭 A2"),
        ("가\n키워드|답변\n2d6|둘", "가 탭 A2"),
        ("가\n키워드|답변\n인사|안녕\n|반갑습니다 여러분", "가 탭 A3"),
        ("가\n키워드|답변|답변\n인사|안녕|또", "가 탭 C1"),
        ('가\n키워드|답변|효과\n뽑기|하나|거절("안 돼")\n뽑기|둘', "가 탭 C2"),
        ("가\n키워드|답변|확률\n뽑기|하나|-1", "가 탭 C2"),
        ("가\n키워드|답변|이미지\n지도|자|http://example.org/a.png", "가 탭 C2"),
        ("가\n키워드|답변|이미지\n지도|자|../a.png", "가 탭 C2"),
        (f"가\n키워드|답변\n긴 글|{'가' * (MAX_CELL_LENGTH + 1)}", "가 탭 B2"),
        ("상점\n아이템명|가격\n집|10만", "상점 탭 B2"),
        ("상점\n아이템명|가격\n집|1.000", "상점 탭 B2"),
        ("스탯\n스탯|최대\n가|나\n나|다\n다|가", "스탯 탭 B2"),
        ("예약\n날짜|시간|문구\n02/30|9:00|안녕", "예약 탭 A2"),
        ("예약\n날짜|시간|범위|문구\n매일|9:00|디엠|안녕", "예약 탭 C2"),
        ("설정\n항목|값\n출석 보상|많이", "설정 탭 B2"),
    ],
    ids=lambda value: value[-30:],
)
def test_other_mistakes(text, cell):
    assert [str(problem.where) for problem in problems(BASE + text, commands=["구매"])] == [cell]


def test_a_keyword_may_replace_some_commands():
    book = workbook("가\n키워드|답변\n[YN]|글쎄\n출석|왔다", commands=["YN", "출석"])
    assert [keyword.command.name for keyword in book.keywords] == ["YN", "출석"]


def test_a_stray_cell_is_an_error_only_in_a_column_that_counts():
    text = "명단\n이름|아이디|나이\n하린|harin|17\n도윤|doyun|18\n서아|seoa|불명"
    book = workbook(text)
    assert (book.stats, [str(each.where) for each in book.warnings]) == ({}, ["명단 탭 C4"])
    (problem,) = problems(f"{text}\n\n가\n키워드|답변|조건\n술|한 잔|나이 >= 20")
    assert str(problem.where) == "명단 탭 C4"


@pytest.mark.parametrize(
    ("text", "cell", "word"),
    [
        ("가\n키워드|답변|효과\n가|나|눈 = 3", "C2", "읽지 않습니다"),
        ("가\n키워드|답변|효과\n가|나|1D100 <= 30% → 힘: 1", "C2", "%를 빼"),
        ("가\n키워드|답변|효과\n가|나|힘: 20%", "C2", "비율"),
        ("가\n키워드|답변|확률\n가|나|30%\n가|다|60%", "C2", "90%"),
        ("가\n키워드|답변|효과\n가|나|소지금: 10", "C2", "몇 번이든"),
        ("가\n키워드|답변|효과\n후원/{대상}|나|소지금: -5, 대상.소지금: 5", "C2", "비용"),
        ("가\n키워드|답변|비용\n가|나|힘: 1\n가|다|힘: 2", "C3", "C2"),
        ("가\n키워드|답변|조껀\n가|나|힘 > 3", "C1", "조건"),
        ("가\n아이템명|가격|판매가\n사과|5|6", "C2", "되팔기"),
        ("가\n아이템명|대상|효과\n물약|아군|체력: 5", "C2", "대상.체력"),
        ("가\n스탯|공개\n힘|비밀\n\n나\n키워드|답변\n가|{힘}", "B2", "드러납니다"),
        (
            "가\n스탯|공개\n힘|비밀\n\n나\n키워드|답변|효과\n가|{합}|눈 = 힘 + 1D6; 합 = 0; 합: 눈",
            "B2",
            "‘합’에 비밀 스탯 ‘힘’",
        ),
        (
            '가\n스탯|공개\n힘|본인\n\n나\n키워드|답변|효과\n가|나|눈 = 힘; "{눈}"',
            "C2",
            "‘눈’에 본인 스탯 ‘힘’",
        ),
        ("가\n스탯|공개|계산\n힘|비밀\n공격력||힘*2", "C3", "이 값으로 드러납니다: 힘"),
        ("가\n스탯|공개|최대\n힘|비밀\n기력||힘*2", "C3", "이 값으로 드러납니다: 힘"),
        ("가\n날짜|시간|문구\n매일|9:00|[스진/1부]", "C2", "없는 스토리"),
        ("가\n조사 포인트|조사 시 문구\n책상|낡았다", "", "들어오는 행이 없습니다"),
        ("상점\n물건|가격|설명|스탯\n사과|5|빨갛다|체력", "", "아이템명 열이 없어"),
        ("상점\n아이템명|가격\n사과|5\n합계|5", "A3", "건너뛰었습니다"),
        ("상점", "", "비어 있습니다"),
        ("가\n스탯|최대\n힘|3", "C2", "벗어난"),
    ],
)
def test_likely_slips_warn(text, cell, word):
    (warning,) = workbook(BASE + text).warnings
    assert warning.where.cell == cell
    assert word in warning.advice


def test_a_limit_quiets_the_warning_of_a_reward():
    book = workbook(edited(USUAL, ("하루 조사 횟수 | 0", "하루 조사 횟수 | 2")))
    assert not [warning for warning in book.warnings if "몇 번이든" in warning.advice]


def test_a_flood_of_problems_says_that_it_was_cut_short():
    rows = "\n".join(f"말{number}|{{없는값}}" for number in range(2 * MAX_PROBLEMS))
    *found, last = problems(f"가\n키워드|답변\n{rows}")
    assert len(found) == MAX_PROBLEMS
    assert "나머지" in last.advice


def test_a_workbook_with_nothing_to_read_is_refused():
    (problem,) = problems("메모\n가|나\n1|2")
    assert "읽을 수 있는 탭이 없습니다" in problem.advice
