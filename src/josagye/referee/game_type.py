"""What the referee needs to know of a kind of game. Threads, timers, dice and undo are then shared."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Generic, Self, TypeVar

from josagye.dice.notation import Expression
from josagye.events import Dice, Event, to_operators
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.ids import GameId
from josagye.referee.request import Request
from josagye.store.outbox import Priority
from josagye.store.records import RecordType

S = TypeVar("S")  # a game's state
A = TypeVar("A")  # its actions


@dataclass(frozen=True)
class Move(Generic[A]):
    action: A
    at: datetime
    shown: bool  # it made a public post
    played: bool = True  # False once a re-judging passed it over; a later one may take it up again


@dataclass(frozen=True)
class Game(Generic[S, A]):
    """Replaying `moves` from `opening`, with the stored dice, gives `state`."""

    id: str  # such as "duel-3"
    day: date
    opened_at: datetime
    opening: S
    state: S
    moves: tuple[Move[A], ...] = ()
    ended: bool = False

    @property
    def number(self) -> int:
        return GameId(self.id).number


def game_record_type(kind: str, stored_as: Any) -> RecordType[Any]:
    return RecordType(kind, stored_as, is_live=lambda game: not game.ended, revert="whole")


class GameType(ABC, Generic[S, A]):
    """A game needs `record_type`, `void`, `step`, `is_over` and `members`. All else has a default.

    A method that is given a context and a game may move or post through `GameRunner(context, self, game.id)`.
    """

    record_type: RecordType[Game[S, A]]  # its kind starts the ids of these games
    void: A  # ends a game as if it had never been played
    takes_dice = False  # whether `claim_dice` ever does, so that a member's dice wait for the game
    shows_every_die = True  # in a post, so that `verify` counts one that none shows as a fault
    open_to_guests = False  # an account needs no character to play

    @abstractmethod
    def step(self, state: S, action: A, dice: Dice) -> tuple[S, list[Event]]:
        """Raises Refusal before it rolls anything, and never changes `state`."""

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def members(self, state: S) -> Sequence[str]:
        """Their player ids."""

    def within(self, context: Context) -> Self:
        """What a runner plays by. A game whose rules are stored returns a copy that can read them."""
        return self

    def waiting_for(self, state: S) -> Sequence[str]:
        return () if self.is_over(state) else self.members(state)

    def stage(self, state: S) -> object:
        """Changes whenever a new move opens. That move counts only once the post that opens it is up."""
        return self.is_over(state), tuple(self.waiting_for(state))

    def heading(self, state: S) -> Event | None:
        """The first line of each of its posts."""
        return None

    def prompt(self, state: S) -> Event | None:
        """Whose move it is and what they may type."""
        return None

    def picture(self, state: S) -> dict[str, Any] | None:
        """For a post that opens a move: a description that one of `Feature.pictures` draws."""
        return None

    def choices(self, state: S, player_id: str) -> Sequence[str]:
        """The public commands that this player may send now, as typed between the brackets."""
        return ()

    def priority(self, state: S) -> Priority:
        return Priority.SIDE_GAME

    def on_silence(self, context: Context, game: Game[S, A], nudge: int) -> None:
        """Nobody has moved for `nudge` times the reminder's delay: once, then twice."""

    def nudge_at(self, context: Context, game: Game[S, A], since: datetime, nudge: int) -> datetime:
        """When `on_silence` is due with this `nudge`, if nothing is heard after `since`."""
        return since + timedelta(minutes=context.settings.remind_minutes)

    def latest(self, context: Context, name: str) -> tuple[str, str] | None:
        """The id of the latest game of whoever an operator calls `name`, and their player id in it."""
        who = context.people.find(name)
        games = self.games_of(context, who.id) if who else ()
        if not (who and games):
            return None
        game, ids = min(games, key=lambda game: game.ended), context.people.ids_of(who.id)
        return game.id, next((player for player in self.members(game.state) if player in ids), who.id)

    def can_undo(self, action: A) -> bool:
        return True

    def describe(self, state: S, action: A) -> Event:
        """An action that can be undone, in the operators' words. Its audience is whoever made it."""
        return to_operators("move.undone")

    def games_of(self, context: Context, player_id: str) -> Sequence[Game[S, A]]:
        """All that a player has been in. Of several that run, the first is the one meant by their name."""
        ids = set(context.people.ids_of(player_id))
        games = (
            game
            for game in context.records.all(self.record_type).values()
            if ids & {*self.members(game.state)}
        )
        return sorted(games, key=lambda game: -game.number)

    def kind_name(self, context: Context, state: S) -> str:
        """What operators are told that a game is."""
        return context.voice.word("game_kind", self.record_type.kind)

    def mover(self, action: A) -> str | None:
        """Whose move this is. Needed only where players can leave a game that goes on."""
        return None

    def to_mention(self, state: S) -> Sequence[str]:
        return self.members(state)

    def is_open_to_join(self, state: S) -> bool:
        return False

    def window(self, state: S) -> tuple[float, A] | None:
        """The seconds for which the game now waits for nobody, and the action that ends them."""
        return None

    def claim_dice(self, request: Request, dice: Expression) -> bool:
        """Roll these dice as a move, if they are one. Otherwise they are casual."""
        return False

    def settle(self, context: Context, game: Game[S, A], before: Game[S, A] | None) -> None:
        """Make the world outside the game agree with it. Runs after every change, corrections too."""

    def survives_undo(self, action: A) -> bool:
        """Whether this stands when an earlier move is taken back, as an operator's edit does."""
        return False

    def is_aside(self, action: A) -> bool:
        """Whether this is public but decides nothing, as asking for a die is."""
        return False

    def dice_decide(self, state: S) -> bool:
        """Whether dice now settle something, so that they must wait for DMs as a declaration does."""
        return False

    def outcome(self, state: S) -> Sequence[Event]:
        """An ended game's result in brief, for when a correction puts it back."""
        return ()

    def recap(self, state: S) -> Sequence[Event]:
        """Where a running game stands, for when a correction has changed that."""
        return ()

    def check_correction(self, context: Context, game: Game[S, A]) -> None:
        """Raises Refusal if later events depend on this game's result."""

    def last_game_of(self, who: Character) -> str | None:
        """The id of the game that they played last, which they may dispute after it has ended."""
        return None

    def refresh(self, context: Context, state: S) -> Sequence[A]:
        """The actions that bring a game up to date with edits made since it ended."""
        return ()
