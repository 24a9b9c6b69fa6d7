import os
import shutil
from contextlib import ExitStack
from functools import partial

import pytest
from jinja2 import Environment, FileSystemBytecodeCache

from josagye.web import pages
from tests.rehearsal.conftest import new_recording_fixture  # noqa: F401
from tests.web.support import Client, console_beside, log_in, worker_away


@pytest.fixture(autouse=True)
def templates_compiled_once(monkeypatch, tmp_path_factory):
    """Each test makes its own app, and compiling a page takes far longer than drawing it."""
    cache = FileSystemBytecodeCache(str(tmp_path_factory.getbasetemp()))
    monkeypatch.setattr(pages, "Environment", partial(Environment, bytecode_cache=cache))


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # Emulating a GPU is slow.
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """On a phone's screen. Fails if a page throws, breaks its own policy or turns to another host."""
    faults = []
    with browser.new_context(viewport={"width": 390, "height": 800}, locale="ko-KR") as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield page
    assert faults == []


@pytest.fixture
def enter(page, club):
    """Logs in and gives the address. With `worker`, commands wait until the community's worker turns."""
    with ExitStack() as stack:

        def enter(community, path="/", worker=False):
            address = stack.enter_context(console_beside(community.sandbox)).address
            if not worker:
                stack.enter_context(worker_away(community.sandbox))
            log_in(page, address)
            if path != "/":
                page.goto(address + path)
            return address

        yield enter


@pytest.fixture
def duel(club):
    """Harin has attacked Doyun with 55, and Doyun is to answer."""
    community = club(roster=["도윤,doyun,마법사단,5,3,2,반사"])
    community.do("gm dm: [전투/하린/도윤]\ndice 40 12 30\nharin: [선공]\ndoyun: [선공]\nharin: [D50] [공격]")
    return community


@pytest.fixture
def console(duel):
    with console_beside(duel.sandbox) as console, worker_away(duel.sandbox):
        yield console


@pytest.fixture
def visitor(console):
    with Client(console.address) as client:
        yield client


@pytest.fixture
def operator(visitor):
    assert visitor.log_in().ok
    return visitor
