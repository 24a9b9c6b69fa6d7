"""A formula or an effect in Korean, for the rulebook."""

from josagye.formulas import tree
from josagye.formulas.names import STATUS_PREFIX, Names, Secrecy
from josagye.formulas.queries import unbracketed
from josagye.formulas.vocabulary import FUNCTIONS, Channel, Verb, Whom
from josagye.formulas.writing import joined
from josagye.particles import PARTICLES, attach

_HIDDEN = "비공개 값"
_RELATIONS = {"=": "{}", "≠": "{} 이외", "<": "{} 미만", "≤": "{} 이하", ">": "{} 초과", "≥": "{} 이상"}
_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤"}
_PLAIN = tree.Number | tree.String | tree.Name | tree.Dice | tree.Bracket
_SYMBOLIC = _PLAIN | tree.Negative | tree.Arithmetic


def describe(cell: tree.Formula | tree.Effects | tree.Amounts, names: Names | None = None) -> str:
    """Effects take a line each. What they say, and the 비밀 stats of `names`, are left out."""
    describer = _Describer(names or Names())
    if isinstance(cell, tree.Formula):
        return describer.formula(cell.root)
    if isinstance(cell, tree.Amounts):
        return ", ".join(describer.entry(each) for each in cell.entries if not describer.is_secret(each.name))
    return "\n".join(describer.lines(cell.lines))


def _with(word: str, particle: str) -> str:
    return attach(word, *PARTICLES[particle])


class _Describer:
    def __init__(self, names: Names) -> None:
        self.names = names

    def is_secret(self, name: tree.Name) -> bool:
        declared = self.names.values.get(name.key)
        return declared is not None and declared.secrecy is Secrecy.SECRET

    def formula(self, node: tree.Expr) -> str:
        match node:
            case tree.Name():
                word = _HIDDEN if self.is_secret(node) else node.written.removeprefix(STATUS_PREFIX)
                return word if node.owner is Whom.SELF else f"{node.owner}의 {word}"
            case tree.Comparison():
                subject, relation = self._comparison(node)
                return f"{_with(subject, '이가')} {relation}" if subject else relation
            case tree.Logic():
                return (" 그리고 " if node.needs_all else " 또는 ").join(map(self._test, node.operands))
            case tree.Choice():
                return (
                    f"{self._if(node.condition)} {self._part(node.then)}, 아니면 {self._part(node.otherwise)}"
                )
            case tree.Call(function="최소" | "최대"):
                return FUNCTIONS[node.function].description.format(", ".join(map(self._term, node.arguments)))
            case tree.Call():
                return FUNCTIONS[node.function].description.format(self._part(node.arguments[0]))
            case tree.Successes():
                subject, relation = self._comparison(node.test)
                if subject == self.formula(node.dice):
                    return f"{subject}에서 {relation}인 눈의 개수"
                return f"{self.formula(node.test)}인 눈의 개수"
            case tree.Total():
                group = node.group.removesuffix(" 전원")
                return f"{self._part(node.each)} {node.function}" if node.each else f"{group} 인원"
            case tree.Bracket():
                return f"({self.formula(node.inner)})"
        return joined(node, self._term)

    def _term(self, node: tree.Expr) -> str:
        """Among signs, words need brackets."""
        return self.formula(node) if isinstance(node, _SYMBOLIC) else f"({self.formula(node)})"

    def _part(self, node: tree.Expr) -> str:
        """Among words, so do signs."""
        return self.formula(node) if isinstance(node, _PLAIN) else f"({self.formula(node)})"

    def _comparison(self, node: tree.Comparison) -> tuple[str, str]:
        """What is tested, and against what. A longer chain is left in signs."""
        words, signs = [self._term(each) for each in node.operands], node.signs
        if len(signs) == 1:
            return words[0], _RELATIONS[signs[0]].format(words[1])
        if len(signs) == 2 and set(signs) <= set(_MIRRORED):
            bounds = _RELATIONS[_MIRRORED[signs[0]]].format(words[0]), _RELATIONS[signs[1]].format(words[2])
            return words[1], " ".join(bounds)
        return "", joined(node, self._term)

    def _test(self, node: tree.Expr) -> str:
        inner = unbracketed(node)
        is_test = isinstance(inner, tree.Comparison | tree.Logic)
        if is_test or (isinstance(inner, tree.Call) and inner.function == "아님"):
            return self.formula(node)
        return f"{_with(self._term(node), '이가')} 0 이외"

    def _if(self, condition: tree.Expr) -> str:
        test = self._test(condition)
        return f"{test.removesuffix('아님')}아니면" if test.endswith(" 아님") else attach(test, "이면", "면")

    def lines(self, lines: tuple[tree.Line, ...]) -> list[str]:
        described = []
        for index, line in enumerate(lines):
            effects = ", ".join(filter(None, map(self._effect, line.effects)))
            leads_on = index + 1 < len(lines) and lines[index + 1].otherwise
            if effects or leads_on:
                opening = ["아니면"] * line.otherwise + ([self._if(line.guard)] if line.guard else [])
                described.append(" ".join([*opening, effects or "변화 없음"]))
        return described

    def entry(self, entry: tree.Change) -> str:
        return f"{self.formula(entry.name)} {self._term(entry.amount)}"

    def _effect(self, effect: tree.Effect) -> str:
        match effect:
            case tree.Change() if self.is_secret(effect.name):
                return ""
            case tree.Change(name, True, tree.Negative(amount)):
                return f"{self.formula(name)} {self._part(amount)} 감소"
            case tree.Change(name, True, amount):
                return f"{self.formula(name)} {self._part(amount)} 증가"
            case tree.Change(name, _, amount):
                return f"{_with(self.formula(name), '을를')} {_with(self._part(amount), '으로')} 정함"
            case tree.RunMacro():
                return f"공식 ‘{effect.written}’ 적용"
            case tree.Perform():
                return self._performance(effect)
            case tree.Say(channel=Channel.REFUSAL):
                return "할 수 없음"
        return ""

    def _performance(self, effect: tree.Perform) -> str:
        whom = effect.whom
        words = [
            each.written if isinstance(each, tree.Label) else self._part(each) for each in effect.arguments
        ]
        match effect.verb:
            case Verb.DAMAGE:
                return f"{whom}에게 {words[0]} 피해"
            case Verb.HEAL:
                return f"{whom}의 체력 {words[0]} 회복"
            case Verb.GIVE:
                return f"{whom}에게 {words[0]} 부여" + "".join(f"({rounds}라운드)" for rounds in words[1:])
            case Verb.REMOVE:
                return f"{whom}의 {words[0]} 해제"
            case Verb.RESET:
                return f"{whom}의 {words[0]} 쿨타임 초기화"
            case Verb.LEAVE:
                return f"{whom} 퇴장"
            case Verb.PLACE:
                cell = words[0].strip('"') if len(words) == 1 else f"가로 {words[0]}, 세로 {words[1]}"
                return f"{_with(whom, '을를')} {_with(cell, '으로')} 옮김"
            case Verb.GO:
                return f"{_with(words[0], '으로')} 이동"
            case Verb.FIGHT:
                return f"{_with(', '.join(words[1:]), '과와')} {words[0]} 전투 시작"
