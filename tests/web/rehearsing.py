"""Using the rehearsal page in a browser."""

import shlex
from contextlib import ExitStack
from pathlib import Path

import pytest

from josagye.platforms.embedded import BOT
from josagye.web.rehearsal.app import rehearsal_app
from tests.web.support import served


@pytest.fixture(name="show")
def show_fixture(page):
    """Opens a recording's page, at the query given. Returns the address."""
    with ExitStack() as stack:

        def show(recording, query=""):
            address = stack.enter_context(served(rehearsal_app(recording)))
            page.goto(f"{address}/?{query}")
            return address

        yield show


def box(page):
    return page.get_by_role("textbox", name="보낼 글")


def tap(page, name):
    """A button that only opens something."""
    page.get_by_role("button", name=name).first.click()


def say(page, text):
    box(page).fill(text)
    with page.expect_navigation():
        box(page).press("Enter")


def written(recording, handle="harin"):
    return [(post.text, post.direct) for post in recording.sandbox.platform.history if post.author == handle]


def assert_replays(page, recording, josagye):
    """Saves the script in the working folder, and runs the command that the page gives."""
    tap(page, "메뉴")
    command = shlex.split(page.locator("#menu code").inner_text())
    with page.expect_download() as saving:
        page.get_by_role("link", name="대본으로 저장").click()
    saving.value.save_as(Path(saving.value.suggested_filename).resolve())
    replay = josagye(*command[1:], "--json")
    assert (replay.code, replay.state) == (0, recording.sandbox.state()), replay.err
    played = [post for post in recording.sandbox.platform.history if post.author == BOT]
    posts = [post for post in replay.posts if "favourite" not in post]
    assert [(post["at"], post["to"], post["text"]) for post in posts] == [
        (post.at.isoformat(), list(post.to), post.text) for post in played
    ]
