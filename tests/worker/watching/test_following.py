"""A worker that follows a Google Sheet or a file."""

import weakref
from pathlib import Path

import pytest

from josagye.community.workbook_checking import check_workbook, read_snapshot
from josagye.community.workbook_import import workbook_post
from josagye.referee.game_runner import all_running
from josagye.referee.terminal import local_post, submit
from josagye.wiring import configure
from josagye.workbook.images import loading
from josagye.workbook.images.errors import PictureUnreachable
from josagye.workbook.templates.xlsx import template_as_xlsx
from tests.standins.google import LINK
from tests.standins.google_sheet import Entry
from tests.support.workbooks import write_xlsx
from tests.worker.watching.rig import price, text_of


def test_a_command_that_waited_for_the_first_start_is_answered_from_the_sheet(google, watched):
    bot = watched(LINK)
    bot.platform.mention("harin", "[구매/사과]", direct=True)
    bot.settle()
    assert (bot.harin["money"], bot.harin["items"]) == (27, {"사과": 1})


def test_an_edit_is_taken_once_two_reads_agree(google, bot):
    google.edit("상점", "B2", 1)
    assert bot.polls() == ""
    google.edit("상점", "B2", 10)
    assert (bot.polls(), price(bot)) == ("", 3)
    assert "상점 탭 B2: 3 → 10" in bot.polls()
    assert price(bot) == 10
    assert bot.polls(3) == ""


def test_a_purchase_between_reading_and_editing_a_balance_is_kept(google, bot):
    bot.ask("harin", "[구매/사과/2]")
    google.edit("명단", "C2", 30 + 10)
    assert "34" in bot.polls(2)
    assert (bot.harin["money"], bot.harin["items"]) == (34, {"사과": 2})


def test_a_bad_version_is_told_once_and_the_last_good_one_stays(google, bot):
    google.edit("상점", "B2", "세 개")
    assert bot.polls(3).count("상점 탭 B2") == 1
    google.edit("명단", "C2", 50)
    assert text_of(bot.restart()) + bot.polls(3) == ""
    assert price(bot) == 3
    assert bot.ask("gm", "[새로고침]").count("상점 탭 B2") == 1
    assert "상점 탭 B2" in bot.ask("gm", "[현황]")
    google.edit("상점", "B2", 4)
    assert "2판을 적용했습니다" in bot.polls(2)
    assert "고칠 곳" not in bot.ask("gm", "[현황]")


def test_an_operator_who_also_plays_gets_one_answer_to_a_refresh(google, bot):
    google.sheet["명단"].fill([["유리안", "gm"]], top=3)
    bot.polls(2)
    answer = bot.ask("gm", "[새로고침]")
    assert "2판 그대로" in answer and "참여하고 있지" not in answer


def test_an_undone_version_stays_out_until_the_sheet_changes(google, bot):
    google.edit("상점", "B2", 9)
    assert "2판" in bot.ask("gm", "[새로고침]")
    bot.ask("gm", "[실행취소]")
    assert bot.polls(3) + text_of(bot.restart()) + bot.polls(3) == ""
    assert "적용하지 않았습니다" in bot.ask("gm", "[새로고침]")
    assert price(bot) == 3
    google.edit("상점", "B2", 8)
    bot.polls(2)
    assert price(bot) == 8


def test_a_vanished_tab_is_no_deletion_until_an_operator_says_so(google, bot):
    google.sheet.tabs.remove(google.sheet["상점"])
    assert bot.polls(3).count("상점 탭: 없어졌거나") == 1
    assert "상점 탭: 없어졌거나" in bot.ask("gm", "[새로고침]")
    assert price(bot) == 3
    assert "없어진 탭: 상점" in bot.ask("gm", "[새로고침/강제]")
    assert (price(bot), bot.harin["items"]) == (0, {"사과": 1})


@pytest.mark.parametrize("name", ["매점", "#상점"])
def test_a_tab_may_be_renamed_or_made_a_draft(google, bot, name):
    google.sheet["상점"].title = name
    assert "2판을 적용했습니다" in bot.polls(2)


def test_a_file_is_followed_and_its_absence_deletes_nothing(watched):
    folder = Path("운영")
    folder.mkdir()
    (folder / "명단.csv").write_text("이름,아이디,소지금\n하린,harin,30\n", "utf-8")
    (folder / "상점.csv").write_text("아이템명,가격\n사과,3\n", "utf-8")
    bot = watched("운영")
    bot.settle()
    assert "1판 그대로" in bot.ask("gm", "[새로고침]")
    folder.rename("옮김")
    assert bot.polls(5).count("파일이나 폴더가 없습니다") == 1
    assert price(bot) == 3
    Path("옮김").rename(folder)
    bot.polls()
    (folder / "상점.csv").write_text("아이템명,가격\n사과,4\n", "utf-8")
    assert "3 → 4" in bot.polls(2)
    assert price(bot) == 4


def test_no_restart_applies_a_cell_again(google, bot):
    google.edit("명단", "C2", 40)
    bot.polls()
    bot.restart()  # between the two reads
    assert bot.polls(2).count("2판을 적용했습니다") == 1
    bot.ask("harin", "[구매/사과]")
    assert text_of(bot.restart(away=86_400)) + bot.polls(3) == ""
    assert bot.harin["money"] == 37


def test_a_restart_with_the_import_still_in_the_inbox_applies_it_once(google, bot):
    google.edit("명단", "C2", 40)
    bot.polls()
    bot.until_request(google)
    bot.finish_request()
    assert bot.harin["money"] == 30
    bot.hanging = False
    assert (text_of(bot.restart()) + bot.polls(3)).count("적용했습니다") == 1
    assert bot.harin["money"] == 40


def test_a_bag_that_was_cut_and_pasted_back_takes_nothing_away(google, bot):
    google.edit("명단", "D1", "소지품"), google.edit("명단", "D2", "반지")
    bot.polls(2)
    google.edit("명단", "D2", None)
    assert bot.polls() == ""
    assert "다음에 읽을 때도 같으면" in bot.ask("gm", "[현황]")
    google.edit("명단", "D2", "반지")
    assert (bot.polls(2), bot.harin["items"]) == ("", {"반지": 1})


def test_a_tab_that_the_bot_does_not_read_makes_no_version_and_holds_up_none(google, bot):
    google.sheet.add("주사위")
    google.edit("상점", "B2", 4)
    told = []
    for roll in (17, 3, 9, 9, 9):
        google.edit("주사위", "A1", Entry(roll, formula="=RANDBETWEEN(1,20)"))
        told.append(bot.polls())
    assert [bool(text) for text in told] == [False, True, False, False, False]
    assert "A1" not in told[1] and "1행" not in told[1]
    answer = bot.ask("gm", "[새로고침]")
    assert "2판 그대로" in answer and "읽지 않는 탭: 주사위" in answer


def test_a_slip_that_is_taken_back_is_acknowledged(google, bot):
    google.edit("상점", "B2", "세 개")
    bot.polls(2)
    google.edit("상점", "B2", 3)
    assert bot.polls(3).count("1판 그대로입니다") == 1


def test_a_warning_is_told_with_the_version_that_brings_it(google, bot):
    google.edit("상점", "C1", "판매가"), google.edit("상점", "C2", 9)
    assert "주의: 상점 탭 C2" in bot.polls(2)
    google.edit("명단", "C2", 31)
    told = bot.polls(2)
    assert "3판" in told and "주의" not in told


def test_a_handle_in_a_changed_cell_lets_nobody_into_the_operators_dm(google, bot):
    google.edit("상점", "C1", "설명"), google.edit("상점", "C2", "범인은 @harin")
    (post,) = bot.wait(122, step=61)
    assert "범인은" in post.text and "@harin" not in post.text
    assert (post.direct, post.to) == (True, ("gm",))


def test_only_an_operator_refreshes(google, bot):
    google.edit("상점", "B2", 9)
    assert "운영진" in bot.ask("harin", "[새로고침]")
    assert price(bot) == 3
    submit(bot.referee, local_post("[새로고침]", at=bot.platform.clock))
    assert "3 → 9" in text_of(bot.settle())


def test_an_import_from_elsewhere_is_warned_of_and_lasts_until_the_sheet_changes(google, bot):
    def import_(source):
        checked = check_workbook(bot.configuration, read_snapshot([source]), bot.platform.clock.date())
        return submit(bot.referee, workbook_post(bot.referee, checked, bot.platform.clock)).text

    write_xlsx(Path("다른.xlsx"), "명단\n이름|아이디|소지금\n하린|harin|30\n\n상점\n아이템명|가격\n사과|7")
    assert "지켜보는 운영 시트는 따로 있습니다(구글 시트(1Stan…))" in import_("다른.xlsx")
    assert (bot.polls(3), price(bot)) == ("", 7)
    assert "시트의 내용과 다릅니다" in bot.ask("gm", "[현황]")
    google.edit("상점", "B2", 4)
    assert "7 → 4" in bot.polls(2)
    google.edit("명단", "C2", 35)
    assert "주의" not in import_(LINK)
    assert (bot.polls(3), bot.harin["money"]) == ("", 30 - 7 + 5)
    assert "다릅니다" not in bot.ask("gm", "[현황]")


def test_a_picture_is_fetched_once_and_its_host_is_tried_again(google, bot, monkeypatch):
    offered = []

    def load(picture):
        if not offered:
            raise PictureUnreachable(f"{picture.where}: 서버가 응답하지 않습니다.")
        return offered.pop()

    def stored():
        with bot.referee.context(bot.platform.clock, write=False) as context:
            return [context.tx.pictures.get(digest) for digest in context.edition.pictures.values()]

    monkeypatch.setattr(loading, "load_picture", load)
    google.sheet.add(
        "키워드", [["키워드", "답변", "이미지"], ["지도", "여기", "https://example.invalid/a.png"]]
    )
    assert bot.polls(13).count("키워드 탭 C2: 서버가") == 1
    offered.append(b"first")
    assert "2판을 적용했습니다" in text_of(bot.wait(600, step=600))
    google.edit("상점", "B2", 4)  # the address has expired since
    assert "3판을 적용했습니다" in bot.polls(2) and stored() == [b"first"]
    offered.append(b"second")
    bot.ask("gm", "[새로고침/강제]")
    assert stored() == [b"second"]


def test_a_version_that_was_replaced_leaves_memory_and_can_still_come_back(google, bot):
    with bot.referee.context(bot.platform.clock, write=False) as context:
        first = weakref.ref(context.workbook)
    del context
    google.edit("상점", "B2", 4)
    assert "2판을 적용했습니다" in bot.polls(3)
    assert first() is None
    bot.ask("gm", "[실행취소]")
    assert price(bot) == 3


def test_a_running_battle_keeps_only_the_version_that_it_opened_with(watched):
    write_xlsx(file := Path("상점.xlsx"), "키워드\n키워드 | 답변\n인사 | 0")
    Path("운영.xlsx").write_bytes(template_as_xlsx(configure({}).templates["basic"]))
    bot, books = watched("운영.xlsx", str(file)), []
    bot.settle(), bot.say("harin", "[훈련]")
    for number in (1, 2, 3):
        with bot.referee.context(bot.platform.clock, write=False) as context:
            assert any(all_running(context))
            books.append(weakref.ref(context.workbook))
        del context
        write_xlsx(file, f"키워드\n키워드 | 답변\n인사 | {number}")
        assert f"{number + 1}판을 적용했습니다" in bot.ask("gm", "[새로고침]")
    bot.ask("gm", "[새로고침]")
    assert [book() is not None for book in books] == [True, False, False]


def test_a_rehearsal_watches_nothing(club):
    community = club('[workbook]\nsources = ["없는.xlsx"]', workbook="명단\n이름|아이디\n하린|harin")
    (answer,) = community.do("gm dm: [새로고침]")
    assert "예행연습에서는" in answer.text
