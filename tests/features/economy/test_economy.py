import pytest

from josagye.errors import UserError
from josagye.features.economy.pages import REHEARSAL
from josagye.features.economy.reports import REPORTS
from josagye.referee.configuration import edition_of
from josagye.reports.rulebook import rulebook
from tests.support.club import dm_text, public_text

BOOK = """
명단
이름 | 아이디 | 소지금 | 소지품
하린 | harin  | 50     | 사과: 2
도윤 | doyun  | 0      |

상점
아이템명 | 가격 | 설명    | 조건        | 판매가 | 재고 | 사용문구
사과     | 5    | 빨갛다. |             | 2      | 9    | 독이 들었습니다.
비밀지도 | 7    |         | 사과 >= 100 |        |      |
유물     |      |         |             |        |      |

랜덤박스
박스명 | 가격 | 아이템
상자   | 4    | 구슬
보물함 |      | 왕관
"""


def reading(community):
    return community.sandbox.referee.context(community.sandbox.now, write=False)


def test_without_a_workbook_there_are_no_such_commands(club):
    assert club().do("harin: [가방] [상점] [구매/사과] [분배/소모품/서아]") == []


def test_the_rulebook_the_help_and_the_buttons_show_nothing_hidden(club):
    community = club(workbook=BOOK)
    with reading(community) as context:
        rules = rulebook(community.sandbox.configuration, edition_of(context))
        buttons = str(list(REHEARSAL.player_buttons(context, context.people.named("하린"))))
    said = dm_text(community.do("harin dm: [도움말/상점] [상점] [랜덤박스/보물] [설명/유뭉]"), "harin")
    assert "- 사과: 소지금 5 · 판매가 2코인 · 모두 9개. 빨갛다.\n" in rules
    assert "- 상자: 소지금 4" in rules
    assert "[구매/사과]" in buttons
    for hidden in ("비밀지도", "유물", "보물함", "구슬", "왕관", "독이"):
        assert hidden not in rules + buttons + said


def test_the_exports_hold_what_is_owned_and_every_entry(club):
    community = club(workbook=BOOK)
    community.do("harin: [양도/사과/도윤]\nharin: [양도/8/도윤]\ngm dm: [거래취소/하린]")
    with reading(community) as context:
        held, ledger = (list(REPORTS.tallies[name].rows(context)) for name in ("holdings", "ledger"))
    assert [(row[0], *row[2:4]) for row in held] == [
        ("하린", "코인", 50),
        ("하린", "사과", 1),
        ("도윤", "코인", 0),
        ("도윤", "사과", 1),
    ]
    assert [row[2:] for row in ledger if row[0] == 3] == [
        ("하린", "[양도/8/도윤]", "하린", "소지금", "소지금", -8, 42, "취소됨"),
        ("하린", "[양도/8/도윤]", "도윤", "소지금", "소지금", 8, 8, "취소됨"),
    ]


def test_the_settings_name_the_money_and_the_boxes_and_can_forbid_gifts(club):
    community = club(workbook=f"{BOOK}\n설정\n항목|값\n재화 이름|골드\n양도|X\n랜덤박스 명령어|개봉")
    assert "현재 46골드" in public_text(community.do("harin: [개봉]"))
    assert "양도할 수 없습니다" in public_text(community.do("harin: [양도/5골드/도윤]"))
    community.do("gm dm: [지급/도윤/1,000골드]")
    assert community.state["characters"]["도윤"]["money"] == 1000


def test_the_boxes_command_cannot_hide_another(club):
    with pytest.raises(UserError, match=r"B2.*이미 있는 명령"):
        club(workbook=f"{BOOK}\n설정\n항목|값\n랜덤박스 명령어|상태").do("harin: [상태]")


@pytest.mark.parametrize("secrecy", ["본인", "비밀"])
def test_hidden_money_is_never_shown_in_the_open(club, secrecy):
    community = club(workbook=f"{BOOK}\n스탯\n스탯|공개\n소지금|{secrecy}")
    posts = community.do("harin: [양도/13/도윤] [가방] [구매/사과/9] [양도/99/도윤] [판매/사과]")
    assert not any(amount in public_text(posts) for amount in ("13", "37", "39"))
    assert ("소지금 37코인" in dm_text(posts, "harin")) == (secrecy == "본인")
    assert community.state["characters"]["하린"]["money"] == 39


def test_debt_can_buy_but_cannot_be_given(club):
    community = club(workbook=f"{BOOK}\n스탯\n스탯|최소\n소지금|-10")
    community.do("doyun: [양도/5/하린] [구매/사과/2] [구매/사과]")
    assert [who["money"] for who in community.state["characters"].values()] == [50, -10]


def test_an_item_whose_row_is_gone_can_still_be_given_and_taken(club):
    community = club(workbook=BOOK)
    community.do("gm dm: [지급/하린/유물/2]")
    community.load(BOOK.replace("유물", "화석"))
    community.do("harin: [양도/유물/도윤]\ngm dm: [차감/하린/유물]")
    assert [who["items"] for who in community.state["characters"].values()] == [{"사과": 2}, {"유물": 1}]


def test_a_long_shop_comes_in_pages(club):
    community = club(workbook="상점\n아이템명|가격\n" + "\n".join(f"물건{n}호|1" for n in range(1, 26)))
    first, second = (public_text(community.do(f"harin: [{text}]")) for text in ("상점", "상점/2"))
    assert (first.count("·"), second.count("·")) == (20, 5)
    assert "[상점/2]" in first
    assert "물건21호" in second


def test_a_faulty_condition_costs_nothing_and_names_its_cell(club):
    community = club(workbook=BOOK.replace("사과 >= 100", "1 / 유물"))
    posts = community.do("harin: [구매/사과, 비밀지도]")
    assert "D3" in dm_text(posts, "gm")
    assert community.state["characters"]["하린"]["money"] == 50
