"""What `workbook check` and `workbook map` make of an investigation."""

import io

import pytest
from PIL import Image

from josagye.chat.fonts import korean_fonts
from josagye.community.workbook_checking import check_workbook
from josagye.wiring import configure
from tests.support.shell import josagye
from tests.support.workbooks import IMPORTED_ON, snapshot, write_folder

CONFIGURATION = configure({"games": []})
PLACES = "진입\n장소명 | 진입 시 문구 | 조건 | 비용 | 현재 진입 가능\n"
POINTS = "\n\n조사\n장소명 | 조사 포인트 | 조사 시 문구 | 획득 아이템 | 조건 | 효과 | 공개\n"
REST = """

설정
항목 | 값
하루 조사 횟수 | 3

스탯
스탯 | 범위
레버 | 공용

상점
아이템명 | 가격 | 효과
열쇠 | 비매품
"""


def warnings(places, points, rest=""):
    found = check_workbook(
        CONFIGURATION, snapshot(PLACES + places + POINTS + points + REST + rest), IMPORTED_ON
    )
    return [(str(each.where), each.value, each.advice) for each in found.warnings]


def out_of_reach(*parts):
    return [value for _, value, advice in warnings(*parts) if advice.startswith("아무도")]


def test_a_name_that_leads_nowhere():
    text = "[책샹], [조사/의자], [서랍], [진입/복도], [나가기], [1d6], {[레버]}"
    found = warnings(
        f"교실 | {text} 책상\n복도 | [서랍]", '교실 | 책상 | 낡았다 | | | "[틈]"\n | 서랍 | 비었다'
    )

    assert [each[:2] for each in found] == [
        ("진입 탭 B2", "[책샹]"),
        ("진입 탭 B2", "[조사/의자]"),
        ("조사 탭 F2", "[틈]"),
        ("진입 탭 B3", "[서랍]"),
    ]
    assert found[0][2].endswith("비슷한 이름: 책상")


def test_a_point_that_no_other_text_names_or_that_a_command_hides():
    points = "교실 | 비밀 서랍 | 1\n | 서랍 | [서랍]이다\n | 칠판 | 2\n | 암호 | 3 | | | | 숨김\n | 가방 | 4"

    found = warnings("교실 | [비밀 서랍]과 [가방]이 있고, 칠판이 보인다.", points)

    assert [(value, advice[:6]) for _, value, advice in found] == [
        ("서랍", "어느 문구에"),
        ("가방", "같은 이름의"),
    ]


@pytest.mark.parametrize(
    ("lock", "point", "rest", "expected"),
    [
        ("열쇠 >= 1", "열쇠", "", []),
        ("열쇠 >= 1", "", "", ["서재", "열쇠"]),
        (" | 열쇠: 1", "", "", ["서재", "열쇠"]),
        ("열쇠 >= 1", "열쇠 | 열쇠 >= 1", "", ["서재", "화분", "열쇠"]),
        ("열쇠 >= 1", " | | 열쇠: -1", "", ["서재", "열쇠"]),
        ("열쇠 >= 1", " | | 레버 = 1 → 열쇠: 1", "", ["서재", "열쇠"]),
        ("열쇠 >= 1", " | | 1D6 = 1 → 열쇠: 1", "", []),
        ("열쇠 >= 1", ' | | 레버 = 0 → 거절("안 된다")⏎열쇠: 1', "", ["서재", "화분", "열쇠"]),
        ("열쇠 >= 1", "", "상자 | 5 | 열쇠: 1", []),
        ("열쇠 >= 1", "", "상자 | 비매품 | 열쇠: 1", ["서재", "열쇠"]),
        ("열쇠 >= 1", "", "\n명단\n이름 | 아이디 | 소지품\n하린 | harin | 열쇠", []),
        ("열쇠 >= 1", "", "\n박스\n박스명 | 가격 | 아이템\n상자 | 1 | 열쇠", []),
        ("레버 = 1", "", "", ["서재"]),
        ("레버 = 1", " | | 레버 = 1", "", []),
        ("레버 = 1", " | | 이동(서재)", "", []),
        ("아님(레버 = 0)", "", "", ["서재"]),
        ('레버 = 1 또는 요일 = "토"', "", "", []),
        ('레버 = 1 그리고 요일 = "토"', "", "", ["서재"]),
        ('장소 = "현관"', "", "", []),
        ('장소 = "서재"', "", "", ["서재"]),
        (" | | X", "", "", []),
        (" | | X", " | | 레버 = 1 → 이동(서재)", "", ["서재"]),
    ],
)
def test_what_nobody_can_reach(lock, point, rest, expected):
    assert (
        out_of_reach(f"서재 | 조용하다 | {lock}\n현관 | [화분]", f"현관 | 화분 | 흙 | {point}", rest)
        == expected
    )


def test_a_key_that_is_locked_in():
    assert out_of_reach("서재 | [책상] | 열쇠 >= 1", "서재 | 책상 | 있다 | 열쇠") == ["서재", "열쇠"]


HOUSE = (
    f'{PLACES}다락 | 좁다 | 장소 = "서재"\n서재 | [책상] | 열쇠 >= 1\n현관 | [화분]\n금고실 | 춥다 | 레버 = 1'
    f"{POINTS}현관 | 화분 | 흙 | 열쇠\n서재 | 책상 | 깨끗하다 | | | | DM{REST}"
)


def test_the_map_puts_a_place_under_the_one_that_opens_it(tmp_path):
    assert josagye("workbook", "map", write_folder(tmp_path, HOUSE)).out.splitlines() == [
        "〈현관〉",
        "├─ 화분 · 효과: 열쇠 · 여는 곳: 서재",
        "└─ 〈서재〉 · 조건: 열쇠 ≥ 1",
        "   ├─ 책상 · DM",
        '   └─ 〈다락〉 · 조건: 장소 = "서재"',
        "〈금고실〉 · 닿을 수 없음 · 조건: 레버 = 1",
    ]


@pytest.mark.skipif(not korean_fonts(), reason="needs a Korean font")
def test_the_picture_has_a_column_for_each_depth(tmp_path):
    josagye("workbook", "map", write_folder(tmp_path / "운영", HOUSE), "--out", tmp_path / "지도.png")

    picture = Image.open(io.BytesIO((tmp_path / "지도.png").read_bytes())).convert("RGB")
    along_the_top = "".join(
        "#" if picture.getpixel((x, 38)) == (255, 255, 255) else " " for x in range(picture.width)
    )
    assert len(along_the_top.split()) == 3


@pytest.mark.parametrize(
    ("text", "out", "message"), [(HOUSE, "운영.xlsx", ".png로 끝나야"), (REST, "지도.png", "장소가 없습니다")]
)
def test_a_map_that_cannot_be_made_says_why(tmp_path, text, out, message):
    result = josagye("workbook", "map", write_folder(tmp_path / "운영", text), "--out", tmp_path / out)

    assert (result.status, message in result.err, (tmp_path / out).exists()) == (2, True, False)
