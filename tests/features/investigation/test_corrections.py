"""Operators take steps back, and edit the places while people stand in them."""

import pytest

from tests.support.club import dm_text, public_text

CAVE = """
명단
이름 | 아이디 | 체력 | 소지금
하린 | harin | 30 | 10
서아 | seoa | 30 | 10

진입
장소명 | 진입 시 문구
동굴 | [둥지]와 [상자]가 있습니다.
호수 | 잔잔합니다.

조사
장소명 | 조사 포인트 | 조사 시 문구 | 획득 아이템 | 효과 | 비용 | 선착순
동굴 | 둥지 | 쥐가 덤빕니다. | | 전투(난투, 쥐) | 소지금: 3
동굴 | 상자 | 반짝입니다. | 왕관 | | | 1

전투
전투 | 진행
난투 | 차례

행동
행동 | 대상 | 효과
베기 | 적 | 피해(대상, 1)

적
적 | 체력
쥐 | 2
"""
TOGETHER = "harin: [진입/동굴] [동행/서아]\nseoa: [수락]"


@pytest.fixture
def party(club):
    community = club(workbook=CAVE)
    community.do(TOGETHER)
    return community


def of_both(community, key):
    return [who[key] for who in community.state["characters"].values()]


def test_each_of_a_party_hears_where_an_undo_has_left_them(party):
    party.do("harin: [진입/호수]")

    posts = party.do("gm dm: [되돌리기/하린]")

    assert of_both(party, "place") == ["동굴", "동굴"]
    assert all("지금 있는 곳은 동굴입니다" in dm_text(posts, handle) for handle in ("harin", "seoa"))
    assert "하린, 서아에게 DM으로 알립니다" in dm_text(posts, "gm")


def test_the_host_hears_that_a_joining_is_taken_back(party):
    assert "되돌렸습니다" in dm_text(party.do("gm dm: [되돌리기/서아]"), "harin")


def test_a_step_goes_with_the_battle_that_it_opened_and_comes_back_with_it(party):
    party.do("seoa: [둥지]")

    party.do("gm dm: [되돌리기/서아]")
    assert of_both(party, "money") == [10, 10]
    assert "방금 한 번 되돌려서" in dm_text(party.do("gm dm: [되돌리기/서아]"), "gm")
    assert "왕관 +1" in public_text(party.do("harin: [조사/상자]"))

    number = dm_text(party.do("gm dm: [운영기록]"), "gm").splitlines()[-1].split("번")[0].split()[-1]
    party.do(f"gm dm: [실행취소/{number}]")
    assert of_both(party, "money") == [10, 7]
    assert "게임이 끝난 뒤에" in dm_text(party.do("harin dm: [진입/호수]"), "harin")


def test_a_battle_that_has_been_fought_in_is_not_cancelled_unasked(party):
    party.do("seoa: [둥지]\nseoa: [베기/쥐]")

    assert "[전투취소/fight-1]" in dm_text(party.do("gm dm: [되돌리기/서아/게임밖]"), "gm")
    assert of_both(party, "money") == [10, 7]

    party.do("gm dm: [전투취소/fight-1]\ngm dm: [되돌리기/서아]")
    assert of_both(party, "money") == [10, 10]


def test_a_party_goes_on_under_the_last_post_of_its_fight(party):
    party.do("seoa: [둥지]\nseoa: [베기/쥐]")
    (*_, last) = (post for post in party.do("harin: [베기/쥐]") if not post.direct)

    party.sandbox.platform.write("harin", "숨을 고르고 [상자]를 연다.", False, last.id)

    assert "왕관 +1" in public_text(party.do("wait 1"))


@pytest.mark.parametrize(
    ("before", "after", "point"), [("동굴", "깊은 굴", "상자"), ("동굴 | 상자", "동굴 | 궤짝", "궤짝")]
)
def test_a_new_name_hands_nothing_out_twice(party, before, after, point):
    party.do("harin: [상자]")

    told = dm_text(party.load(CAVE.replace(before, after)), "gm")

    assert "횟수를 이어받았습니다" in told
    assert public_text(party.do(f"seoa: [조사/{point}]")) == "지금은 찾을 수 없습니다."


def test_a_copy_of_a_place_has_finds_of_its_own(party):
    party.do("harin: [상자]")
    party.load(CAVE.replace("동굴 | 상자", "호수 | 상자 | 반짝입니다. | 왕관 | | | 1\n동굴 | 상자"))

    assert "왕관 +1" in public_text(party.do("seoa: [진입/호수] [조사/상자]"))


def test_a_party_stays_in_a_renamed_place_and_when_that_is_taken_back(party):
    told = dm_text(party.load(CAVE.replace("동굴", "깊은 굴")), "gm")

    assert "동굴 → 깊은 굴 (하린, 서아)" in told
    look = public_text(party.do("seoa: [조사]"))
    assert "살펴볼 수 있는 것: [둥지], [상자]\n일행: 하린" in look
    party.do("gm dm: [실행취소]")
    assert of_both(party, "place") == ["동굴", "동굴"]


def test_of_a_removed_place_both_sides_are_told(party):
    other = "\n".join(line for line in CAVE.splitlines() if not line.startswith("동굴"))

    told = dm_text(party.load(other.replace("호수 |", "숲 | 울창합니다.\n호수 |")), "gm")

    assert "없어진 장소(동굴)에 있는 캐릭터: 하린, 서아" in told
    assert "장소가 없어졌습니다" in public_text(party.do("harin: [상자]"))
    party.do("harin: [진입/호수]")
    assert of_both(party, "place") == ["호수", "호수"]


def test_a_pause_stops_it_alike_for_every_name_but_not_for_a_stand_in(party):
    party.do("gm dm: [일시정지]")

    posts = party.do(
        "harin: [상자]\nharin: [허공]\nharin: [조사/상자]\nharin: [진입/호수]\nharin: [진입/허공]"
    )

    assert ["잠시 멈췄습니다" in post.text for post in posts] == [True] * 5
    party.do("gm dm: [대리/하린/조사/상자]")
    assert of_both(party, "items") == [{"왕관": 1}, {}]


def test_an_undo_does_not_tell_of_a_change_that_was_secret(club):
    curse = "\n스탯\n스탯 | 공개\n저주 | 비밀\n"
    curse += "\n키워드\n키워드 | 답변 | 효과\n저주/{대상} | 됐습니다. | 대상.저주: 1"

    posts = club(workbook=CAVE + curse).do("harin dm: [저주/서아]\ngm dm: [되돌리기/하린]")

    assert "되돌렸습니다" in dm_text(posts, "harin")
    assert not dm_text(posts, "seoa")
