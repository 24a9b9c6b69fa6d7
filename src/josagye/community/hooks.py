"""How a feature takes part in a character: its columns, its reaction to edits, its lines and its keys."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from josagye.events import Event
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.registry import Registry
from josagye.roster.columns import Column, Value
from josagye.roster.form import Cells, RosterForm, RosterPart

# Who reads a status: its owner, an operator, or whoever may see a faction's members in a list.
StatusReader = Literal["self", "operator", "faction"]


@dataclass(frozen=True)
class Edit:
    """One change to a character, by a command or by a row of a roster."""

    before: Character | None  # None for a new character
    values: Mapping[str, Value]  # what is being set, by column key, whichever feature it belongs to
    row: Cells | None = None  # the whole row, if a roster or [캐릭터추가] is the cause
    earlier_row: Cells = field(default_factory=dict)  # as it was last imported


class CharacterHooks:
    """A feature lists an instance in `Feature.hooks`, and overrides what concerns it."""

    roster = RosterPart()  # its columns, which [수정] sets too, and its checks of a file

    def fields(self, context: Context) -> Sequence[Column]:
        """What [수정] sets and no roster holds."""
        return ()

    def value(self, context: Context, who: Character, key: str) -> Value:
        """The present value of one of its columns or fields."""
        return None

    def apply(self, context: Context, who: Character, edit: Edit) -> Character:
        """`who` with this feature's share of the edit, before it is stored. May raise Refusal."""
        return who

    def edited(self, context: Context, who: Character, edit: Edit) -> None:
        """Follows an edit once it is stored, or the renaming of their faction. May raise Refusal."""

    def check(self, context: Context) -> None:
        """Raises Refusal if the characters as a whole will not do, after any edit or undo."""

    def remarks(self, context: Context, before: Character, who: Character) -> Iterable[Event]:
        """What to add to the answer to [수정]."""
        return ()

    def added(self, context: Context, who: Character) -> Event | None:
        """The answer to [캐릭터추가], in place of the plain one."""
        return None

    def status_heading(self, context: Context, who: Character, reader: StatusReader) -> Event | None:
        """The start of [상태], in place of the plain name and faction."""
        return None

    def status_lines(self, context: Context, who: Character, reader: StatusReader) -> Iterable[Event]:
        return ()

    def state(self, context: Context, who: Character) -> Mapping[str, Any]:
        """Its keys of this character in the state."""
        return {}


def hooks_of(context: Context) -> list[CharacterHooks]:
    return context.registry.hooks(CharacterHooks)


def roster_form(registry: Registry) -> RosterForm:
    """What a roster holds with these features in force."""
    return RosterForm([hooks.roster for hooks in registry.hooks(CharacterHooks)])
