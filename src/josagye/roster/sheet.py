"""Reading a roster: every character, or every problem at once."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from josagye.errors import UserError
from josagye.features.sauvemoi.rules.character import BASE_POINTS, MAX_BONUS, Character, Stats, point_budget
from josagye.grids.cells import Grid
from josagye.roster.columns import BY_KEY, Value
from josagye.roster.grids import MAX_ROWS
from josagye.roster.layout import Table, find_tables
from josagye.roster.rows import STAT_KEYS, Cells, Entry, entries
from josagye.text import bare

__all__ = [
    "FACTIONS",
    "STAT_KEYS",
    "BadRoster",
    "Cells",
    "Roster",
    "character_state",
    "new_character",
    "read_roster",
]

FACTIONS = 2
_FACTIONS_SHOWN = 5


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


def read_roster(data: bytes | list[Grid], tasks: int | None = None, sheet: str | None = None) -> Roster:
    """`tasks` is the number of homework tasks in the season, if known. Raises UserError."""
    warnings: list[str] = []
    found = _gather(find_tables(data, sheet), warnings)
    if not found:
        raise BadRoster(["머리글 아래에 캐릭터가 없습니다.", *warnings])
    if len(found) > MAX_ROWS:
        raise BadRoster([f"캐릭터는 {MAX_ROWS:,}명까지 읽을 수 있는데, 그보다 많습니다."])
    for entry in found:
        _check_budget(entry, tasks, warnings)
    _check_unique(found, "name")
    _check_unique(found, "handle")
    _check_nicknames(found, warnings)
    _settle_factions(found)
    if problems := [problem for entry in found for problem in entry.problems]:
        raise BadRoster(problems)
    return Roster([entry.cells for entry in found], warnings)


def new_character(character_id: str, position: int, cells: Cells) -> Character:
    stats = Stats(*(int(str(cells[key])) for key in STAT_KEYS))
    blank = Character(character_id, "", "", "", stats, position=position)
    return blank.with_values({**cells, "allowance": 0 if "homework" in cells else stats.points})


def character_state(who: Character) -> dict[str, Value]:
    """A character as the printed state shows them."""
    keys = (
        "faction",
        *STAT_KEYS,
        "skill",
        "homework",
        "hp",
        "shield",
        "badge_used",
        "out",
        "leader",
        "retired",
    )
    return {"account": who.handle, **{key: who.value(key) for key in keys}}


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


def _check_budget(entry: Entry, tasks: int | None, warnings: list[str]) -> None:
    if not all(key in entry.cells for key in STAT_KEYS):
        return
    points, done = sum(int(str(entry.cells[key])) for key in STAT_KEYS), entry.cells.get("homework")
    most = point_budget(done, tasks) if isinstance(done, int) else BASE_POINTS + MAX_BONUS
    least = most if isinstance(done, int) else BASE_POINTS
    subject = f"힘·판단력·정확도의 합 {points}"
    if points > most:
        reason = f"과제 {done}회로는 " if isinstance(done, int) else ""
        entry.problems.append(entry.remark(subject, f"{reason}{most}점까지 쓸 수 있습니다"))
    elif points < least:
        warnings.append(entry.remark(subject, f"{least - points}점이 남습니다"))


def _check_unique(found: list[Entry], key: str) -> None:
    first: dict[str, Entry] = {}
    for entry in found:
        if key in entry.cells and (earlier := first.setdefault(_key(entry, key), entry)) is not entry:
            entry.fault(BY_KEY[key], entry.cells[key], f"{earlier.row}과 겹칩니다")


def _check_nicknames(found: list[Entry], warnings: list[str]) -> None:
    spellings = (
        {_key(entry, key) for key in ("name", "nickname") if entry.cells.get(key)} for entry in found
    )
    uses = Counter(spelling for own in spellings for spelling in own)
    for entry in found:
        if entry.cells.get("nickname") and uses[_key(entry, "nickname")] > 1:
            subject = f'애칭 "{entry.cells["nickname"]}"'
            warnings.append(entry.remark(subject, "다른 캐릭터의 이름이나 애칭과 겹쳐 쓰지 않습니다"))


def _settle_factions(found: list[Entry]) -> None:
    """One spelling for each faction. Of three, the smallest is taken for the slip."""
    members = [entry for entry in found if "faction" in entry.cells]
    spellings: dict[str, str] = {}
    for spelling, _ in Counter(str(entry.cells["faction"]) for entry in members).most_common():
        spellings.setdefault(bare(spelling), spelling)
    sizes = _faction_sizes(members).most_common(_FACTIONS_SHOWN)
    known = {key: spellings[key] for key, _ in sizes[:FACTIONS]}
    census = ", ".join(f"{spellings[key]} {size}명" for key, size in sizes)
    for entry in members:
        if faction := known.get(_key(entry, "faction")):
            entry.cells["faction"] = faction
        else:
            entry.fault(BY_KEY["faction"], entry.cells["faction"], f"진영은 둘이어야 합니다({census})")


def _faction_sizes(found: list[Entry]) -> Counter[str]:
    return Counter(_key(entry, "faction") for entry in found if "faction" in entry.cells)


def _key(entry: Entry, key: str) -> str:
    return bare(str(entry.cells[key]))
