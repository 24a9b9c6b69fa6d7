"""전투."""

import re
from collections.abc import Mapping
from dataclasses import replace

from josagye.formulas import Formula, InBattle, Scope, parse_effects, parse_formula
from josagye.text import fold
from josagye.workbook import times, values
from josagye.workbook.checking import Checker
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import Action, BattleKind, Field, Flow, Group, Located, Position, Reorder, Verdict
from josagye.workbook.naming import Named, spellings
from josagye.workbook.problems import BadCell
from josagye.workbook.tabs.actions import PASS

KIND = TabKind(
    "전투",
    (
        Column("전투", required=True),
        Column("진행", required=True),
        *(Column(header, language=parse_formula) for header in ("선공", "순서", "패배 조건", "판정")),
        *(Column(header, language=parse_effects) for header in ("승리 효과", "패배 효과")),
        *(
            Column(header)
            for header in ("순서 갱신", "공통 상태", "기본 행동", "선언", "적 조종", "시작 위치")
        ),
        *(
            Column(header, terse=True)
            for header in ("라운드", "전체 시간", "제한 시간", "하루 횟수", "칸 인원")
        ),
        *(Column(header, terse=True) for header in ("쓰러져도 행동", "도전", "연습", "전장", "대각선")),
    ),
)

_MOST_ROUNDS = 1_000
_MOST_COLUMNS, _MOST_ROWS = 26, 99
_SIZE = re.compile(r"(\d{1,3})칸?(?:[x×*](\d{1,3}))?")
_CELL = re.compile(r"([a-z])?(\d{1,3})")
_flow, _reorder = values.one_of(Flow), values.one_of(Reorder)


def read(
    battles: Mapping[str, Named],
    actions: Mapping[str, Action],
    statuses: Mapping[str, Named],
    checker: Checker,
    in_battle: Scope,
) -> dict[str, BattleKind]:
    action_names = {key: action.name for key, action in actions.items()}
    status_names = spellings(statuses)
    kinds = {}
    for key, (name, line) in battles.items():
        kind = _kind(name, line, checker, replace(in_battle, positions=bool(line.text("전장"))))
        default = [word for word in [line.text("기본 행동")] if fold(word) not in ("", PASS)]
        kinds[key] = replace(
            kind,
            passives=line.refer(
                "공통 상태", values.names_in(line.text("공통 상태")), status_names, "상태이상"
            ),
            default_action=next(iter(line.refer("기본 행동", default, action_names, "행동")), None),
        )
        _check_default_action(kinds[key], line, actions)
    return kinds


def _kind(name: str, line: Line, checker: Checker, scope: Scope) -> BattleKind:
    afterwards = replace(checker.scope, battle=InBattle.MAYBE, refusal=False)
    return BattleKind(
        name,
        line.here,
        line.need("진행", _flow) or Flow.TURNS,
        _verdict(line, checker, scope),
        initiative=checker.formula(line, "선공", scope),
        order=checker.formula(line, "순서", scope),
        reorder=line.read("순서 갱신", _reorder, Reorder.NEVER),
        rounds=line.read("라운드", lambda text: values.whole_number(text, 1, _MOST_ROUNDS), 100),
        total_minutes=line.read("전체 시간", times.minutes, None),
        defeat=checker.condition(line, "패배 조건", scope),
        turn_minutes=line.read("제한 시간", times.minutes, None),
        secret_declarations=_is(line, "선언", "비밀", "공개"),
        fallen_still_act=line.read("쓰러져도 행동", values.flag, False),
        operators_play_enemies=_is(line, "적 조종", "운영진", "자동"),
        on_victory=checker.effects(line, "승리 효과", afterwards),
        on_defeat=checker.effects(line, "패배 효과", afterwards),
        can_challenge=line.read("도전", values.flag, False),
        daily_limit=line.read("하루 횟수", values.limit, None),
        is_practice=line.read("연습", values.flag, False),
        field=_field(line),
    )


def _is(line: Line, header: str, word: str, usual: str) -> bool:
    if fold(line.text(header)) not in ("", word, usual):
        line.fault(header, f"다음 중 하나로 적어 주세요: {usual}, {word}")
    return fold(line.text(header)) == word


def _verdict(line: Line, checker: Checker, scope: Scope) -> Located[Formula] | Verdict:
    if fold(line.text("판정")) in tuple(Verdict):
        return Verdict(fold(line.text("판정")))
    return checker.formula(line, "판정", scope) or Located(parse_formula("합계(아군.체력)"), line.here)


def _check_default_action(kind: BattleKind, line: Line, actions: Mapping[str, Action]) -> None:
    action = actions.get(fold(kind.default_action or ""))
    if action and action.arguments:
        line.fault("기본 행동", "숫자를 받는 행동은 기본 행동이 될 수 없습니다. 다른 행동을 적어 주세요.")
    elif action and action.battles and kind.name not in action.battles:
        line.warn("기본 행동", f"이 전투에 없는 행동입니다. {action.where} 행의 전투 칸을 확인해 주세요.")
    elif action and action.targeting.group is Group.CELL and not line.text("전장"):
        line.warn("기본 행동", "전장이 없는 전투여서 칸을 고르는 행동은 쓸 수 없습니다.")


def _field(line: Line) -> Field | None:
    size = line.read("전장", _size, None)
    if size is None:
        if not line.text("전장") and line.text("시작 위치"):
            line.warn("시작 위치", "전장이 비어 있어 쓰이지 않습니다.")
        return None
    if line.cell("시작 위치").is_date:  # `1 / 7`
        line.refuse_date("시작 위치")
    starts = line.need("시작 위치", lambda text: _starts(text, size), "A1, B1 / D8처럼 편마다 적어 주세요.")
    return replace(
        size,
        starts=starts or (),
        diagonal=line.read("대각선", values.flag, False),
        capacity=line.read("칸 인원", values.positive, None),
    )


def _size(text: str) -> Field:
    found = _SIZE.fullmatch(fold(text))
    width, height = (int(found[1]), int(found[2] or 1)) if found else (0, 0)
    if not found or not (
        1 <= width <= (_MOST_COLUMNS if found[2] else _MOST_ROWS) and 1 <= height <= _MOST_ROWS
    ):
        raise BadCell(f"한 줄은 7, 판은 7x8처럼 적어 주세요. 판은 {_MOST_COLUMNS}x{_MOST_ROWS}까지입니다.")
    return Field(width, height, is_line=not found[2], starts=())


def _starts(text: str, field: Field) -> tuple[tuple[Position, ...], ...]:
    sides = tuple(
        tuple(_position(cell, field) for cell in values.parts(side)) for side in fold(text).split("/")
    )
    if len(sides) < 2 or not all(sides):
        raise BadCell(
            f"편마다의 칸을 /로 나눠 {'1, 2 / 7' if field.is_line else 'A1, B1 / D8'}처럼 적어 주세요."
        )
    return sides


def _position(cell: str, field: Field) -> Position:
    found = _CELL.fullmatch(cell)
    if found and bool(found[1]) != field.is_line:
        column, row = (ord(found[1]) - ord("a") + 1, int(found[2])) if found[1] else (int(found[2]), 1)
        if 1 <= column <= field.width and 1 <= row <= field.height:
            return column, row
    cells = (
        f"1부터 {field.width}" if field.is_line else f"A1부터 {chr(ord('A') + field.width - 1)}{field.height}"
    )
    raise BadCell(f"전장에 없는 칸입니다: {cell.upper()[:20]}. {cells}까지의 칸을 적어 주세요.")
