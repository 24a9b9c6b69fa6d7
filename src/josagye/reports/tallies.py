"""The features' tables. They hold hidden values, so they are for operators only."""

from josagye.errors import UserError
from josagye.referee.context import Context
from josagye.referee.registry import registry_of
from josagye.referee.reporting import Tally
from josagye.reports.parts import by_name, parts
from josagye.reports.spreadsheets import to_csv, to_xlsx


def tallies(context: Context) -> dict[str, Tally]:
    return by_name("tally", (item for part in parts(registry_of(context)) for item in part.tallies.items()))


def require_tallies(context: Context) -> dict[str, Tally]:
    if not (found := tallies(context)):
        raise UserError("내보낼 집계표가 없습니다. 켜 둔 기능 가운데 집계표를 만드는 것이 없습니다.")
    return found


def tally_csv(context: Context, key: str) -> bytes:
    return to_csv(tallies(context)[key].table(context))


def tallies_xlsx(context: Context) -> bytes:
    sheets = ((tally.title, tally.table(context)) for tally in require_tallies(context).values())
    return to_xlsx(by_name("sheet", sheets))
