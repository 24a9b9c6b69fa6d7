"""Reading a roster: every character, or every problem at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from josagye.errors import UserError
from josagye.games.sauvemoi.character import BASE_POINTS, MAX_BONUS, Character, Stats, point_budget
from josagye.roster.columns import COLUMNS, BadCell, Column, Value, find_column
from josagye.roster.grids import Grid, candidate_grids
from josagye.text import bare, clean

MAX_ROWS = 2_000
FACTIONS = 2

Cells = dict[str, Value]  # one character's row, by column key; a column that the sheet lacks is absent
STAT_KEYS = ("strength", "judgement", "accuracy")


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


def read_roster(data: bytes, tasks: int | None = None) -> Roster:
    """`tasks` is the number of homework tasks in the season, if known. Raises UserError."""
    grid, start, columns = _find_header(data)
    problems: list[str] = []
    warnings: list[str] = []
    rows: dict[int, Cells] = {}
    for number, line in enumerate(grid[start + 1 :], start=start + 2):
        texts = {column: clean(line[i]).strip() if i < len(line) else "" for i, column in columns.items()}
        if any(texts.values()):
            rows[number] = _read_row(number, texts, problems)
            _check_budget(number, rows[number], tasks, problems, warnings)
    if not 0 < len(rows) <= MAX_ROWS:
        raise BadRoster([f"캐릭터는 1명부터 {MAX_ROWS}명까지 적을 수 있습니다. 지금은 {len(rows)}명입니다."])
    problems += _clashes(rows)
    if problems:
        raise BadRoster(problems)
    return Roster(list(rows.values()), warnings)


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


def _find_header(data: bytes) -> tuple[Grid, int, dict[int, Column]]:
    """The grid and the row that name the most columns."""
    best: tuple[Grid, int, dict[int, Column]] = ([], 0, {})
    for grid in candidate_grids(data):
        for index, line in enumerate(grid[:50]):
            columns = {i: column for i, text in enumerate(line) if (column := find_column(text))}
            if len(set(columns.values())) > len(set(best[2].values())):
                best = (grid, index, columns)
    if missing := [c.title for c in COLUMNS if c.required and c not in best[2].values()]:
        raise BadRoster([f"머리글에서 다음 열을 찾지 못했습니다: {', '.join(missing)}"])
    return best


def _read_row(number: int, texts: dict[Column, str], problems: list[str]) -> Cells:
    cells: Cells = {}
    for column, text in texts.items():
        try:
            if not text and column.required:
                raise BadCell("비어 있습니다")
            cells[column.key] = column.read(text) if text else column.blank
        except BadCell as error:
            name = next(text for column, text in texts.items() if column.key == "name")
            problems.append(f'{_place(number, name)} {column.title} "{text[:60]}": {error}.')
    return cells


def _check_budget(
    number: int, cells: Cells, tasks: int | None, problems: list[str], warnings: list[str]
) -> None:
    if not all(key in cells for key in STAT_KEYS):
        return
    points, done = sum(int(str(cells[key])) for key in STAT_KEYS), cells.get("homework")
    most = point_budget(done, tasks) if isinstance(done, int) else BASE_POINTS + MAX_BONUS
    least = most if isinstance(done, int) else BASE_POINTS
    place = _place(number, cells.get("name"))
    if points > most:
        problems.append(f"{place} 힘·판단력·정확도의 합 {points}: {most}점까지 쓸 수 있습니다.")
    elif points < least:
        warnings.append(f"{place} 힘·판단력·정확도의 합 {points}: {least - points}점이 남습니다.")


def _clashes(rows: dict[int, Cells]) -> Iterator[str]:
    for key, title in (("name", "이름"), ("handle", "계정")):
        first: dict[str, int] = {}
        for number, cells in rows.items():
            if key in cells and (earlier := first.setdefault(bare(str(cells[key])), number)) != number:
                yield f'{_place(number, cells.get("name"))} {title} "{cells[key]}": {earlier}행과 겹칩니다.'
    factions = list(dict.fromkeys(str(cells["faction"]) for cells in rows.values() if "faction" in cells))
    for number, cells in rows.items():
        if cells.get("faction") in factions[FACTIONS:]:
            known = ", ".join(factions[:FACTIONS])
            yield f'{_place(number, cells.get("name"))} 진영 "{cells["faction"]}": 진영은 {known} 둘입니다.'


def _place(number: int, name: object) -> str:
    return f"{number}행({name})" if name else f"{number}행"
