"""상태이상."""

from collections.abc import Mapping
from dataclasses import replace

from josagye.formulas import Declared, InBattle, Kind, Scope, Type, parse_amounts, parse_effects
from josagye.text import fold
from josagye.workbook import values
from josagye.workbook.checking import Checker
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.lines import Line
from josagye.workbook.model import Duration, Lasts, Status, Trait, Trigger
from josagye.workbook.naming import Named
from josagye.workbook.problems import BadCell

KIND = TabKind(
    "상태이상",
    (
        Column("상태이상", required=True),
        Column("지속", terse=True),
        Column("중첩", terse=True),
        Column("보정", language=parse_amounts),
        Column("특성"),
        *(Column(trigger, language=parse_effects) for trigger in map(str, Trigger)),
    ),
)

_UNITS = {"": Lasts.ROUNDS, "라운드": Lasts.ROUNDS, "턴": Lasts.TURNS, "시간": Lasts.HOURS}
_UNCOUNTED = {fold(unit): unit for unit in (Lasts.BATTLE, Lasts.UNTIL_NEXT_TURN, Lasts.TODAY)}
_MOST_UNITS = 10_000
_BEFORE_DAMAGE = (Trigger.DEALING, Trigger.TAKING)
_trait = values.one_of(Trait)


def declare(name: str, line: Line) -> Declared:
    outlasts = line.read("지속", _duration, Duration()).outlasts_battle
    return Declared(name, Kind.STATUS, timed=outlasts or "지속" in line.faulty)


def read(statuses: Mapping[str, Named], checker: Checker, in_battle: Scope) -> dict[str, Status]:
    scope = replace(in_battle, target=True, giver=True)
    return {key: _status(name, line, checker, scope) for key, (name, line) in statuses.items()}


def _status(name: str, line: Line, checker: Checker, scope: Scope) -> Status:
    duration = line.read("지속", _duration, Duration())
    triggers = {each: checker.effects(line, str(each), _scope_of(each, scope)) for each in Trigger}
    when_given = replace(scope, battle=InBattle.MAYBE) if duration.outlasts_battle else scope
    return Status(
        name,
        line.here,
        duration,
        most_stacks=line.read("중첩", values.positive, 1),
        modifiers=checker.modifiers(line, "보정", when_given),
        traits=line.read("특성", lambda text: frozenset(map(_trait, values.names_in(text))), frozenset()),
        triggers={trigger: effects for trigger, effects in triggers.items() if effects},
    )


def _scope_of(trigger: Trigger, scope: Scope) -> Scope:
    if trigger not in (*_BEFORE_DAMAGE, Trigger.TAKEN):
        return scope
    return replace(scope, locals={"피해량": Type.NUMBER}, damage=trigger not in _BEFORE_DAMAGE)


def _duration(text: str) -> Duration:
    if unit := _UNCOUNTED.get(fold(text).removesuffix("까지")):
        return Duration(unit)
    number, written_unit = values.split_number(text) or (None, "")
    if number is None or written_unit not in _UNITS:
        raise BadCell("3(라운드), 2턴, 다음 차례, 24시간, 오늘 중 하나의 꼴로 적어 주세요.")
    return Duration(_UNITS[written_unit], values.whole_number(text, 1, _MOST_UNITS))
