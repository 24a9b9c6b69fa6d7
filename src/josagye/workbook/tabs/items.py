"""Items, which the scene calls 상점."""

from collections.abc import Mapping
from dataclasses import replace

from josagye import formulas
from josagye.formulas import InBattle, Kind, Names, Whom
from josagye.text import fold
from josagye.workbook import amounts, values
from josagye.workbook.checking import Checker
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.commands import effects_and_text
from josagye.workbook.lines import Line
from josagye.workbook.model import Aim, Item
from josagye.workbook.naming import Named

KIND = TabKind(
    "아이템",
    (
        Column("아이템명", ("아이템 이름",), required=True),
        Column("가격", terse=True),
        Column("설명"),
        Column("스탯"),
        Column("수치", terse=True),
        Column("사용문구", ("사용 시 문구",), language=formulas.parse_text),
        Column("효과", language=formulas.parse_effects),
        Column("대상"),
        Column("조건", language=formulas.parse_formula),
        Column("판매가", terse=True),
        Column("재고", terse=True),
        Column("1인 한도", terse=True),
        Column("하루 횟수", terse=True),
        Column("양도", terse=True),
        Column("부위"),
        Column("보정", language=formulas.parse_amounts),
    ),
    usual_names=("상점",),
    may_have_totals=True,
)

_aim = values.one_of(Aim, 본인=Aim.SELF)


def read(items: Mapping[str, Named], checker: Checker) -> dict[str, Item]:
    slots: dict[str, str] = {}
    return {key: _item(name, line, checker, slots) for key, (name, line) in items.items()}


def _item(name: str, line: Line, checker: Checker, slots: dict[str, str]) -> Item:
    scope = replace(checker.scope, target=True, battle=InBattle.MAYBE)
    is_barred = fold(line.text("스탯")) in ("사용불가", "사용불가능")
    leading = () if is_barred else amounts.stat_changes(line, "스탯", checker, scope, Whom.TARGET)
    effects, text = effects_and_text(line, leading, "사용문구", checker, scope)
    slot = line.read("부위", values.name, None)
    item = Item(
        name,
        line.here,
        description=line.text("설명"),
        price=amounts.price(line, checker),
        sale_price=line.read("판매가", _sale_price, None),
        condition=checker.condition(line, "조건", checker.scope),
        stock=line.read("재고", values.limit, None),
        per_character=line.read("1인 한도", values.limit, None),
        daily_limit=line.read("하루 횟수", values.limit, None),
        is_usable=not is_barred and bool(effects or text),
        aim=line.read("대상", _aim, Aim.SELF),
        effects=effects,
        text=text,
        can_be_given=line.read("양도", _can_be_given, True),
        slot=slots.setdefault(fold(slot), slot) if slot else None,
        modifiers=checker.modifiers(line, "보정", replace(checker.scope, dice=False)),
    )
    if not line.faulty:
        _warn(item, line, checker.names)
    return item


def _sale_price(text: str) -> int | None:
    return None if fold(text) in ("비매품", "불가", "판매불가", "x") else values.count(text)


def _can_be_given(text: str) -> bool:
    return fold(text) not in ("귀속", "양도불가") and values.flag(text)


def _warn(item: Item, line: Line, names: Names) -> None:
    if item.price and item.sale_price is not None and len(item.price.tree.entries) == 1:
        (entry,) = item.price.tree.entries
        paid_in, paid = names.of_staff(entry.name.key), formulas.constant(entry.amount)
        if paid_in and paid_in.kind is Kind.MONEY and paid is not None and item.sale_price > paid:
            line.warn("판매가", "가격보다 높아서, 사서 되팔기만 해도 소지금이 늘어납니다.")
    aims_at_another = item.aim is not Aim.SELF and item.effects
    if aims_at_another and not any(formulas.facts(each.tree, names).target for each in item.effects):
        line.warn("효과", "대상을 고르는 아이템인데 대상에게 가는 효과가 없습니다. 대상.체력: 10처럼 씁니다.")
    if item.modifiers and not item.slot:
        line.warn("보정", "부위가 없어 장착할 수 없으므로 보정이 적용되지 않습니다. 부위 칸을 채워 주세요.")
    if line.text("수치") not in ("", "0") and not line.text("스탯"):
        line.warn("수치", "스탯 칸이 비어 있어 이 수치는 쓰이지 않습니다.")
