"""A game is one folder and one line of wiring. Nothing in src knows of this one."""

import json
from datetime import UTC, datetime

import pytest

from josagye import wiring
from josagye.community.hooks import roster_form
from josagye.rehearsal.sandbox import Sandbox
from josagye.roster.sheet import read_roster
from tests.support.shell import josagye, write
from tests.third_game.archery.feature import ARCHERY
from tests.web.support import Client, console_beside, form_of, worker_away

ROSTER = "이름,계정,궁술\n하린,harin,4\n도윤,doyun,\n"
SETTINGS = 'games = ["archery"]\noperators = ["gm"]\n[archery]\narrows = 2'


@pytest.fixture(autouse=True)
def wired(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(wiring, "FEATURES", (*wiring.FEATURES, ARCHERY))


@pytest.fixture
def sandbox():
    """On the database that the command line opens. Harin, whose aim is 4, has shot a 7."""
    write("config/josagye.toml", SETTINGS)
    configuration = wiring.load_configuration()
    rows = read_roster(ROSTER.encode(), roster_form(configuration.registry)).rows
    start = datetime(2027, 1, 4, 12, tzinfo=UTC)
    with Sandbox(configuration, rows, start, database_url="sqlite:///josagye.db") as sandbox:
        sandbox.chance.queue.extend([7, 2])
        sandbox.post("harin", "[활쏘기]")
        sandbox.reply("harin", "숨을 고른다. [발사]")
        yield sandbox


def said(sandbox):
    return "\n".join(post.text for post in sandbox.bot_posts())


def test_it_plays_in_chat_with_its_own_column_and_setting(sandbox):
    sandbox.reply("harin", "[발사]")
    sandbox.post("doyun", "[도움말/활쏘기]")
    for line in ("하린이 화살 2발을 받습니다", "7+4=11", "2+4=6", "모두 17점", "화살을 한 발 쏩니다"):
        assert line in said(sandbox)


def test_a_move_is_undone_and_meets_the_same_die(sandbox):
    sandbox.post("gm", "[되돌리기/하린]", direct=True)
    assert sandbox.state()["rounds"] == [[]]
    sandbox.reply("harin", "[발사]")
    assert sandbox.state()["rounds"] == [[11]]


def test_its_column_is_edited_and_the_edit_taken_back(sandbox):
    sandbox.post("gm", "[수정/도윤/궁술/9]", direct=True)
    assert sandbox.state()["characters"]["도윤"]["aim"] == 9
    sandbox.post("gm", "[실행취소]", direct=True)
    assert sandbox.state()["characters"]["도윤"]["aim"] == 0


def test_it_is_in_the_rulebook_the_log_and_the_state(sandbox):
    assert "## 활쏘기\n\n화살 2발을 쏩니다." in josagye("rules").out
    log = josagye("export", "--battle", "archery-1").out
    assert "활쏘기 archery-1 · 하린" in log
    assert "7+4=11" in log
    state = json.loads(josagye("export", "--json").out)["state"]
    assert (state["rounds"], state["characters"]["하린"]["aim"]) == ([[11]], 4)


def test_it_is_shown_and_played_in_the_console(sandbox):
    with console_beside(sandbox) as console, worker_away(sandbox), Client(console.address) as operator:
        operator.log_in()
        page = operator.get("/").text
        assert "archery-1 · 하린" in page
        operator.post("/command", form_of(page, "발사"))
    assert sandbox.state()["rounds"] == [[11, 6]]


def test_init_asks_its_question_and_doctor_makes_its_check():
    assert josagye("init", "--games", "archery", typed="3\ngm\n5\n").status == 0
    assert "화살은 5발입니다" in josagye("doctor").out
