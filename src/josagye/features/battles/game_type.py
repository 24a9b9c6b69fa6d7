"""A workbook's battle as the referee's kind of game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from josagye.community.workbook_pictures import picture_of
from josagye.events import Dice, Event, Player, Refusal, public, to_operators
from josagye.features.battles.declarations import choices, spell
from josagye.features.battles.field import describe_field
from josagye.features.battles.outlasting import settle_holdings
from josagye.features.battles.progress import advance, stage_of
from josagye.features.battles.prompts import board, kind_of, next_move
from josagye.features.battles.records import (
    FIGHTS,
    Fight,
    FightGame,
    FightMove,
    FightRunner,
    fights_of,
    note_entering,
    running_fight_of,
)
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.moves import (
    Correction,
    Declare,
    Forfeit,
    StopWaiting,
    TimeIsUp,
    TimeOut,
    Void,
)
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner
from josagye.referee.game_type import GameType
from josagye.referee.records import CHARACTERS
from josagye.store.outbox import Priority
from josagye.text import fold
from josagye.workbook.model import Workbook


@dataclass(frozen=True)
class FightType(GameType[Fight, FightMove]):
    context: Context | None = None  # a runner's copy has one, from which it reads a fight's workbook

    record_type = FIGHTS
    void = Void()
    shows_every_die = False  # not those of a pick, a text or a hidden sum

    def within(self, context: Context) -> Self:
        return replace(self, context=context)

    def step(self, state: Fight, action: FightMove, dice: Dice) -> tuple[Fight, list[Event]]:
        return advance(self._book(state), state, action, dice)

    def is_over(self, state: Fight) -> bool:
        return state.is_over

    def members(self, state: Fight) -> Sequence[str]:
        return state.characters

    def waiting_for(self, state: Fight) -> Sequence[str]:
        characters = state.characters
        return [fighter for fighter in state.awaited if fighter in characters]

    def to_mention(self, state: Fight) -> Sequence[str]:
        """Everyone, since any move may touch anyone; but of a lobby only the latest to join."""
        return (
            state.characters
            if not state.is_lobby
            else [seat.character or "" for seat in state.joined or ()][-1:]
        )

    def stage(self, state: Fight) -> object:
        return stage_of(state)

    def is_open_to_join(self, state: Fight) -> bool:
        return state.is_lobby

    def priority(self, state: Fight) -> Priority:
        """Players can open challenges at will, so those give way when the quota runs low."""
        return Priority.SIDE_GAME if state.by_challenge else Priority.MAIN_GAME

    def kind_name(self, context: Context, state: Fight) -> str:
        return state.kind

    def heading(self, state: Fight) -> Event:
        return public("fight.heading", kind=state.kind, round=state.battle and state.battle.round)

    def prompt(self, state: Fight) -> Event | None:
        if state.is_lobby:
            return public("fight.next_lobby")
        return next_move(self._book(state), state.battle, state.awaited) if state.battle else None

    def picture(self, state: Fight) -> dict[str, Any] | None:
        field = kind_of(self._book(state), state.kind).field
        if field and state.battle and not state.is_over:
            return describe_field(self._context.voice, field, state.battle)
        return picture_of(self._context, state.scene, state.version)

    def choices(self, state: Fight, player_id: str) -> Sequence[str]:
        if state.is_lobby:
            return [] if player_id in state.characters else ["참가"]
        if state.battle and player_id in state.awaited:
            return choices(self._book(state), state.battle, player_id)
        return []

    def window(self, state: Fight) -> tuple[float, FightMove] | None:
        minutes = kind_of(self._book(state), state.kind).turn_minutes
        if minutes and state.awaited and state.battle and not state.battle.stall:
            return minutes * 60, TimeOut(at=local(self._context, self._context.now))
        return None

    def nudge_at(self, context: Context, game: FightGame, since: datetime, nudge: int) -> datetime:
        """Writing puts off a reminder, but never 제한 시간."""
        return since if self.window(game.state) else super().nudge_at(context, game, since, nudge)

    def on_silence(self, context: Context, game: FightGame, nudge: int) -> None:
        runner = GameRunner(context, self, game.id)
        if nudge == 1 and self.waiting_for(game.state):
            runner.publish([public("fight.reminder")], to=self.waiting_for(game.state))
        elif nudge == 2:
            alert = to_operators("fight.silent", url=runner.url, **whereabouts(game))
            context.mail.deliver([alert], game=game.id)

    def games_of(self, context: Context, player_id: str) -> Sequence[FightGame]:
        return list(fights_of(context, player_id))

    def latest(self, context: Context, name: str) -> tuple[str, str] | None:
        """An enemy's name will do for a running fight, if no other has one so called."""
        games = [
            game
            for game in context.records.live(FIGHTS).values()
            if game.state.battle
            and any(each.enemy and fold(each.name) == fold(name) for each in game.state.battle.fighters)
        ]
        if len(games) == 1 and not context.people.find(name):
            return games[0].id, games[0].state.characters[0]
        return super().latest(context, name)

    def settle(self, context: Context, game: FightGame, before: FightGame | None) -> None:
        others = [other for other in context.records.live(FIGHTS).values() if other.id != game.id]
        for character in game.state.characters:
            if not game.ended and any(character in other.state.characters for other in others):
                raise Refusal("fight.busy", name=context.people.name_of(character))
            if not (before and character in before.state.characters):
                note_entering(context, character, game.id)
        settle_holdings(context, game, before)
        if before and before.state.battle and game.state.is_lobby:  # all must hear of a start taken back
            runner_of(context, game).publish([], to=game.state.characters)

    def check_correction(self, context: Context, game: FightGame) -> None:
        """A later battle has begun with what this one left its fighters."""
        for character in game.state.characters if game.ended else ():
            for other in fights_of(context, character):
                if other.id == game.id:
                    break
                if not other.state.was_cancelled:
                    raise Refusal("fight.moved_on", name=context.people.name_of(character), game=other.id)

    def can_undo(self, action: FightMove) -> bool:
        return isinstance(action, Declare | TimeOut | StopWaiting | Forfeit | Void)

    def survives_undo(self, action: FightMove) -> bool:
        return isinstance(action, Correction | TimeIsUp) and not self.can_undo(action)

    def describe(self, state: Fight, action: FightMove) -> Event:
        if isinstance(action, Declare) and state.battle:
            fighter = state.battle.fighter(action.fighter)
            facts = {"name": fighter.name, "what": spell(state.battle, action)}
            return Event("operators" if fighter.enemy else Player(fighter.id), "fight.undone", facts)
        what = self._context.voice.word("fight_move", action.kind)
        return to_operators("fight.undone", name=None, what=what)

    def outcome(self, state: Fight) -> Sequence[Event]:
        if not (state.battle and state.battle.outcome):
            return [public("fight.called_off")]
        winners = [fighter.name for fighter in state.battle.winners]
        return [public(Happened.ENDED, reason=state.battle.outcome.reason, winners=winners)]

    def recap(self, state: Fight) -> Sequence[Event]:
        return [board(self._book(state), state.battle)] if state.battle else []

    @property
    def _context(self) -> Context:
        assert self.context, "only a runner's game type can read the workbook"
        return self.context

    def _book(self, state: Fight) -> Workbook:
        return self._context.workbook_numbered(state.version)


FIGHT = FightType()


def reconcile(context: Context) -> None:
    """No character is deleted from under a running fight."""
    gone = (c.key for c in context.records.changes() if c.record_type is CHARACTERS and c.after is None)
    if any(running_fight_of(context, character) for character in gone):
        raise Refusal("revert.in_use")


def runner_of(context: Context, game: FightGame) -> FightRunner:
    return GameRunner(context, FIGHT, game.id)


def book_of(runner: FightRunner) -> Workbook:
    return runner.context.workbook_numbered(runner.state.version)


def local(context: Context, moment: datetime) -> datetime:
    return moment.astimezone(context.settings.zone)


def whereabouts(game: FightGame) -> dict[str, Any]:
    """What a running fight waits for, for the operators."""
    fight, battle = game.state, game.state.battle
    return {
        "game": game.id,
        "kind": fight.kind,
        "round": battle and battle.round,
        "joined": len(fight.joined or ()) if fight.is_lobby else None,
        "names": [battle.fighter(each).name for each in fight.awaited] if battle else [],
        "stall": battle and battle.stall,
    }
