import pytest

from josagye.community.holding_hooks import HeldByGame, OnFight, Party
from josagye.community.postings import unasked
from josagye.community.rows import perform
from tests.support.club import dm_text, public_text

PEOPLE = """
명단
이름 | 아이디 | 힘 | 소지금 | 소지품  | 직업
하린 | harin  | 5  | 10     | 사과: 2 | 탐정
도윤 | doyun  | 3  | 0      |         | 범인
"""


def book(header, *rows, more=""):
    return "\n".join([PEOPLE, more, "", "키워드", f"키워드 | 답변 | {header}", *rows])


def held(community, name="하린"):
    return community.state["characters"][name]


def test_a_row_pays_then_rolls_then_speaks_with_its_sums_in_view(playing):
    effects = '눈 = 1D20 + 힘⏎눈 >= 15 → 소지금: 10, "열립니다."⏎아니면 → 사과: -1'
    community = playing(book("비용 | 효과", f"서랍 | {{시전자}}{{이가}} {{소지금}} | 소지금: 4 | {effects}"))
    text = public_text(community.do("dice 14\nharin: [돌림/서랍]"))
    assert "하린이 16\n열립니다.\n1D20(14) + 힘(5) = 19\n소지금 +6 (현재 16코인)" in text
    assert "사과 -1 (현재 1개)" in public_text(community.do("dice 9\nharin: [돌림/서랍]"))
    assert (held(community)["money"], held(community)["items"]) == (12, {"사과": 1})


@pytest.mark.parametrize(("face", "said"), [(1, "금"), (3, "금"), (4, "은"), (10, "은")])
def test_one_die_picks_among_the_rows_that_qualify_in_sheet_order(playing, face, said):
    rows = ("뽑기 | 금 | 3 |", "뽑기 | 동 | 50 | 힘 > 9", "뽑기 | 은 | 7 |", "뽑기 | 꽝 | | 그 외")
    community = playing(book("확률 | 조건", *rows))
    assert public_text(community.do(f"dice {face}\nharin: [돌림/뽑기]")).endswith(said)
    community.check_dice_used()


def test_a_refusal_rolls_nothing_and_costs_nothing(playing):
    rows = (
        "비싼 | 가 | 소지금: 11 | 사과: 1D6 | 1",
        '싫은 | 나 | 소지금: 1 | 사과: 1; 거절("안 됩니다.") | 1',
    )
    community = playing(book("비용 | 효과 | 하루 횟수", *rows))
    before = community.state
    assert "소지금이 모자랍니다. (필요 11코인, 현재 10코인)" in public_text(
        community.do("dice 6\nharin: [돌림/비싼]")
    )
    for _ in range(2):
        assert "안 됩니다." in public_text(community.do("harin: [돌림/싫은]"))
    assert community.state == before
    assert list(community.sandbox.chance.queue) == [6]


def test_the_same_command_twice_in_a_post_runs_twice(playing):
    community = playing(book("비용 | 효과", "사기 | 가 | 소지금: 4 | 사과: 1"))
    assert "모자랍니다" in public_text(community.do("harin: [돌림/사기] [돌림/사기] [돌림/사기]"))
    assert (held(community)["money"], held(community)["items"]) == (2, {"사과": 4})


def test_the_day_turns_at_its_setting(playing):
    community = playing(
        book("하루 횟수 | 효과", "기도 | 네 | 1 | 힘: 1", more="설정\n항목 | 값\n하루 시작 | 06:00")
    )
    community.do("clock 2027-01-04 21:00\nharin: [돌림/기도]")
    assert "하루에 1번" in public_text(community.do("clock 2027-01-05 05:59\nharin: [돌림/기도]"))
    community.do("clock 2027-01-05 06:00\nharin: [돌림/기도]")
    assert held(community)["stats"]["힘"] == 7


def test_counts_survive_sorting_and_rewording(playing):
    header, last = "효과 | 선착순 | 1인 한도 | 조건", "상자 | 비었다 | | | | 그 외"
    ring, coin = "상자 | {} | 힘: 1 | 1 | |", "상자 | {} | 소지금: 5 | | 1 |"
    community = playing(book(header, ring.format("반지"), coin.format("동전"), last))
    community.do("dice 1\nharin: [돌림/상자]\nharin: [돌림/상자]")
    told = community.load(book(header, last, coin.format("낡은 동전"), ring.format("빛나는 반지")))
    assert "주의" not in dm_text(told, "gm")
    assert "비었다" in public_text(community.do("harin: [돌림/상자]"))
    assert "낡은 동전" in public_text(community.do("doyun: [돌림/상자]"))
    told = community.load(book(header, "상자 | 전혀 다름 | 사과: 1 | 1 | |", coin.format("낡은 동전"), last))
    assert "주의: 키워드 탭 A2" in dm_text(told, "gm")
    assert "비었다" in public_text(community.do("doyun: [돌림/상자]"))


def test_hidden_values_stay_out_of_the_line(playing):
    stats = "스탯\n스탯 | 기본 | 공개\n광기 | 41 | 비밀\n의지 | 23 | 본인"
    effects = "광기: 1D6; 의지: 1D6; 눈 = 광기 + 1D6; "
    effects += '직업 = "범인" 또는 1D6 > 9 → 힘: 눈; 귓속말("{1D6}번"); 알림("봄")'
    community = playing(book("효과", f"응시 | 본다 | {effects}", more=stats))
    posts = community.do("dice 1 2 3 4 5\nharin: [돌림/응시]")
    assert public_text(posts).endswith("본다")
    assert dm_text(posts, "harin").endswith("5번")
    assert "[알림] 하린: 봄" in dm_text(posts, "gm")
    text = dm_text(community.do("dice 1 2 3 4 5\nharin dm: [돌림/응시]"), "harin")
    assert "의지 +2 (현재 27)" in text
    assert not any(word in text for word in ("광기", "직업", "탐정"))
    assert "광기" not in dm_text(community.do("harin dm: [상태]"), "harin")
    assert "광기 43" in dm_text(community.do("gm dm: [상태/하린]"), "gm")


def test_a_private_command_is_answered_and_refused_by_dm(playing):
    community = playing(book("공개 | 비용", "속삭임 | 쉿 | DM | 사과: 2", "비법 | 짠 | 숨김 | 사과: 9"))
    for word, expected in (
        ("속삭임", "쉿"),
        ("속삭임", "사과가 모자랍니다"),
        ("비법", "지금은 할 수 없습니다"),
    ):
        posts = community.do(f"harin: [돌림/{word}]")
        assert (public_text(posts), expected in dm_text(posts, "harin")) == ("", True)


def test_a_fault_undoes_its_command_alone_and_names_the_cell(playing):
    macros = "공식\n공식 | 효과\n나눔 | 힘: 1 / (사과 - 2)"
    community = playing(
        book("효과", '고장 | 가 | 소지금: 5; 귓속말("쉿"); 나눔', "멀쩡 | 나 | 소지금: 1", more=macros)
    )
    posts = community.do("harin: [돌림/고장] [돌림/멀쩡]")
    assert "죄송합니다" in public_text(posts)
    assert "공식 탭 B2: 0으로 나눌 수 없습니다." in dm_text(posts, "gm")
    assert (dm_text(posts, "harin"), held(community)["money"]) == ("", 11)


def test_bounds_computed_stats_reactions_and_shared_stats(playing):
    stats = """스탯
    스탯 | 최대  | 계산   | 범위 | 변할 때
    체력 | 힘*10 |        |      | 상처: 이전 - 체력
    상처 |       |        |      | 소지금: 100
    위력 |       | 힘 * 2 |      |
    레버 |       |        | 공용 |"""
    community = playing(
        book("효과", "수련 | 가 | 힘: 1, 레버: 1", "추락 | 나 | 체력: -999, 소지금: -99", more=stats)
    )
    community.do("harin: [돌림/수련]\ndoyun: [돌림/수련]\ndoyun: [돌림/추락]")
    assert held(community)["stats"] == {"힘": 6, "체력": 50, "상처": 0, "위력": 12}
    assert held(community, "도윤")["stats"] == {"힘": 4, "체력": 0, "상처": 30, "위력": 8}
    assert (held(community, "도윤")["money"], community.state["shared"]) == (0, {"레버": 2})


def test_statuses_and_worn_items_modify_while_they_last(playing):
    more = """
    상태이상
    상태이상 | 지속 | 중첩 | 보정
    취기 | 2시간 | 2 | 힘: 힘

    상점
    아이템명 | 부위 | 보정
    사과 | 머리 | 힘: 1
    """
    community = playing(
        book("효과", "음주 | 가 | 부여(자신, 취기)", "먹기 | 나 | 사과 = 0", "줍기 | 다 | 사과: 1", more=more)
    )
    steps = {
        "harin: [돌림/음주]": 10,
        "wait 3600\nharin: [돌림/음주]": 15,
        "wait 7100\nharin: [걸침/사과]": 16,
        "wait 101": 6,
        "harin: [돌림/먹기]\nharin: [돌림/줍기]": 5,
    }
    for script, strength in steps.items():
        community.do(script)
        assert held(community)["stats"]["힘"] == strength, script


def test_features_supply_the_party_battles_and_holds(playing):
    opened = []
    hooks = (
        Party(lambda context, who: list(context.people.characters)),
        OnFight(lambda changes, who, kind, enemies: opened.append((kind, enemies))),
        HeldByGame(lambda context, who, kind, name: bool(opened) and name == "힘"),
    )
    more = """
    스탯
    스탯 | 최대
    체력 | 9

    전투
    전투 | 진행
    사냥 | 차례

    행동
    행동 | 대상
    물기 | 적

    적
    적 | 체력
    쥐 | 5

    진입
    장소명 | 진입 시 문구
    굴 | 어둡다
    """
    rows = (
        "보물 | 가 | 일행.소지금: 3 | 1",
        "함정 | 나 | 이동(굴); 전투(사냥, 쥐, 쥐) |",
        "수련 | 다 | 소지금: 1, 힘: 1 |",
    )
    community = playing(
        book("효과 | 1인 한도", *rows, more=more), *hooks, without=("investigation", "battles")
    )
    assert "소지금 +3 (현재 13코인), 도윤 소지금 +3 (현재 3코인)" in public_text(
        community.do("harin: [돌림/보물]")
    )
    assert "할 수 없습니다" in public_text(community.do("doyun: [돌림/보물]"))
    community.do("harin: [돌림/함정]")
    assert (opened, held(community)["place"]) == ([("사냥", ["쥐", "쥐"])], "굴")
    assert "게임이 끝난 뒤에" in public_text(community.do("harin: [돌림/수련]"))
    assert held(community)["money"] == 13


def test_a_deadline_runs_effects_and_a_fault_stays_in_its_block(playing):
    community = playing(book("효과", "배급 | 가 | 소지금: 1; 힘: 6 / 사과"))
    sandbox = community.sandbox
    with sandbox.referee.context(sandbox.now) as context:
        (keyword,) = context.workbook.keywords
        for who in context.people.characters:
            with unasked(context, "예약") as changes:
                perform(changes, keyword.command.rows[0].effects, None, changes.run(who))
    assert "키워드 탭 C2" in dm_text(community.do("wait 1"), "gm")
    assert [(held(community, name)["money"]) for name in ("하린", "도윤")] == [11, 0]


def test_somebody_off_the_roster_is_counted_by_their_handle(playing):
    community = playing(book("하루 횟수", "인사 | {시전자} 님 | 1"))
    assert "guest 님" in public_text(community.do("guest: [돌림/인사]"))
    assert "하루에 1번" in public_text(community.do("guest: [돌림/인사]"))
    assert "other 님" in public_text(community.do("other: [돌림/인사]"))
