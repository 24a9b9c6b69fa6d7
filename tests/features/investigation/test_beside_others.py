"""An investigation beside games, keywords, the rulebook and the console."""

from josagye.referee.pages.display import Table
from josagye.referee.registry import registry_of
from tests.support.club import dm_text, public_text
from tests.support.shell import josagye
from tests.support.workbooks import write_folder

CAVE = """
진입
장소명 | 진입 시 문구 | 공개
동굴 | [둥지]와 [균열]이 있습니다.
성소 | 고요한 곳입니다. | DM

동굴
조사 포인트 | 조사 시 문구 | 효과
둥지 | 쥐가 덤빕니다. | 전투(난투, 쥐)
균열 | 깊습니다. | 깊이 = 1 / (소지금 - 소지금)⏎"{깊이}"

키워드
키워드 | 답변 | 효과
귀환 | 빛이 감쌉니다. | 이동(성소)

전투
전투 | 진행
난투 | 차례

행동
행동 | 대상 | 효과
베기 | 적 | 피해(대상, 1)

적
적 | 체력
쥐 | 5
"""
TOGETHER = "harin: [진입/동굴] [동행/서아]\nseoa: [수락]"


def places(community):
    return [community.state["characters"][name]["place"] for name in ("하린", "서아")]


def test_a_fight_gets_the_whole_party_and_holds_it_in_place(club):
    community = club(workbook=CAVE)

    community.do(f"{TOGETHER}\nseoa: [둥지]")
    answers = community.do(
        "harin dm: [조사/균열]\nharin dm: [조사/허공]\nharin dm: [진입/성소]\nharin dm: [나가기]"
    )

    (fight,) = community.state["fights"]
    assert "하린" in str(fight)
    assert "서아" in str(fight)
    assert [post.text for post in answers] == ["하린이 참가 중인 게임이 끝난 뒤에 할 수 있습니다."] * 4
    assert places(community) == ["동굴", "동굴"]


def test_a_victory_that_moves_the_party_shows_each_the_place_once(club):
    rewarded = CAVE.replace("전투 | 진행\n난투 | 차례", "전투 | 진행 | 승리 효과\n난투 | 차례 | 이동(성소)")
    roster = "\n명단\n이름 | 아이디 | 체력\n하린 | harin | 30\n서아 | seoa | 30"
    community = club(workbook=rewarded.replace("쥐 | 5", "쥐 | 1") + roster)
    community.do(f"{TOGETHER}\nseoa: [둥지]")

    posts = community.do("seoa: [베기/쥐]")

    assert dm_text(posts, "harin") == dm_text(posts, "seoa") == "〈성소〉\n고요한 곳입니다."
    assert places(community) == ["성소", "성소"]


def test_a_keyword_moves_the_party_and_keeps_a_private_place_out_of_its_answer(club):
    community = club(workbook=CAVE)
    community.do(TOGETHER)

    posts = community.do("harin: [귀환]")

    assert public_text(posts) == "빛이 감쌉니다."
    assert dm_text(posts, "harin") == dm_text(posts, "seoa") == "〈성소〉\n고요한 곳입니다."
    assert places(community) == ["성소", "성소"]


def test_a_faulty_cell_is_told_to_the_operators_and_not_to_the_party(club):
    community = club(workbook=CAVE)
    community.do(TOGETHER)

    posts = community.do("harin dm: [균열]")

    assert "동굴 탭 C3" in dm_text(posts, "gm")
    assert "죄송합니다" in dm_text(posts, "harin")
    assert not dm_text(posts, "seoa")


def test_a_duel_and_a_hunt_keep_their_own_accept_and_leave(club):
    community = club(workbook=CAVE)
    community.do("harin: [진입/동굴] [동행/서아]\ndoyun: [대련/서아]")

    assert "[동행/하린]" in public_text(community.do("seoa: 네"))
    community.do("seoa: [수락]")
    assert (len(community.state["battles"]), places(community)) == (1, ["동굴", None])

    community.do("narae: [쥐잡기]\nharin: [참가/심안]\nharin: [나가기]")
    assert places(community)[0] == "동굴"


def test_without_places_a_keyword_may_be_called_조사(club):
    community = club(workbook="키워드\n키워드 | 답변\n조사/책상 | 먼지뿐입니다.")

    assert public_text(community.do("harin: [조사/책상]")) == "먼지뿐입니다."


def test_the_console_lists_parties_and_its_button_ends_one(club):
    community = club(workbook=CAVE)
    community.do(f"{TOGETHER}\ndoyun dm: [진입/성소]")
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        sections = [
            each for feature in registry_of(context).features for each in feature.console.sections(context)
        ]
    (table,) = (
        block
        for each in sections
        if each.title == "조사"
        for block in each.blocks
        if isinstance(block, Table)
    )

    assert [row[:2] for row in table.rows] == [["동굴", "하린, 서아"], ["성소", "도윤"]]
    community.do(f"gm dm: {table.rows[0][2].text}")
    assert places(community) == [None, None]


def test_the_rulebook_explains_it_and_names_nothing(tmp_path):
    rulebook = josagye("rules", "--workbook", write_folder(tmp_path, CAVE)).out

    assert "함께 조사하기" in rulebook
    assert not [name for name in ("동굴", "성소", "둥지", "균열") if name in rulebook]


def test_the_demo_solves_the_templates_mystery():
    assert "소지금 +20 (현재 50코인), 강도윤 소지금 +20 (현재 50코인)" in josagye("demo", "investigation").out
