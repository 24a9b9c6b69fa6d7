"""Downloads: logs to share, and what is for operators alone."""

import json

from starlette.exceptions import HTTPException
from starlette.responses import Response

from josagye.referee.context import Context
from josagye.reports.logs import battle_log, day_log, list_days, list_games, season_log
from josagye.reports.tallies import tallies, tallies_xlsx, tally_csv
from josagye.web.console.views import Values
from josagye.web.pages import download
from josagye.web.site import Visit

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def listing(context: Context) -> Values:
    games = list_games(context)
    return {
        "tallies": {key: tally.title for key, tally in tallies(context).items()},
        "days": [(day, [game for game in games if game.day == day]) for day in reversed(list_days(context))],
    }


def log(context: Context, visit: Visit) -> Response:
    """Of one game, one day or the season. A full log says so in its name, as it must not be shared."""
    full, days = bool(visit["full"]), {str(day): day for day in list_days(context)}
    if visit["game"] in (game.id for game in list_games(context)):
        name, text = visit["game"], battle_log(context, visit["game"], full)
    elif visit["day"] in days:
        name, text = visit["day"], day_log(context, days[visit["day"]], full)
    elif not visit["game"] and not visit["day"]:
        name, text = "season", season_log(context, full)
    else:
        raise HTTPException(404)
    return download(f"{name}{'-운영진용' if full else ''}.txt", text.encode("utf-8-sig"), "text/plain")


def tally(context: Context, visit: Visit) -> Response:
    available = tallies(context)
    if available and not visit["of"]:
        return download("tallies.xlsx", tallies_xlsx(context), _XLSX)
    if visit["of"] not in available:
        raise HTTPException(404)
    return download(f"{visit['of']}.csv", tally_csv(context, visit["of"]), "text/csv")


def state(values: Values) -> Response:
    return download(
        "state.json", json.dumps({"state": values}, ensure_ascii=False).encode(), "application/json"
    )
