"""What writers send, and who gets to read the answer."""

import pytest

from tests.support.club import dm_text, public_text

HOUSE = """
명단
이름 | 아이디 | 진영 | 힘
하린 | harin | 탐정 | 3
서아 | seoa | 공범 | 3

진입
장소명 | 진입 시 문구 | 조건 | 공개
현관 | [우편함]이 있습니다.
서재 | 조용합니다.
아지트 | 계획서가 있습니다. | 진영 = "공범" | DM

현관
조사 포인트 | 조사 시 문구 | 효과 | 조건
우편함 | 비었습니다.
금고 | 비밀 | | 힘 > 9
발판 | 바닥이 돕니다. | 이동(서재)
"""


@pytest.fixture
def house(club):
    return club(workbook=HOUSE)


def test_a_public_list_does_not_give_an_accomplice_away(house):
    detective, accomplice = (house.do(f"{handle}: [장소 목록]") for handle in ("harin", "seoa"))

    assert public_text(accomplice) == public_text(detective)
    assert "현관, 서재, 아지트" in dm_text(accomplice, "seoa")
    assert not dm_text(detective, "harin")
    assert "아지트" not in public_text(house.do("seoa: [진입/아지드]"))


def test_a_listed_place_is_entered_by_its_name_alone_but_not_from_prose(house):
    assert not house.do("harin: 이따 [현관]에서 만나.")
    assert "〈현관〉" in public_text(house.do("harin: [현관]"))


@pytest.mark.parametrize(
    ("bracket", "expected"),
    [
        ("[우편함]", "비었습니다."),
        ("[금고]", "지금은 찾을 수 없습니다."),
        ("[허공]", "지금은 찾을 수 없습니다."),
        ("[1D1+힘]", "4"),
    ],
)
def test_a_bracket_after_entering_is_not_lost(house, bracket, expected):
    lines = public_text(house.do(f"harin: [진입/현관] {bracket}")).splitlines()

    assert len(lines) == 3
    assert any(line.endswith(expected) for line in lines)


def test_one_started_in_secret_stays_so_until_it_ends(house):
    house.do("gm dm: [조사시작/현관/하린, 서아/DM]")

    posts = house.do(
        "harin: [우편함]\ngm dm: [진행/하린/누가 옵니다.]\nseoa: [조사]\nseoa: [장소 목록]\nharin: [발판]"
        "\nharin: [진입/현관]\nseoa: [동행 해제]\ngm dm: [조사종료/전원]"
    )

    assert public_text(posts) == ""
    assert all(text in dm_text(posts, "seoa") for text in ("비었습니다.", "누가 옵니다.", "〈서재〉"))
    assert "〈현관〉" in public_text(house.do("harin: [진입/현관]"))


def test_a_narration_reaches_several_parties_each_where_it_plays(house):
    house.do("harin: [진입/현관]\nseoa dm: [진입/서재]")

    posts = house.do("gm dm: [진행/전원/불이 꺼집니다.]")

    heard = {(post.to, post.direct) for post in posts if post.text == "불이 꺼집니다."}
    assert heard == {(("harin",), False), (("seoa",), True)}
