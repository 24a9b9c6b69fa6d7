"""What can go wrong with a cell. Messages are Korean and for its writer; the caller adds which cell."""

from collections.abc import Iterable
from dataclasses import dataclass

from josagye.particles import PARTICLES, attach
from josagye.text import closest


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    suggestion: str = ""
    warning: bool = False  # a likely slip, which does not keep the workbook out
    macro: str | None = None  # the 공식 in whose cell it lies, if not in the cell that was checked

    def __str__(self) -> str:
        return f"{self.message} {self.suggestion}".strip()


class BadSyntax(ValueError):
    """A cell that cannot be parsed."""

    def __init__(self, message: str, suggestion: str = "") -> None:
        self.problem = Problem(message, suggestion)
        super().__init__(str(self.problem))


class Fault(Exception):
    """A formula that failed while running. The host undoes the command and tells the operators."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        self.source: str | None = None  # the text of the innermost cell that was running
        self.macro: str | None = None  # that cell's 공식, if it is one


class Refused(Exception):
    """`거절("글")` ran. The host undoes the command and answers with the text."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


def quoted(word: str, particle: str = "") -> str:
    """`‘힘’은`: a writer's word in a message, cut short if need be, with a particle such as `은는`."""
    shown = f"‘{word if len(word) <= 40 else word[:39] + '…'}’"
    return attach(shown, *PARTICLES[particle]) if particle else shown


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    found = closest(word, choices)
    return f"혹시 {quoted(found)}인가요?" if found else ""
