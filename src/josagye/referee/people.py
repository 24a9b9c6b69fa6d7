"""Who is who: accounts, characters, factions and operators."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from josagye.events import Refusal
from josagye.messages import Account
from josagye.referee.character import Character
from josagye.referee.names import Miss, Names, Spellings
from josagye.referee.records import (
    ACCOUNTS,
    CHARACTERS,
    FACTIONS,
    FORMER_IDS,
    GUESTS,
    OPTED_OUT,
    FactionRecord,
)
from josagye.store.records import Records
from josagye.text import bare


def guest_id(account: Account) -> str:
    """The player id of an account without a character."""
    return f"account:{account.id}"


class Named(Protocol):
    """A character, or a feature's view of one."""

    @property
    def name(self) -> str: ...
    @property
    def nickname(self) -> str | None: ...
    @property
    def handle(self) -> str: ...
    @property
    def retired(self) -> bool: ...


def spellings_of(who: Named) -> Spellings:
    handles = (who.handle, who.handle.partition("@")[0])
    aliases = (who.nickname,) if who.nickname else ()
    return Spellings(who.name, aliases, handles, former=who.retired, personal=True)


def not_on_roster(miss: Miss) -> Refusal:
    return Refusal("people.unknown", name=miss.text, similar=miss.similar)


class People:
    def __init__(self, records: Records, operator_handles: Sequence[str]) -> None:
        self._records = records
        self._operator_handles = operator_handles
        self._names: tuple[list[Character], Names[Character]] | None = None

    @property
    def characters(self) -> Mapping[str, Character]:
        return self._records.live(CHARACTERS)

    @property
    def roster(self) -> list[Character]:
        return sorted(self.characters.values(), key=lambda who: who.position)

    @property
    def factions(self) -> list[str]:
        """Their ids, in the roster's order. What people read is `faction_name`."""
        return list(dict.fromkeys(who.faction for who in self.roster if who.faction and not who.retired))

    @property
    def operators(self) -> list[Account]:
        return [self.account(handle) for handle in self._operator_handles]

    def account(self, handle: str) -> Account:
        return self._records.get(ACCOUNTS, handle) or Account("", handle)

    def player_id(self, account: Account, character: Character | None) -> str:
        """Under which id someone enters any game: their character's, else their account's."""
        if character:
            return character.id
        player_id, former = guest_id(account), self._records.live(FORMER_IDS)
        while player_id in former:  # that id went with the character who left this account
            player_id += "+"
        return player_id

    def character_of(self, player_id: str) -> Character | None:
        """Also for the id that they played under as a guest, before they had a character."""
        if who := self.characters.get(self._records.live(FORMER_IDS).get(player_id, player_id)):
            return who
        theirs = (who for who in self.characters.values() if self._id_as_guest(who) == player_id)
        return min(theirs, key=lambda who: who.retired, default=None)

    def ids_of(self, player_id: str) -> list[str]:
        """Every id under which stored games may hold this player. The present one comes last."""
        if (who := self.character_of(player_id)) is None:
            return [player_id]
        former = [old for old, owner in self._records.live(FORMER_IDS).items() if owner == who.id]
        retired = [
            c.id for c in self.characters.values() if c.retired and c.handle == who.handle and c != who
        ]
        return [*former, self._id_as_guest(who), *retired, who.id]

    def leave_account(self, who: Character) -> None:
        """The games that a character plays under their account's id go with the character."""
        if self._records.get(GUESTS, as_guest := self._id_as_guest(who)):
            self._records.put(FORMER_IDS, as_guest, who.id)

    def _id_as_guest(self, who: Character) -> str:
        return self.player_id(self.account(who.handle), None)

    def account_of(self, player_id: str) -> Account:
        who = self.character_of(player_id)
        return self.account(who.handle) if who else self._records.need(GUESTS, player_id)

    def name_of(self, player_id: str) -> str:
        who = self.character_of(player_id)
        return who.name if who else self.account_of(player_id).handle

    def unbound_handles(self) -> list[str]:
        bound = {handle for handle, account in self._records.live(ACCOUNTS).items() if account.id}
        handles = [
            *self._operator_handles,
            *[who.handle for who in self.characters.values() if not who.retired],
        ]
        return [handle for handle in dict.fromkeys(handles) if handle not in bound]

    def bind(self, handle: str, account: Account) -> None:
        if not self.account(handle).id:
            self._records.put(ACCOUNTS, handle, account)

    def recognise(self, author: Account) -> tuple[Character | None, bool]:
        """The author's character, and whether they are an operator. Notes their present handle."""
        accounts = self._records.live(ACCOUNTS)
        theirs = {handle for handle, account in accounts.items() if account.id == author.id}
        spellings = (author.handle, f"{author.handle}@{author.host}")
        theirs.update(handle for handle in spellings if handle not in accounts)
        characters = [who for who in self.characters.values() if who.handle in theirs]
        as_operator = theirs.intersection(self._operator_handles)
        for handle in as_operator.union(who.handle for who in characters):
            if accounts.get(handle) != author:
                self._records.put(ACCOUNTS, handle, author)
        return min(characters, key=lambda who: who.retired, default=None), bool(as_operator)

    def welcome(self, player_id: str, account: Account) -> None:
        """Remember how to reach a player, who may have no character."""
        self._records.put(GUESTS, player_id, account)

    def has_opted_out(self, account: Account) -> bool:
        return account.id in self._records.live(OPTED_OUT)

    @property
    def names(self) -> Names[Character]:
        """Kept while the roster stays the same, since each argument of a command asks for them."""
        roster = self.roster
        if self._names is None or self._names[0] != roster:
            self._names = roster, Names(roster, spellings_of, not_on_roster)
        return self._names[1]

    @property
    def faction_names(self) -> Names[str]:
        def unknown(miss: Miss) -> Refusal:
            return Refusal("people.unknown_faction", name=miss.text, factions=self.shown_factions)

        return Names(self.factions, lambda faction: Spellings(self.faction_name(faction)), unknown)

    def find(self, name: str) -> Character | None:
        return self.names.find(name)

    def named(self, name: str) -> Character:
        """Raises Refusal. For several names `names.need_all` reports every bad one at once."""
        return self.names.need(name)

    def faction_named(self, name: str) -> str:
        """Its id. Raises Refusal."""
        return self.faction_names.need(name)

    def short_name(self, who: Character) -> str:
        """The 애칭, unless it could be taken for somebody else."""
        return who.nickname if who.nickname and self.find(who.nickname) == who else who.name

    def faction_name(self, faction: str) -> str:
        record = self._records.get(FACTIONS, faction)
        return record.name if record else faction

    @property
    def shown_factions(self) -> list[str]:
        return [self.faction_name(faction) for faction in self.factions]

    def shown(self, who: Character) -> Character:
        """For wording, pages and exports, which read `who.faction` as a name. Never to be stored."""
        return replace(who, faction=who.faction and self.faction_name(who.faction))

    def find_faction(self, name: str) -> str | None:
        """The id of the faction of exactly this name, even if it has no members left."""
        known = (*self.factions, *self._records.live(FACTIONS), *(who.faction for who in self.roster))
        return next((each for each in known if each and bare(self.faction_name(each)) == bare(name)), None)

    def ensure_faction(self, name: str) -> str:
        """The id of the faction of this name, which may be a new one."""
        if known := self.find_faction(name):
            return known
        faction = name
        while self._records.get(FACTIONS, faction):  # another faction began under this name
            faction += "+"
        if faction != name:
            self.rename_faction(faction, name)
        return faction

    def rename_faction(self, faction: str, name: str) -> None:
        self._records.put(FACTIONS, faction, FactionRecord(faction, name))

    def members(self, faction: str) -> list[Character]:
        return [who for who in self.roster if who.faction == faction and not who.retired]

    def speakers(self, faction: str) -> list[Character]:
        """Who speaks for a faction: its leaders, or every member if it has none."""
        members = self.members(faction)
        return [who for who in members if who.leader] or members
