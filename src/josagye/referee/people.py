"""Who is who: accounts, characters and operators."""

from collections.abc import Mapping, Sequence

from josagye.games.core import Refusal
from josagye.games.sauvemoi.character import Character
from josagye.messages import Account
from josagye.referee.names import Miss, Names, Spellings
from josagye.referee.state import ACCOUNTS, CHARACTERS, GUESTS, OPTED_OUT
from josagye.store.records import Records


def guest_id(account: Account) -> str:
    """How a game that needs no character knows a player."""
    return f"account:{account.id}"


def _spellings(who: Character) -> Spellings:
    handles = (who.handle, who.handle.partition("@")[0])
    return Spellings(who.name, (who.nickname,) if who.nickname else (), handles, former=who.retired)


def _not_on_roster(miss: Miss) -> Refusal:
    return Refusal("people.unknown", name=miss.text, similar=miss.similar)


class People:
    def __init__(self, records: Records, operator_handles: Sequence[str]) -> None:
        self._records = records
        self._operator_handles = operator_handles

    @property
    def characters(self) -> Mapping[str, Character]:
        return self._records.live(CHARACTERS)

    @property
    def roster(self) -> list[Character]:
        return sorted(self.characters.values(), key=lambda who: who.position)

    @property
    def factions(self) -> list[str]:
        return list(dict.fromkeys(who.faction for who in self.roster if not who.retired))

    @property
    def operators(self) -> list[Account]:
        return [self.account(handle) for handle in self._operator_handles]

    def account(self, handle: str) -> Account:
        return self._records.get(ACCOUNTS, handle) or Account("", handle)

    def account_of(self, player_id: str) -> Account:
        who = self.characters.get(player_id)
        return self.account(who.handle) if who else self._records.need(GUESTS, player_id)

    def name_of(self, player_id: str) -> str:
        who = self.characters.get(player_id)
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

    def welcome_guest(self, account: Account) -> str:
        """Remember how to reach an account. Returns its player id."""
        self._records.put(GUESTS, guest_id(account), account)
        return guest_id(account)

    def has_opted_out(self, account: Account) -> bool:
        return account.id in self._records.live(OPTED_OUT)

    @property
    def names(self) -> Names[Character]:
        return Names(self.roster, _spellings, _not_on_roster)

    @property
    def faction_names(self) -> Names[str]:
        def unknown(miss: Miss) -> Refusal:
            return Refusal("people.unknown_faction", name=miss.text, factions=self.factions)

        return Names(self.factions, Spellings, unknown)

    def find(self, name: str) -> Character | None:
        return self.names.find(name)

    def named(self, name: str) -> Character:
        """Raises Refusal. For several names `names.need_all` reports every bad one at once."""
        return self.names.need(name)

    def faction_named(self, name: str) -> str:
        return self.faction_names.need(name)

    def short_name(self, who: Character) -> str:
        """The 애칭, unless it could be taken for somebody else."""
        return who.nickname if who.nickname and self.find(who.nickname) == who else who.name

    def speakers(self, faction: str) -> list[Character]:
        """Who speaks for a faction: its leaders, or every member if it has none."""
        members = [who for who in self.roster if who.faction == faction and not who.retired]
        return [who for who in members if who.leader] or members
