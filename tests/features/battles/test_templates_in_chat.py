"""Each battle template on a phone, in the help and on the pages."""

import re
from contextlib import closing
from importlib.resources import files

import pytest

from josagye.platforms.embedded import BOT
from josagye.rehearsal.auto_player import AutoPlayer, Stop
from josagye.rehearsal.recording import Recording
from josagye.rehearsal.script import Rehearsal
from josagye.rehearsal.setup import Setup
from josagye.reports.rulebook import rulebook
from josagye.wiring import configure
from josagye.workbook.templates.template import Template
from tests.rehearsal.playing import refusals
from tests.support.club import public_text
from tests.web.support import Client, console_beside

OPENINGS = {
    "duel": ("harin", "[도전/결투/도윤]", "[베기/이름]"),
    "teams": ("gm", "[전투시작/대항전/달빛관/별빛관]", "[휩쓸기]"),
    "raid": ("gm", "[모집/레이드/이무기]", "[강타/이름]"),
    "grid": ("gm", "[전투시작/전술전/달빛관/별빛관]", "[이동/칸]"),
}


@pytest.fixture(scope="module")
def configuration():
    return configure({"operators": ["gm"], "games": []})


def snapshot_of(name, edit=lambda text: text):
    text = (files("josagye.features.battles") / f"templates/workbooks/{name}.md").read_text("utf-8")
    return Template.read(name, [edit(text)]).snapshot


@pytest.mark.parametrize("name", OPENINGS)
def test_the_help_the_rulebook_the_console_and_the_stand_ins_know_it(configuration, name):
    author, opening, action = OPENINGS[name]
    with closing(Recording(Setup(configuration, [], workbook=snapshot_of(name)))) as recording:
        sandbox = recording.sandbox
        recording.post("harin", "[도움말/전투]", direct=True)
        assert action in sandbox.bot_posts()[-1].text
        with recording.context() as context:
            assert action in rulebook(sandbox.configuration, context.edition)
        recording.post(author, opening, direct=author == "gm")
        stand_ins = AutoPlayer(recording, "a_spectator")
        while not any(fight["round"] for fight in sandbox.state()["fights"]):
            assert stand_ins.move_once()
        with console_beside(sandbox) as console, Client(console.address) as operator:
            operator.log_in()
            assert "대리/fight-1" in operator.get("/").text
        assert stand_ins.play_on() is Stop.GAME_OVER
        (fight,) = sandbox.state()["fights"]
        assert fight["ended"] and refusals(recording) == []


def test_a_round_of_twenty_with_long_names_and_handles_takes_at_most_four_posts(configuration):
    """They share every word of their names, and half of them cover or heal another."""
    given = ("엘리자베스", "알렉산드라", "크리스티안", "세바스티안", "아나스타샤")
    names = [
        f"{first} {last}"
        for first in given
        for last in ("로젠베르크", "블랙우드", "드몽포르", "하이덴라이히")
    ]
    handles = [f"lake_raider_{number:02}_rp" for number in range(20)]
    rows = "".join(
        f"| {name} | {handle} | 토벌대 | 4 | 3 | 강타, 감싸기, 치유 | 20 | 물약 |\n"
        for name, handle in zip(names, handles, strict=True)
    )
    book = snapshot_of("raid", lambda text: re.sub(r"(\| \S+ \| [a-z]+ \| 토벌대 .*\n)+", rows, text))
    with Rehearsal(configuration, [], 1, book) as night:

        def play_round(strike="공격"):
            moves = ("공격", "감싸기/{}", "치유/{}", strike)
            lines = [f"{handle}: [{moves[n % 4].format(names[n - 1])}]" for n, handle in enumerate(handles)]
            items = (output.item for output in night.run(lines))
            return [item for item in items if getattr(item, "author", None) == BOT]

        list(night.run(["gm dm: [전투시작/레이드/전원/이무기]"]))
        rounds = [play_round("강타")]
        while "▸이무기 해일" not in public_text(rounds[-1]):
            assert night.sandbox.state()["fights"][0]["round"] == len(rounds) + 1
            rounds.append(play_round())
        assert all(public_text(posts).count("▸") == 21 for posts in rounds)
        list(night.run(["gm dm: [수정/이무기/체력/50]"]))  # the least that ten attacks deal
        rounds.append(play_round())
    assert "외 19명에게 각각 소지금 +30, 이무기 비늘 +1" in public_text(rounds[-1])
    for posts in rounds:
        assert len(posts) <= 4
        assert all(len(post.text) + sum(len(f"@{to} ") for to in post.to) <= 500 for post in posts)
        assert {to for post in posts for to in post.to} == set(handles)
