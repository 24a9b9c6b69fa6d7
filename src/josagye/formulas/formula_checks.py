"""Checks the names, types and dice of formulas and texts against what their place allows."""

from collections.abc import Iterator
from itertools import pairwise

from josagye.formulas import tree
from josagye.formulas.advice import for_unknown_name
from josagye.formulas.calls import is_function
from josagye.formulas.limits import MAX_DICE_AT_ONCE, MAX_SIDES
from josagye.formulas.names import (
    DISTANCE,
    OF_BATTLE,
    OF_NOBODY,
    OF_POSITIONS,
    Declared,
    InBattle,
    Scope,
    Secrecy,
)
from josagye.formulas.problems import Problem, did_you_mean, quoted
from josagye.formulas.queries import constant, unbracketed
from josagye.formulas.values import MOMENTS, Type, moment_of
from josagye.formulas.vocabulary import GROUPS, PERSONS, Whom
from josagye.formulas.writing import written
from josagye.text import fold

_EXAMPLES = {Type.DATE: '"2027-01-05"', Type.TIME: '"8:00"', Type.WEEKDAY: '"토"'}


class FormulaChecker:
    """Collects problems. A type of None is unknown and fits anywhere, so one mistake gives one message."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.problems: dict[Problem, None] = {}
        self.locals: dict[str, Type | None] = {fold(name): each for name, each in scope.locals.items()}
        self.hidden_in_locals = dict(scope.hidden_in_locals)
        self.stand_ins = {fold(name) for name in scope.stand_ins}
        self.set_somewhere: frozenset[str] = frozenset()  # locals, which may be read before they are set
        self.any_local = False  # a 공식 on its own may read whatever its callers set
        self.rolled = scope.rolled
        self.macro: str | None = None
        self._summing = False

    def error(self, message: str, suggestion: str = "") -> None:
        self.problems[Problem(message, suggestion, False, self.macro)] = None

    def warn(self, message: str, suggestion: str) -> None:
        self.problems[Problem(message, suggestion, True, self.macro)] = None

    def number(self, node: tree.Expr) -> None:
        self.expect(node, Type.NUMBER)

    def expect(self, node: tree.Expr, wanted: Type) -> None:
        found = self.type_of(node)
        if found not in (None, wanted):
            advice = '글은 진영 = "기사단"처럼 비교할 수만 있습니다.' if found is Type.TEXT else ""
            advice = (
                f"{written(node)} = {_EXAMPLES[found]}처럼 비교해 주세요." if found in MOMENTS else advice
            )
            self.error(f"{quoted(written(node), '은는')} {wanted.value} 자리에 쓸 수 없습니다.", advice)

    def type_of(self, node: tree.Expr) -> Type | None:
        match node:
            case tree.Number():
                pass
            case tree.Name():
                return self._name(node)
            case tree.String():
                return Type.TEXT
            case tree.Bracket():
                return self.type_of(node.inner)
            case tree.Arithmetic():
                self._arithmetic(node)
            case tree.Dice():
                self._dice(node)
            case tree.Comparison():
                self._comparison(node)
            case tree.Successes():
                self._comparison(node.test)
            case tree.Negative():
                self.number(node.operand)
            case tree.Logic(operands=operands) | tree.Call(arguments=operands):
                for operand in operands:
                    self.number(operand)
            case tree.Choice():
                return self._choice(node)
            case tree.Total():
                self._total(node)
        return Type.NUMBER

    def text(self, text: tree.Text, may_show: Secrecy) -> None:
        for part in text.parts:
            if isinstance(part, tree.Formula):
                self.type_of(part.root)
                self._shown(part, may_show)
            elif isinstance(part, tree.Pick):
                self.die("{랜덤: …}")
                for option in part.options:
                    self.text(option, may_show)

    def die(self, what: str) -> None:
        self.rolled = True
        if not self.scope.dice:
            advice = "주사위는 효과 칸에서 1D100 <= 30 → 효과처럼 굴려 주세요."
            self.error(f"이 칸에서는 주사위를 굴릴 수 없습니다: {quoted(what)}.", advice)

    def person(self, whom: Whom) -> None:
        """Whether there is such a one here."""
        if whom is Whom.TARGET and not self.scope.target:
            self.error("이 칸에는 ‘대상’이 없습니다.", "키워드라면 응원/{대상}처럼 대상을 받아 주세요.")
        elif whom is Whom.GIVER and not self.scope.giver:
            self.error("‘부여자’는 상태이상 탭에서만 쓸 수 있습니다.", "자신이나 대상을 써 주세요.")
        elif whom in (Whom.SELF, Whom.PARTY) and not self.scope.actor:
            self.error(
                "이 칸에는 행동하는 캐릭터가 없습니다.", "공용 스탯과 오늘, 시각, 요일만 쓸 수 있습니다."
            )
        elif whom not in (Whom.SELF, Whom.TARGET, Whom.GIVER, Whom.PARTY):
            self.in_battle(whom.removesuffix(" 전원"), "전투 밖에서는 자신, 대상, 일행을 씁니다.")

    def in_battle(self, word: str, advice: str = "") -> None:
        if self.scope.battle is InBattle.NEVER:
            self.error(f"{quoted(word, '은는')} 전투 중에만 쓸 수 있습니다.", advice)

    def on_field(self, word: str) -> None:
        if self.scope.battle is not InBattle.NEVER and not self.scope.positions:
            self.error(
                f"{quoted(word, '은는')} 전장이 있는 전투에서만 쓸 수 있습니다.",
                "전투 탭의 전장을 채워 주세요.",
            )

    def owner(self, name: tree.Name, declared: Declared | None) -> None:
        if name.owner is not Whom.SELF or not (declared and (declared.shared or declared in OF_NOBODY)):
            self.person(name.owner)

    def unknown(self, name: tree.Name, otherwise: str) -> None:
        advice = self.scope.names.hint(name.written) or did_you_mean(name.written, (*self.locals, *PERSONS))
        if name.key in self.scope.names.macros:
            advice = "공식은 식 안이 아니라 효과 자리에 이름만 적어 부릅니다."
        elif is_function(name.written):
            advice = f"함수는 {name.written}(…)처럼 괄호와 함께 씁니다."
        advice = advice or for_unknown_name(name.key) or otherwise
        self.error(f"{quoted(name.written, '은는')} 없는 이름입니다.", advice)

    def _name(self, name: tree.Name) -> Type | None:
        own = name.owner is Whom.SELF
        if own and (name.key in self.locals or name.key in self.set_somewhere):
            return self.locals.get(name.key)
        if name.owner in GROUPS and not self._summing:
            example = written(name)
            self.error(f"{quoted(example, '은는')} 여럿의 값입니다.", f"합계({example})처럼 써 주세요.")
        if name.key in self.stand_ins:
            self.owner(name, None)
            return Type.NUMBER
        if declared := self.scope.names.values.get(name.key):
            self.owner(name, declared)
            if declared in OF_BATTLE:
                self.in_battle(declared.name)
            if declared in OF_POSITIONS:
                self.on_field(declared.name)
            if declared == DISTANCE and own and self.scope.battle is not InBattle.NEVER:
                self.person(Whom.TARGET)
            return declared.type
        if own and name.key in PERSONS:
            self.person(PERSONS[name.key])
            return Type.TEXT
        if not (own and self.any_local):
            self.unknown(
                name,
                f'스탯이나 아이템의 이름인지 확인해 주세요. 글이라면 "{name.written[:40]}"처럼 감쌉니다.',
            )
        return None

    def _arithmetic(self, node: tree.Arithmetic) -> None:
        self.number(node.first)
        for sign, operand in node.rest:
            self.number(operand)
            if sign == "÷" and constant(operand) == 0:
                self.error("0으로 나눌 수 없습니다.", "나누는 수를 고쳐 주세요.")

    def _dice(self, node: tree.Dice) -> None:
        for size, limit, unit in ((node.count, MAX_DICE_AT_ONCE, "개"), (node.sides, MAX_SIDES, "면")):
            if size:
                self.number(size)
                if (constant(size) or 0) >= limit + 1:
                    self.error(
                        f"{quoted(written(node))}: 주사위는 {limit:,}{unit}까지입니다.", "수를 줄여 주세요."
                    )
        self.die(written(node))

    def _choice(self, node: tree.Choice) -> Type | None:
        self.number(node.condition)
        types = {self.type_of(node.then), self.type_of(node.otherwise)}
        return types.pop() if len(types) == 1 else None

    def _total(self, node: tree.Total) -> None:
        self.person(node.group)
        if node.each:
            self._summing = True
            self.number(node.each)
            self._summing = False

    def _comparison(self, node: tree.Comparison) -> None:
        sides = [(operand, self.type_of(operand)) for operand in node.operands]
        for sign, pair in zip(node.signs, pairwise(sides), strict=True):
            # A literal goes last, whichever way round it was written.
            (left, left_type), (right, right_type) = sorted(pair, key=lambda side: _is_literal(side[0]))
            if is_percentage(right) and any(isinstance(each, tree.Dice) for each in tree.walk(left)):
                message = f"{quoted(written(right), '은는')} 100으로 나눈 값이어서 주사위 눈과 맞지 않습니다."
                self.warn(message, "1D100 <= 30처럼 %를 빼 주세요.")
            if isinstance(right, tree.String) and isinstance(left, tree.Name) and left.key in self.stand_ins:
                left_type = Type.TEXT
            if left_type is None or right_type is None:
                continue
            if left_type in MOMENTS and left_type is not right_type:
                if not (isinstance(right, tree.String) and moment_of(right.value, left_type) is not None):
                    message = f"{quoted(written(right), '은는')} {left_type.value} 값으로 읽을 수 없습니다."
                    self.error(message, f"{_EXAMPLES[left_type]}처럼 따옴표 안에 써 주세요.")
            elif left_type is not right_type or (left_type is Type.TEXT and sign not in "=≠"):
                both = f"{quoted(written(left), '과와')} {quoted(written(right), '은는')}"
                if left_type is right_type:
                    self.error(f"{both} 글이어서 크기를 비교할 수 없습니다.", "=나 <>를 써 주세요.")
                else:
                    self.error(
                        f"{both} 비교할 수 없습니다.", "글은 따옴표로 감싼 글과, 숫자는 숫자와 비교합니다."
                    )

    def _shown(self, formula: tree.Formula, may_show: Secrecy) -> None:
        levels = list(Secrecy)
        for name, owner, declared in self._hidden_in(formula):
            theirs = owner is not Whom.SELF and may_show is Secrecy.OWNER
            if levels.index(declared.secrecy) > levels.index(Secrecy.PUBLIC if theirs else may_show):
                where = f"글의 {quoted(name.written)}에" if name.key in self.hidden_in_locals else "글에"
                message = f"{where} {declared.secrecy} 스탯 {quoted(declared.name, '이가')} 드러납니다."
                self.warn(message, '일부러 보이는 것이 아니라면 빼거나 알림("글")으로 옮겨 주세요.')

    def follow_hidden(self, local: tree.Name, amount: tree.Expr) -> None:
        """What it held before still counts, since this line may be one branch of several."""
        if found := [(owner, declared) for _, owner, declared in self._hidden_in(amount)]:
            earlier = self.hidden_in_locals.get(local.key, ())
            self.hidden_in_locals[local.key] = tuple(dict.fromkeys((*earlier, *found)))

    def _hidden_in(self, node: tree.Node) -> Iterator[tuple[tree.Name, Whom, Declared]]:
        for name in tree.walk(node):
            if not isinstance(name, tree.Name):
                continue
            if name.key in self.hidden_in_locals:
                yield from ((name, *each) for each in self.hidden_in_locals[name.key])
            elif (
                declared := self.scope.names.values.get(name.key)
            ) and declared.secrecy is not Secrecy.PUBLIC:
                yield name, name.owner, declared


def _is_literal(node: tree.Expr) -> bool:
    return isinstance(node, tree.String) or constant(node) is not None


def is_percentage(node: tree.Expr) -> bool:
    inner = unbracketed(node.operand if isinstance(node, tree.Negative) else node)
    return isinstance(inner, tree.Number) and inner.written.endswith("%")
