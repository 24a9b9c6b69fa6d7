"""Checks across stats: circles among their formulas, and roster values that they would override."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from josagye import formulas
from josagye.formulas import Formula, Kind, Names
from josagye.formulas.limits import MAX_DEPTH
from josagye.workbook.model import CharacterRow, Extent, Located, Stat
from josagye.workbook.problems import Findings, Problem

Value = tuple[str, bool]  # a stat's name, and whether its 최대 is meant
Needs = dict[Value, dict[Value, Located[Formula]]]  # what each is worked out from, and by which cell


def find_circles(stats: Iterable[Stat], names: Names, findings: Findings) -> None:
    needs = _needs(stats, names)
    while not findings.is_full:
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            circle: list[Value] = error.args[1][::-1]
            cell = needs[circle[0]][circle[1]]
            path = " → ".join(f"최대 {name}" if is_maximum else name for name, is_maximum in circle)
            advice = f"스탯이 돌고 돌아 자신의 값을 씁니다: {path}. 그중 한 식에서 다른 스탯을 빼 주세요."
            findings.problems.append(Problem(cell.where, advice, cell.tree.source))
            for name, _ in circle:
                needs[name, False] = needs[name, True] = {}
        else:
            _find_long_chains(order, needs, findings)
            return


def _needs(stats: Iterable[Stat], names: Names) -> Needs:
    def read_by(*cells: Located[Formula] | None) -> dict[Value, Located[Formula]]:
        found = {
            (each.name, each.kind is Kind.MAXIMUM): cell
            for cell in filter(None, cells)
            for _, each in formulas.facts(cell.tree, names).reads
            if each.kind in (Kind.STAT, Kind.MONEY, Kind.MAXIMUM)
        }
        return dict(sorted(found.items(), key=lambda pair: pair[0]))

    needs: Needs = {}
    for stat in stats:
        needs[stat.name, False] = read_by(stat.default, stat.minimum, stat.maximum, stat.computed)
        needs[stat.name, True] = read_by(stat.maximum)
    return needs


def _find_long_chains(order: Iterable[Value], needs: Needs, findings: Findings) -> None:
    depths: dict[Value, int] = {}
    for value in order:
        deepest = max(needs.get(value, ()), key=depths.__getitem__, default=None)
        depths[value] = depths[deepest] + 1 if deepest else 0
        if deepest and depths[value] > MAX_DEPTH:
            cell = needs[value][deepest]
            advice = f"스탯은 {MAX_DEPTH}단계까지 이어서 계산할 수 있습니다. 식 몇 개를 합쳐 주세요."
            findings.problems.append(Problem(cell.where, advice, cell.tree.source))
            return


def warn_of_unused_values(
    characters: Iterable[CharacterRow], stats: Mapping[str, Stat], findings: Findings
) -> None:
    """`stats` is by name as declared."""
    told = set()
    for who in characters:
        for name, value in (*who.stats.items(), ("소지금", who.money)):
            stat, where = stats[name], who.wheres.get(name)
            if value is None or where is None or stat.of_game or name in told:
                continue
            if stat.computed or stat.extent is Extent.SHARED:
                told.add(name)
                advice = f"{'계산' if stat.computed else '공용'} 스탯이어서 명단의 이 열은 쓰이지 않습니다."
                findings.warnings.append(Problem(where, advice, str(value), name))
            elif _is_out_of_bounds(value, stat):
                advice = "최소나 최대를 벗어난 값입니다. 값을 고치거나 스탯 탭에서 최소와 최대를 바꿔 주세요."
                findings.warnings.append(Problem(where, advice, str(value), name))


def _is_out_of_bounds(value: int, stat: Stat) -> bool:
    low, high = (formulas.constant(bound.tree) if bound else None for bound in (stat.minimum, stat.maximum))
    return (low is not None and value < low) or (high is not None and value > high)
