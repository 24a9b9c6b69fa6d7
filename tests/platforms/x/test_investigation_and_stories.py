"""An investigation, the schedule and a story on X, which has no narrators and no content warnings."""

from datetime import timedelta

import pytest

from josagye.community.workbook_checking import check_workbook
from josagye.community.workbook_import import workbook_post
from josagye.referee.terminal import submit
from tests.support.workbooks import snapshot

DM_ROUND = 100  # seconds in which the DM feed is certainly read again
CAVE = """
진입
장소명 | 진입 시 문구
동굴 | [상자]와 [낙서]가 있습니다.

동굴
조사 포인트 | 조사 시 문구 | 획득 아이템 | 선착순 | 공개
상자 | 반짝입니다. | 왕관 | 1
낙서 | 범인은 집사. | | | DM
"""


def load(bot, text):
    now = bot.x.now()
    checked = check_workbook(bot.referee.configuration, snapshot(text), now.date())
    submit(bot.referee, workbook_post(bot.referee, checked, now))


def order(bot, text):
    bot.x.dm("gm", text)
    bot.wait(DM_ROUND)


@pytest.mark.parametrize("is_strict", [False, True])
def test_a_party_investigates_whatever_x_allows(x, community, is_strict):
    x.third_party_mentions = x.self_replies = not is_strict
    bot = community()
    load(bot, CAVE)
    order(bot, "[조사시작/동굴/하린, 도윤/공개]")

    bot.reply("harin", "[상자]를 연다.", wait=DM_ROUND)
    assert "왕관 +1" in bot.latest
    bot.reply("doyun", "[낙서]", wait=DM_ROUND)
    order(bot, "[진행/하린/불이 꺼집니다.]")

    assert "불이 꺼집니다." in bot.latest
    assert "harin" in x.bot_posts()[-1].reaches
    assert "범인은 집사." in x.dms_to("doyun")[-1].text
    assert not any("집사" in post.text for post in x.bot_posts())


def test_the_bot_tells_a_story_itself_through_a_restart_and_can_tell_it_again(x, community):
    bot = community()
    load(bot, "밤\n간격 | 문구 | 계정 | CW\n0 | 종 | 해설\n60 | 피 | 여왕 | 유혈\n60 | 종 | 해설")

    for _ in range(2):
        order(bot, "[스진/밤]")
        bot.restart()
        bot.wait(3 * DM_ROUND)

    assert [next(word for word in "종피" if word in post.text) for post in x.bot_posts()] == list(
        "종피종" * 2
    )
    assert "유혈" in x.bot_posts()[1].text


def test_a_daily_row_is_not_refused_as_a_duplicate(x, community):
    bot = community()
    soon = f"{(x.now() + timedelta(minutes=2)).astimezone(bot.referee.settings.zone):%H:%M}"
    load(bot, f"예약\n날짜 | 시간 | 문구\n매일 | {soon} | 소등")

    bot.wait(3 * DM_ROUND)
    x.skip(86400 - 3 * DM_ROUND)
    bot.wait(3 * DM_ROUND)

    assert [post.text[:2] for post in x.bot_posts()] == ["소등"] * 2
