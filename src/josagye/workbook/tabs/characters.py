"""Characters: 명단 and 관리, joined by handle."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from josagye.formulas import Kind, Names
from josagye.text import bare, fold, parse_handle
from josagye.workbook import amounts, values
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import CharacterRow
from josagye.workbook.problems import BadCell
from josagye.workbook.stat_columns import OwnColumn

KIND = TabKind(
    "명단",
    (
        Column("이름", ("캐릭터", "캐릭터명", "캐릭터 이름", "name"), required=True),
        Column(
            "아이디",
            ("계정", "핸들", "계정명", "계정 아이디", "handle", "account", "ID"),
            required=True,
            terse=True,
        ),
        Column("애칭"),
        Column("진영"),
        Column("소지금", terse=True),
        Column("소지품"),
        Column("스킬"),
    ),
    usual_names=("관리",),
    never_with=("시간",),
    takes_any_column=True,
    may_have_totals=True,
)

_HEADERS = {"nickname": "애칭", "faction": "진영", "money": "소지금", "items": "소지품", "skills": "스킬"}


@dataclass(frozen=True)
class Roster:
    """What a row is read by."""

    names: Names
    stats: Mapping[str, OwnColumn]
    texts: Mapping[str, OwnColumn]
    of_games: frozenset[str]  # folded headers, whose cells the game checks
    skills: Mapping[str, str] | None  # what a 스킬 cell may list; None for anything


def read(lines: Iterable[Line], roster: Roster) -> dict[str, CharacterRow]:
    characters: dict[str, CharacterRow] = {}
    by_name: dict[str, CharacterRow] = {}
    seen: dict[tuple[int, str], Line] = {}
    factions: dict[str, str] = {}
    for line in lines:
        if not (line.text("이름") or line.text("아이디") or line.faulty):
            line.warn("이름", "이름과 아이디가 비어 있어 이 행을 건너뛰었습니다.")
            continue
        who = _character(line, roster, factions)
        if (twin := seen.setdefault((id(line.table), who.handle), line)) is not line:
            line.fault(
                "아이디", f"{twin.where('아이디')}에 같은 아이디가 있습니다. 한쪽을 고치거나 지워 주세요."
            )
            characters[str(line.here)] = who
        elif known := characters.get(who.handle):
            characters[who.handle] = _joined(known, who, line, roster)
        else:
            characters[who.handle] = who
            namesake = by_name.setdefault(bare(who.name), who)
            if namesake is not who and who.name and not line.faulty and parse_handle(namesake.handle):
                advice = "같은 캐릭터라면 아이디를 맞추고, 아니라면 이름을 다르게 적어 주세요."
                line.fault("이름", f"{namesake.where}에 같은 이름이 다른 아이디로 있습니다. {advice}")
    return characters


def _character(line: Line, roster: Roster, factions: dict[str, str]) -> CharacterRow:
    faction = line.read("진영", values.name, None)
    link = line.cell("아이디").link
    stats = {column.name: _stat(line, column, roster) for column in roster.stats.values()}
    texts = {column.name: line.text(column.header) for column in roster.texts.values()}
    texts["애칭"] = line.text("애칭")
    return CharacterRow(
        line.here,
        name=line.need("이름", values.name) or line.text("이름"),
        # A row at fault stays, under a handle that nobody has, so that its name is known elsewhere.
        handle=line.need("아이디", lambda text: _handle(text, link)) or str(line.here),
        nickname=line.read("애칭", values.name, None),
        faction=factions.setdefault(fold(faction), faction) if faction else None,
        money=line.read("소지금", values.whole_number, None),
        items=line.read("소지품", lambda text: _items(text, roster.names), {}),
        skills=_skills(line, roster),
        stats={name: value for name, value in stats.items() if value is not None},
        texts={name: text for name, text in texts.items() if text},
        cells={header: line.text(header) for header in line.places},
        wheres={header: line.where(header) for header in line.places},
    )


def _handle(text: str, link: str) -> str:
    """A cell may show a word and link to the profile."""
    if handle := parse_handle(text) or (link.startswith("http") and parse_handle(link)):
        return handle
    raise BadCell("harin, @harin, @harin@서버 또는 프로필 주소 꼴로 적어 주세요.")


def _stat(line: Line, column: OwnColumn, roster: Roster) -> int | None:
    number, unit = values.split_number(line.text(column.header)) or (None, "")
    if number is not None and number.denominator != 1 and unit != "%":
        line.warn(column.header, "스탯은 정수여서 소수점 아래를 버렸습니다.")
        return line.read(column.header, lambda _: values.whole_number(str(math.floor(number))), None)
    if number is None and fold(column.header) in roster.of_games:
        return None
    return line.read(column.header, values.whole_number, None)


def _items(text: str, names: Names) -> dict[str, int]:
    held: dict[str, int] = {}
    for name, amount in amounts.listed(text, names.values):
        declared = names.get(name)
        if not declared or declared.kind is not Kind.ITEM:
            raise BadCell(f"아이템이 아닙니다: {name}. 소지금이나 스탯은 그 열에 적어 주세요.")
        try:
            held[declared.name] = held.get(declared.name, 0) + values.count(amount or "1")
        except BadCell:
            raise BadCell(f"{name}의 개수를 읽을 수 없습니다. 사과: 2, 반지처럼 적어 주세요.") from None
    return {name: number for name, number in held.items() if number}


def _skills(line: Line, roster: Roster) -> tuple[str, ...]:
    listed = values.names_in(line.text("스킬"))
    return listed if roster.skills is None else line.refer("스킬", listed, roster.skills, "행동이나 상태이상")


def _joined(known: CharacterRow, more: CharacterRow, line: Line, roster: Roster) -> CharacterRow:
    """Tabs may repeat a value, but not contradict one another."""
    if more.name and bare(more.name) != bare(known.name):
        line.warn("이름", f"{known.where}의 이름과 다릅니다. 그쪽의 이름을 씁니다: {known.name}")
    filled = {}
    for name in _HEADERS:
        old, new = getattr(known, name), getattr(more, name)
        if old in (None, (), {}):
            filled[name] = new
        elif new not in (None, (), {}, old):
            _contradicts(known, line, _HEADERS[name])
    for column in roster.stats.values():
        if len({who.stats[column.name] for who in (known, more) if column.name in who.stats}) > 1:
            _contradicts(known, line, column.header)
    added = {header: text for header, text in more.cells.items() if not known.cells.get(header)}
    return replace(
        known,
        **filled,
        stats={**more.stats, **known.stats},
        texts={**more.texts, **known.texts},
        cells={**known.cells, **added},
        wheres={**known.wheres, **{header: more.wheres[header] for header in added}},
    )


def _contradicts(known: CharacterRow, line: Line, header: str) -> None:
    line.fault(header, f"{known.wheres[header]}의 값과 다릅니다. 한쪽을 고치거나 비워 주세요.")
