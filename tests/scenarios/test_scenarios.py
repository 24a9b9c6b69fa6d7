"""Runs every `.txt` under this folder. Each is a series of rehearsal scripts, with comments that check them.

    ## a title            starts a scenario; what stands above the first title is shared by all in the file
    #! duel.tie = "draw"  a line of the settings
    #+ 하린,harin,...      a roster row: see tests/support/club.py
    #| 키워드 | 답변        a line of the workbook: see tests/support/workbooks.py. A bare `#|` ends a tab.
                          After the first step such lines are a new version, which the step `workbook` imports
    #> text               the last step's public posts hold this text, in which \\n is a line break
    #> harin: text        its DMs to that handle do
    #x text               its public posts do not; `#x harin: text` likewise
    #x                    it posted nothing in public; `#x harin:` no DM to that handle; `#xx` nothing at all
    #= battles.0.turn 2   the state has this JSON value here

Each scenario is played a second time with a restart after every step, and must post the same.
"""

import json
import re
from itertools import takewhile
from pathlib import Path

import pytest

from tests.scenarios.transcripts import check_transcript
from tests.support.club import dm_text, public_text

HERE = Path(__file__).parent
_TEXT_CHECK = re.compile(r"#([>x])(?: ([a-z0-9_]+):)?(?: (.*))?")


def scenarios():
    for file in sorted(HERE.rglob("*.txt")):
        shared, *parts = re.split(r"^## ", file.read_text("utf-8"), flags=re.MULTILINE)
        for part in parts:
            title, _, body = part.partition("\n")
            yield pytest.param(
                file, title, (shared + body).splitlines(), id=f"{file.relative_to(HERE).as_posix()}: {title}"
            )


def _marked(lines, mark):
    return [line.removeprefix(mark) for line in lines if line.startswith(mark)]


def _check(line, posts, community):
    if line == "#xx":
        assert posts == []
    elif line.startswith("#= "):
        _, path, expected = line.split(" ", 2)
        value = community.state
        for key in path.split("."):
            value = value[int(key)] if isinstance(value, list) else value[key]
        assert value == json.loads(expected), line
    else:
        sign, handle, text = _TEXT_CHECK.fullmatch(line).groups()
        text = text and text.replace(r"\n", "\n")
        seen = dm_text(posts, handle) if handle else public_text(posts)
        assert ((text in seen) if text else bool(seen)) == (sign == ">"), f"{line}\n{[p.text for p in posts]}"


@pytest.mark.parametrize(("file", "title", "lines"), list(scenarios()))
def test_scenario(file, title, lines, club):
    # A later line for the same key wins, so that a scenario can change what its file shares.
    settings = "\n".join({line.partition("=")[0].strip(): line for line in _marked(lines, "#! ")}.values())
    opening = list(takewhile(lambda line: not line or line.startswith("#"), lines))
    workbook = "\n".join(_marked(opening, "#|"))
    steady, restarted = (club(settings, _marked(lines, "#+ "), workbook=workbook) for _ in range(2))
    posts, checks, next_version = [], 0, []
    for number, line in enumerate(lines):
        if line.startswith("#|") and number >= len(opening):
            next_version.append(line.removeprefix("#|"))
        elif line == "workbook":
            posts, _ = (each.load("\n".join(next_version)) for each in (steady, restarted))
            next_version.clear()
        elif line.startswith(("#>", "#x", "#=")):
            _check(line, posts, steady)
            checks += 1
        elif line and not line.startswith("#"):
            posts = steady.do(line)
            again = restarted.do(line if line.startswith("dice") else f"{line}\nrestart")
            assert [(p.at, p.to, p.text) for p in again] == [(p.at, p.to, p.text) for p in posts]
            assert "내부 오류" not in dm_text(posts, "gm")
    assert checks, "a scenario must check something"
    steady.check_dice_used()
    assert restarted.state == steady.state
    check_transcript(file, title, steady)
