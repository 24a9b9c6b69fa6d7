"""The language of a workbook's cells: formulas, effects and texts. Pure; see docs/formulas.md."""

from josagye.formulas.checker import (
    check_cost,
    check_effects,
    check_formula,
    check_macro,
    check_modifiers,
    check_text,
    scope_after,
)
from josagye.formulas.description import describe
from josagye.formulas.host import Host
from josagye.formulas.names import Declared, InBattle, Kind, Names, Scope, Secrecy
from josagye.formulas.parser import parse_amounts, parse_effects, parse_formula, parse_text
from josagye.formulas.problems import BadSyntax, Fault, Problem, Refused
from josagye.formulas.queries import Facts, constant, counted_names, facts
from josagye.formulas.run import Budget, Run
from josagye.formulas.trace import Working
from josagye.formulas.tree import Amounts, Cell, Effects, Formula, Text
from josagye.formulas.values import Exact, Type, Value, Weekday
from josagye.formulas.vocabulary import Channel, Slot, Verb, Whom
from josagye.formulas.weights import pick_row, whole_weights

__all__ = [
    "Amounts",
    "BadSyntax",
    "Budget",
    "Cell",
    "Channel",
    "Declared",
    "Effects",
    "Exact",
    "Facts",
    "Fault",
    "Formula",
    "Host",
    "InBattle",
    "Kind",
    "Names",
    "Problem",
    "Refused",
    "Run",
    "Scope",
    "Secrecy",
    "Slot",
    "Text",
    "Type",
    "Value",
    "Verb",
    "Weekday",
    "Whom",
    "Working",
    "check_cost",
    "check_effects",
    "check_formula",
    "check_macro",
    "check_modifiers",
    "check_text",
    "constant",
    "counted_names",
    "describe",
    "facts",
    "parse_amounts",
    "parse_effects",
    "parse_formula",
    "parse_text",
    "pick_row",
    "scope_after",
    "whole_weights",
]
