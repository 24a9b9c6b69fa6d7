"""Identifiers that have parts. Each is stored as the string that it is, and is taken apart only here."""

from typing import Self


class GameId(str):
    """A kind of game and a number: `duel-3`."""

    @classmethod
    def of(cls, kind: str, number: int) -> Self:
        return cls(f"{kind}-{number}")

    @property
    def kind(self) -> str:
        return self.rpartition("-")[0]

    @property
    def number(self) -> int:
        return int(self.rpartition("-")[2])

    @property
    def is_well_formed(self) -> bool:
        return bool(self.kind) and self.rpartition("-")[2].isdecimal()


class Cue(str):
    """What waits for a post to be up: `map#2027-01-04`. Its kind picks one of the features' `on_posted`."""

    @classmethod
    def of(cls, kind: str, *parts: object) -> Self:
        return cls("#".join([kind, *map(str, parts)]))

    @property
    def kind(self) -> str:
        return self.partition("#")[0]

    @property
    def parts(self) -> list[str]:
        return self.split("#")[1:]


class Lane(str):
    """Posts of one lane go out in order, and lanes do not wait for each other."""

    @classmethod
    def of_game(cls, game_id: str) -> Self:
        """The game's thread."""
        return cls(game_id)

    @classmethod
    def of_messages(cls, account: str) -> Self:
        """The DMs to one account."""
        return cls(f"dm:{account}")

    @classmethod
    def of_answers(cls, account_id: str) -> Self:
        """The public answers to one account that count against nobody."""
        return cls(f"answer:{account_id}")

    @classmethod
    def of_asker(cls, account_id: str, direct: bool) -> Self:
        """What counts against an account. It has two, so that the pace of public answers tells of no DM."""
        return cls(f"casual:dm:{account_id}" if direct else f"casual:{account_id}")
