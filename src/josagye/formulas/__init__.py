"""The language of a workbook's cells: formulas, effects and texts. Pure; see docs/formulas.md."""

from josagye.formulas.names import Declared, InBattle, Kind, Names, Scope, Secrecy
from josagye.formulas.parser import parse_amounts, parse_effects, parse_formula, parse_text
from josagye.formulas.problems import BadSyntax, Fault, Problem, Refused
from josagye.formulas.tree import Amounts, Cell, Effects, Formula, Text
from josagye.formulas.values import Exact, Type, Value, Weekday
from josagye.formulas.vocabulary import Channel, Slot, Verb, Whom

__all__ = [
    "Amounts",
    "BadSyntax",
    "Cell",
    "Channel",
    "Declared",
    "Effects",
    "Exact",
    "Fault",
    "Formula",
    "InBattle",
    "Kind",
    "Names",
    "Problem",
    "Refused",
    "Scope",
    "Secrecy",
    "Slot",
    "Text",
    "Type",
    "Value",
    "Verb",
    "Weekday",
    "Whom",
    "parse_amounts",
    "parse_effects",
    "parse_formula",
    "parse_text",
]
