"""What the columns beyond the usual ones come to."""

import pytest

from josagye.formulas import Kind, Secrecy
from josagye.workbook import model
from josagye.workbook.model import Duration, Group, Lasts, Targeting
from josagye.workbook.reading import GameStat
from tests.support.workbooks import workbook
from tests.workbook.samples import FULL


@pytest.fixture(scope="module")
def book():
    return workbook(FULL)


def test_a_sound_workbook_has_no_warnings(book):
    assert book.warnings == ()


def test_stats(book):
    health = book.stats["체력"]
    assert (health.default.tree.source, health.minimum.tree.source) == ("50 + 힘*10", "0")
    assert (book.stats["힘"].minimum, book.money.minimum.tree.source) == (None, "-100")
    assert (book.stats["의심"].secrecy, book.stats["레버"].extent) == (Secrecy.SECRET, model.Extent.SHARED)
    assert [stat.name for stat in book.stats.values() if stat.of_enemies] == ["화력"]
    assert book.names.get("직업").kind is Kind.COLUMN


def test_items(book):
    potion, sword = book.items["물약"], book.items["검"]
    assert (potion.price.tree.source, potion.aim, potion.can_be_given) == ("약초: 2", model.Aim.ALLY, False)
    assert (potion.stock, potion.per_character, potion.daily_limit) == (None, 3, 1)
    assert (sword.slot, sword.modifiers.tree.source, sword.is_usable) == ("손", "힘: 2", False)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("조합/물 + 약초", ["조합/약초+물", "조합/{글}"]),
        ("조합/돌", ["조합/{글}"]),
        ("베팅/5", ["베팅/{금액}"]),
        ("베팅", []),
        ("없는 말", []),
    ],
)
def test_keywords_are_found_by_their_words(book, typed, names):
    assert [keyword.command.name for keyword in book.keywords.matching(typed.split("/"))] == names


def test_who_can_use_a_keyword(book):
    assert [each.command.name for each in book.keywords if not each.needs_character] == [
        "조합/{글}",
        "당기기",
    ]
    assert [row.is_fallback for row in book.keywords.matching(["당기기"])[0].command.rows] == [False, True]


def test_battles(book):
    spar, raid = book.battles.values()
    assert (spar.rounds, spar.can_challenge, spar.verdict.tree.source) == (5, True, "합계(아군.체력)")
    assert (raid.rounds, raid.verdict, raid.turn_minutes) == (100, model.Verdict.LOSS, 10)
    assert (raid.passives, raid.default_action, raid.secret_declarations) == (("끈기",), "공격", True)
    assert (spar.field, raid.field) == (None, model.Field(7, 8, False, (((1, 1), (2, 1)), ((4, 8),))))


def test_actions_statuses_and_enemies(book):
    assert book.actions["공격"].responses == ("방어", "회피")
    assert book.actions["독침"].targeting == Targeting(Group.FOES, 2)
    assert book.actions["독침"].condition_reads_target
    assert book.actions["불꽃"].targeting == Targeting(Group.FOES, 3, is_random=True)
    assert [argument.name for argument in book.actions["고육지책"].arguments] == ["양"]
    assert [status.duration for status in book.statuses.values()] == [
        Duration(Lasts.ROUNDS, 3),
        Duration(),
        Duration(Lasts.UNTIL_NEXT_TURN),
        Duration(Lasts.HOURS, 24),
    ]
    dragon = book.enemies["용"]
    assert (list(dragon.stats), dragon.skills) == (["체력", "힘", "화력"], ("끈기",))
    assert [(each.action, each.row.weight) for each in dragon.patterns] == [
        ("불꽃", 15),
        ("공격", 10),
        ("방어", 1),
    ]


def test_a_game_keeps_its_own_columns_and_stats():
    book = workbook(
        """
        명단
        이름 | 계정  | 근력 | 체력   | 과제 | 스킬
        하린 | harin | 5    | 86/100 | 3    | 정찰
        """,
        columns=["근력", "체력", "과제", "스킬"],
        stats=[GameStat("힘", 1, 10, secrecy=Secrecy.OWNER, headers=("근력",)), GameStat("체력", 0, 100)],
    )
    assert list(book.stats) == ["힘", "체력"]
    assert (book.stats["힘"].maximum.tree.source, book.names.get("근력").secrecy) == ("10", Secrecy.OWNER)
    assert (book.characters["harin"].stats, book.characters["harin"].cells["체력"]) == ({"힘": 5}, "86/100")


def test_a_roster_without_characters_yet_declares_its_columns():
    book = workbook("명단\n이름|아이디|힘\n\n키워드\n키워드|답변\n팔씨름|{1D6 + 힘}")
    assert list(book.stats) == ["힘"]


def test_money_and_health_may_go_by_other_names():
    book = workbook(
        """
        명단
        이름|아이디|골드|HP
        하린|harin|7|30

        설정
        항목|값
        재화 이름|골드
        체력 이름|HP

        랜덤박스
        박스명|가격|아이템
        상자|1골드|10골드
        """
    )
    assert (book.characters["harin"].money, book.health, list(book.items)) == (7, "HP", ["상자"])
    assert (book.names.get("체력").name, book.stats["hp"].minimum.tree.source) == ("HP", "0")
    assert (
        book.names.get(book.boxes["상자"].command.rows[0].effects[0].tree.lines[0].effects[0].name.key).kind
        is Kind.MONEY
    )


def test_one_tab_may_hold_the_points_of_several_places():
    book = workbook("포인트\n장소명|조사 포인트|조사 시 문구\n교실|책상|낡았다\n|칠판|희다\n옥상\n|난간|차다")
    assert {key: list(place.points) for key, place in book.places.items()} == {
        "교실": ["책상", "칠판"],
        "옥상": ["난간"],
    }


def test_a_scheduled_rows_targets_are_spelled_out():
    roster = "명단\n이름|아이디|진영\n하린|harin|기사단\n도윤|doyun|마법사\n서아|seoa|기사단"
    book = workbook(
        f"{roster}\n\n예약\n날짜|시간|문구|대상\n월~수, 토|0:00|가|도윤, 기사단\n주말|자정|나|전원"
    )
    assert [post.targets for post in book.schedule] == [
        ("doyun", "harin", "seoa"),
        ("harin", "doyun", "seoa"),
    ]
    assert [post.weekdays for post in book.schedule] == [{0, 1, 2, 5}, {5, 6}]


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("사과*2, 배 x3, 감(4), 귤 5개", {"사과": 2, "배": 3, "감": 4, "귤": 5}),
        ("사과: 1,000, 사과⏎배:0", {"사과": 1001}),
        ("열쇠(낡은, 녹슨), ???", {"열쇠(낡은, 녹슨)": 1, "???": 1}),
        ("없음", {}),
    ],
)
def test_ways_to_write_a_bag(cell, items):
    assert workbook(f"명단\n이름|아이디|소지품\n하린|harin|{cell}").characters["harin"].items == items


def test_a_bare_number_counts_only_after_an_item_of_the_shop():
    book = workbook(
        "명단\n이름|아이디|소지품\n하린|harin|사과 2, 일기 2, 열쇠, 열쇠 2"
        "\n\n상점\n아이템명|가격\n사과|3\n일기|3\n일기 2|3"
    )
    assert book.characters["harin"].items == {"사과": 2, "일기 2": 1, "열쇠": 1, "열쇠 2": 1}
