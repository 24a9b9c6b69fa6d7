"""공식."""

from collections.abc import Mapping
from functools import partial

from josagye.formulas import Effects, check_macro, parse_effects
from josagye.workbook.checking import Checker, salvage
from josagye.workbook.columns import Column, TabKind
from josagye.workbook.model import Located
from josagye.workbook.naming import Named

KIND = TabKind("공식", (Column("공식", required=True), Column("효과", required=True, language=parse_effects)))


def parse(macros: Mapping[str, Named]) -> dict[str, Located[Effects]]:
    return {
        key: line.parse("효과", parse_effects) or Located(salvage(line.text("효과")), line.where("효과"))
        for key, (_, line) in macros.items()
    }


def check(macros: Mapping[str, Named], checker: Checker) -> None:
    for name, line in macros.values():
        checker.report(line, "효과", partial(check_macro, name, checker.names))
