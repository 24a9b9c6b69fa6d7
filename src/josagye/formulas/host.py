"""What the language needs from whoever keeps the characters: the community's ledger, or a battle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from josagye.formulas.names import Declared
from josagye.formulas.values import Value
from josagye.formulas.vocabulary import Channel, Verb, Whom

if TYPE_CHECKING:
    from josagye.formulas.run import Run

Who = TypeVar("Who")  # however the host knows a character or a fighter


class Host(Protocol[Who]):
    """Any method may raise Fault. `run` tells who acts and on whom, and `run.nested` starts another cell."""

    def read(self, who: Who, name: Declared, run: Run[Who]) -> Value:
        """With 보정 and 계산 applied. 오늘 is a date, 시각 a time and 요일 a Weekday.

        거리 is from the actor to `who`, or to the target if `who` is the actor.
        """

    def add(self, who: Who, name: Declared, amount: int, run: Run[Who]) -> None:
        """Change a stat, an item, money or a status's stacks, stopping at its bounds."""

    def set(self, who: Who, name: Declared, value: int, run: Run[Who]) -> None:
        """As `add`, to a value."""

    def members(self, group: Whom, run: Run[Who]) -> Sequence[Who]:
        """The actor's party, or their standing allies or foes, as named. The first two include the actor."""

    def roll(self, sides: int) -> int:
        """One face of a die of two sides or more."""

    def say(self, channel: Channel, text: str, run: Run[Who]) -> None:
        """Never a refusal, which is raised as Refused."""

    def perform(self, verb: Verb, whom: Sequence[Who], arguments: Sequence[Value], run: Run[Who]) -> None:
        """The arguments are as `SIGNATURES` declares. 이동 and 전투 are aimed at the actor."""
