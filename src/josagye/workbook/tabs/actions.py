"""행동."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from josagye import formulas
from josagye.formulas import Scope, parse_amounts, parse_effects, parse_formula, parse_text
from josagye.text import fold
from josagye.workbook import values
from josagye.workbook.checking import Checker, trees
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import Action, Argument, ArgumentKind, Group, Targeting, User
from josagye.workbook.naming import Named, spellings
from josagye.workbook.problems import BadCell
from josagye.workbook.tabs.keywords import arguments_of, read_parts, with_arguments

KIND = TabKind(
    "행동",
    (
        Column("행동", required=True),
        Column("대상", required=True),
        Column("준비", language=parse_effects),
        Column("효과", language=parse_effects),
        Column("문구", language=parse_text),
        Column("조건", language=parse_formula),
        Column("비용", language=parse_amounts),
        Column("쿨타임", terse=True),
        Column("횟수", terse=True),
        Column("하루 횟수", terse=True),
        Column("우선순위", terse=True),
        Column("대응"),
        Column("사용자"),
        Column("전투"),
        Column("사거리", language=parse_formula, terse=True),
    ),
)

PASS = "넘기기"
_GROUPS = {fold(group): group for group in Group}
_SEVERAL = re.compile(r"(무작위)?(적|아군)(?:(전원|전체)|([1-9]\d{0,2})명?)?")
_user = values.one_of(User)


def read_name(text: str) -> str:
    """Without its arguments."""
    name, *rest = read_parts(text)
    if not all(isinstance(part, Argument) and part.kind is ArgumentKind.NUMBER for part in rest):
        raise BadCell(
            "행동의 이름 뒤에는 고육지책/{양}처럼 숫자 자리만 올 수 있습니다. 대상은 대상 칸에 적습니다."
        )
    if fold(str(name)) in (PASS, "사용"):
        raise BadCell("전투에 이미 있는 명령입니다. 다른 말로 바꿔 주세요.")
    return str(name)


def read(
    actions: Mapping[str, Named], battles: Mapping[str, str], checker: Checker, in_battle: Scope
) -> dict[str, Action]:
    known = spellings(actions)
    outlines = {key: _outline(name, line, known, battles) for key, (name, line) in actions.items()}
    reader = _Formulas(actions, outlines, checker, in_battle)
    for key, action in outlines.items():
        _check_responses(action, actions[key].line, outlines, actions)
    return {key: reader.completed(key) for key in outlines}


def _outline(name: str, line: Line, actions: Mapping[str, str], battles: Mapping[str, str]) -> Action:
    """All but its formulas, whose locals depend on other actions."""
    return Action(
        name,
        line.here,
        line.need("대상", _targeting) or Targeting(Group.ATTACKER),  # at fault, the one that allows most
        arguments=arguments_of(line.read("행동", read_parts, ())),
        cooldown=line.read("쿨타임", values.count, 0),
        uses=line.read("횟수", values.limit, None),
        daily_limit=line.read("하루 횟수", values.limit, None),
        priority=line.read("우선순위", values.whole_number, None),
        responses=line.refer("대응", values.names_in(line.text("대응")), actions, "행동"),
        user=line.read("사용자", _user, User.EVERYONE),
        battles=line.refer("전투", values.names_in(line.text("전투")), battles, "전투"),
    )


def _targeting(text: str) -> Targeting:
    if group := _GROUPS.get(fold(text)):
        return Targeting(group)
    found = _SEVERAL.fullmatch(fold(text))
    if not found or (found[1] and found[3]):
        choices = "자신, 적, 아군, 적 2, 아군 3, 적 전원, 아군 전원, 무작위 적, 쓰러진 아군, 칸, 공격자"
        raise BadCell(f"다음 중 하나의 꼴로 적어 주세요: {choices}")
    return Targeting(_GROUPS[found[2]], None if found[3] else int(found[4] or 1), bool(found[1]))


def _check_responses(
    action: Action, line: Line, outlines: Mapping[str, Action], rows: Mapping[str, Named]
) -> None:
    for name in action.responses:
        if outlines[fold(name)].targeting.group is not Group.ATTACKER:
            cell = rows[fold(name)].line.where("대상")
            line.add_fault(
                "대응", f"대응은 대상이 공격자인 행동이어야 합니다: {name}. {cell} 칸을 확인해 주세요."
            )


class _Formulas:
    """An action and its responses share locals: 준비 runs, then a response, then 효과 and 문구."""

    def __init__(
        self, rows: Mapping[str, Named], outlines: Mapping[str, Action], checker: Checker, in_battle: Scope
    ) -> None:
        self._rows, self._outlines, self._checker = rows, outlines, checker
        self._own = {key: self._own_scope(key, in_battle) for key in rows}
        self._attacks: dict[str, list[str]] = {}  # for each response
        for key, action in outlines.items():
            for response in action.responses:
                self._attacks.setdefault(fold(response), []).append(key)
        # A mistyped 대응 must not make the locals of the response that was meant unknown.
        self._unsure = [key for key in rows if "대응" in rows[key].line.faulty]

    def completed(self, key: str) -> Action:
        action, line, checker = self._outlines[key], self._rows[key].line, self._checker
        attacks = self._attacks.get(key, []) + (self._unsure if self._is_response(key) else [])
        responses = [fold(name) for name in action.responses]
        if key in self._unsure:
            responses = [other for other in self._rows if self._is_response(other)]
        own = self._own[key]
        before = _with_locals(own, (self._after(each, "준비") for each in attacks))
        later = [cell for each in (key, *responses, *attacks) for cell in self._cells(each)]
        preparation = checker.effects(line, "준비", before, later)
        aimed = replace(checker.after(line, "준비", preparation, before), target=True)
        aimed = _with_locals(aimed, (self._after(each, "준비", "효과") for each in responses))
        effects = checker.effects(line, "효과", aimed, later)
        condition = checker.condition(line, "조건", replace(own, target=True))
        if action.targeting.group is Group.CELL and not own.positions:
            line.fault("대상", "칸은 전장이 있는 전투에서만 쓸 수 있습니다. 전투 탭의 전장을 채워 주세요.")
        return replace(
            action,
            preparation=preparation,
            effects=effects,
            text=checker.text(line, "문구", checker.after(line, "효과", effects, aimed)),
            condition=condition,
            condition_reads_target=bool(condition and formulas.facts(condition.tree, checker.names).target),
            cost=checker.cost(line, "비용", own),
            reach=checker.condition(line, "사거리", own),
        )

    def _is_response(self, key: str) -> bool:
        return self._outlines[key].targeting.group is Group.ATTACKER

    def _own_scope(self, key: str, in_battle: Scope) -> Scope:
        action, line = self._outlines[key], self._rows[key].line
        scope = with_arguments(replace(in_battle, target=self._is_response(key)), action.arguments, line)
        has_cell = action.targeting.group is Group.CELL or "대상" in line.faulty
        return replace(scope, locals={**scope.locals, "칸": None}) if has_cell else scope

    def _after(self, key: str, *headers: str) -> Scope:
        line, scope = self._rows[key].line, self._own[key]
        for header in headers:
            scope = self._checker.after(line, header, line.parse(header, parse_effects), scope)
        return scope

    def _cells(self, key: str) -> list[formulas.Cell]:
        line = self._rows[key].line
        return trees(
            line.parse("준비", parse_effects),
            line.parse("효과", parse_effects),
            line.parse("문구", parse_text),
        )


def _with_locals(scope: Scope, others: Iterable[Scope]) -> Scope:
    shared = {name: kind for other in others for name, kind in other.locals.items()}
    return replace(scope, locals={**shared, **scope.locals})
