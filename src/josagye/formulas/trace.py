"""The record of what was worked out, from which a post shows its sums."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic

from josagye.formulas.host import Who
from josagye.formulas.names import Declared, Secrecy
from josagye.formulas.values import Value, show


@dataclass(frozen=True)
class Working(Generic[Who]):
    label: str  # the name changed, the verb, "조건" for a guard, "글" within a text, or "" for a formula
    sum: str  # `1D20(14) + 힘(5)×2`
    value: Value
    is_test: bool
    rolled: bool
    used: tuple[tuple[Who, Declared], ...]  # what went into it, through locals too, and what it changed

    def __str__(self) -> str:
        if self.is_test:
            return f"{self.sum} → {'참' if self.value else '거짓'}"
        return f"{self.sum} = {show(self.value)}"

    def visible_to(self, reader: Who | None) -> bool:
        """Whether it may be shown to this one alone, or with None to everyone."""
        return all(
            name.secrecy is Secrecy.PUBLIC
            or (name.secrecy is Secrecy.OWNER and reader is not None and who == reader)
            for who, name in self.used
        )


@dataclass
class Recording(Generic[Who]):
    """What is noted while one formula is worked out."""

    notes: dict[int, str | int] = field(default_factory=dict)
    used: list[tuple[Who, Declared]] = field(default_factory=list)
    rolled: bool = False

    def use(self, *values: tuple[Who, Declared]) -> None:
        self.used += [value for value in values if value not in self.used]


def in_brackets(value: Value) -> str:
    """A value within a sum. Two decimals are kept, or the sum would not seem to add up."""
    if isinstance(value, Fraction):
        whole, hundredths = divmod(math.floor(abs(value) * 100), 100)
        return f"({'-' if value < 0 else ''}{whole}.{f'{hundredths:02}'.removesuffix('0')})"
    return f"({show(value)})"
