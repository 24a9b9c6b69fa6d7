"""Markup in every kind of name and text that a workbook has, on every page of both sites."""

from html import escape
from html.parser import HTMLParser

import pytest

from josagye.web.rehearsal.app import rehearsal_app
from josagye.wiring import configure
from tests.rehearsal.playing import refusals
from tests.support.workbooks import snapshot, xlsx
from tests.web.support import Client, console_beside, served, worker_away

MARK = "<b x>\"x '"  # as markup, in an element or in a quoted attribute, it makes an attribute `x`
BOOK = """
명단
이름  | 아이디 | 진영 | 소지금 | 소지품
하린@ | harin  | 달@  | 10     | 약@: 2
서아@ | seoa   | 별@  | 10     |

스탯
스탯  | 기본 | 범위
체력  | 30   |
담력@ | 3    |
기금@ | 3    | 공용

상점
아이템명 | 가격 | 설명
약@      | 5    | <script x>

키워드
키워드 | 답변
인사@  | <script x>

진입
장소명 | 진입 시 문구
서재@  | <script x>

전투
전투  | 진행 | 적 조종 | 전장 | 시작 위치
토벌@ | 동시 | 운영진  | 3x3  | A1 / C3

행동
행동  | 대상 | 효과
베기@ | 적   | 피해(대상, 4)

상태이상
상태이상 | 지속
독@      | 3

적
적    | 체력
늑대@ | 40

예약
날짜 | 시간  | 문구
매일 | 20:00 | <script x>
""".replace("@", MARK)
STORY = [
    ("seoa", "[구매/약@] [인사@]"),
    ("seoa", "[진입/서재@]"),
    ("gm", "[전투시작/토벌@/하린@/늑대@]"),
    ("gm", "[부여/하린@/독@]"),
    ("harin", "<script x> [베기@]"),
]


@pytest.fixture
def recording(new_recording):
    recording = new_recording(settings=configure({"operators": ["gm"], "games": []}), workbook=snapshot(BOOK))
    for handle, text in STORY:
        recording.post(handle, text.replace("@", MARK), direct=handle == "gm")
    assert refusals(recording) == [] and recording.sandbox.state()["fights"]
    return recording


def is_marked(response):
    """Whether the page shows the mark. Fails if that has become markup, or a part was not drawn."""

    class Parser(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert not {name for name, _ in attributes} & {"x", "'"}, (response.url, self.get_starttag_text())

    Parser().feed(response.text)
    assert "그리지 못했습니다" not in response.text
    return escape("<b x>") in response.text


def test_on_every_page_of_the_console(recording):
    sandbox = recording.sandbox
    with console_beside(sandbox) as console, worker_away(sandbox), Client(console.address) as operator:
        operator.log_in()
        paths = [route.path for route in console.app.routes if "GET" in route.methods]
        pages = {path: operator.get(path, params={"draft": MARK, "all": 1}) for path in paths}
        for name, book in (
            ("preview", BOOK.replace("<script x>", MARK)),
            ("problem", BOOK.replace("40", MARK)),
        ):
            file = {"file": (f"{MARK}.xlsx", xlsx(book))}
            pages[name] = operator.post("/workbook", operator.hidden(), files=file)
        pages["answer"] = operator.post("/command", {**operator.hidden(), "command": MARK, "back": "/roster"})
    pages = {name: page for name, page in pages.items() if "text/html" in page.headers["content-type"]}
    assert {name for name, page in pages.items() if is_marked(page)} >= {
        *("/", "/characters", "/ledger", "/commands", "/journal", "/outbox", "preview", "problem", "answer")
    }


def test_on_the_rehearsal_page_of_every_account(recording):
    with served(rehearsal_app(recording)) as address, Client(address) as client:
        for you in ("harin", "seoa", "gm", "spectator"):
            for thread in ("all", "dm", "fight-1", MARK):
                assert is_marked(client.get("/", params={"as": you, "thread": thread}))
