"""Playing a game of any kind: its moves, its thread, and the post that each move waits for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, Generic

from josagye.events import Event, Refusal, public
from josagye.referee.commitments import StoredDice, disclose
from josagye.referee.context import Context
from josagye.referee.faults import NOT_ITS_FAULT
from josagye.referee.game_type import A, Game, GameType, Move, S
from josagye.referee.ids import Cue, GameId, Lane
from josagye.referee.mail import Letter
from josagye.referee.request import Request
from josagye.store.records import RecordType


@dataclass(frozen=True)
class Timing:
    """Where a game stands in real time. Kept apart from the game, since no undo turns time back."""

    running: bool = True
    cue: int = 0  # counts the posts that have opened a move or a window
    up_at: datetime | None = None  # when the latest of them went up; None while it is on its way
    cue_post: str | None = None
    due: datetime | None = None  # the end of the window, or the next nudge
    nudges: int = 0
    asked_by: str = ""  # the latest public move, from which dice that nobody asks for derive
    just_undone: bool = False
    in_passing: bool = False  # no post asked for it: a deadline opened it, or a command's effect


TIMINGS: RecordType[Timing] = RecordType(
    "pace", Timing, is_live=lambda timing: timing.running, revert="never"
)


@dataclass(frozen=True)
class GameRunner(Generic[S, A]):
    """One game, as it stands in this transaction."""

    context: Context
    game_type: GameType[S, A]
    id: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "game_type", self.game_type.within(self.context))

    @classmethod
    def open(
        cls,
        context: Context,
        game_type: GameType[S, A],
        state: S,
        day: date,
        *events: Event,
        request: Request | None = None,
    ) -> "GameRunner[S, A]":
        """Start a game, in a thread of its own or under the public post that asked for it."""
        kind = game_type.record_type.kind
        runner = cls(context, game_type, str(GameId.of(kind, context.next_number(kind))))
        runner.store(Game(runner.id, day, context.now, state, state))
        runner.set_timing(in_passing=request is None)
        if request and request.in_the_open:
            request.thread = request.game = runner.id
        runner.publish(events, request, new_cue=True)
        return runner

    @property
    def game(self) -> Game[S, A]:
        return self.context.records.need(self.game_type.record_type, self.id)

    @property
    def state(self) -> S:
        return self.game.state

    @property
    def timing(self) -> Timing:
        return self.context.records.get(TIMINGS, self.id) or Timing()

    @property
    def url(self) -> str:
        tip = self.context.tx.outbox.tip(self.id)
        return tip.url or "" if tip else ""

    def set_timing(self, **values: Any) -> None:
        self.context.records.put(TIMINGS, self.id, replace(self.timing, **values))

    def store(self, game: Game[S, A]) -> None:
        before = self.context.records.get(self.game_type.record_type, self.id)
        self.context.records.put(
            self.game_type.record_type, self.id, replace(game, ended=self.game_type.is_over(game.state))
        )
        self.set_timing(running=not self.game.ended)
        self.game_type.settle(self.context, self.game, before)

    def admit(self, request: Request, gated: bool = True) -> None:
        """Refuse a player's move made during a pause, or written before the post that opens it."""
        request.game = self.id
        if request.proxy:
            return
        if self.context.pause.wanted:
            raise Refusal("game.paused")
        post, timing = request.post, self.timing
        if not gated or self.id in request.moved or (post.parent and post.parent == timing.cue_post):
            return
        # Some servers date posts to the second only.
        opened = timing.up_at and (
            timing.up_at if post.at.microsecond else timing.up_at.replace(microsecond=0)
        )
        if opened is None or post.at < opened:
            raise Refusal("game.too_early")

    def act(
        self, action: A, request: Request | None = None, secret: bool = False, die: str | None = None
    ) -> None:
        """Make a move and send what it brings about. `die` names the die that its post announces."""
        game, game_type = self.game, self.game_type
        asked_by = request.post.id if request and not secret else self.timing.asked_by
        # The clock needs no such check, since it runs only from posts that are up.
        dice = StoredDice(self.context, self.id, asked_by, needs_commitment_up=request is not None)
        state, events = game_type.step(game.state, action, dice)
        shown = [event for event in events if event.audience == "everyone"]
        if request:
            if shown and request.proxy and self.id not in request.moved:
                shown.insert(0, public("game.by_proxy"))
            request.game = self.id
            request.moved.add(self.id)
        if changed := state != game.state:
            move = Move(action, request.post.at if request else self.context.now, bool(shown))
            self.store(replace(game, state=state, moves=(*game.moves, move)))
            self.set_timing(
                asked_by=asked_by, just_undone=self.timing.just_undone and not game_type.can_undo(action)
            )
        if shown:
            new_cue = game_type.stage(state) != game_type.stage(game.state)
            self.publish(
                shown, request, new_cue, progress=changed, heading=game_type.heading(game.state), die=die
            )
        self.context.mail.deliver(events, game=self.id)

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
        game, game_type = self.game, self.game_type
        if new_cue:
            self.set_timing(cue=self.timing.cue + 1, up_at=None, cue_post=None, due=None, nudges=0)
        elif progress and not game_type.window(game.state):
            self.set_timing(due=None, nudges=0)
        in_thread = bool(request and request.thread == self.id)
        # A die is shown where it was asked for; all else stays in the thread.
        reply_to = request.reply_to if request and request.in_the_open and (in_thread or die) else None
        mentioned = game_type.to_mention(game.state) if to is None else to
        letter = Letter(
            (*events, *disclose(self.context, self.id, game.ended)),
            self.context.settings.visibility,
            lane=Lane.of_game(self.id),
            to=tuple(self.context.people.account_of(player) for player in mentioned),
            heading=heading or game_type.heading(game.state),
            prompt=game_type.prompt(game.state),
            priority=game_type.priority(game.state),
            reply_to=reply_to,
            follows=reply_to is None,
            thread=self.id if in_thread or reply_to is None else None,
            game=self.id,
            die=die,
            picture=game_type.picture(game.state) if new_cue else None,
            cue=Cue.of("game", self.id, self.timing.cue) if new_cue or progress else None,
        )
        self.context.mail.add(self.id, letter)


def find_runner(context: Context, game_id: str) -> GameRunner[Any, Any]:
    return GameRunner(context, context.registry.game_types[GameId(game_id).kind], game_id)


def running(context: Context, game_type: GameType[S, A]) -> list[GameRunner[S, A]]:
    """Oldest first."""
    games = sorted(context.records.live(game_type.record_type).values(), key=lambda game: game.number)
    return [GameRunner(context, game_type, game.id) for game in games]


def history(context: Context, game_type: GameType[S, A]) -> list[Game[S, A]]:
    """Every game of a kind, oldest first. Not for the path of every command."""
    return sorted(context.records.all(game_type.record_type).values(), key=lambda game: game.number)


def all_running(context: Context) -> Iterator[GameRunner[Any, Any]]:
    for game_type in context.registry.game_types.values():
        yield from running(context, game_type)


def runners_of(request: Request) -> list[GameRunner[Any, Any]]:
    """The author's games. A game at fault fails the posts of its own thread, and no others."""
    if not (runners := list(all_running(request.context))):
        return []
    players, found = request.player_ids, []
    for runner in runners:
        try:
            if players.intersection(runner.game_type.members(runner.state)):
                found.append(runner)
        except Exception as error:
            if runner.id == request.thread or isinstance(error, NOT_ITS_FAULT):
                raise
    return found
