"""`josagye run` as a real process, and the child processes that it reads with."""

import os
import time
from functools import partial

import pytest

from josagye.errors import UserError
from josagye.workbook.google.errors import Passing
from josagye.worker.watching.child_process import call_in_child
from tests.standins.google import LINK, SHEET_ID
from tests.standins.mastodon import MastodonServer
from tests.support.process import QUICK, Bot
from tests.worker.watching.rig import writes


def test_josagye_run_follows_a_sheet_through_a_slip_an_outage_and_a_restart(google, tmp_path):
    settings = f'{QUICK}\n[workbook]\nsources = ["{LINK}"]\npoll_seconds = 10\n'
    google.link_shared = False
    with MastodonServer(limited=False) as server:
        server.user("gm"), server.user("harin")

        def answer(handle, text):
            post = server.mention(handle, text, visibility="direct")
            return bot.wait_until(lambda: server.replies_to(post))[0].text

        def until_told(words):
            bot.wait_until(lambda: any(words in post.text for post in server.bot_posts))

        with Bot(tmp_path, server.env | google.environment(), settings).start() as bot:
            until_told("1판을 적용했습니다")
            assert "현재 27" in answer("harin", "[구매/사과]")
            google.edit("명단", "C2", 30 + 10)
            server.mention("gm", "[새로고침]", visibility="direct")
            until_told("30 → 40")
            google.edit("상점", "B2", "세 개")
            server.mention("gm", "[캐시 리셋]", visibility="direct")
            until_told("2판을 그대로 씁니다")
            bot.wait_until(lambda: writes(google) and google.sheet["현황(봇)"].rows()[1][2] == 37)
            bot.kill()
            google.trouble, known = "hang", len(google.requests)
            bot.start().wait_until(lambda: len(google.requests) > known)
            assert "현재 34" in answer("harin", "[구매/사과]")
            assert len(google.requests) == known + 1  # and still unanswered
            assert bot.stop() == 0
    assert not any(secret in bot.log for secret in (SHEET_ID, "PRIVATE KEY", *google.tokens))


def test_a_child_that_overruns_is_stopped():
    with pytest.raises(Passing, match="끝나지 않았습니다"):
        call_in_child(partial(time.sleep, 60), 0.1)


def test_a_child_that_dies_is_trouble_that_passes():
    with pytest.raises(Passing, match="도중에 끝났습니다"):
        call_in_child(partial(os._exit, 1), 60)


def test_a_childs_own_fault_quotes_no_value(caplog):
    with pytest.raises(UserError, match="ValueError") as raised:
        call_in_child(partial(int, "범인은 하린"), 60)
    assert "ValueError" in caplog.text and "범인" not in f"{raised.value}{caplog.text}"
