"""The rows under a header: which are characters, and what their cells say."""

import re
from collections.abc import Iterator

from josagye.grids.cells import Cell, Row, column_letter
from josagye.roster.columns import MAX_NAME_LENGTH, BadCell, Column, Value
from josagye.roster.form import Entry, RosterForm
from josagye.roster.layout import Table, columns_in, missing_from
from josagye.text import bare, fold, parse_handle

_NOTHING = re.compile(r":?[-–—]+:?|n/?a|null|```\w*", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
_HELP = re.compile(
    r"\d[~∼–-]\d|\d(?:부터|에서|to)|입력|기입|작성|적어|적습|필수|선택|숫자|정수|이상|이하|최대|최소|또는"
    r"|example|required|optional|number|integer|text"
)
_EXAMPLE = re.compile(r"\(?(?:예시?|ex|e\.g\.|example)[):]|예시$|.*\(예시?\)$")
_NOTE = re.compile(r"[※*#]|//|.*\S[:：] |.* .*(?:니다|세요)[.!]?$|(?:\S+\s+){4}")
_SUMMARY = re.compile(r".{0,20}(?:합계|총계|소계|총합|평균)|총\d+명|(?:grand|sub)?total|sum|average")


def entries(table: Table, warnings: list[str]) -> Iterator[Entry]:
    """A row that says anything is read as a character, or passed over with a warning."""
    form, columns, begun = table.form, table.columns, False
    sheet = f"{table.grid.name} 시트 " if table.grid.name else ""
    below = {number: row for number, row in table.grid.rows.items() if number > table.number}
    factions = {bare(said["faction"]) for row in below.values() if "faction" in (said := _said(row, columns))}
    for number, row in below.items():
        said = _said(row, columns)
        if _is_header(form, row):
            columns = columns_in(form, row)
        elif _is_unused(form, said):
            if not said and _is_astray(form, row):
                warnings.append(f"{sheet}{number}행: 내용이 머리글의 열에서 벗어나 있어 건너뛰었습니다.")
        elif _is_aside(said, factions) or (not begun and _is_help(form, said)):
            first = next(iter(said.values()))[:MAX_NAME_LENGTH]
            warnings.append(f'{sheet}{number}행 "{first}": 캐릭터가 아닌 안내로 보고 건너뛰었습니다.')
        else:
            begun = True
            yield _entry(f"{sheet}{number}행", said.get("name", ""), row, columns)


def _said(row: Row, columns: dict[Column, list[int]]) -> dict[str, str]:
    """What the row itself has in the roster's columns."""
    return {
        column.key: row[place].text
        for column, places in columns.items()
        for place in places
        if place in row and not row[place].merged and not _NOTHING.fullmatch(row[place].text)
    }


def _is_header(form: RosterForm, row: Row) -> bool:
    """A second faction's block often repeats the header."""
    return not missing_from(form, columns_in(form, row))


def _is_unused(form: RosterForm, said: dict[str, str]) -> bool:
    """Empty but for what was filled down ahead of time: the faction, an unticked box, a default."""
    return all(key == "faction" or _is_default(form.by_key[key], text) for key, text in said.items())


def _is_astray(form: RosterForm, row: Row) -> bool:
    """Like a character pasted beside the table, or with another separator."""
    words = re.split("[,;\t|]", ",".join(cell.text for cell in row.values() if not cell.merged))
    return sum(word.strip().isdigit() for word in words) >= len(form.stat_keys) and any(
        map(str.isalpha, words)
    )


def _is_default(column: Column, text: str) -> bool:
    try:
        return not column.required and column.read(text) in (column.blank, 0)
    except BadCell:
        return False


def _is_aside(said: dict[str, str], factions: set[str]) -> bool:
    """An example, a total, a footnote or a faction's heading."""
    first = said.get("name") or next(iter(said.values()))
    if _EXAMPLE.match(fold(first)) or ("handle" not in said and _SUMMARY.fullmatch(bare(first))):
        return True
    heading = re.sub(r"\(.*\)|^\W+|\W+$", "", bare(first))
    return len(said) == 1 and (bool(_NOTE.match(first)) or heading in factions)


def _is_help(form: RosterForm, said: dict[str, str]) -> bool:
    """It takes signs of help and none of a character, so that a first row full of mistakes is reported."""
    hints = {key for key, text in said.items() if _HELP.search(fold(text)) or _echoes_header(form, text)}
    has_stat = any(said.get(key, "").isdigit() for key in form.stat_keys)
    has_owner = "name" in said and parse_handle(said.get("handle", "")) and not hints & {"name", "handle"}
    return len(hints) >= 2 and not has_stat and not has_owner


def _echoes_header(form: RosterForm, text: str) -> bool:
    return any(form.find(word) for word in (text, *text.split()))


def _entry(row_name: str, name: str, row: Row, columns: dict[Column, list[int]]) -> Entry:
    entry = Entry(row_name, " ".join(name.split()), {column.key: at[0] for column, at in columns.items()})
    for column, places in columns.items():
        first, *others = [place for place in places if place in row] or places[:1]
        entry.places[column.key] = first
        cell = row.get(first, Cell(""))
        try:
            value = _read(column, cell)
            for other in others:
                if not (column.takes_first or _reads_as(column, row[other], value)):
                    twin = f'{column_letter(other)}열 "{row[other].text[:60]}"'
                    raise BadCell(f"머리글이 같은 {twin}의 값과 다릅니다. 한 열만 남겨 주세요")
            entry.cells[column.key] = value
        except BadCell as error:
            entry.fault(column, cell.text, str(error))
    return entry


def _reads_as(column: Column, cell: Cell, value: Value) -> bool:
    try:
        return _read(column, cell) == value
    except BadCell:
        return False


def _read(column: Column, cell: Cell) -> Value:
    if not column.required and (not cell.text or _NOTHING.fullmatch(cell.text)):
        return column.blank
    if not cell.text:
        merged = ". 칸을 병합한 표라면 CSV가 아닌 xlsx로 저장해 주세요" if column.key == "faction" else ""
        raise BadCell(f"비어 있습니다{merged}")
    if _SPREADSHEET_ERROR.fullmatch(cell.text):
        raise BadCell("수식에 오류가 났습니다")
    if cell.uncalculated and column.key != "name":
        raise BadCell("수식의 결과가 저장되어 있지 않습니다. 엑셀에서 열어 한 번 저장해 주세요")
    return column.read(_behind_link(cell) if column.key == "handle" else cell.text)


def _behind_link(cell: Cell) -> str:
    """A cell may show a word and link to the profile."""
    shown = parse_handle(cell.text)
    linked = parse_handle(cell.link) if cell.link.startswith("http") else None
    if shown and linked and shown.partition("@")[0] != linked.partition("@")[0]:
        raise BadCell(f"적힌 계정과 걸린 링크({linked})가 다릅니다. 한쪽을 고치거나 링크를 지워 주세요")
    return shown or linked or cell.text
