"""현황(봇) and 기록(봇), as a worker keeps them."""

from tests.standins.google import EMAIL, LINK
from tests.standins.google_sheet import Entry
from tests.worker.watching.rig import price, writes


def test_the_tabs_are_written_only_when_they_changed(google, bot):
    bot.polls(2), bot.restart(), bot.polls(2)
    assert writes(google) == 1
    for count in (1, 2):
        bot.ask("harin", f"[구매/사과/{count}]")
        bot.polls()
    assert writes(google) == 3
    assert google.sheet["현황(봇)"].rows()[1] == ["하린", "harin", 21, "사과: 3"]
    assert [row[7:9] for row in google.sheet["기록(봇)"].rows() if row[5] == "소지금"] == [
        [-6, 21],
        [-3, 27],
        [30, 30],
    ]
    bot.ask("gm", "[거래취소/하린]")
    bot.polls()
    assert {row[3] for row in google.sheet["기록(봇)"].rows() if row[-1] == "취소됨"} == {"[구매/사과/2]"}


def test_a_viewer_is_told_once_how_to_let_it_write(google, bot):
    google.role = "viewer"
    bot.ask("harin", "[구매/사과]")
    assert bot.polls(5).count(EMAIL) == 1
    assert EMAIL in bot.ask("gm", "[현황]")
    google.role = "editor"
    assert "다시 쓰고 있습니다" in bot.ask("gm", "[새로고침]") + bot.polls()
    assert google.sheet["현황(봇)"].rows()[1][2] == 27


def test_what_players_type_stays_text(google, watched):
    google.sheet.add("키워드", [["키워드", "답변", "효과"], ["낙서/{글}", "적었습니다.", "소지금: -1"]])
    google.edit("명단", "A2", "=1+1")
    bot = watched(LINK)
    bot.settle(), bot.ask("harin", "[낙서/=SUM(A1:A9)]"), bot.polls()
    assert google.sheet["현황(봇)"].cells[2, 1] == Entry("=1+1")
    assert google.sheet["기록(봇)"].cells[2, 4] == Entry("[낙서/=SUM(A1:A9)]")


def test_staffs_cells_are_never_written_and_the_bots_never_read(google, bot):
    staffs = [google.sheet[title].rows() for title in ("명단", "상점")]
    bot.ask("harin", "[구매/사과]"), bot.polls()
    assert [google.sheet[title].rows() for title in ("명단", "상점")] == staffs
    google.edit("현황(봇)", "C2", 999)
    assert (bot.polls(3), bot.harin["money"]) == ("", 27)
    bot.ask("gm", "[새로고침]"), bot.wait(10, step=10)
    assert google.sheet["현황(봇)"].rows()[1][2] == 27


def test_a_balance_that_looks_up_the_bots_tab_is_not_charged_again(google, bot):
    bot.ask("harin", "[구매/사과]")
    google.edit("명단", "C2", Entry(27, formula="=VLOOKUP(A2,'현황(봇)'!A:C,3,FALSE)"))
    assert "명단 탭 C2: 봇이 읽는 탭에서는" in bot.polls(2)
    assert bot.harin["money"] == 27


def test_nothing_is_written_without_an_account(google, watched, monkeypatch):
    monkeypatch.delenv("GOOGLE_SERVICE_ACCOUNT")
    bot = watched(LINK)
    bot.settle()
    assert (price(bot), bot.polls(2)) == (3, "")
    assert {method for method, _, _ in google.requests} == {"GET"}


def test_a_fault_in_making_the_rows_stops_nothing_else(google, bot, monkeypatch):
    monkeypatch.setattr("josagye.worker.watching.own_tabs._status", lambda context: 1 / 0)
    assert price(bot) == 3
    google.edit("상점", "B2", 4)
    assert bot.polls(6).count("쓰지 못했습니다") == 1
    assert price(bot) == 4
