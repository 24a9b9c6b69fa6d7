"""Operators' rulings on a duel: forfeits and re-judging."""

from copy import deepcopy

from josagye.chat.commands import Command
from josagye.games.core import Refusal, public
from josagye.games.sauvemoi.character import MAX_HP
from josagye.games.sauvemoi.duel import heading
from josagye.games.sauvemoi.duel_state import Action, Duel, Forfeit, Ready, Roll, SetSheet
from josagye.referee.corrections import Step, rewrite
from josagye.referee.play import Play
from josagye.referee.request import Request, order
from josagye.referee.sauvemoi.table import TABLE, DuelPlay, duel_of
from josagye.roster.columns import BadCell, read_number


def _forfeit(request: Request, command: Command) -> None:
    loser = request.desk.people.named(command.args[0])
    if (play := duel_of(request.desk, loser.id)) is None:
        raise Refusal("duel.not_fighting")
    play.act(Forfeit(loser.id), request)
    request.say("duel.forfeited", name=loser.name)


def _rejudge(request: Request, command: Command) -> None:
    desk = request.desk
    who = desk.people.named(command.args[0])
    if (latest := TABLE.latest(desk, who.name)) is None:
        raise Refusal("game.none", name=who.name)
    play = Play(desk, TABLE, latest[0])
    TABLE.check_correction(play)
    opening = _on_present_sheets(play)
    if len(command.args) > 1:
        try:
            opening.fighter(who.id).hp = read_number(command.args[1], 1, MAX_HP)
        except BadCell as error:
            raise Refusal("edit.bad_value", value=command.args[1][:60], advice=str(error)) from None
    steps = rewrite(
        play, opening, [move for move in play.game.moves if not isinstance(move.action, SetSheet)]
    )
    judgements = [
        event for step in steps if _is_judgement(step) for event in (heading(step.before), *step.shown)
    ]
    play.publish([public("rejudge.notice"), *judgements], new_cue=True, heading=public("rejudge.heading"))
    play.set_pace(just_undone=False)
    request.game, request.noteworthy = play.id, True
    request.whisper(
        public("rejudge.done", ended=play.game.ended), *(TABLE.outcome(play.state) if play.game.ended else ())
    )


def _on_present_sheets(play: DuelPlay) -> Duel:
    opening = deepcopy(play.game.opening)
    for sheet in TABLE.refresh(play.desk, opening):
        assert isinstance(sheet, SetSheet)
        opening.set_sheet(sheet)
    return opening


def _is_judgement(step: Step[Duel, Action]) -> bool:
    """Whether a step dealt damage or ended the duel, and was no mere receipt of a move."""
    receipt = step.after.phase != step.before.phase and step.after.phase in ("defence", "reaction")
    return bool(step.shown) and not receipt and not isinstance(step.move.action, Ready | Roll)


SPECS = (
    order("재판정", _rejudge, "[재판정/하린]", "[재판정/하린/180]", arguments=1),
    order("몰수", _forfeit, "[몰수/도윤]", arguments=1, aliases=("몰수패",)),
)
