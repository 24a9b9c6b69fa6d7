"""Rendering pages. Users' text reaches one only through autoescaping."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, tzinfo
from importlib.resources import files
from typing import Any
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

_PIECES = re.compile(r"(?P<command>\[[^\[\]\n]{1,200}\])|(?P<seal>\b[0-9a-f]{32,64}\b)")


def _asset(*names: str) -> str:
    """A page need not have a file of its own."""
    paths = (files("josagye.web").joinpath("static", name) for name in names)
    return "".join(path.read_text("utf-8") for path in paths if path.is_file())


def _feature_template(name: str) -> str | None:
    """Named as `package:file`."""
    package, _, file = name.partition(":")
    return files(package).joinpath(file).read_text("utf-8") if file else None


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _hash(source: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(source.encode()).digest())}'"


class Pages:
    """Style and script go inside each page, allowed by their hashes: no route must be open to serve them."""

    def __init__(self, name: str, zone: tzinfo, styles: Iterable[str] = ()) -> None:
        style, script = _asset("base.css", f"{name}.css") + "".join(styles), _asset("page.js", f"{name}.js")
        self.policy = (
            f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
            "img-src 'self' data:; connect-src 'self'; "
            "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
        )
        self._jinja = Environment(
            loader=ChoiceLoader([FunctionLoader(_feature_template), PackageLoader("josagye.web")]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._jinja.globals.update(style=Markup(style), script=Markup(script))
        self._jinja.filters.update(
            clock=lambda moment, form="%H:%M": moment.astimezone(zone).strftime(form),
            day=lambda value: _day(value.astimezone(zone) if isinstance(value, datetime) else value),
            pieces=_pieces,
            kind=lambda value: type(value).__name__,
            base64=_base64,
        )

    def render(self, template: str, status: int = 200, /, **values: Any) -> Response:
        return HTMLResponse(self._jinja.get_template(f"{template}.html").render(values), status)

    def problem(self, status: int, message: str) -> Response:
        return self.render("problem", status, message=message)


def see_other(address: str) -> Response:
    return RedirectResponse(address, 303)


def download(name: str, content: bytes, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def _day(value: date) -> str:
    return f"{value.month}월 {value.day}일({'월화수목금토일'[value.weekday()]})"


def _pieces(text: str) -> Iterator[tuple[str | None, str]]:
    """A post cut into plain text, bracketed words and seals, for the page to set apart."""
    end = 0
    for match in _PIECES.finditer(text):
        yield None, text[end : match.start()]
        yield match.lastgroup, match[0]
        end = match.end()
    yield None, text[end:]
