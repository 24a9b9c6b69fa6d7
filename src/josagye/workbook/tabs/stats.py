"""스탯."""

from dataclasses import replace

from josagye import formulas
from josagye.formulas import Declared, Formula, InBattle, Kind, Secrecy, Type
from josagye.workbook import values
from josagye.workbook.checking import Checker, parse_quantity
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.in_force import GameStat
from josagye.workbook.lines import Line
from josagye.workbook.model import Extent, Located, Stat
from josagye.workbook.problems import Where

KIND = TabKind(
    "스탯",
    (
        Column("스탯", required=True),
        Column("기본", ("기본값",), language=parse_quantity, terse=True),
        Column("최소", ("최솟값", "최소값"), language=parse_quantity, terse=True),
        Column("최대", ("최댓값", "최대값"), language=parse_quantity, terse=True),
        Column("계산", language=parse_quantity),
        Column("공개"),
        Column("범위"),
        Column("변할 때", language=formulas.parse_effects),
    ),
)

_secrecy = values.one_of(Secrecy, 비공개=Secrecy.SECRET, 숨김=Secrecy.SECRET)
_extent = values.one_of(Extent)
_FORMULAS = ("기본", "최소", "최대", "계산")


def declare(name: str, line: Line | None, game: GameStat | None, kind: Kind = Kind.STAT) -> Declared:
    if game:
        return Declared(name, kind, bounded=game.maximum is not None, secrecy=game.secrecy)
    if not line:
        return Declared(name, kind)
    return Declared(
        name,
        kind,
        computed=bool(line.text("계산")) and kind is Kind.STAT,
        bounded=bool(line.text("최대")) or "최대" in line.faulty,
        secrecy=line.read("공개", _secrecy, Secrecy.PUBLIC),
        shared=line.read("범위", _extent, Extent.PERSONAL) is Extent.SHARED,
    )


def read(
    declared: Declared, where: Where, line: Line | None, game: GameStat | None, checker: Checker
) -> Stat:
    stat = Stat(declared.name, line.here if line else where, secrecy=declared.secrecy)
    if line:
        scope = replace(checker.scope, battle=InBattle.MAYBE, refusal=False, locals={"이전": Type.NUMBER})
        stat = replace(stat, on_change=checker.effects(line, "변할 때", scope))
    if game:
        return _of_game(stat, line, game)
    return _with_formulas(stat, line, checker, declared.kind) if line else stat


def as_health(stat: Stat) -> Stat:
    return replace(stat, minimum=stat.minimum or fixed(0, stat.where), default=stat.default or stat.maximum)


def fixed(number: int | None, where: Where) -> Located[Formula] | None:
    return None if number is None else Located(formulas.parse_formula(str(number)), where)


def _of_game(stat: Stat, line: Line | None, game: GameStat) -> Stat:
    for header in (*_FORMULAS, "공개", "범위"):
        if line and line.text(header):
            line.warn(header, "게임이 정하는 스탯이어서 이 값은 쓰이지 않습니다.")
    default, minimum, maximum = (
        fixed(each, stat.where) for each in (game.default, game.minimum, game.maximum)
    )
    return replace(stat, default=default, minimum=minimum, maximum=maximum, of_game=True)


def _with_formulas(stat: Stat, line: Line, checker: Checker, kind: Kind) -> Stat:
    extent = line.read("범위", _extent, Extent.PERSONAL)
    scope = replace(checker.scope, dice=False, actor=extent is not Extent.SHARED)
    default, minimum, maximum, computed = (
        checker.formula(line, each, scope, parse_quantity) for each in _FORMULAS
    )
    low, high = (formulas.constant(bound.tree) if bound else None for bound in (minimum, maximum))
    if low is not None and high is not None and low > high:
        line.fault("최소", "최대보다 큽니다. 두 값을 확인해 주세요.")
    if kind is Kind.MONEY and (computed or extent is not Extent.PERSONAL):
        line.fault(
            "계산" if computed else "범위",
            "소지금에는 쓸 수 없는 칸입니다. 다른 이름의 스탯을 만들어 주세요.",
        )
    if computed and stat.on_change:
        line.warn(
            "변할 때", "계산 스탯은 직접 바뀌지 않으므로 실행되지 않습니다. 계산에 쓰인 스탯에 적어 주세요."
        )
    if not line.text("공개"):
        _warn_if_it_shows(line, "계산", computed, (Secrecy.OWNER, Secrecy.SECRET), checker)
        _warn_if_it_shows(line, "최대", maximum, (Secrecy.SECRET,), checker)  # only its owner is shown it
    return replace(stat, default=default, minimum=minimum, maximum=maximum, computed=computed, extent=extent)


def _warn_if_it_shows(
    line: Line, header: str, cell: Located[Formula] | None, kinds: tuple[Secrecy, ...], checker: Checker
) -> None:
    reads = formulas.facts(cell.tree, checker.names).reads if cell else ()
    if hidden := sorted({name.name for _, name in reads if name.secrecy in kinds}):
        line.warn(
            header,
            f"공개되지 않는 스탯이 이 값으로 드러납니다: {', '.join(hidden)}."
            " 공개 칸에 본인이나 비밀을, 일부러 보이는 것이라면 공개를 적어 주세요.",
        )
