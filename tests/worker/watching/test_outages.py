"""A worker whose sheet cannot be read."""

from pathlib import Path

import pytest

from tests.standins.google import EMAIL, LINK, SHEET_ID, key_json
from tests.support.workbooks import write_xlsx
from tests.worker.watching.rig import price, text_of


def test_a_first_start_rolls_dice_at_once_and_keeps_the_rest_only_so_long(google, watched):
    google.trouble = "hang"
    bot = watched(LINK, hanging=True)
    assert not bot.dm("kim", "[상태]")
    assert "D50" in text_of(bot.say("lee", "[D50]"))
    assert [post.to for post in bot.wait(90, step=90)][:1] == [("kim",)]


@pytest.mark.parametrize("account", [True, False])
def test_commands_are_answered_while_google_hangs(google, watched, monkeypatch, account):
    if not account:
        monkeypatch.delenv("GOOGLE_SERVICE_ACCOUNT")
    bot = watched(LINK)
    bot.settle(), bot.polls()
    google.trouble = "hang"
    bot.until_request(google)
    assert (price(bot), bot.reads.under_way) == (3, 1)
    assert (bot.ask("gm", "[새로고침]") + text_of(bot.wait(20, step=5))).count("아직 읽고 있습니다") == 1


@pytest.mark.parametrize(("trouble", "account"), [("429", True), ("sign-in", True), ("sign-in", False)])
def test_an_outage_is_told_once_and_deletes_nothing(google, watched, monkeypatch, trouble, account):
    if not account:
        monkeypatch.delenv("GOOGLE_SERVICE_ACCOUNT")
    bot = watched(LINK)
    bot.settle()
    assert price(bot) == 3
    google.trouble = trouble
    assert (bot.polls(6) + text_of(bot.restart()) + bot.polls(6)).count("읽지 못했습니다") == 1
    assert "읽지 못했습니다" in bot.ask("gm", "[현황]")
    assert "읽지 못했습니다" in bot.ask("gm", "[새로고침]")
    assert (price(bot), bot.harin["items"]) == (3, {"사과": 2})
    google.trouble = None
    assert text_of(bot.wait(1800, step=900)).count("다시 읽을 수 있습니다") == 1


def test_a_hiccup_is_not_told(google, bot):
    google.trouble = "503"
    assert bot.polls(2) == ""
    google.trouble = None
    assert bot.polls(2) == ""


@pytest.mark.parametrize(
    ("server", "link", "key", "cure"),
    [
        ({"role": None, "link_shared": False}, LINK, "known", f"{EMAIL} 계정을 편집자로"),
        ({"api_enabled": False}, LINK, "known", "Google Sheets API가 꺼져"),
        ({"converted": False}, LINK, "known", "Google Sheets로 저장"),
        ({}, LINK.replace("StandIn", "Another"), "known", "그 주소에 시트가 없습니다"),
        ({}, f"https://docs.google.com/document/d/{SHEET_ID}", "known", "구글 시트의 주소가 아닙니다"),
        ({}, LINK, "revoked", "JSON 키를 받아"),
    ],
    ids=["not shared", "API off", "unconverted", "no such sheet", "no sheet's link", "bad key"],
)
def test_what_needs_mending_is_told_once_with_its_cure(
    google, watched, monkeypatch, caplog, server, link, key, cure
):
    vars(google).update(server)
    monkeypatch.setenv("GOOGLE_SERVICE_ACCOUNT", key_json(key))
    bot = watched(link)
    told = text_of(bot.settle()) + bot.polls(3) + text_of(bot.restart()) + bot.polls()
    assert told.count(cure) == caplog.text.count(cure) == 1
    assert "[새로고침]" in told
    assert not any(secret in told + caplog.text for secret in (SHEET_ID[-20:], "PRIVATE KEY", "ya29."))


def test_a_mended_sheet_is_taken_on_request_despite_the_back_off(google, watched):
    google.api_enabled = False
    bot = watched(LINK)
    bot.settle(), bot.polls(3)
    google.api_enabled = True
    assert "1판을 적용했습니다" in bot.ask("gm", "[새로고침]")


@pytest.mark.parametrize("first", ["", key_json("deleted")], ids=["none", "refused"])
def test_a_key_put_in_the_env_file_is_taken_without_a_restart(google, watched, monkeypatch, first):
    monkeypatch.delenv("GOOGLE_SERVICE_ACCOUNT")
    google.link_shared = False
    Path(".env").write_text(f"GOOGLE_SERVICE_ACCOUNT='{first}'")
    bot = watched(LINK)
    assert "[새로고침]을 보내면" in text_of(bot.settle())
    Path(".env").write_text("GOOGLE_SERVICE_ACCOUNT='{")
    assert "읽지 못했습니다" in bot.ask("gm", "[새로고침]")
    Path(".env").write_text(f"GOOGLE_SERVICE_ACCOUNT='{key_json()}'")
    assert "1판을 적용했습니다" in bot.ask("gm", "[새로고침]")


def test_one_source_out_of_reach_keeps_the_others_edit_out(google, watched):
    book = "키워드\n키워드 | 답변\n인사 | {}"
    file = write_xlsx(Path("운영.xlsx"), book.format("안녕"))
    bot = watched(LINK, "운영.xlsx")
    bot.settle()
    google.trouble = "503"
    write_xlsx(file, book.format("반가워"))
    bot.polls(3)
    assert price(bot) == 3 and "안녕" in bot.ask("harin", "[인사]")
    google.trouble = None
    assert "안녕 → 반가워" in bot.polls(3)


def test_it_backs_off(google, bot):
    google.trouble, google.requests = "429", []
    bot.polls(16)
    assert len(google.requests) == 5  # at minutes 1, 2, 4, 8 and 16


def test_neither_a_short_interval_nor_an_impatient_operator_passes_the_quota(google, watched):
    bot = watched(LINK, poll_seconds=0.1)
    bot.settle()
    google.requests.clear()
    for _ in range(20):
        bot.ask("gm", "[새로고침] [지급/하린/소지금/1]"), bot.wait(2, step=2)
    assert 40 <= sum(method == "GET" for method, _, _ in google.requests) <= 60
