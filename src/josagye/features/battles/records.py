"""What is stored of a fight: the engine's battle, and the gathering that comes before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from josagye.features.battles.rules.moves import Move
from josagye.features.battles.rules.state import Battle
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner
from josagye.referee.game_type import Game, game_record_type
from josagye.store.records import RecordType
from josagye.workbook.model import Picture

KIND = "fight"


@dataclass(frozen=True)
class Seat:
    name: str
    character: str | None = None  # None for an enemy


Sides = tuple[tuple[Seat, ...], ...]


@dataclass(frozen=True)
class Fight:
    """Its battle is made only once the opening post is up, as no die may come before its fingerprint."""

    version: int  # of the workbook
    kind: str
    named: Sides
    joined: tuple[Seat, ...] | None = None  # None unless it opened as a lobby
    by_challenge: bool = False
    called_off: bool = False
    battle: Battle | None = None
    scene: Picture | None = None  # that an enemy's 패턴 showed in the latest move
    awaited: tuple[str, ...] = ()  # fighters, with any enemies that operators play

    @property
    def sides(self) -> Sides:
        """Those who join are one side against the named ones, or else each their own."""
        if self.joined is None:
            return self.named
        return (self.joined, *self.named) if self.named else tuple((seat,) for seat in self.joined)

    @property
    def characters(self) -> list[str]:
        return [seat.character for side in self.sides for seat in side if seat.character]

    @property
    def is_over(self) -> bool:
        return self.called_off or bool(self.battle and self.battle.ended)

    @property
    def was_cancelled(self) -> bool:
        outcome = self.battle.outcome if self.battle else None
        return self.called_off or (outcome is not None and outcome.reason == "void")

    @property
    def is_lobby(self) -> bool:
        return self.joined is not None and not (self.battle or self.called_off)


@dataclass(frozen=True)
class Join:
    seat: Seat
    kind: Literal["join"] = "join"


@dataclass(frozen=True)
class Leave:
    character: str
    kind: Literal["leave"] = "leave"


@dataclass(frozen=True)
class Start:
    battle: Battle  # with what its fighters held at that moment
    kind: Literal["start"] = "start"


FightMove = Annotated[Move | Join | Leave | Start, Discriminator("kind")]
FightGame = Game[Fight, FightMove]
FightRunner = GameRunner[Fight, FightMove]

FIGHTS: RecordType[FightGame] = game_record_type(KIND, FightGame)
# By character: the fights that they have ever entered, oldest first. Only an index into FIGHTS.
ENTERED: RecordType[tuple[str, ...]] = RecordType(
    "fights_entered", tuple[str, ...], is_live=lambda _: False, revert="never"
)


def note_entering(context: Context, character: str, game_id: str) -> None:
    earlier = (other for other in context.records.get(ENTERED, character) or () if other != game_id)
    context.records.put(ENTERED, character, (*earlier, game_id))


def fights_of(context: Context, character: str) -> Iterator[FightGame]:
    """Newest first, without lobbies that they left. Only as many are read as are asked for."""
    games = (
        context.records.need(FIGHTS, key) for key in reversed(context.records.get(ENTERED, character) or ())
    )
    return (game for game in games if character in game.state.characters)


def running_fight_of(context: Context, character: str) -> FightGame | None:
    games = context.records.live(FIGHTS).values()
    return next((game for game in games if character in game.state.characters), None)
