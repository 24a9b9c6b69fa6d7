"""The duel as the referee's kind of game."""

from collections.abc import Sequence

from josagye.dice.notation import Expression
from josagye.events import Dice, Event, public, reply, to_operators, to_player
from josagye.features.sauvemoi import consequences
from josagye.features.sauvemoi.characters import Sheets, last_duel
from josagye.features.sauvemoi.records import DUELS
from josagye.features.sauvemoi.rules import duel as rules
from josagye.features.sauvemoi.rules.duel_state import (
    Action,
    CloseWindow,
    Declaration,
    Declare,
    Duel,
    Forfeit,
    Ready,
    Roll,
    SetSheet,
    SetVitals,
    UseSkill,
    Void,
)
from josagye.features.sauvemoi.rules.sheet import DIE
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner, running
from josagye.referee.game_type import Game, GameType
from josagye.referee.ids import GameId
from josagye.referee.request import Request
from josagye.store.outbox import Priority

READY = "선공"
DECLARATIONS: dict[Declaration, str] = {
    "attack": "공격",
    "forgo_attack": "공격포기",
    "defend": "방어",
    "counter": "반격",
    "forgo_defence": "방어포기",
    "flee": "도주",
}

DuelRunner = GameRunner[Duel, Action]
DuelGame = Game[Duel, Action]


class DuelType(GameType[Duel, Action]):
    record_type = DUELS
    void = Void()
    takes_dice = True

    def step(self, state: Duel, action: Action, dice: Dice) -> tuple[Duel, list[Event]]:
        return rules.step(state, action, dice)

    def is_over(self, state: Duel) -> bool:
        return state.phase == "ended"

    def stage(self, state: Duel) -> object:
        return state.turn, state.phase

    def heading(self, state: Duel) -> Event:
        return rules.heading(state)

    def prompt(self, state: Duel) -> Event | None:
        return rules.prompt(state)

    def members(self, state: Duel) -> Sequence[str]:
        return [fighter.id for fighter in state.fighters]

    def waiting_for(self, state: Duel) -> Sequence[str]:
        return [fighter.id for fighter in state.waiting_for]

    def choices(self, state: Duel, player_id: str) -> Sequence[str]:
        if player_id not in self.waiting_for(state):
            return []
        if state.phase == "initiative":
            return [READY]
        return [f"D{DIE}", *(DECLARATIONS[option] for option in state.options)]

    def priority(self, state: Duel) -> Priority:
        return Priority.SIDE_GAME if state.practice else Priority.MAIN_GAME

    def window(self, state: Duel) -> tuple[float, Action] | None:
        return (state.rules.reaction_seconds, CloseWindow()) if state.phase in ("reaction", "final") else None

    def dice_decide(self, state: Duel) -> bool:
        return state.phase == "initiative"

    def claim_dice(self, request: Request, dice: Expression) -> bool:
        in_other_game = request.thread and GameId(request.thread).kind != DUELS.kind
        runner = duel_of(request.context, request.character.id) if request.character else None
        if runner is None or in_other_game or not dice.is_single(DIE):
            return False
        if not (request.in_the_open or request.proxy):
            request.answer(reply("duel.casual_by_dm"))
            return False
        if runner.id not in request.moved:
            runner.admit(request)
            if runner.state.phase == "initiative":
                runner.act(Ready(request.me.id), request)
            else:
                roll(runner, request)
        return True

    def on_silence(self, context: Context, game: DuelGame, nudge: int) -> None:
        runner = GameRunner(context, self, game.id)
        names = [fighter.name for fighter in runner.state.waiting_for]
        if nudge == 1:
            runner.publish([public("duel.reminder", names=names)], to=self.waiting_for(runner.state))
        elif runner.state.practice:
            runner.act(Void())
        else:
            runner.context.mail.deliver(
                [to_operators("duel.silence", names=names, url=runner.url)], game=runner.id
            )

    def latest(self, context: Context, name: str) -> tuple[str, str] | None:
        if not (who := context.people.find(name)):
            return None
        game_id = runner.id if (runner := duel_of(context, who.id)) else last_duel(who)
        return (game_id, who.id) if game_id else None

    def kind_name(self, context: Context, state: Duel) -> str:
        return context.voice.word(
            "game_kind", "practice" if state.practice else "cell" if state.cell else "duel"
        )

    def settle(self, context: Context, game: DuelGame, before: DuelGame | None) -> None:
        runner = GameRunner(context, self, game.id)
        if runner.state.practice:
            return
        if not runner.game.ended and (before is None or before.ended):
            for other in running(runner.context, self):
                if other.state.practice and set(self.members(other.state)) & set(self.members(runner.state)):
                    other.act(Void())
        consequences.settle(runner, before)

    def check_correction(self, context: Context, game: DuelGame) -> None:
        consequences.check_nothing_depends_on(GameRunner(context, self, game.id))

    def can_undo(self, action: Action) -> bool:
        return isinstance(action, Ready | Declare | UseSkill | Forfeit | Void)

    def survives_undo(self, action: Action) -> bool:
        return isinstance(action, SetSheet | SetVitals)

    def is_aside(self, action: Action) -> bool:
        return isinstance(action, Roll)

    def describe(self, state: Duel, action: Action) -> Event:
        match action:
            case Declare():
                what = DECLARATIONS[action.declaration]
            case UseSkill():
                what = SKILLS[action.skill].name
            case Ready():
                what = READY
            case Forfeit():
                return to_operators("duel.undone_forfeit", name=state.fighter(action.fighter).name)
            case _:
                return to_operators("duel.undone_void")
        return to_player(
            action.fighter, "duel.undone_move", name=state.fighter(action.fighter).name, what=what
        )

    def outcome(self, state: Duel) -> Sequence[Event]:
        if state.ending == "void":
            return [public("duel.void", practice=state.practice)]
        return [public("duel.outcome", winner=state.winner and state.fighter(state.winner).name)]

    def last_game_of(self, who: Character) -> str | None:
        return last_duel(who)

    def refresh(self, context: Context, state: Duel) -> Sequence[Action]:
        changes = []
        for fighter in state.fighters:
            who = Sheets(context)[fighter.id]
            skill = None if state.practice else who.skill
            # A duel that opened without factions' names stays so: a move to add them would block an undo.
            faction = fighter.faction and context.people.faction_name(who.faction)
            sheet = SetSheet(who.id, Sheets(context).short_name(who), who.stats, skill, faction)
            if sheet != SetSheet(fighter.id, fighter.name, fighter.stats, fighter.skill, fighter.faction):
                changes.append(sheet)
        return changes


DUEL = DuelType()


def duel_of(context: Context, character_id: str) -> DuelRunner | None:
    """The duel that a character is in, practice included."""
    for game in context.records.live(DUELS).values():
        if any(fighter.id == character_id for fighter in game.state.fighters):
            return GameRunner(context, DUEL, game.id)
    return None


def real_duel_of(context: Context, character_id: str) -> DuelRunner | None:
    runner = duel_of(context, character_id)
    return runner if runner and not runner.state.practice else None


def roll(runner: DuelRunner, request: Request) -> None:
    me = runner.state.fighter(request.me.id)
    runner.act(Roll(me.id), request, die=rules.die_name(runner.state, me))
