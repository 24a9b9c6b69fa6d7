"""Playing a game of any kind: its moves, its thread, and the post that each move waits for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, Generic

from josagye.games.core import Event, Refusal, public
from josagye.referee.desk import Desk
from josagye.referee.mail import Letter
from josagye.referee.request import Request
from josagye.referee.seals import LedgerDice, disclose
from josagye.referee.table import A, Game, Move, S, Table
from josagye.store.records import Shelf


@dataclass(frozen=True)
class Pace:
    """Where a game stands in real time. Kept apart from the game, since no undo turns time back."""

    running: bool = True
    cue: int = 0  # counts the posts that have opened a move or a window
    up_at: datetime | None = None  # when the latest of them went up; None while it is on its way
    cue_post: str | None = None
    due: datetime | None = None  # the end of the window, or the next nudge
    nudges: int = 0
    asked_by: str = ""  # the latest public move, from which dice that nobody asks for derive
    just_undone: bool = False


PACES: Shelf[Pace] = Shelf("pace", Pace, is_live=lambda pace: pace.running, revert="never")


@dataclass(frozen=True)
class Play(Generic[S, A]):
    """One game, as it stands in this transaction."""

    desk: Desk
    table: Table[S, A]
    id: str

    @classmethod
    def open(
        cls,
        desk: Desk,
        table: Table[S, A],
        state: S,
        day: date,
        *events: Event,
        request: Request | None = None,
    ) -> "Play[S, A]":
        """Start a game, in a thread of its own or under the public post that asked for it."""
        kind = table.shelf.kind
        play = cls(desk, table, f"{kind}-{desk.next_number(kind)}")
        play.store(Game(play.id, day, desk.now, state, state))
        if request and request.in_the_open:
            request.thread = request.game = play.id
        play.publish(events, request, new_cue=True)
        return play

    @property
    def game(self) -> Game[S, A]:
        return self.desk.records.need(self.table.shelf, self.id)

    @property
    def state(self) -> S:
        return self.game.state

    @property
    def pace(self) -> Pace:
        return self.desk.records.get(PACES, self.id) or Pace()

    @property
    def url(self) -> str:
        tip = self.desk.tx.outbox.tip(self.id)
        return tip.url or "" if tip else ""

    def set_pace(self, **values: Any) -> None:
        self.desk.records.put(PACES, self.id, replace(self.pace, **values))

    def store(self, game: Game[S, A]) -> None:
        before = self.desk.records.get(self.table.shelf, self.id)
        self.desk.records.put(self.table.shelf, self.id, replace(game, ended=self.table.is_over(game.state)))
        self.set_pace(running=not self.game.ended)
        self.table.settle(self, before)

    def admit(self, request: Request, gated: bool = True) -> None:
        """Refuse a player's move made during a pause, or written before the post that opens it."""
        request.game = self.id
        if request.proxy:
            return
        if self.desk.pause.wanted:
            raise Refusal("game.paused")
        post, pace = request.post, self.pace
        if not gated or self.id in request.moved or (post.parent and post.parent == pace.cue_post):
            return
        # Some servers date posts to the second only.
        opened = pace.up_at and (pace.up_at if post.at.microsecond else pace.up_at.replace(microsecond=0))
        if opened is None or post.at < opened:
            raise Refusal("game.too_early")

    def act(
        self, action: A, request: Request | None = None, secret: bool = False, die: str | None = None
    ) -> None:
        """Make a move and send what it brings about. `die` names the die that its post announces."""
        game, table = self.game, self.table
        asked_by = request.post.id if request and not secret else self.pace.asked_by
        # The clock needs no such check, since it runs only from posts that are up.
        dice = LedgerDice(self.desk, self.id, asked_by, needs_seal_up=request is not None)
        state, events = table.step(game.state, action, dice)
        shown = [event for event in events if event.audience == "everyone"]
        if request:
            if shown and request.proxy and self.id not in request.moved:
                shown.insert(0, public("game.by_proxy"))
            request.game = self.id
            request.moved.add(self.id)
        if changed := state != game.state:
            move = Move(action, request.post.at if request else self.desk.now, bool(shown))
            self.store(replace(game, state=state, moves=(*game.moves, move)))
            self.set_pace(asked_by=asked_by, just_undone=self.pace.just_undone and not table.can_undo(action))
        if shown:
            new_cue = table.stage(state) != table.stage(game.state)
            self.publish(
                shown, request, new_cue, progress=changed, heading=table.heading(game.state), die=die
            )
        self.desk.mail.deliver(events, game=self.id)

    def publish(
        self,
        events: Sequence[Event],
        request: Request | None = None,
        new_cue: bool = False,
        progress: bool = False,
        heading: Event | None = None,
        die: str | None = None,
        to: Sequence[str] | None = None,
    ) -> None:
        """Post in the game's thread. A new cue or any progress restarts the timers once the post is up."""
        game, table = self.game, self.table
        if new_cue:
            self.set_pace(cue=self.pace.cue + 1, up_at=None, cue_post=None, due=None, nudges=0)
        elif progress and not table.window(game.state):
            self.set_pace(due=None, nudges=0)
        in_thread = bool(request and request.thread == self.id)
        # A die is shown where it was asked for; all else stays in the thread.
        reply_to = request.reply_to if request and request.in_the_open and (in_thread or die) else None
        mentioned = table.to_mention(game.state) if to is None else to
        letter = Letter(
            (*events, *disclose(self.desk, self.id, game.ended)),
            self.desk.settings.visibility,
            lane=self.id,
            to=tuple(self.desk.people.account_of(player) for player in mentioned),
            heading=heading or table.heading(game.state),
            prompt=table.prompt(game.state),
            priority=table.priority(game.state),
            reply_to=reply_to,
            follows=reply_to is None,
            thread=self.id if in_thread or reply_to is None else None,
            game=self.id,
            die=die,
            cue=f"game#{self.id}#{self.pace.cue}" if new_cue or progress else None,
        )
        self.desk.mail.add(self.id, letter)


def find_play(desk: Desk, game_id: str) -> Play[Any, Any]:
    return Play(desk, desk.book.tables[game_id.rpartition("-")[0]], game_id)


def running(desk: Desk, table: Table[S, A]) -> list[Play[S, A]]:
    """Oldest first."""
    games = sorted(desk.records.live(table.shelf).values(), key=lambda game: game.number)
    return [Play(desk, table, game.id) for game in games]


def history(desk: Desk, table: Table[S, A]) -> list[Game[S, A]]:
    """Every game of a kind, oldest first. Not for the path of every command."""
    return sorted(desk.records.all(table.shelf).values(), key=lambda game: game.number)


def all_running(desk: Desk) -> Iterator[Play[Any, Any]]:
    for table in desk.book.tables.values():
        yield from running(desk, table)


def plays_of(request: Request) -> list[Play[Any, Any]]:
    players = request.player_ids
    return [
        play for play in all_running(request.desk) if players.intersection(play.table.members(play.state))
    ]
