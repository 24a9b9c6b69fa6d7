"""Checks effects in the order in which they run, following each 공식 with its caller's locals."""

from josagye.formulas import tree
from josagye.formulas.calls import VERBS
from josagye.formulas.formula_checks import FormulaChecker, is_percentage
from josagye.formulas.limits import MAX_DEPTH
from josagye.formulas.names import STATUS_PREFIX, Declared, InBattle, Kind, Scope, Secrecy
from josagye.formulas.problems import quoted
from josagye.formulas.vocabulary import PICKED_FROM, SIGNATURES, Channel, Slot, Verb, Whom
from josagye.formulas.writing import written

_TABS = {
    Slot.STATUS: "상태이상 탭",
    Slot.ACTION: "행동 탭",
    Slot.PLACE: "장소 탭",
    Slot.BATTLE: "전투 탭",
    Slot.ENEMY: "적 탭",
}
_OUTSIDE_BATTLE = {
    Verb.DAMAGE: "전투 밖에서는 체력: -10처럼 씁니다.",
    Verb.HEAL: "전투 밖에서는 체력: 10처럼 씁니다.",
}


class EffectChecker(FormulaChecker):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.introduced: dict[str, tuple[tree.Name, str | None]] = {}  # each new local, and its 공식
        self._calling: list[str] = []
        # Whether a die has been rolled after a call. A chain of 공식 can branch 2**32 ways.
        self._called: dict[tuple[str, bool, int, int], bool] = {}

    def effects(self, effects: tree.Effects) -> None:
        before_branch = self.rolled
        for line in effects.lines:
            in_other_branches = self.rolled
            if line.otherwise:  # it runs only if the effects of the lines above did not
                self.rolled = before_branch
            if line.guard:
                self.number(line.guard)
            before_branch = self.rolled
            for effect in line.effects:
                self._effect(effect)
            self.rolled |= in_other_branches

    def _effect(self, effect: tree.Effect) -> None:
        match effect:
            case tree.Change():
                self._change(effect)
            case tree.Say():
                self._say(effect)
            case tree.RunMacro():
                self.call(effect)
            case tree.Perform():
                self._perform(effect)

    def _change(self, change: tree.Change) -> None:
        name = change.name
        is_local = name.owner is Whom.SELF and name.key in self.locals
        declared = None if is_local else self.scope.names.of_staff(name.key)
        if declared or name.key in self.stand_ins:
            self.stored(change, declared)
        elif not change.adds and name.owner is Whom.SELF and not name.key.startswith(STATUS_PREFIX):
            found = self.type_of(change.amount)
            if not is_local:
                self.introduced[name.key] = (name, self.macro)
            self.locals[name.key] = found if self.locals.get(name.key, found) is found else None
            self.follow_hidden(name, change.amount)
        else:
            self.number(change.amount)
            if is_local:
                self.number(name)
                self.follow_hidden(name, change.amount)
            elif name.key in self.scope.names.values:
                self.unchangeable(name)
            elif not (self.any_local and name.owner is Whom.SELF):
                self.unknown(
                    name,
                    f"이름을 확인해 주세요. 임시 값은 먼저 {name.written[:40]} = 0처럼 정합니다.",
                )

    def stored(self, change: tree.Change, declared: Declared | None) -> None:
        """A change to what the host keeps. A stand-in has no declaration."""
        self.owner(change.name, declared)
        if declared and declared.kind is Kind.COLUMN:
            self.unchangeable(change.name)
            return
        self.number(change.amount)
        if declared and declared.computed:
            self.error(
                f"{quoted(declared.name, '은는')} 계산 스탯이라 바꿀 수 없습니다.",
                "계산에 쓰이는 스탯을 바꿔 주세요.",
            )
        if declared and declared.kind is Kind.STATUS:
            self._lasts_outside_battle(declared)
        self.percentage(change)

    def percentage(self, change: tree.Change) -> None:
        if is_percentage(change.amount):
            name, amount = written(change.name), written(change.amount)
            message = f"{quoted(f'{name}: {amount}')}의 %는 지금 값의 비율이 아니라 100분의 1입니다."
            self.warn(message, f"비율이라면 {name}: {name} * {amount}처럼 써 주세요.")

    def unchangeable(self, name: tree.Name) -> None:
        advice = (
            "이동(장소)를 써 주세요."
            if name.key == "장소"
            else "스탯, 아이템, 소지금, 상태이상만 바꿀 수 있습니다."
        )
        self.error(f"{quoted(name.written, '은는')} 효과로 바꿀 수 없습니다.", advice)

    def _say(self, say: tree.Say) -> None:
        private = self.scope.private or say.channel is Channel.WHISPER
        may_show = Secrecy.OWNER if private else Secrecy.PUBLIC
        self.text(say.text, Secrecy.SECRET if say.channel is Channel.OPERATORS else may_show)
        if say.channel is Channel.WHISPER:
            self.person(Whom.SELF)
        if say.channel is Channel.REFUSAL and not self.scope.refusal:
            self.error("이 칸에서는 ‘거절’을 쓸 수 없습니다.", "조건 칸을 써 주세요.")
        elif say.channel is Channel.REFUSAL and self.rolled:
            message = "주사위를 굴리거나 여러 행 중 하나를 뽑은 뒤에는 ‘거절’할 수 없습니다."
            self.error(message, "거절을 주사위보다 앞에 두거나 조건 칸을 써 주세요.")

    def call(self, call: tree.RunMacro) -> None:
        macros = self.scope.names.macros
        if call.key not in macros:
            self.error(f"{quoted(call.written, '은는')} 공식 탭에 없습니다.", self._instead_of(call))
        elif call.key in self._calling:
            circle = sorted(macros[key][0] for key in self._calling[self._calling.index(call.key) :])
            caller, self.macro = self.macro, circle[0]  # the same problem, from wherever it is entered
            self.error(
                f"공식이 돌고 돌아 자신을 부릅니다: {', '.join(circle)}.", "부르는 곳 하나를 지워 주세요."
            )
            self.macro = caller
        elif len(self._calling) >= MAX_DEPTH:
            self.error(f"공식은 {MAX_DEPTH}단계까지 이어 부를 수 있습니다.", "공식 몇 개를 합쳐 주세요.")
        else:
            state = (call.key, self.rolled, len(self.locals), len(self._calling))
            if state not in self._called:
                caller = self.macro
                self.macro, effects = macros[call.key]
                self._calling.append(call.key)
                self.effects(effects)
                self._calling.pop()
                self.macro, self._called[state] = caller, self.rolled
            self.rolled = self._called[state]

    def _instead_of(self, call: tree.RunMacro) -> str:
        if call.key in VERBS:
            return f"{SIGNATURES[VERBS[call.key]].usage}처럼 써 주세요."
        if self.scope.names.of_staff(call.key):
            return f"더하려면 {call.written}: 1처럼 수를 적어 주세요."
        similar = self.scope.names.hint(call.written, "macros")
        return similar or '더하려면 이름: 1처럼, 글이라면 "큰따옴표"로 감싸 써 주세요.'

    def _perform(self, effect: tree.Perform) -> None:
        verb, signature = effect.verb, SIGNATURES[effect.verb]
        if not signature.outside and self.scope.battle is InBattle.NEVER:
            self.in_battle(verb, _OUTSIDE_BATTLE.get(verb, ""))
        elif not signature.in_battle and self.scope.battle is InBattle.ALWAYS:
            self.error(
                f"{quoted(verb, '은는')} 전투 중에 쓸 수 없습니다.", "승리 효과나 패배 효과에 적어 주세요."
            )
        else:
            self.person(effect.whom)
        if verb is Verb.DAMAGE and not self.scope.damage:
            self.error(
                "공격 시와 피격 시에는 ‘피해’를 줄 수 없습니다.", "피해량을 바꾸거나 피격 후에 적어 주세요."
            )
        if verb is Verb.PLACE:
            self.on_field(verb)
        if verb is Verb.GIVE and len(effect.arguments) > 1:
            self.in_battle("부여(누구, 상태, 라운드)", "라운드 수를 지워 주세요.")
        if effect.whom in PICKED_FROM:
            self.die(effect.whom)
        for slot, argument in zip(
            signature.slots(len(effect.arguments)) or (), effect.arguments, strict=True
        ):
            if isinstance(argument, tree.Label):
                self._label(argument, verb)
            elif slot is Slot.CELL:
                self.type_of(argument)
            else:
                self.number(argument)

    def _label(self, label: tree.Label, verb: Verb) -> None:
        known = self.scope.names.labels[label.slot]
        if label.key not in known:
            advice = (
                self.scope.names.hint(label.written, label.slot)
                or "그 탭에 행을 더하거나 이름을 고쳐 주세요."
            )
            self.error(f"{quoted(label.written, '은는')} {_TABS[label.slot]}에 없습니다.", advice)
        elif verb is Verb.GIVE:
            self._lasts_outside_battle(self.scope.names.values[STATUS_PREFIX + label.key])

    def _lasts_outside_battle(self, status: Declared) -> None:
        if self.scope.battle is InBattle.NEVER and not status.timed:
            message = f"{quoted(status.name, '은는')} 전투 밖에서 줄 수 없는 상태이상입니다."
            self.error(message, "지속을 24시간이나 오늘로 적어 주세요.")
