"""Downloading a link-shared sheet, without credentials."""

from urllib.parse import urljoin, urlsplit

import requests

from josagye.grids.files import is_xlsx
from josagye.workbook.google.errors import NoSuchSheet, NotShared, SignInPage, Unreachable
from josagye.workbook.google.links import SheetLink
from josagye.workbook.google.transport import NOT_UNDERSTOOD, Transport

_MAX_REDIRECTS = 5


def download(link: SheetLink, transport: Transport) -> bytes:
    """Every tab, as an xlsx."""
    try:
        response = _follow(f"{link.address}/export?format=xlsx", transport)
    except ValueError:  # a redirect to something that is no address
        raise Unreachable(NOT_UNDERSTOOD) from None
    if response.status_code in (401, 403):
        raise NotShared
    if response.status_code in (400, 404, 410):
        raise NoSuchSheet()
    if response.status_code == 200 and is_xlsx(response.content):
        return response.content
    if response.status_code == 200 and "html" in response.headers.get("Content-Type", ""):
        raise SignInPage
    raise Unreachable(NOT_UNDERSTOOD)


def _follow(url: str, transport: Transport) -> requests.Response:
    with transport.carry(requests.Session()) as session:
        for _ in range(_MAX_REDIRECTS + 1):
            response = session.get(url, allow_redirects=False)
            if not response.is_redirect:
                return response
            url = urljoin(url, response.headers["Location"])
            # An organisation's own sign-in page may be on any host.
            if urlsplit(url).hostname == "accounts.google.com" or not transport.is_google(url):
                raise SignInPage
    raise Unreachable(NOT_UNDERSTOOD)
