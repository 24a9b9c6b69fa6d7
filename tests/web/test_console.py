import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from openpyxl import Workbook

from josagye.dice.sources import Chance
from josagye.referee.referee import Referee
from josagye.store.database import Store
from josagye.store.outbox import Status
from josagye.web.console import sending
from josagye.web.console.app import console_app
from josagye.web.console.auth import Auth
from josagye.wiring import configure
from tests.support.club import HEADER
from tests.support.postgres import database, postgres  # noqa: F401
from tests.web.support import (
    PASSWORD,
    Client,
    console_beside,
    form_of,
    hidden_fields,
    send,
    served,
)

UNDO = "[^<]* 되돌리기"


def waiting_for(community):
    return community.state["battles"][0]["waiting_for"]


def preview(operator, row, header=HEADER):
    return operator.post("/roster", {**operator.hidden(), "cells": f"{header}\n{row}"})


def test_a_form_sent_twice_counts_once_and_a_new_form_counts_again(operator, duel):
    form = {**operator.hidden(), "command": "[전리품/기사단/소모품/+2]"}
    with ThreadPoolExecutor() as pool:
        assert all(response.ok for response in pool.map(lambda _: operator.post("/command", form), range(4)))
    assert duel.state["loot"] == {"기사단": {"소모품": 2}}
    send(operator, command=form["command"])
    assert duel.state["loot"] == {"기사단": {"소모품": 4}}


def test_a_double_click_on_undo_takes_back_one_move_and_a_second_look_another(operator, duel):
    form = form_of(operator.get("/").text, UNDO)
    answers = [operator.post("/command", form).text for _ in range(2)]
    assert all("answer good" in answer for answer in answers)
    assert (waiting_for(duel), duel.state["battles"][0]["turn"]) == (["하린"], 1)
    operator.post("/command", form_of(answers[1], UNDO))
    assert (waiting_for(duel), duel.state["battles"][0]["turn"]) == (["도윤"], 0)


def test_a_button_on_a_page_that_the_game_has_outrun_does_nothing(operator, duel):
    outdated = form_of(operator.get("/").text, UNDO)
    operator.post("/command", form_of(operator.get("/").text, "방어"))
    assert "보내지 않았습니다" in operator.post("/command", outdated).text
    assert waiting_for(duel) == []


@pytest.mark.parametrize("typed", ["방어", "[방어]", "(막는다.) [D50] [방어] 어림없어.", "【방어】 [D50]"])
def test_a_move_is_entered_for_a_player_and_its_post_can_be_read_meanwhile(operator, duel, typed):
    assert "전송 대기열" in send(operator, **{"for": "도윤", "command": typed})
    assert waiting_for(duel) == []
    waiting = operator.get("/outbox").text.partition("최근에 보낸 글")[0]
    assert "운영진 대리" in waiting


@pytest.mark.parametrize(
    "pasted", ["[방어] [반격]", "[방어] [수정/서아/체력/1]", "[수정/서아/체력/1]", "방오] [수정/서아/체력/1"]
)
def test_a_players_pasted_post_is_one_move_and_never_an_operators_command(operator, duel, pasted):
    before = duel.state
    assert "answer bad" in send(operator, **{"for": "도윤", "command": pasted})
    assert duel.state == before


def test_the_journal_keeps_the_reason_and_takes_a_command_back(operator, duel):
    send(operator, command="수정/서아/체력/120", reason="벌칙입니다")
    journal = operator.get("/journal").text
    assert "벌칙입니다" in journal and duel.state["characters"]["서아"]["hp"] == 120
    operator.post("/command", form_of(journal, "수정 취소"))
    assert duel.state["characters"]["서아"]["hp"] == 200
    assert "취소됨" in operator.get("/journal").text


@pytest.mark.parametrize("typed", ["[수정/서하/체력/120]", "[없는명령]", "아무 말"])
def test_a_refused_command_stays_in_its_field(operator, typed):
    page = send(operator, command=typed, back="/commands", form="own")
    assert "answer bad" in page and f'name="command" value="{typed}"' in page


def test_other_pages_open_while_a_command_waits_for_the_worker(duel, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE_SECONDS", 50)
    with (
        console_beside(duel.sandbox) as console,
        Client(console.address) as one,
        Client(one.address) as other,
    ):
        assert one.log_in().ok and other.log_in().ok
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(send, one, command="[수정/서아/체력/120]")
            while "기다리는 중" not in other.get("/characters").text:
                assert not answer.done()
            assert not answer.done()
            duel.sandbox.settle()
            assert "answer good" in answer.result()


def test_a_refresh_leaves_an_answer_for_the_operator(operator):
    operator.post("/command", {**operator.hidden(), "command": "[일시정지]"}, allow_redirects=False)
    assert "answer good" not in operator.get("/", headers={"X-Refresh": "1"}).text
    assert "answer good" in operator.get("/").text


def test_a_preview_shows_changes_and_stores_nothing(operator, duel):
    before = duel.state
    assert "서아의 힘: 5 → 6" in preview(operator, "서아,seoa,기사단,6,3,2").text
    assert duel.state == before


def test_a_bad_roster_lists_every_problem_and_keeps_what_was_pasted(operator):
    response = preview(operator, "서아,seoa,기사단,많이,3,2\n이안,ian,기사단,5,3,99")
    assert response.status_code == 422 and "이대로 가져오기" not in response.text
    assert all(part in response.text for part in ("2행(서아)", "3행(이안)", "이안,ian,기사단,5,3,99"))


def test_one_of_a_workbooks_rosters_can_be_chosen(operator):
    book, saved = Workbook(), io.BytesIO()
    for title, strength in (("지난 시즌", 6), ("이번 시즌", 7)):
        sheet = book.create_sheet(title)
        sheet.append(HEADER.split(","))
        sheet.append(["서아", "seoa", "기사단", strength, 3, 2])
    book.save(saved)
    upload = {"file": ("명단.xlsx", saved.getvalue())}
    assert "시트가 여럿" in operator.post("/roster", operator.hidden(), files=upload).text
    assert "5 → 7" in operator.post("/roster", {**operator.hidden(), "sheet": "이번 시즌"}, files=upload).text


def test_every_page_opens_on_an_empty_database_and_takes_a_first_roster(database):  # noqa: F811
    with Store(database) as store:
        app = console_app(Referee(store, configure(), Chance()), Auth(PASSWORD))
        with served(app) as address, Client(address) as operator:
            assert "봇 실행 전" in operator.log_in().text
            assert all(operator.get(route.path).ok for route in app.routes if "GET" in route.methods)
            form = hidden_fields(preview(operator, "서아,seoa,기사단,5,3,2").text)
            assert "@seoa" in operator.post("/roster/import", form).text


def test_only_the_roster_that_was_last_previewed_can_be_imported(operator, duel):
    earlier, later = (hidden_fields(preview(operator, f"서아,seoa,기사단,{n},3,2").text) for n in (6, 7))
    assert operator.post("/roster/import", earlier).status_code == 400
    assert duel.state["characters"]["서아"]["strength"] == 5
    assert operator.post("/roster/import", later).ok
    assert duel.state["characters"]["서아"]["strength"] == 7


def test_a_failed_post_is_flagged_and_can_be_sent_again(operator, duel):
    with duel.sandbox.referee.context(duel.sandbox.now) as context:
        [row] = context.tx.outbox.latest(1)
        context.tx.outbox.update(row, status=Status.FAILED, problem="서버가 거절했습니다")
    assert "보내지 못한 글이 1건" in operator.get("/").text
    outbox = operator.get("/outbox").text
    assert "서버가 거절했습니다" in outbox
    operator.post("/command", form_of(outbox, "재전송"))
    with duel.sandbox.referee.context(duel.sandbox.now, write=False) as context:
        assert context.tx.outbox.get(row.seq).status == Status.QUEUED


def test_a_silent_worker_is_flagged(operator, duel):
    assert "봇 정상" in operator.get("/").text
    duel.sandbox.platform.clock += timedelta(minutes=5)
    assert "봇 응답 없음" in operator.get("/").text


def test_only_the_operators_log_holds_secrets(operator, duel):
    for which in ({}, {"day": "2027-01-04"}, {"game": "duel-1"}):
        public, full = (operator.get("/exports/log", params=which | more).text for more in ({}, {"full": 1}))
        assert "25+30=55" in public and "반사" not in public and "반사" in full
    assert operator.get("/exports/state").json() == {"state": duel.state}
    unknown = ("/exports/log?game=duel-9", "/exports/log?day=x", "/exports/tally?of=x")
    assert [operator.get(address).status_code for address in unknown] == [404] * 3
