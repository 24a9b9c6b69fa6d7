"""`doctor` on the workbook's sources, and a link in place of a roster's file."""

import json
from datetime import UTC, datetime

import pytest

from josagye.cli.startup import open_referee
from josagye.community.watching.records import Trouble, update_watch
from josagye.community.workbook_checking import read_snapshot
from tests.cli.test_doctor import lines, only_problem
from tests.standins.google import EMAIL, LINK, SHEET_ID, GoogleStandIn, key_json
from tests.standins.google_sheet import Entry
from tests.standins.mastodon import MastodonServer
from tests.support.shell import josagye, write
from tests.support.workbooks import xlsx

ROSTER = "명단\n이름 | 아이디\n은결 | eungyeol\n"


@pytest.fixture
def google(monkeypatch):
    with GoogleStandIn() as google, MastodonServer() as mastodon:
        mastodon.user("gm")
        mastodon.user("eungyeol")
        google.sheet.add("명단", [["이름", "아이디"], ["은결", "eungyeol"]])
        for name, value in (mastodon.env | google.environment()).items():
            monkeypatch.setenv(name, value)
        watch(LINK)
        yield google
        assert {path for method, path, _ in google.requests if method != "GET"} <= {"/token"}


def watch(*sources):
    write("config/josagye.toml", f'games = []\noperators = ["gm"]\nworkbook.sources = {json.dumps(sources)}')


def warnings():
    result = josagye("doctor")
    assert result.status == 0
    return lines(result, "주의")


def test_a_private_sheet_that_the_bot_has_yet_to_import(google):
    result = josagye("doctor")
    assert (result.status, lines(result, "주의")) == (0, [])
    assert EMAIL in result.out and "2명 가운데 2명" in result.out and SHEET_ID not in result.out


def test_a_link_shared_sheet_is_open_to_anyone(google, monkeypatch):
    monkeypatch.delenv("GOOGLE_SERVICE_ACCOUNT")
    (warning,) = warnings()
    assert "누구나" in warning
    google.link_shared = False
    assert "링크가 있는 모든 사용자" in only_problem()


@pytest.mark.parametrize(
    ("state", "cure"),
    [
        ({"role": None, "link_shared": False}, f"{EMAIL} 계정을 편집자로"),
        ({"api_enabled": False}, "'사용'을 눌러"),
        ({"converted": False}, "Google Sheets로 저장"),
        ({"trouble": "429"}, "1분 뒤"),
        ({"trouble": "503"}, "잠시 뒤"),
    ],
)
def test_what_google_refuses_comes_with_its_cure(google, state, cure):
    vars(google).update(state)
    assert cure in only_problem()


@pytest.mark.parametrize(
    "key", ["gone.json", key_json()[:900], key_json("revoked")], ids=["path", "cut", "old"]
)
def test_a_bad_key(google, monkeypatch, key):
    monkeypatch.setenv("GOOGLE_SERVICE_ACCOUNT", key)
    problem = only_problem()
    assert "JSON 키를 받아" in problem and "PRIVATE KEY" not in problem


def test_every_source_that_fails_is_named(google):
    watch("운영.xlsx", LINK.replace(SHEET_ID, "gone"), "https://example.org/a", LINK)
    result = josagye("doctor")
    file, missing, wrong = lines(result, "문제")
    assert "운영.xlsx" in file and "josagye init" in file
    assert "시트가 없습니다" in missing and "주소가 아닙니다" in wrong
    assert "읽었습니다: 구글 시트" in result.out


def test_every_bad_cell_is_listed(google):
    google.sheet.add("상점", [["아이템명", "가격"], *([f"물건{n}", "싯가"] for n in range(7))])
    problems = lines(josagye("doctor"), "문제")
    assert [f"상점 탭 B{row}" in problem for row, problem in enumerate(problems, start=2)] == [True] * 7


def test_a_formula_that_the_worker_would_refuse(google):
    google.edit("명단", "C1", "소지금")
    google.edit("명단", "C2", Entry(5, formula="='현황(봇)'!C2"))
    assert "명단 탭 C2" in only_problem()


def test_a_sheet_that_is_no_workbook(google):
    google.edit("명단", "A1", "날씨")
    assert "읽을 수 있는 탭이 없습니다" in only_problem()


def test_an_unknown_handle_is_mended_in_the_sheet(google):
    google.edit("명단", "B2", "eungyul")
    assert "명단 탭 2행에서" in only_problem()
    assert josagye("workbook", "import").status == 0
    google.edit("명단", "B2", "eungyeol")
    assert warnings() == []


def test_a_missing_picture(google):
    watch(str(write("운영.xlsx", xlsx(f"{ROSTER}\n키워드\n키워드 | 답변 | 이미지\n지도 | 여기 | 지도.png"))))
    assert "지도.png" in only_problem()


def test_examples_that_were_left_in(google):
    josagye("workbook", "new", "운영.xlsx")
    watch("운영.xlsx")
    (warning,) = lines(josagye("doctor"), "주의")
    assert "서하린, 강도윤, 윤서아, 한지호" in warning


def test_what_only_the_worker_has_met(google):
    digest = read_snapshot([LINK]).digest
    with open_referee() as referee, referee.context(datetime.now(UTC)) as context:
        update_watch(context, refused=digest, problems=("없어진 탭",), writing=Trouble("편집자로"))
    refused, unwritten = warnings()
    assert "없어진 탭" in refused and "편집자로" in unwritten
    google.edit("명단", "A2", "차은결")
    assert warnings() == [unwritten]


@pytest.mark.parametrize("account", [True, False])
def test_a_roster_by_its_link(google, monkeypatch, account):
    if not account:
        monkeypatch.delenv("GOOGLE_SERVICE_ACCOUNT")
    google.sheet.add("1기", [["이름", "아이디"], ["하린", "harin"]])
    assert "--sheet" in josagye("roster", "check", LINK).err
    assert "캐릭터 1명: 하린" in josagye("roster", "check", LINK, "--sheet", "1기").out
    rehearsed = josagye("rehearse", "--roster", LINK, "--sheet", "명단", "--json")
    assert list(json.loads(rehearsed.out)["state"]["characters"]) == ["은결"]
    assert josagye("roster", "import", LINK, "--sheet", "명단").status == 0
    assert list(json.loads(josagye("export", "--json").out)["state"]["characters"]) == ["은결"]

    google.role, google.link_shared = None, False
    result = josagye("roster", "import", LINK)
    assert result.status == 2 and "'공유'에서" in result.err
