"""Cells that list things with amounts, such as `사과: 2, 반지`, and the effects that they come to.

These are not parsed as formulas: an item may be called `낡은 열쇠(녹슨)` or `???`.
"""

import re
from collections.abc import Container, Iterable
from functools import partial
from typing import NamedTuple

from josagye import formulas
from josagye.formulas import Amounts, Effects, Formula, Whom, tree
from josagye.formulas.names import MONEY
from josagye.text import fold
from josagye.workbook import values
from josagye.workbook.checking import Checker, parse_quantity
from josagye.workbook.lines import Line
from josagye.workbook.model import Located
from josagye.workbook.problems import BadCell


class Entry(NamedTuple):
    name: str
    amount: str  # as typed
    header: str  # of the cell that holds the amount


_WITH_AMOUNT = re.compile(r"(.+?) ?(?:[:：] ?([^:：]*)|(?:[*×]| [xX]) ?(\d+)|\((\d+)개?\)| (\d+)개)")
_WITH_NUMBER = re.compile(r"(.+?)(?: ?(?=[-+−])| (?=\d+$))(.+)")  # `힘 -1` or `사과 2`
_NONE = ("없음", "x", "0", "none")


def listed(text: str, known: Container[str]) -> list[tuple[str, str]]:
    """Names, each with its amount as typed or "". `known` holds folded names, which are never split."""
    if fold(text) in known:
        return [(" ".join(text.split()), "")]
    return [] if fold(text) in _NONE else [_entry(part, known) for part in values.parts(text)]


def _entry(part: str, known: Container[str]) -> tuple[str, str]:
    if fold(part) in known or len(part) > 200:
        return part, ""
    if found := _WITH_AMOUNT.fullmatch(part):
        return found[1], next(filter(None, found.groups()[1:]), "")
    if (found := _WITH_NUMBER.fullmatch(part)) and fold(found[1]) in known:
        return found[1], found[2]
    if (number := values.split_number(part)) and number[1] in known:  # 10코인
        return number[1], str(number[0])
    return part, ""


def paired(
    line: Line, header: str, amount_header: str, known: Container[str], blank: str = ""
) -> list[Entry]:
    """Each name under `header`, with the amount beside it or else the one under `amount_header`."""
    entries = listed(line.text(header), known)
    bare = sum(not amount for _, amount in entries)
    amounts = values.parts(line.text(amount_header)) if bare > 1 else (line.text(amount_header),)
    if len(amounts) not in (0, 1, bare):
        line.fault(
            amount_header, f"{header} 칸의 이름은 {bare}개입니다. 수를 하나만 적거나 개수를 맞춰 주세요."
        )
    fallback = amount_header if line.text(amount_header) else header
    spare = iter(amounts if len(amounts) == bare else [*amounts, ""][:1] * bare)
    return [
        Entry(name, amount, header) if amount else Entry(name, next(spare) or blank, fallback)
        for name, amount in entries
    ]


def changes(
    line: Line,
    entries: Iterable[Entry],
    checker: Checker,
    scope: formulas.Scope,
    owner: Whom = Whom.SELF,
) -> tuple[Located[Effects], ...]:
    """`이름: 수` for each entry, as effects like any others."""
    made = []
    for name, amount, header in entries:
        if formula := _amount(line, header, amount):
            prefix = "" if owner is Whom.SELF else f"{owner}."
            change = tree.Change(tree.Name(fold(name), name, owner), True, formula.root)
            effects = Effects(f"{prefix}{name}: {formula.source}", (tree.Line((change,)),))
            checker.report(line, header, partial(formulas.check_effects, effects, scope))
            made.append(Located(effects, line.where(header)))
    return tuple(made)


def stat_changes(
    line: Line, header: str, checker: Checker, scope: formulas.Scope, owner: Whom = Whom.SELF
) -> tuple[Located[Effects], ...]:
    """The stats under `header` with their 수치. Old sheets name stats that are gone, so that only warns."""
    entries = []
    for name, amount, source in paired(line, header, "수치", checker.names.values):
        declared = checker.names.of_staff(fold(name))
        if not declared or declared.kind not in (formulas.Kind.STAT, formulas.Kind.MONEY):
            advice = values.suggestion(name, checker.stat_names, "명단에 그 열을 더해 주세요.")
            line.warn(header, f"없는 스탯이어서 이 변화는 건너뜁니다: {name[:40]}. {advice}")
        elif amount:
            entries.append(Entry(declared.name, amount, source))
        elif "수치" not in line.faulty:
            line.warn(
                header, f"수치가 없어 이 변화는 건너뜁니다. 수치 칸을 채우거나 {name}: -1처럼 적어 주세요."
            )
    return changes(line, entries, checker, scope, owner)


def price(line: Line, checker: Checker) -> Located[Amounts] | None:
    """가격: money, a 비용, or not for sale."""
    text = line.text("가격")
    if fold(text) in ("", "비매품", "비매", "판매불가", "구매불가", "x"):
        return None
    if not checker.names.get(text) and (values.split_number(text) or not re.search("[:：,]", text)):
        if (money := line.read("가격", _money, None)) is None:
            return None
        change = tree.Change(tree.Name(MONEY.name, MONEY.name), True, tree.Number(money, str(money)))
        unit = checker.names.of_staff((values.split_number(text) or (0, ""))[1])
        if unit and unit.kind is not formulas.Kind.MONEY:
            line.fault("가격", f"소지금이 아닌 것으로 사게 하려면 {unit.name}: {money}처럼 적어 주세요.")
        return Located(Amounts(f"{MONEY.name}: {money}", (change,)), line.where("가격"))
    return checker.cost(line, "가격", checker.scope)


def _money(text: str) -> int:
    if not values.split_number(text):
        raise BadCell("숫자나 비매품으로, 또는 보석: 3처럼 적어 주세요.")
    return values.count(text)


def _amount(line: Line, header: str, amount: str) -> Formula | None:
    if line.holds_date(header):
        line.refuse_date(header)
    try:
        return None if header in line.faulty else parse_quantity(amount)
    except formulas.BadSyntax as error:
        line.fault(header, str(error))
        return None
