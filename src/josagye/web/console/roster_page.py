"""A roster's preview."""

from collections.abc import Sequence
from datetime import datetime

from josagye.community.hooks import roster_form
from josagye.errors import UserError
from josagye.grids.cells import Grid
from josagye.referee.referee import Referee
from josagye.referee.registry import registry_of
from josagye.referee.terminal import roster_post
from josagye.roster.form import RosterForm
from josagye.roster.sheet import BadRoster, Cells, read_roster
from josagye.settings import Environment
from josagye.web.console.pending import Pending, RosterPreview
from josagye.web.console.views import Values
from josagye.web.site import Visit, new_token
from josagye.workbook.google.client import Google
from josagye.workbook.google.links import parse_link


def preview(referee: Referee, pending: Pending, visit: Visit, now: datetime) -> Values:
    pending.pasted = visit["cells"] or pending.pasted
    try:
        data = _read(visit)
        with referee.context(now, write=False) as context:
            form = roster_form(registry_of(context))
        roster = read_roster(data, form, visit["sheet"].strip() or None)
        changes, refused = referee.preview(roster_post(roster.rows, now))
        if refused:
            raise UserError(changes)
    except UserError as error:
        problems = error.problems if isinstance(error, BadRoster) else [str(error)]
        return {"preview": None, "problems": problems, "sheet": visit["sheet"]}
    pending.roster = RosterPreview(new_token(), roster.rows)
    shown = {"key": pending.roster.key, "changes": changes, "warnings": roster.warnings}
    return {"preview": shown, "problems": [], **_table(form, roster.rows)}


def _read(visit: Visit) -> bytes | list[Grid]:
    if visit["link"].strip():
        return Google(Environment()).read(parse_link(visit["link"]))
    data = visit.files.get("file", visit["cells"].encode(errors="replace"))
    if not data.strip():
        raise UserError("명단 파일을 고르거나, 시트의 칸을 붙여 넣어 주세요.")
    return data


def _table(form: RosterForm, rows: Sequence[Cells]) -> Values:
    """A roster as it was read. A column that it lacks stays out, as importing leaves that value alone."""
    columns = [column for column in form.columns if any(column.key in row for row in rows)]
    return {
        "titles": [column.title for column in columns],
        "rows": [[_cell(column.show(row.get(column.key))) for column in columns] for row in rows],
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "O" if value else ""
    return "" if value is None else value
