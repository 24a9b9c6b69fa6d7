"""Sources wherever they are: paths and Google Sheets."""

from collections.abc import Iterable
from pathlib import Path

from josagye.grids.cells import Grid
from josagye.settings.files import read_bytes
from josagye.workbook.google.client import Google
from josagye.workbook.google.errors import SheetError
from josagye.workbook.google.links import SheetLink, is_link, parse_link
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.sources import read_sources


def read_anywhere(sources: Iterable[str], google: Google) -> Snapshot:
    """All of them, in order, or none. One that is named twice is read once.

    Raises UserError for the first that fails: a SheetError, if that is a link.
    """
    places = [parse_link(source) if is_link(source) else Path(source) for source in sources]
    distinct = {place.absolute() if isinstance(place, Path) else place: place for place in places}
    snapshot = Snapshot()
    for place in distinct.values():
        if isinstance(place, Path):
            snapshot += read_sources([place])
        else:
            # Not under its address: that opens a link-shared sheet, and a tab's label may quote its source.
            snapshot += Snapshot.of(str(place), _read_sheet(place, google))
    return snapshot


def roster_source(source: str, google: Google, max_bytes: int) -> bytes | list[Grid]:
    """What `read_roster` takes, from a file's path or a sheet's link."""
    if is_link(source):
        return _read_sheet(parse_link(source), google)
    return read_bytes(Path(source), max_bytes)


def _read_sheet(link: SheetLink, google: Google) -> list[Grid]:
    try:
        return google.read(link)
    except SheetError as error:
        error.args = (f"{link}: {error}",)
        raise
