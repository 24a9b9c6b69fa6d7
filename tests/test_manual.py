"""Every chat command in the manual and in `[도움말]` is accepted from someone, at some point.

The manual also names every command, and its links lead somewhere.
"""

import re
from contextlib import ExitStack, suppress
from datetime import timedelta
from typing import NamedTuple

import pytest
import typer

from josagye.cli.app import app
from josagye.messages import Account, Incoming
from josagye.referee.dispatch import run_post
from josagye.referee.referee import read_request
from josagye.rehearsal.sandbox import Sandbox
from josagye.rehearsal.script import Rehearsal
from josagye.store.outbox import Status
from josagye.wiring import configure
from tests.support.club import Club
from tests.support.shared import PROJECT

REGISTRY = configure().registry
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]
COMMANDS = PROJECT / "docs" / "commands.md"
HANDLES = ("harin", "gm", "doyun", "seoa", "narae")
# Words that stand for an argument, where a page gives a command's form and not an example.
PLACEHOLDER = re.compile(r"[/ ](이름|번호|진영|…|[A-Za-z]{3,}|[A-Z])(?=[/\]])")
SHOWN_AS_REFUSED = {"[체력교환 안 함]"}
ONLY_OFFERS = {"[일괄판매]"}  # it asks first, which counts as a refusal
NEEDS_A_WATCHER = "새로고침"  # which no rehearsal has; tests/worker/watching sends it
SEASON = """
schedule.first_day = 2027-01-04
homework.first_day = 2027-01-03
hunt.craft_and_give = true
"""
LINEUPS = """
clock 2027-01-03 20:00
harin: 로그 [과제]
clock 2027-01-04 12:00
harin: 로그 [과제]
harin dm: [배치/1 하린]
doyun dm: [배치/1 도윤]
"""
SCOUTED = """
harin dm: [배치/1 하린/2 서아]
harin dm: [스킬/도윤]
clock 2027-01-04 18:00
harin dm: [배치/3 하린]
"""
DUEL = LINEUPS + "clock 2027-01-04 21:00\ndice 30 10\nharin: [선공]\ndoyun: [선공]\n"
EDITS = "gm dm: [전리품/기사단/소모품/+1]\n" * 12
AFTER_A_WON_HUNT = """
harin: [쥐잡기]
harin: [참가/심안]
dice 6 6 6 6 6 6 6 6 1 1 1 1 1 1 1 1 6 6
harin: [시작]
harin: [스킬]
harin: [쥐잡기]
harin: [참가/도발]
"""


def lobby(skill):
    other = "심안" if skill == "도발" else "도발"
    return f"harin: [쥐잡기]\nharin: [참가/{skill}]\ndoyun: [참가/{other}]\n"


def hunt(skill):
    """하린 has 12 in every stat, so she moves first, against a rat with 2 in each."""
    return lobby(skill) + "dice" + " 6" * 8 + " 3" * 8 + " 1" * 8 + "\nharin: [시작]\n"


def craft(what):
    return hunt("심안") + f"dice 6 6\nharin: [제작/{what}]\ndoyun: [넘기기]\n"


# 하린's skill, and what has happened so far.
SITUATIONS = [
    ("정찰", EDITS),
    ("수혈", LINEUPS + "harin: [대련/도윤]"),
    ("정찰", LINEUPS + "gm dm: [과제반려/하린/어제]\ngm dm: [일시정지]\ndoyun: [수신거부]"),
    ("정찰", LINEUPS + SCOUTED),
    ("체력동조", LINEUPS + "clock 2027-01-04 21:00"),
    ("고정피해", DUEL + "harin: [D50]"),
    ("", DUEL + "harin: [공격포기]"),
    ("", DUEL + "harin: [공격포기]\ndoyun: [방어포기]\ndoyun: [공격포기]\nharin: [D50]"),
    ("", lobby("트루데미지")),
    ("", AFTER_A_WON_HUNT),
    *(("", hunt(skill)) for skill in ("트루데미지", "더블어택", "심안", "도발", "부위파괴", "손장난")),
    *(("", craft(what)) for what in ("무기", "방어구", "방패")),
]

WORKBOOK = """
명단
이름 | 아이디 | 진영   | 힘 | 판단력 | 정확도 | 소지금 | 소지품
하린 | harin  | 기사단 | 5  | 3      | 2      | 100    | 사과: 5, 검, 상자
서아 | seoa   | 기사단 | 5  | 3      | 2      | 100    | 검
도윤 | doyun  | 마법사단 | 5 | 3     | 2      | 100    |
나래 | narae  | 마법사단 | 5 | 3     | 2      | 100    |

상점
아이템명 | 가격 | 판매가 | 효과         | 대상 | 부위
사과     | 5    | 2      | 대상.체력: 1 | 아군 |
배       | 3    |        |              |      |
검       | 9    |        |              |      | 손

랜덤박스
박스명 | 가격 | 아이템
상자   | 1    | 배

설정
항목         | 값
툿 보상 재화 | 1

예약
날짜 | 시간  | 문구
매일 | 22:00 | 소등

밤
간격 | 문구
600  | 종
"""
OUTAGE = "down\nwait 345600\nup\ngm dm: [스진/밤]\n"  # four days: rows are held, and then a story runs
TRADES = "harin: [장착/검] [출석]\ngm dm: [전리품/기사단/소모품/+2]\n" + "harin: [구매/배]\n" * 12

PLACES = """
명단
이름 | 아이디 | 힘
하린 | harin  | 5
서아 | seoa   | 5
도윤 | doyun  | 5
나래 | narae  | 5

진입
장소명 | 진입 시 문구
교실   | [책상]이 있습니다.

교실
조사 포인트 | 조사 시 문구
책상        | 낙서

운세
문구
맑음
"""
EXPLORING = "harin: [진입/교실]\nharin: [동행/나래]\nnarae: [수락]\n"

WITH_WORKBOOKS = [(WORKBOOK, OUTAGE + TRADES), (PLACES, EXPLORING)]


class Stage(NamedTuple):
    sandbox: Sandbox
    story: str  # all that set it up

    def read(self, example):
        return self.sandbox.referee.registry.reader.read(example).commands


def examples():
    shown = {example for spec in REGISTRY.specs if spec.topic for example in spec.usage}
    for page in PAGES:
        spans = re.findall(r"`([^`\n]+)`|say '(.+)'", page.read_text("utf-8"))
        shown.update(
            found for span in spans for found in re.findall(r"\[(?:[가-힣]|\d*D\d)[^\[\]]*\]", "".join(span))
        )
    return sorted(shown - SHOWN_AS_REFUSED - ONLY_OFFERS)


@pytest.fixture(scope="module")
def stages():
    """Those with a workbook come first."""
    with ExitStack() as stack:

        def staged(club, script, setting):
            stack.enter_context(club).do(script)
            return Stage(club.sandbox, setting + script)

        own = [staged(Club(workbook=workbook), script, workbook) for workbook, script in WITH_WORKBOOKS]
        built_in = [
            staged(Club(SEASON, [f"하린,harin,기사단,5,3,2,{skill}"]), script, skill)
            for skill, script in SITUATIONS
        ]
        sandbox = built_in[0].sandbox
        with sandbox.referee.context(sandbox.now) as context:
            fail_a_post(context.tx.outbox, number=31)
        yield own + built_in


def fail_a_post(outbox, number):
    outbox.add(**{**outbox.latest(1)[0]._asdict(), "seq": number, "key": "failed", "status": Status.FAILED})


class Forget(Exception):
    pass


def is_accepted(sandbox, handle, text, reach):
    """Tries a post in a transaction that is then rolled back."""
    at = sandbox.now + timedelta(seconds=1)
    author, parent = Account(handle, handle), sandbox.thread_tip(handle, text)
    post = Incoming("trial", author, at, f"{text} 로그", reach, parent, (), author_posts=100)
    with suppress(Forget), sandbox.referee.context(at) as context:
        run_post(read_request(context, post))
        letters = context.mail.merged()
        raise Forget
    return bool(letters) and not any(letter.refused for letter in letters)


def needs_arguments(specs):
    always_shown_with_some = (all("/" in text for text in spec.usage) for spec in specs if not spec.game)
    return all(spec.arguments for spec in specs) or any(always_shown_with_some)


def trials(example, specs, stages):
    """Every stage, sender and reach. The likeliest come first, since each trial costs a transaction."""
    words = re.findall(r"\w+", example)
    stages = sorted(stages, key=lambda stage: -sum(word in stage.story for word in words))
    senders = [(handle, reach) for handle in HANDLES for reach in ("public", "direct")]
    if all(spec.who == "operator" for spec in specs):
        senders.sort(key=lambda sender: sender != ("gm", "direct"))
    elif all(spec.secret for spec in specs):
        senders.sort(key=lambda sender: sender[1] != "direct")
    return ((stage.sandbox, handle, reach) for handle, reach in senders for stage in stages)


@pytest.mark.parametrize("example", examples())
def test_example_runs(example, stages):
    stages = [stage for stage in stages if stage.read(example)]
    assert stages, "it is no command"
    (command,) = stages[0].read(example)
    specs = stages[0].sandbox.referee.registry.by_verb[command.verb]
    only_named = not command.args and needs_arguments(specs)
    if not (only_named or command.verb == NEEDS_A_WATCHER or PLACEHOLDER.search(example)):
        tried = trials(example, specs, stages)
        assert any(is_accepted(sandbox, handle, example, reach) for sandbox, handle, reach in tried)


@pytest.mark.parametrize("example", [*SHOWN_AS_REFUSED, "[수정/하린/키/170]"])
def test_a_wrong_example_is_caught(example, stages):
    assert not any(
        is_accepted(stage.sandbox, handle, example, "direct") for stage in stages for handle in HANDLES
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each as a file and an anchor."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_between_pages_lead_somewhere(page):
    def leads_somewhere(file, anchor):
        return file.exists() and (not anchor or anchor in anchors(file))

    assert [link for link in links(page) if not leads_somewhere(*link)] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {file for file, _ in links(PAGES[0])} == set()


def test_the_page_of_commands_lists_or_points_to_every_chat_command():
    pages = {COMMANDS, *(file for file, _ in links(COMMANDS) if file.parent == COMMANDS.parent)}
    text = "".join(page.read_text("utf-8") for page in pages).replace(" ", "")
    verbs = set()
    for template in configure().templates.values():
        with Rehearsal(configure(), [], 0, template.snapshot) as rehearsal:
            specs = (*REGISTRY.specs, *rehearsal.sandbox.referee.registry.specs)
            verbs |= {spec.verb.replace(" ", "") for spec in specs if spec.topic}
    assert {verb for verb in verbs if not re.search(rf"\[{verb}[/\]]", text)} == set()


def test_the_page_of_commands_lists_the_whole_command_line():
    def names(command, name):
        below = getattr(command, "commands", {})
        return [each for word, sub in below.items() for each in names(sub, f"{name} {word}")] or [name]

    text = COMMANDS.read_text("utf-8")
    assert [name for name in names(typer.main.get_command(app), "josagye") if f"`{name}" not in text] == []
