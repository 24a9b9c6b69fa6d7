"""Reading a roster: every character, or every problem at once."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from josagye.errors import UserError
from josagye.grids.cells import Grid
from josagye.roster.columns import HANDLE, NAME, Column
from josagye.roster.form import Cells, Entry, RosterForm
from josagye.roster.grids import MAX_ROWS
from josagye.roster.layout import Table, find_tables
from josagye.roster.rows import entries
from josagye.text import bare

__all__ = ["BadRoster", "Cells", "Roster", "read_roster"]


@dataclass(frozen=True)
class Roster:
    rows: list[Cells]
    warnings: list[str]


class BadRoster(UserError):
    def __init__(self, problems: list[str]) -> None:
        lines = (f"- {problem}" for problem in problems)
        super().__init__(
            "\n".join([f"명단에 문제가 {len(problems)}건 있어 아무것도 저장하지 않았습니다.", *lines])
        )
        self.problems = problems


def read_roster(data: bytes | list[Grid], form: RosterForm, sheet: str | None = None) -> Roster:
    """Raises UserError."""
    warnings: list[str] = []
    found = _gather(find_tables(data, form, sheet), warnings)
    if not found:
        raise BadRoster(["머리글 아래에 캐릭터가 없습니다.", *warnings])
    if len(found) > MAX_ROWS:
        raise BadRoster([f"캐릭터는 {MAX_ROWS:,}명까지 읽을 수 있는데, 그보다 많습니다."])
    _spell_factions_alike(found)
    for part in form.parts:
        warnings += part.check(found)
    _check_unique(found, NAME)
    _check_unique(found, HANDLE)
    _check_nicknames(found, warnings)
    if problems := [problem for entry in found for problem in entry.problems]:
        raise BadRoster(problems)
    return Roster([entry.cells for entry in found], warnings)


def _gather(tables: list[Table], warnings: list[str]) -> list[Entry]:
    """Sheets make one roster if each is a faction's. Of several whole rosters, none is guessed at."""
    sheets: dict[str, list[Entry]] = {}
    for table in tables:
        if table.grid.damage:
            raise BadRoster([table.grid.damage])
        warnings += table.doubts()
        found = list(islice(entries(table, warnings), MAX_ROWS + 1))
        if found and not any(_cells(found) == _cells(other) for other in sheets.values()):
            sheets[table.grid.name] = found
    factions = [faction for found in sheets.values() for faction in _faction_sizes(found)]
    if len(sheets) > 1 and not len(sheets) == len(factions) == len(set(factions)):
        raise UserError(
            f"명단으로 보이는 시트가 여럿입니다: {', '.join(sheets)}\n"
            f'--sheet "{next(iter(sheets))}"처럼 하나를 고르거나, 나머지 시트를 숨겨 주세요.'
        )
    return [entry for found in sheets.values() for entry in found]


def _cells(found: list[Entry]) -> list[Cells]:
    return [entry.cells for entry in found]


def _check_unique(found: list[Entry], column: Column) -> None:
    first: dict[str, Entry] = {}
    key = column.key
    for entry in found:
        if key in entry.cells and (earlier := first.setdefault(_key(entry, key), entry)) is not entry:
            entry.fault(column, entry.cells[key], f"{earlier.row}과 겹칩니다")


def _check_nicknames(found: list[Entry], warnings: list[str]) -> None:
    spellings = (
        {_key(entry, key) for key in ("name", "nickname") if entry.cells.get(key)} for entry in found
    )
    uses = Counter(spelling for own in spellings for spelling in own)
    for entry in found:
        if entry.cells.get("nickname") and uses[_key(entry, "nickname")] > 1:
            subject = f'애칭 "{entry.cells["nickname"]}"'
            warnings.append(entry.remark(subject, "다른 캐릭터의 이름이나 애칭과 겹쳐 쓰지 않습니다"))


def _spell_factions_alike(found: list[Entry]) -> None:
    """Each faction goes by its commonest spelling."""
    members = [entry for entry in found if entry.cells.get("faction")]
    spellings: dict[str, str] = {}
    for spelling, _ in Counter(str(entry.cells["faction"]) for entry in members).most_common():
        spellings.setdefault(bare(spelling), spelling)
    for entry in members:
        entry.cells["faction"] = spellings[_key(entry, "faction")]


def _faction_sizes(found: list[Entry]) -> Counter[str]:
    return Counter(_key(entry, "faction") for entry in found if entry.cells.get("faction"))


def _key(entry: Entry, key: str) -> str:
    return bare(str(entry.cells[key]))
