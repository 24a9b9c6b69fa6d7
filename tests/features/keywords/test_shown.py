"""The rulebook, the buttons and the help of a workbook, which scenarios cannot see or are too small for."""

import cProfile
import pstats
from datetime import date

from josagye.community.workbook_checking import check_workbook
from josagye.referee.registry import registry_of
from josagye.reports.rulebook import rulebook
from josagye.wiring import configure
from tests.support.club import public_text
from tests.support.workbooks import snapshot

BOOK = """
명단
이름 | 아이디 | 힘 | 이성 | 광기
서하린 | harin | 3 | 40 | 7
강도윤 | doyun | 5 | 60 | 9

스탯
스탯 | 최대 | 공개
이성 | 100 - 광기 | 본인
광기 | | 비밀

키워드
키워드 | 답변 | 비용 | 하루 횟수 | 공개
베팅/{금액} | 앞면입니다. | 소지금: 금액, 광기: 1 | 3
응원/{대상} | 힘내!
열려라 참깨 | 열립니다. | | | 숨김

설정
항목 | 값
출석 보상 | 10

도움말
명령어 | 설명
벌점 | 운영진이 줍니다.
"""


def test_the_rulebook_has_the_terms_and_nothing_hidden():
    configuration = configure()
    text = rulebook(configuration, check_workbook(configuration, snapshot(BOOK), date(2027, 1, 4)).edition)

    assert "- [베팅/금액] · 비용 소지금 금액 · 하루 3번\n" in text
    assert "- 이성: 최대 100 - 비공개 값 (본인에게만 보입니다)\n" in text
    assert "보상은 10코인입니다." in text
    assert "- 벌점: 운영진이 줍니다." in text
    assert [word for word in ("광기", "참깨", "앞면", "[정산]", "[운세]") if word in text] == []


def test_buttons_offer_what_a_player_may_know(club):
    sandbox = club(workbook=BOOK).sandbox
    with sandbox.referee.context(sandbox.now) as context:
        parts = [feature.rehearsal for feature in registry_of(context).features]
        buttons = [
            each for part in parts for each in part.player_buttons(context, context.people.named("하린"))
        ]

    assert {each.text: each.draft for each in buttons if each.group == "키워드"} == {
        "[베팅/금액]": True,
        "[응원/강도윤]": False,
    }
    assert [each.target for each in buttons if each.label == "판정"] == ["힘", "이성"]


def test_a_keyword_takes_no_more_calls_among_many(club):
    rows = "\n".join(f"말{number} | 답{number}" for number in range(1000))
    few, many = (club(workbook=f"키워드\n키워드 | 답변\n{each}") for each in ("말0 | 답0", rows))

    def calls(community):
        community.do("harin: [말0]")  # fills the caches
        with cProfile.Profile() as profile:
            assert public_text(community.do("harin: [말0] [없는 말]")).endswith("답0")
        return pstats.Stats(profile).total_calls

    assert calls(many) - calls(few) < 500  # going through them would take 1,000 at the least
    assert "[말19] 외 980개" in public_text(many.do("harin: [도움말]"))
