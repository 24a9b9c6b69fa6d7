"""The characters as Sauvemoi sees them: the referee's own, each with the sheet among their attributes."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from pydantic import TypeAdapter

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.names import Names
from josagye.referee.people import People, not_on_roster, spellings_of
from josagye.referee.records import CHARACTERS
from josagye.referee.request import Request

FEATURE = "sauvemoi"

_SHARED = {each.name for each in fields(Character)} - {"attributes"}
_ADAPTER = TypeAdapter(Sheet)


def sheet_of(who: Character | None) -> Sheet | None:
    """None for a character without stats or a faction, who takes no part in Sauvemoi."""
    return who.view(_read) if who else None


def need_sheet(who: Character) -> Sheet:
    if (sheet := sheet_of(who)) is None:
        raise Refusal("edit.no_sheet", name=who.name)
    return sheet


def my_sheet(request: Request) -> Sheet:
    """The author's. Raises Refusal."""
    return need_sheet(request.me)


def my_sheet_if_any(request: Request) -> Sheet | None:
    return sheet_of(request.me) if request.character else None


def with_sheet(who: Character, sheet: Sheet) -> Character:
    return who.with_attributes(FEATURE, _ADAPTER.dump_python(sheet, mode="json", exclude=_SHARED))


def values_of(who: Character) -> Sheet | None:
    """Their sheet, even while they lack a faction and so cannot play."""
    return sheet_of(who if who.faction else replace(who, faction=""))


def _read(who: Character) -> Sheet | None:
    values = who.attributes.get(FEATURE, {})
    if "stats" not in values or who.faction is None:
        return None
    return _ADAPTER.validate_python(values | {key: getattr(who, key) for key in _SHARED})


def _sheets(characters: Iterable[Character]) -> list[Sheet]:
    return [sheet for who in characters if (sheet := who.view(_read))]


class _SheetNames(Names[Sheet]):
    def __init__(self, people: People) -> None:
        super().__init__(_sheets(people.roster), spellings_of, not_on_roster)
        self._everyone = people.names if len(self._things) < len(people.characters) else None

    def need_all(self, texts: Sequence[str]) -> list[Sheet]:
        """The name of a character without a sheet is neither unknown nor somebody else's."""
        if self._everyone:
            return [need_sheet(who) for who in self._everyone.need_all(texts)]
        return super().need_all(texts)


class Sheets:
    """What `People` answers, among those who have a sheet."""

    def __init__(self, context: Context) -> None:
        self._people, self._records = context.people, context.records

    def __getitem__(self, character_id: str) -> Sheet:
        return need_sheet(self._people.characters[character_id])

    def get(self, character_id: str) -> Sheet | None:
        return sheet_of(self._people.characters.get(character_id))

    def put(self, sheet: Sheet) -> None:
        """Stores Sauvemoi's values. Names, the account and the faction are not Sauvemoi's to change."""
        self._records.put(CHARACTERS, sheet.id, with_sheet(self._people.characters[sheet.id], sheet))

    @property
    def characters(self) -> dict[str, Sheet]:
        return {sheet.id: sheet for sheet in _sheets(self._people.characters.values())}

    @property
    def roster(self) -> list[Sheet]:
        return _sheets(self._people.roster)

    @property
    def factions(self) -> list[str]:
        return list(dict.fromkeys(who.faction for who in self.roster if not who.retired))

    @property
    def names(self) -> Names[Sheet]:
        return _SheetNames(self._people)

    def find(self, name: str) -> Sheet | None:
        return sheet_of(self._people.find(name))

    def named(self, name: str) -> Sheet:
        """Raises Refusal."""
        return need_sheet(self._people.named(name))

    def members(self, faction: str) -> list[Sheet]:
        return _sheets(self._people.members(faction))

    def speakers(self, faction: str) -> list[Sheet]:
        members = self.members(faction)
        return [who for who in members if who.leader] or members

    def short_name(self, who: Sheet) -> str:
        return self._people.short_name(self._people.characters[who.id])

    def shown(self, who: Sheet) -> Sheet:
        """For wording, pages and exports, which read `who.faction` as a name."""
        return replace(who, faction=self._people.faction_name(who.faction))


def last_duel(who: Character) -> str | None:
    return sheet.last_duel if (sheet := sheet_of(who)) else None
