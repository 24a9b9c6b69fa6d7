"""Both pages on a loopback port, in this process."""

import re
import threading
from contextlib import contextmanager
from html import unescape
from types import SimpleNamespace

import requests

from josagye.referee.referee import Referee
from josagye.store.database import Store
from josagye.web.console.app import console_app
from josagye.web.console.auth import Auth
from josagye.web.serve import LOOPBACK, address_of, listen, server_for

PASSWORD = "열려라 참깨 correct horse"


@contextmanager
def served(app):
    """Yields the address, without its last slash."""
    with listen(LOOPBACK, 0) as listener:
        server = server_for(app)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address_of(listener).rstrip("/")
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def console_beside(sandbox):
    """A console on the sandbox's database and clock. Yields its `app` and `address`."""
    with Store(sandbox.referee.store.url.render_as_string()) as store:
        app = console_app(
            Referee(store, sandbox.configuration, sandbox.chance), Auth(PASSWORD), lambda: sandbox.now
        )
        with served(app) as address:
            yield SimpleNamespace(app=app, address=address)


@contextmanager
def worker_away(sandbox):
    """Frees the writer's lock, so that the console handles its own commands. Then the worker comes back."""
    sandbox.referee.store.unlock()
    try:
        yield
    finally:
        sandbox.restart()


class Client(requests.Session):
    """Fills in a form's hidden fields as a browser would."""

    def __init__(self, address):
        super().__init__()
        self.address = address

    def request(self, method, url, **options):
        return super().request(method, self.address + url, **{"timeout": 60, **options})

    def hidden(self, page="/"):
        return hidden_fields(self.get(page).text)

    def log_in(self, password=PASSWORD, **options):
        return self.post("/login", {**self.hidden("/login"), "password": password}, **options)


def hidden_fields(html):
    return dict(re.findall(r'<input type="hidden" name="(token|once|as|version)" value="([^"]*)"', html))


def form_of(html, label):
    """What pressing the first button with this label would send to /command."""
    button = re.search(rf'<button[^>]* name="command" value="([^"]*)"[^>]*>{label}<', html)
    form = html[html.rindex("<form", 0, button.start()) : button.start()]
    return {**hidden_fields(form), "command": unescape(button[1])}


def send(operator, **fields):
    return operator.post("/command", {**operator.hidden(), **fields}).text


def press(page, name):
    """Click a button, and wait for the page that it leads to."""
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()


def confirm(page, name):
    """Press a button that asks first, and say yes. Returns its question."""
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    press(page, name)
    [question] = asked
    return question


def unfold(page, label):
    """Opens a folded form, and gives it."""
    page.locator("summary", has_text=label).click()
    return page.locator("details", has_text=label)


def log_in(page, address):
    page.goto(address)
    page.get_by_label("비밀번호").fill(PASSWORD)
    press(page, "들어가기")


def fits_screen(page):
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
