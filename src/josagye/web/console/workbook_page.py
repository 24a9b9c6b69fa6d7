"""The workbook in force, and the preview of another."""

import hashlib
from datetime import datetime

from josagye.community.watching.feature import overview
from josagye.community.watching.records import watch_of
from josagye.community.watching.sources import source_names
from josagye.community.workbook_checking import check_workbook, read_snapshot, warnings_of
from josagye.community.workbook_import import post_with_pictures
from josagye.community.workbook_pictures import fetch_pictures
from josagye.errors import UserError
from josagye.grids.files import is_xlsx
from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.referee import Referee
from josagye.referee.registry import registry_of
from josagye.referee.workbooks import CONTENTS, WorkbookContent, version_in_force
from josagye.web.console.pending import Pending, WorkbookPreview
from josagye.web.console.views import Values
from josagye.web.site import Site, Visit, new_token
from josagye.workbook.differences import Difference, differences
from josagye.workbook.google.links import parse_link
from josagye.workbook.model import Workbook
from josagye.workbook.problems import BadWorkbook, Problem, Where
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.sources import read_bytes

_UPLOAD = "올린 파일.xlsx"  # never the browser's name for it, which could be that of a path on this machine
_LISTED = 100


def view(context: Context) -> Values:
    values: Values = {"book": context.workbook, "preview": None, "problems": [], "listed": _LISTED}
    if (book := context.workbook) and (content := _content_in_force(context)):
        values |= {
            "number": context.workbook_number,
            "imported_on": content.imported_on,
            "sources": list(dict.fromkeys(tab["source"] for tab in content.snapshot["tabs"])),
            "warnings": warnings_of(registry_of(context), book),
        }
    return values | {"watch": _watch(context)}


def _watch(context: Context) -> Values | None:
    if not (sources := source_names(context.settings)):
        return None
    watch = watch_of(context)
    return {
        "sources": sources,
        "lines": [context.voice.say(event) for event in overview(context)],
        "troubled": bool(watch.reading or watch.problems or watch.writing),
        "asked": bool(watch.refreshes or watch.entered),
    }


def preview(referee: Referee, site: Site, pending: Pending, visit: Visit, now: datetime) -> Values:
    pending.link, pending.workbook = visit["link"].strip() or pending.link, None
    pictures: list[bytes] = []

    def keep(picture: bytes) -> str:
        pictures.append(picture)
        return hashlib.sha256(picture).hexdigest()

    try:
        with site.letting_others_in():  # Google and the pictures' hosts may be slow
            snapshot, today = _read(visit), now.astimezone(referee.settings.zone).date()
            checked = check_workbook(referee.configuration, snapshot, today)
            digests = fetch_pictures(checked.book, keep)
        changes, refused = referee.preview(post_with_pictures(referee, checked, digests, now))
        if refused:
            raise UserError(changes)
    except BadWorkbook as error:
        return {"problems": error.problems}
    except UserError as error:
        return {"problems": [Problem(Where(""), str(error))]}
    with referee.context(now, write=False) as context:
        pending.workbook = WorkbookPreview(new_token(), checked, digests, pictures, context.workbook_number)
        earlier = _content_in_force(context)
    cells = differences(Snapshot.from_json(earlier.snapshot), snapshot) if earlier else ()
    shown = {
        "key": pending.workbook.key,
        "changes": changes,
        "cells": [(each, _what_it_is(each, snapshot, checked.book)) for each in cells],
        "warnings": checked.warnings,
        "book": checked.book,
    }
    return {"preview": shown, "problems": []}


def import_post(referee: Referee, pending: Pending, visit: Visit, now: datetime) -> Incoming:
    """Raises UserError unless it would do what its preview showed."""
    if not pending.workbook or visit["once"] != pending.workbook.key:
        raise UserError("그 뒤에 다른 운영 시트를 미리 보았습니다. 적용할 시트를 다시 올려 주세요.")
    with referee.context(now, write=False) as context:
        current = _content_in_force(context)
        is_applied = current and current.snapshot == pending.workbook.checked.content.snapshot
        if context.workbook_number != pending.workbook.replaces and not is_applied:
            raise UserError(
                "미리 본 뒤에 운영 시트의 판이 바뀌어 적용하지 않았습니다. 다시 미리 보아 주세요."
            )
    with referee.store.transaction() as tx:
        for picture in pending.workbook.pictures:
            tx.pictures.add(picture)
    return post_with_pictures(referee, pending.workbook.checked, pending.workbook.digests, now)


def _what_it_is(difference: Difference, snapshot: Snapshot, book: Workbook) -> str:
    """A cell by the start of its row and its header, as in `사과 · 가격`."""
    where = difference.where
    if not (where.row and where.column):
        return "새 행" if difference.after else "없어지는 행"
    grids = [tab.grid for tab in snapshot.tabs if tab.grid.name == where.tab]
    header_row = next((tab.header_row for tab in book.tabs if tab.name == where.tab), None)
    if len(grids) != 1 or header_row is None or where.row <= header_row:
        return ""
    row, headers = grids[0].rows[where.row], grids[0].rows[header_row]
    cells = (row[min(row)] if min(row) < where.column else None, headers.get(where.column))
    return " · ".join(cell.text for cell in cells if cell)


def _read(visit: Visit) -> Snapshot:
    if data := visit.files.get("file"):
        if not is_xlsx(data):
            raise UserError("xlsx 파일이 아닙니다. 엑셀이나 구글 시트에서 xlsx로 저장해 올려 주세요.")
        return read_bytes(data, _UPLOAD)
    if not visit["link"].strip():
        raise UserError("내용이 있는 xlsx 파일을 고르거나, 구글 시트의 주소를 적어 주세요.")
    return read_snapshot([parse_link(visit["link"]).address])  # so that nothing typed is taken for a path


def _content_in_force(context: Context) -> WorkbookContent | None:
    version = version_in_force(context.records)
    return context.records.need(CONTENTS, version.digest) if version else None
