import re
from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from josagye.rehearsal.auto_player import AutoPlayer
from josagye.wiring import load_configuration
from tests.rehearsal.command_line import josagye_fixture  # noqa: F401
from tests.web.rehearsing import assert_replays, box, say, show_fixture, tap, written  # noqa: F401
from tests.web.support import fits_screen, press


@pytest.fixture
def recording(new_recording):
    return new_recording()


@pytest.fixture
def fighting(recording):
    """Harin is to open her duel with Doyun."""
    recording.post("gm", "[전투/하린/도윤]", direct=True)
    recording.queue_dice([40, 12])
    recording.post("harin", "[선공]")
    recording.post("doyun", "[선공]")
    return recording


def fighters_by_cell(recording):
    return [len(cell["fighters"]) for cell in recording.sandbox.state()["map"]]


def test_the_others_send_their_lineups_before_a_jump_passes_the_deadline(page, show, recording):
    show(recording)
    press(page, "명단 순서로 배치")
    while recording.sandbox.now.hour < 21:
        press(page, "까지 넘기기")
    assert fighters_by_cell(recording) == [2] * 4


@pytest.mark.parametrize(("silent", "fighters"), [(False, 2), (True, 1)])
def test_the_menus_clock_takes_its_own_time_and_can_keep_the_others_silent(
    page, show, recording, silent, fighters
):
    recording.post("harin", "[배치/1 하린/2 서아/3 지호/4 은우]", direct=True)
    show(recording)
    tap(page, "메뉴")
    press(page, re.compile("^넘기기$"))
    assert f"{recording.sandbox.now:%T}" == "13:00:00"
    tap(page, "메뉴")
    page.get_by_label("시계 넘기기").fill("2027-01-04T21:00")
    page.get_by_label("아무것도 보내지 않기").set_checked(silent)
    press(page, re.compile("^넘기기$"))
    assert fighters_by_cell(recording) == [fighters] * 4


def test_text_marked_dm_never_goes_out_in_public(page, show, fighting):
    address = show(fighting, "thread=dm")
    say(page, "첫 비밀")
    say(page, "둘째 비밀")
    page.goto(address)
    page.get_by_role("checkbox", name="DM").check()
    say(page, "셋째 비밀")
    box(page).fill("넷째 비밀")
    press(page, re.compile("^공격$"))
    secrets = [("첫 비밀", True), ("둘째 비밀", True), ("셋째 비밀", True)]
    assert written(fighting)[1:] == [*secrets, ("[D50] [공격]", False)]
    expect(box(page)).to_have_value("넷째 비밀")
    expect(page.get_by_role("checkbox", name="DM")).to_be_checked()


def test_the_operator_is_in_reach_and_undo_names_who_moved(page, show, fighting):
    show(fighting)
    press(page, re.compile("^공격$"))
    tap(page, "내 캐릭터")
    expect(page.get_by_role("meter", name="하린의 체력")).to_be_in_viewport()
    page.keyboard.press("Escape")
    tap(page, "계정 바꾸기")
    expect(page.get_by_role("link", name="운영진")).to_be_in_viewport()
    page.get_by_role("link", name="운영진").click()
    press(page, "되돌리기/하린의 공격")
    assert fighting.sandbox.state()["battles"][0]["waiting_for"] == ["하린"]


def test_a_saved_script_replays_from_another_folder_or_says_what_differs(
    page, show, new_recording, josagye, tmp_path
):
    file = tmp_path / "커뮤 폴더" / "josagye.toml"
    file.parent.mkdir()
    file.write_text('operators = ["gm"]\n[schedule]\nfirst_day = 2027-03-02\n', "utf-8")
    recording = new_recording(7, load_configuration(file), settings_file=file)
    show(recording)
    say(page, r"C:\new 폴더 [D50]")
    assert written(recording) == [(r"C:\new 폴더 [D50]", False)]
    assert_replays(page, recording, josagye)
    bare = josagye("rehearse", "rehearsal.txt")
    assert (bare.code, bare.out) == (2, "") and "설정이 대본을 저장할 때와 달라" in bare.err
    Path("둘.csv").write_text("이름,계정,진영,힘,판단력,정확도\n하린,harin,기사단,7,3,5\n", "utf-8")
    other = josagye("rehearse", "rehearsal.txt", "--settings", str(file), "--roster", "둘.csv")
    assert other.code == 2 and "명단이 대본을 저장할 때와 달라" in other.err


def test_playing_on_stops_for_a_scouts_trade_and_spent_skills_lose_their_buttons(page, show, recording):
    recording.post("harin", "[배치/1 하린/2 서아/3 지호/4 은우]", direct=True)
    recording.post("doyun", "[배치/1 도윤/2 나래/3 시온/4 유나]", direct=True)
    show(recording, "as=jiho")
    tap(page, "정찰/이름")
    press(page, "보내기")
    expect(page.get_by_role("button", name="정찰")).to_have_count(0)
    press(page, "자동 진행")
    expect(page.get_by_role("status")).to_contain_text("교체하거나")
    tap(page, "교체")
    expect(page.get_by_role("dialog").get_by_role("button", name="DM")).to_have_text(
        ["DM 서아", "DM 지호", "DM 은우"]
    )
    press(page, "DM 은우")
    expect(page.get_by_role("button", name="교체")).to_have_count(0)
    press(page, "자동 진행")
    assert recording.sandbox.state()["battles"][0]["fighters"] == ["은우", "도윤"]


def test_a_button_sends_no_command_but_its_own_and_no_step_empties_the_box(page, show, recording):
    show(recording)
    tap(page, "직접 배치")
    box(page).fill("[배치/1 은우]")
    press(page, "명단 순서로 배치")
    assert written(recording) == [("[배치/1 하린/2 서아/3 지호/4 은우]", True)]
    press(page, "한 수만")
    press(page, "자동 진행")
    page.get_by_role("link", name="전체").click()
    expect(box(page)).to_have_value("[배치/1 은우]")
    press(page, "보내기")
    assert written(recording)[1:] == [("[배치/1 은우]", True)]
    expect(box(page)).to_have_value("")


def test_a_slow_double_tap_is_one_command(page, show, recording):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    show(recording, "as=spectator")
    place = page.get_by_role("button", name="D50").bounding_box()
    for pause, is_taken in [(700, True), (300, False), (0, True)]:
        if is_taken:
            with page.expect_navigation():
                page.mouse.click(place["x"] + 20, place["y"] + 10)
        else:
            page.mouse.click(place["x"] + 20, place["y"] + 10)
        page.clock.run_for(pause)
    assert len(written(recording, "spectator")) == 2


def test_with_a_hunt_and_a_duel_at_once_each_button_goes_to_its_own_game(page, show, recording, josagye):
    recording.post("harin", "[쥐잡기]")
    AutoPlayer(recording, "harin").play_on()
    recording.post("harin", "[참가/손장난]")
    recording.post("harin", "[시작]")
    AutoPlayer(recording, "harin").play_on()
    recording.post("gm", "[전투/하린/도윤]", direct=True)
    recording.queue_dice([40, 12])
    recording.post("harin", "[선공]")
    recording.post("doyun", "[선공]")
    before = recording.sandbox.state()
    assert before["battles"][0]["waiting_for"] == ["하린"] and "harin" in before["hunts"][0]["waiting_for"]
    show(recording)
    for game, other in (("쥐잡기", "battles"), ("하린 대 도윤", "hunts")):
        with page.expect_navigation():
            page.get_by_role("group", name=game).get_by_role("button", name="공격", exact=True).click()
        after = recording.sandbox.state()
        assert after[other] == before[other] and after != before
        if other == "battles":
            assert_replays(page, recording, josagye)
            page.keyboard.press("Escape")
        before = after


@pytest.mark.parametrize(("width", "height"), [(844, 340), (667, 170), (390, 380)])
def test_the_latest_post_shows_sideways_and_with_the_keyboard_up(page, show, fighting, width, height):
    page.set_viewport_size({"width": width, "height": height})
    show(fighting)
    expect(page.get_by_role("article").last).to_be_in_viewport(ratio=0.5)
    expect(box(page)).to_be_in_viewport(ratio=1)
    assert page.get_by_role("main").bounding_box()["height"] > height / 2
    assert fits_screen(page)


def test_dice_and_the_seed_can_be_set_and_a_wrong_face_costs_nothing(page, show, recording, josagye):
    def set_dice(faces):
        tap(page, "메뉴")
        page.get_by_label("다음 주사위 눈").fill(faces)
        press(page, "정하기")

    show(recording)
    tap(page, "메뉴")
    page.get_by_label("시드").fill("42")
    press(page, "시즌 첫날부터 다시")
    assert recording.sandbox.chance.seed == 42
    say(page, "[D1000]")
    set_dice("77")
    started = recording.sandbox.now
    say(page, "[D6]")
    expect(page.get_by_role("alert")).to_contain_text("D6에서 나올 수 없습니다")
    expect(box(page)).to_have_value("[D6]")
    set_dice("5, 3")
    say(page, "[D6+100]")
    expect(page.get_by_role("article").last).to_contain_text("105")
    assert recording.sandbox.now - started == timedelta(seconds=1)
    assert_replays(page, recording, josagye)  # with a face left over
