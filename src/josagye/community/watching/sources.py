"""The watched sources by name."""

import os
from collections.abc import Iterable
from pathlib import Path

from josagye.settings import Settings
from josagye.text import clean
from josagye.workbook.google.errors import SheetError
from josagye.workbook.google.links import is_link, parse_link


def source_names(settings: Settings) -> list[str]:
    """As a snapshot's tabs have them, and so without a sheet's address."""
    return list(dict.fromkeys(map(_name, settings.workbook.sources)))


def are_watched(settings: Settings, names: Iterable[str]) -> bool:
    """Whether these are the watched sources, all of them and no other, however a path was spelt."""
    return set(map(os.path.abspath, names)) == set(map(os.path.abspath, source_names(settings)))


def _name(source: str) -> str:
    try:
        return str(parse_link(source)) if is_link(source) else clean(str(Path(source)))
    except SheetError:
        return "잘못된 주소"
