"""`josagye init` for a community with rules of its own."""

import io
import json
from datetime import date
from pathlib import Path

import pytest

from josagye.cli.setup.interview import Interview
from josagye.cli.setup.rules_questions import ask_rules
from josagye.community.workbook_checking import check_workbook, read_snapshot
from josagye.settings import Environment
from josagye.wiring import configure, load_configuration
from josagye.workbook.google.client import Google
from tests.cli.test_init import ACCOUNT, SEASON, files, init
from tests.standins.google import EMAIL, LINK, SHEET_ID, key_json
from tests.support.shell import josagye, write

REST = ("3", "gm")  # the account, left for later, and the operators
PRETTY_KEY = json.dumps(json.loads(key_json()), indent=2)


def workbook():
    configuration = load_configuration()
    return check_workbook(
        configuration, read_snapshot(configuration.settings.workbook.sources), date(2027, 1, 4)
    )


def test_its_own_rules_are_asked_first_and_no_date_is():
    result = init("가", "", "", *ACCOUNT, "gm")
    assert result.status == 0
    assert result.out.index("어떤 규칙") < result.out.index("어디에서")
    assert not any(word in result.out for word in ("맵을", "과제", "키 파일", "roster"))
    assert files().keys() == {".env", "config/josagye.toml", "운영.xlsx"}
    assert b"[duel]" not in files()["config/josagye.toml"]
    settings = load_configuration().settings
    assert (settings.games, settings.operators, settings.workbook.sources) == ((), ("gm",), ("운영.xlsx",))


@pytest.mark.parametrize("answer", ["1", "2번", "3.", "raid", "5"])
def test_every_template_on_offer_has_a_shop_and_a_battle(answer):
    result = init("가", "", "6", answer, *REST)
    assert "1부터 5까지" in result.out
    checked = workbook()
    assert any(item.price for item in checked.book.items.values())
    assert checked.book.battles and not checked.warnings


def test_both_gives_a_workbook_that_sauvemoi_can_be_played_on():
    result = init("둘 다", "", "3", *SEASON)
    assert result.status == 0 and "본보기의 번호" not in result.out
    assert load_configuration().settings.schedule.first_day == date(2027, 1, 4)
    checked = workbook()
    assert checked.content.games == ("sauvemoi", "rat_hunt")
    assert checked.book.items and not checked.warnings


def test_the_built_in_game_and_no_answer_at_all_write_the_same():
    assert "운영 시트 (" not in init("나", *ACCOUNT, *SEASON).out
    answered = files()
    for name in ("config/josagye.toml", "config/roster.csv"):
        Path(name).unlink()
    init("아니요", *SEASON)
    assert files() == answered


@pytest.mark.parametrize("platform", ["1", "1번", "１", "", "마스토돈"])
def test_a_script_for_the_first_release_still_chooses_its_platform(platform):
    assert init(platform, *ACCOUNT[1:], *SEASON).status == 0
    assert Environment().mastodon_access_token == "tok-123"
    assert load_configuration().settings.games is None


def test_such_a_script_may_name_an_operator_after_the_game():
    write("config/josagye.toml", "")
    assert init("3", "예", "sauvemoi", "", "").status == 0
    assert load_configuration().settings.operators == ("sauvemoi",)


@pytest.mark.parametrize(("typed", "games"), [("\n글쎄\n1\n\n\n", ()), ("Sauvemoi\n", None)])
def test_at_a_terminal_the_first_question_must_be_answered(monkeypatch, typed, games):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    interview = Interview()
    interview.is_piped = False
    assert ask_rules(interview, configure()).games == games


def test_a_workbook_that_is_there_is_used_and_never_written():
    write("운영.xlsx", b"mine")
    assert init("가", "", *REST).status == 0
    assert init("", "").status == 0
    assert files().keys() == {".env", "config/josagye.toml", "운영.xlsx"}
    assert files()["운영.xlsx"] == b"mine"


@pytest.mark.parametrize("spelling", ["{}", "'{}' ", '"{}"', "& '{}'", "escaped"])
def test_a_file_may_be_dropped_on_the_terminal(spelling):
    file = str(write("내 커뮤/1기 (최종).xlsx", b"").absolute())
    escaped = "".join(f"\\{letter}" if letter in " ()" else letter for letter in file)
    result = init("가", "없는.xlsx", escaped if spelling == "escaped" else spelling.format(file), *REST)
    assert "없습니다: 없는.xlsx" in result.out
    assert load_configuration().settings.workbook.sources == ("내 커뮤/1기 (최종).xlsx",)


def test_a_link_without_a_key():
    result = init("가", "https://docs.google.com/document/d/1/edit", LINK, "", *REST)
    assert "구글 시트의 주소가 아닙니다" in result.out and "링크가 있는 모든 사용자" in result.out
    assert files().keys() == {".env", "config/josagye.toml"}
    assert load_configuration().settings.workbook.sources == (
        f"https://docs.google.com/spreadsheets/d/{SHEET_ID}",
    )


@pytest.mark.parametrize("answer", ["key.json", key_json(), PRETTY_KEY], ids=["file", "line", "lines"])
def test_a_key_is_kept_in_the_env_file_and_never_shown(answer):
    key_file = write("key.json", PRETTY_KEY.encode("utf-16"))
    result = init("가", LINK, "nowhere.json", str(write("other.json", '{"type": "user"}')), answer, *REST)
    key_file.unlink()
    assert "열 수 없습니다" in result.out and "다른 인증 파일" in result.out
    assert f"편집자로 추가합니다: {EMAIL}" in result.out and "PRIVATE KEY" not in result.out
    assert Google(Environment()).email() == EMAIL
    assert load_configuration().settings.operators == ("gm",)


@pytest.mark.parametrize("answer", ["key.json", key_json(), PRETTY_KEY], ids=["file", "line", "lines"])
def test_a_key_given_for_the_sheet_is_neither_shown_nor_watched(answer):
    write("key.json", PRETTY_KEY)
    result = init("가", answer, LINK, "key.json", *REST)
    assert result.out.count("키는 다음에 묻습니다") == 1 and "PRIVATE KEY" not in result.out
    assert SHEET_ID in load_configuration().settings.workbook.sources[0]


def test_a_later_key_replaces_one_of_several_lines_and_keeps_the_account():
    init("가", "", "", *ACCOUNT, "gm")
    write(".env", Path(".env").read_text("utf-8") + f"GOOGLE_SERVICE_ACCOUNT='{PRETTY_KEY}'\n")
    assert EMAIL in init("", "예", "가", LINK, "", "gm").out
    assert init("", "예", "가", LINK, key_json("new"), "gm").status == 0
    assert json.loads(Environment().google_service_account)["private_key_id"] == "new"
    assert Environment().mastodon_access_token == "tok-123"


def test_asked_again_enter_keeps_the_sheet_and_not_the_file_that_it_was_made_from():
    init("가", "", "", *REST)
    init("", "예", "가", LINK, "", "gm")
    assert init("", "예", "다", "", "", *SEASON).status == 0
    (source,) = load_configuration().settings.workbook.sources
    assert SHEET_ID in source


def test_input_that_ends_early_writes_no_workbook():
    assert (init("가", "", "", "3").status, files()) == (2, {})


def test_commands_that_name_no_workbook_take_the_watched_one():
    assert "운영 시트를 알려 주세요" in josagye("workbook", "check").err
    init("가", "", "", *REST)
    assert "상점 탭" in josagye("workbook", "check").out
    assert "낚싯대" in josagye("rules").out
    assert "낚싯대" in josagye("rehearse", typed="harin: [상점]\n").out
