"""What a feature gives the pages, and what the pages are when it gives nothing."""

import re
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import wraps
from html import escape

import pytest

from josagye.cli.samples import sample_roster
from josagye.features.rat_hunt.feature import RAT_HUNT
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.pages import display
from josagye.referee.pages.parts import ConsoleParts, RehearsalParts
from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.web.rehearsal.app import rehearsal_app
from josagye.wiring import FEATURES, configure
from tests.web.support import Client, console_beside, form_of, log_in, press, served, unfold, worker_away

MARKUP = "<i>굵게</i>"
CONSOLE_PAGES = (
    "/",
    "/characters",
    "/commands",
    "/journal",
    "/outbox",
    "/roster",
    "/exports",
    "/workbook",
    "/ledger",
)


@pytest.fixture
def community(new_recording):
    """`community(features, **settings)` gives a recording of the sample roster, with the operator `gm`."""
    return lambda features=FEATURES, **settings: new_recording(
        settings=configure({"operators": ["gm"], **settings}, features), roster=sample_roster()
    )


@pytest.fixture
def console_of():
    """Logs in to a recording's console."""
    with ExitStack() as stack:

        def enter(recording):
            console = stack.enter_context(console_beside(recording.sandbox))
            stack.enter_context(worker_away(recording.sandbox))
            operator = stack.enter_context(Client(console.address))
            operator.log_in()
            return operator

        yield enter


def with_console(**parts):
    return (*FEATURES, FeatureDefinition("extra", lambda *_: Feature(console=ConsoleParts(**parts))))


def with_blocks(*blocks):
    return with_console(sections=lambda context: [display.Section("덧붙임", blocks)])


def body(response):
    assert response.ok
    return response.text.partition("<body>")[2].partition("<script>")[0]


def test_without_games_neither_page_speaks_of_one(community, console_of):
    recording = community(games=[])
    with served(rehearsal_app(recording)) as address, Client(address) as client:
        pages = [body(client.get(f"/?as={you}")) for you in ("harin", "gm", "spectator")]
    # The titles of the templates on offer say what opening one would bring.
    pages = [re.sub('<button name="template".*?</button>', "", page) for page in pages]
    recording.post("gm", "[일시정지]", direct=True)
    pages += [body(operator.get(path)) for operator in [console_of(recording)] for path in CONSOLE_PAGES]
    assert "진행 중인 게임이 없습니다" in pages[3] and "@harin" in pages[4]
    assert (
        re.findall(".{0,20}(?:전투|대련|쥐잡기|맵|배치|스킬|전리품|판단력|과제).{0,20}", "".join(pages)) == []
    )


@pytest.mark.parametrize("games", [[], ["sauvemoi", "rat_hunt"]])
def test_a_character_of_only_a_name_and_a_handle_is_on_both_pages(new_recording, console_of, games):
    roster = [{"name": "이안", "handle": "ian"}]
    recording = new_recording(settings=configure({"games": games}), roster=roster)
    with served(rehearsal_app(recording)) as address, Client(address) as client:
        pages = [body(client.get("/")), body(console_of(recording).get("/characters"))]
    assert all("@ian" in page and "None" not in page and "판단력" not in page for page in pages)


def test_a_game_that_offers_the_pages_nothing_is_shown_and_played(community, console_of):
    @wraps(RAT_HUNT.build)
    def build(*inputs):
        return replace(RAT_HUNT.build(*inputs), game_views={}, rehearsal=RehearsalParts())

    recording = community([replace(each, build=build) if each is RAT_HUNT else each for each in FEATURES])
    recording.post("harin", "[쥐잡기]")
    assert AutoPlayer(recording, "harin").play_on() is Stop.YOUR_MOVE  # once others have joined
    with served(rehearsal_app(recording)) as address, Client(address) as client:
        assert 'value="[시작]"' in client.get("/?as=harin").text
    operator = console_of(recording)
    page = operator.get("/").text
    assert "hunt-1 · 하린, " in page
    operator.post("/command", form_of(page, "시작"))
    assert recording.sandbox.state()["hunts"][0]["round"] == 1


def test_whatever_a_feature_returns_stays_text(community, console_of):
    blocks = (
        display.Facts([display.Fact(MARKUP, (display.Tag(MARKUP), display.Code(MARKUP)), MARKUP)]),
        display.Table([MARKUP], [[MARKUP], [display.Button(MARKUP, MARKUP)]]),
        display.Buttons([display.Button(MARKUP, "[현황]", draft=True)]),
        display.Form(MARKUP, "현황", [display.Field(MARKUP, [MARKUP])]),
        display.Picture(b"png", MARKUP),
        display.Scores([display.Score(MARKUP, 0, 3, MARKUP, MARKUP)]),
    )
    page = console_of(community(with_blocks(*blocks))).get("/").text
    assert "<i>" not in page and 'src="data:image/png;base64,cG5n"' in page
    assert page.count(escape(MARKUP)) == 4 + 6 + 1 + 7 + 1 + 3  # by block, attributes included


def test_dates_and_times_are_shown_in_the_communitys_zone(community, console_of):
    fact = display.Fact((date(2020, 1, 6), " 장날"), (datetime(2020, 1, 6, 16, 30, tzinfo=UTC), "까지"))
    page = console_of(community(with_console(facts=lambda context: [fact]))).get("/").text
    assert "<dt>1월 6일(월) 장날</dt>" in page and ">1월 7일(화) 01:30</time>까지</dd>" in page


def test_a_feature_that_fails_loses_only_its_own_part(community, console_of):
    page = console_of(community(with_console(sections=lambda context: [1 / 0]))).get("/").text
    assert "일부를 그리지 못했습니다" in page and "시즌 누적과 전리품" in page


HEAL = display.Form(
    "고치기", "수정", [display.Field("누구", ["하린", "도윤"]), display.Field("무엇"), display.Field("얼마")]
)


def test_a_form_fills_in_a_command(page, community, console_of):
    recording = community(with_blocks(HEAL))
    log_in(page, console_of(recording).address)
    unfold(page, "고치기")
    page.get_by_label("누구").select_option("도윤")
    page.get_by_label("무엇").fill("체력")
    page.get_by_label("얼마").fill(" 77 ")
    page.evaluate("() => { document.activeElement.blur(); return refresh() }")  # must not empty the form
    press(page, "고치기")
    assert recording.sandbox.state()["characters"]["도윤"]["hp"] == 77


def test_a_field_may_ask_for_several_arguments(community, console_of):
    recording = community(with_blocks(display.Form("고치기", "수정", [display.Field("무엇", several=True)])))
    operator = console_of(recording)
    [name] = re.findall(r'name="(field-[^"]*)"', operator.get("/").text)
    operator.post("/command", operator.hidden() | {"verb": "수정", name: "도윤/체력/77"})
    assert recording.sandbox.state()["characters"]["도윤"]["hp"] == 77


def test_a_field_cannot_become_another_argument_or_command(community, console_of):
    recording = community(with_blocks(HEAL))
    operator, before = console_of(recording), recording.sandbox.state()
    for typed in (" ", "1/힘/2", "1] [일시정지", "1］［일시정지"):
        fields = {"verb": "수정", "field-1": "도윤", "field-2": "체력", "field-3": typed}
        assert "대괄호와 /를 쓸 수 없습니다" in operator.post("/command", operator.hidden() | fields).text
    assert recording.sandbox.state() == before
