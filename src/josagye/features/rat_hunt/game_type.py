"""The hunt as the referee's kind of game."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from josagye.events import Dice, Event, Refusal, public, to_operators
from josagye.features.rat_hunt.records import HUNTS, HuntGame, hunts_of, hunts_that_count, id_in, note_joining
from josagye.features.rat_hunt.rules import hunt as rules
from josagye.features.rat_hunt.rules.actions import Action, CallOff, ChooseReward, Join, Pass, Start
from josagye.features.rat_hunt.rules.options import is_legal, legal_turns
from josagye.features.rat_hunt.rules.state import Hunt, Person
from josagye.features.rat_hunt.settings import HuntSettings
from josagye.features.rat_hunt.words import BOONS, SKILLS, STATS, called, spell
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, running
from josagye.referee.game_type import GameType
from josagye.referee.records import CHARACTERS, GUESTS
from josagye.settings import Settings

HuntRunner = GameRunner[Hunt, Action]

LONGEST_NAME = 30


class HuntType(GameType[Hunt, Action]):
    record_type = HUNTS
    void = CallOff()
    open_to_guests = True

    def step(self, state: Hunt, action: Action, dice: Dice) -> tuple[Hunt, list[Event]]:
        return rules.step(state, action, dice)

    def is_over(self, state: Hunt) -> bool:
        return state.ending is not None

    def stage(self, state: Hunt) -> object:
        return state.round, state.turn, state.ending

    def heading(self, state: Hunt) -> Event:
        return public("hunt.heading", round=state.round)

    def prompt(self, state: Hunt) -> Event | None:
        if state.in_lobby:
            taken = {hunter.skill for hunter in state.hunters}
            free = [skill for skill in SKILLS if skill not in taken]
            return public("hunt.next_lobby", free=free, master=state.master.name if taken else None)
        if me := state.mover:
            verbs = dict.fromkeys(choice.partition("/")[0] for choice in self.choices(state, me.id))
            return public("hunt.next", name=me.name, verbs=list(verbs))
        return None

    def members(self, state: Hunt) -> Sequence[str]:
        return list(dict.fromkeys([state.master.id, *(hunter.id for hunter in state.hunters)]))

    def to_mention(self, state: Hunt) -> Sequence[str]:
        """Between start and end, only whoever moved and whoever is next: seven handles would fill a post.

        And whoever has just fallen or left, who would otherwise go on waiting for a turn.
        """
        if state.mover is None or state.last_mover is None:
            usual = self.members(state)
        else:
            usual = [hunter.id for hunter in state.hunters if hunter.id in (state.last_mover, state.mover.id)]
        return list(dict.fromkeys([*usual, *state.just_out]))

    def waiting_for(self, state: Hunt) -> Sequence[str]:
        if state.in_lobby:
            return [state.master.id]
        return [state.mover.id] if state.mover else []

    def choices(self, state: Hunt, player_id: str) -> Sequence[str]:
        """The moves that take the hunt forward; leaving and calling off are not offered."""
        if state.in_lobby:
            return [spell(state, move) for move in _lobby_moves(state, player_id) if is_legal(state, move)]
        return [spell(state, turn) for turn in legal_turns(state) if turn.hunter == player_id]

    def is_open_to_join(self, state: Hunt) -> bool:
        return state.in_lobby

    def nudge_at(self, context: Context, game: HuntGame, since: datetime, nudge: int) -> datetime:
        """A lobby lasts its whole time however quiet it is, and longer while people keep coming."""
        if not game.state.in_lobby:
            return super().nudge_at(context, game, since, nudge)
        warning = timedelta(minutes=_lobby_warning(context.settings))
        closing = game.opened_at + timedelta(minutes=HuntSettings.of(context.settings).hunt.lobby_minutes)
        return max(since + warning, closing - warning if nudge == 1 else closing)

    def on_silence(self, context: Context, game: HuntGame, nudge: int) -> None:
        runner = GameRunner(context, self, game.id)
        hunt, settings = runner.state, runner.context.settings
        me, passes = hunt.mover, HuntSettings.of(settings).hunt.auto_pass
        if nudge == 1:
            minutes = settings.remind_minutes if me else _lobby_warning(settings)
            reminder = public("hunt.reminder", name=me and me.name, minutes=minutes, passes=passes)
            runner.publish([reminder], to=self.waiting_for(hunt))
        elif me and not passes:
            runner.publish(
                [public("hunt.silent", name=me.name, master=hunt.master.name)], to=[hunt.master.id]
            )
        else:
            runner.act(Pass(me.id, silent=True) if me else CallOff(expired=True))

    def latest(self, context: Context, name: str) -> tuple[str, str] | None:
        player_id = _player_called(context, name)
        if not (player_id and (games := self.games_of(context, player_id))):
            return None
        return games[0].id, id_in(games[0].state, context.people.ids_of(player_id))

    def games_of(self, context: Context, player_id: str) -> Sequence[HuntGame]:
        """A running hunt before an ended one, and one that they play in before one that they only master."""

        def rank(found: tuple[HuntGame, str]) -> tuple[bool, ...]:
            game, me = found
            return game.ended, game.ended or not game.state.hunter(me), me not in self.members(game.state)

        return [game for game, _ in sorted(hunts_of(context, player_id), key=rank)]

    def settle(self, context: Context, game: HuntGame, before: HuntGame | None) -> None:
        others = [other.state for other in running(context, self) if other.id != game.id]
        if before is None:
            note_joining(context, game.state.master.id, game.id)
        for hunter in game.state.hunters:
            ids = context.people.ids_of(hunter.id) if others else ()
            if not game.ended and any(other.hunter(me) for other in others for me in ids):
                raise Refusal("hunt.in_another", name=hunter.name)
            if not (before and before.state.hunter(hunter.id)):
                note_joining(context, hunter.id, game.id)

    def check_correction(self, context: Context, game: HuntGame) -> None:
        """A later hunt has been given, or denied, its reward by this one's result."""
        for hunter in game.state.hunters if game.ended else ():
            since = hunts_that_count(context, hunter.id)
            if later := next((each for each, _ in since if _outlasts(each, game)), None):
                raise Refusal("hunt.moved_on", name=hunter.name, game=later.id)

    def mover(self, action: Action) -> str | None:
        return action.who.id if isinstance(action, Join) else getattr(action, "hunter", None)

    def describe(self, state: Hunt, action: Action) -> Event:
        names = {hunter.id: hunter.name for hunter in (*state.hunters, *state.departed)}
        return to_operators(
            "hunt.undone", name=names.get(self.mover(action) or ""), what=spell(state, action)
        )

    def outcome(self, state: Hunt) -> Sequence[Event]:
        return [rules.outcome(state)]


HUNT = HuntType()


def _lobby_warning(settings: Settings) -> float:
    """How many minutes before a lobby closes its master is told."""
    return min(settings.remind_minutes, HuntSettings.of(settings).hunt.lobby_minutes / 2)


def _player_called(context: Context, name: str) -> str | None:
    """By their character's name or their handle as it is now, else as a running hunt shows them."""
    if who := context.people.find(name):
        return who.id
    hunts = [game.state for game in context.records.live(HUNTS).values()]
    accounts = context.records.all(GUESTS).items()
    guests = [
        Person(key, at.handle, at.handle) for key, at in accounts if not context.people.character_of(key)
    ]
    shown = [who for hunt in hunts for who in (hunt.master, *(hunter.who for hunter in hunt.hunters))]
    found = called(name, guests) or called(name, shown)
    return found.id if found else None


def _outlasts(game: HuntGame, ended: HuntGame) -> bool:
    return not game.ended or game.moves[-1].at > ended.moves[-1].at


def _lobby_moves(hunt: Hunt, player_id: str) -> Iterator[Action]:
    if (me := hunt.hunter(player_id)) is None:
        yield from (Join(Person(player_id, "", ""), skill) for skill in SKILLS)
    elif me.reward is None:
        yield from (ChooseReward(me.id, stat, boon) for stat in STATS for boon in BOONS)
    if player_id == hunt.master.id:
        yield Start()


def person(context: Context, player_id: str) -> Person:
    """A hunter goes by their character's 애칭 or name if they have one, and by their handle if not."""
    who, handle = context.people.character_of(player_id), context.people.account_of(player_id).handle
    if who and not who.retired:
        return Person(player_id, handle, context.people.short_name(who)[:LONGEST_NAME], who.name)
    return Person(player_id, handle, handle[:LONGEST_NAME])


def reconcile(context: Context) -> None:
    """No character is deleted from under a running hunt."""
    gone = {c.key for c in context.records.changes() if c.record_type is CHARACTERS and c.after is None}
    if any(gone.intersection(HUNT.members(runner.state)) for runner in running(context, HUNT)):
        raise Refusal("revert.in_use")
