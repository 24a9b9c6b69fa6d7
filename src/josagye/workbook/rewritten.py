"""Undoing what a spreadsheet did to the text that was typed into it."""

import re

from josagye.grids.cells import Cell
from josagye.workbook.problems import BadCell

_ERROR = re.compile(r"#(?:REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)|Err:5\d\d")
_NOT_UNDERSTOOD = re.compile(r"#NAME\?|#ERROR!|Err:5\d\d")
_REFERENCE = re.compile(r"(?<![\w.])\$?[A-Z]{1,3}\$?\d+\b|\w!|'!|\b[A-Z]+:[A-Z]+\b", re.IGNORECASE)
_DIE = re.compile(r"D\d+", re.IGNORECASE)
_NOTHING = re.compile(r"[-–—−－]")


def as_typed(cell: Cell) -> str:
    """`-(1d6+3)` becomes a formula that fails, and `-D6` one that reads cell D6. Raises BadCell."""
    text, formula = cell.text, cell.formula
    if not formula and text.startswith(("=+", "=-")):  # a CSV file, or a cell that is formatted as text
        return text[1:]
    if formula:
        references = _REFERENCE.findall(formula)
        signed = formula.startswith(("+", "-"))
        failed = cell.uncalculated or _ERROR.fullmatch(text)
        reads_no_cell = all(_DIE.fullmatch(reference) for reference in references)
        if signed and reads_no_cell and (failed or references):
            return formula
        if _NOT_UNDERSTOOD.fullmatch(text) or (cell.uncalculated and not references):
            return formula
    if cell.uncalculated:
        raise BadCell("수식의 결과가 저장되어 있지 않습니다. 엑셀에서 열어 한 번 저장해 주세요.")
    if _ERROR.fullmatch(text):
        raise BadCell("스프레드시트의 수식에 오류가 났습니다. 칸의 서식을 텍스트로 바꾸고 다시 적어 주세요.")
    if text.startswith(("'+", "'-", "'=", "'@")):  # the apostrophe keeps a spreadsheet from seeing a formula
        text = text[1:]
    return "" if _NOTHING.fullmatch(text) else text.replace("\r\n", "\n").replace("\r", "\n")
