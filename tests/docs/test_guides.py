"""Plays every example of the guides in docs/ko, and compares what the bot says with what the page shows.

    **상점** 탭             and the Markdown table after it: a tab. It lasts to the end of its `## ` section,
                            or of the page if it stands above the first. A later one of its name replaces it
    <!-- template: basic --> a template's tabs, which last as long
    <!-- settings: games = [] -->   a line of the settings, likewise
    ```chat                 a rehearsal script, with the bot's posts after the step that brought them about.
                            Each is played on a new bot, whose operator is gm

RENEW_GUIDES=1 writes the bot's posts into the page. Read them before keeping them.
"""

import os
import re
import tomllib
from pathlib import Path

import pytest

from josagye.platforms.embedded import BOT, Post
from josagye.rehearsal.script import Rehearsal
from josagye.wiring import configure
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.templates.markdown import TextTab

GUIDES = Path(__file__).parents[2] / "docs" / "ko"
_PARTS = re.compile(
    r"^## (?P<section>.*)"
    r"|^\*\*(?P<tab>[^*\n]+)\*\* 탭.*\n\n(?P<table>(?:\|.*\n)+)"
    r"|^<!-- template: (?P<template>\S+) -->"
    r"|^<!-- settings: (?P<settings>.*) -->"
    r"|^```chat\n(?P<chat>(?:.*\n)*?)```",
    re.MULTILINE,
)
_OF_THE_BOT = re.compile(r"  |$")


def examples():
    for page in sorted(GUIDES.glob("*.md")):
        section, number = "", 0
        tabs, settings = of_the_page = {}, []
        for part in _PARTS.finditer(page.read_text("utf-8")):
            if part["section"]:
                section, (tabs, settings) = part["section"], (each.copy() for each in of_the_page)
            elif part["tab"]:
                tabs[part["tab"]] = TextTab.read(part["tab"], part["table"].splitlines())
            elif part["template"]:
                tabs |= {tab.name: tab for tab in configure().templates[part["template"]].tabs}
            elif part["settings"]:
                settings.append(part["settings"])
            else:
                example = page, number, list(tabs.values()), "\n".join(settings), part["chat"]
                yield pytest.param(*example, id=f"{page.name}: {section} ({number})")
                number += 1


def _shown(post):
    speaker = f"{post.narrator or '봇'}{f' → {post.to[0]} (DM)' if post.direct else ''}"
    first, *rest = re.sub(r"^(?:@\S+\s+)+", "", post.text).splitlines() or [""]
    return [f"  {speaker}: {first}", *(f"    {line}".rstrip() for line in rest)]


def _played(tabs, settings, steps):
    configuration = configure({"operators": ["gm"], **tomllib.loads(settings)})
    workbook = Snapshot.of("운영.xlsx", [tab.grid for tab in tabs]) if tabs else None
    lines = []
    with Rehearsal(configuration, [], 0, workbook) as rehearsal:
        for step in steps:
            items = [output.item for output in rehearsal.run([step])]
            posts = (item for item in items if isinstance(item, Post) and item.author == BOT)
            lines += [step, *(line for post in posts for line in _shown(post))]
        rehearsal.check_dice_used()
    return "".join(f"{line}\n" for line in lines)


def _renew(page, number, chat):
    text = page.read_text("utf-8")
    start, end = [part.span("chat") for part in _PARTS.finditer(text) if part["chat"]][number]
    page.write_text(text[:start] + chat + text[end:], "utf-8")


@pytest.mark.parametrize(("page", "number", "tabs", "settings", "chat"), list(examples()))
def test_example(page, number, tabs, settings, chat):
    played = _played(tabs, settings, [line for line in chat.splitlines() if not _OF_THE_BOT.match(line)])
    if os.environ.get("RENEW_GUIDES"):
        _renew(page, number, played)
    else:
        assert played == chat
