"""Follows docs/ko/start.md with a real worker, from an empty folder to a second season on a Google Sheet."""

import re
from pathlib import Path

import openpyxl

from josagye.workbook.templates.markdown import TextTab
from tests.standins.google import EMAIL, LINK, GoogleStandIn, key_json
from tests.standins.mastodon import MastodonServer
from tests.support.process import PROJECT, Bot
from tests.support.shell import josagye, write

GUIDE = (PROJECT / "docs" / "ko" / "start.md").read_text("utf-8")


def type_in(command, *answers):
    assert f"python3 scripts/run.py {command}\n" in GUIDE
    result = josagye(*command.split(), typed="".join(f"{answer}\n" for answer in answers))
    assert result.status == 0, result.out + result.err
    return result.out


def edit_as_the_guide_says(file):
    table = re.search(r"\*\*명단\*\* 탭.*\n\n((?:\|.*\n)+)", GUIDE)[1]
    headers, *characters = TextTab.read("명단", table.splitlines()).table
    book = openpyxl.load_workbook(file)
    assert [cell.value for cell in book["명단"][1]] == headers
    book["명단"].delete_rows(2, 4)
    for row in characters:
        book["명단"].append(row)
    book["상점"].append(["호박 파이", "7"])
    book["예약"].delete_rows(2)
    book.save(file)


def upload(file, google):
    for tab in openpyxl.load_workbook(file):
        google.sheet.add(tab.title, tab.values)


def posted(bot, mastodon, words):
    """The bot's latest post with these words, once there is one."""
    return bot.wait_until(lambda: [post for post in mastodon.bot_posts if words in post.text])[-1]


def test_from_an_empty_folder_to_a_second_season(monkeypatch):
    with MastodonServer() as mastodon, GoogleStandIn() as google:
        monkeypatch.setenv("GOOGLE_BASE_URL", google.url)
        mastodon.user("gm")
        mastodon.user("eungyeol")
        type_in("init", "가", "", "", "", mastodon.url, mastodon.token, "gm")
        edit_as_the_guide_says("운영.xlsx")
        assert type_in("doctor").endswith("봇을 켤 수 있습니다.\n")

        environment = {"JOSAGYE_CONFIG": "", "GOOGLE_BASE_URL": google.url}
        with Bot(Path.cwd(), environment, settings=None) as bot:
            bot.start()
            posted(bot, mastodon, "새 캐릭터 2명")
            mastodon.mention("gm", "[상점]")
            mastodon.mention("gm", "[구매/호박 파이]")
            mastodon.mention("gm", "[훈련]")
            posted(bot, mastodon, "호박 파이: 7코인")
            posted(bot, mastodon, "현재 23코인")
            mastodon.mention("gm", "[공격]", parent=posted(bot, mastodon, "다음: 유리안").id)
            posted(bot, mastodon, "유리안의 공격 → 목각 인형")
            assert bot.stop() == 0
            assert josagye("say", "[전투취소/유리안]").status == 0

            upload("운영.xlsx", google)
            type_in("init", "", "예", "가", LINK, "", "gm")
            assert "누구나" in type_in("doctor")
            google.link_shared = False
            assert EMAIL in type_in("init", "", "예", "가", LINK, write("key.json", key_json()), "gm")
            assert type_in("doctor").endswith("봇을 켤 수 있습니다.\n")
            bot.start()
            mastodon.dm("gm", "[새로고침]")
            bot.wait_until(lambda: "현황(봇)" in [tab.title for tab in google.sheet.tabs])
            assert bot.stop() == 0
        assert google.sheet["현황(봇)"].rows()[1][:4] == ["유리안", "gm", 23, "호박 파이: 1"]

        type_in("season new", *["예"] * 10)
        assert '"money": 23' not in josagye("export", "--json").out
        type_in("say 실행취소")
        assert '"money": 23' in josagye("export", "--json").out
