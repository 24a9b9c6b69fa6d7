"""Operators' rulings on a duel: forfeits and re-judging."""

from collections.abc import Sequence
from copy import deepcopy

from josagye.chat.commands import Command
from josagye.games.core import Refusal, public
from josagye.games.sauvemoi.character import MAX_HP, Character
from josagye.games.sauvemoi.duel import heading
from josagye.games.sauvemoi.duel_state import Action, Duel, Forfeit, Ready, Roll, SetSheet
from josagye.referee.corrections import Step, rewrite
from josagye.referee.desk import Desk
from josagye.referee.play import Play
from josagye.referee.request import Request, order
from josagye.referee.sauvemoi.table import TABLE, DuelPlay, duel_of
from josagye.referee.targets import play_by_id, title
from josagye.roster.columns import BadCell, read_number


def _forfeit(request: Request, command: Command) -> None:
    if named := play_by_id(request.desk, command.args[0]):
        names = [request.desk.people.name_of(player) for player in named.table.members(named.state)]
        raise Refusal("target.name_the_loser", names=names)
    loser = request.desk.people.named(command.args[0])
    if (play := duel_of(request.desk, loser.id)) is None:
        raise Refusal("duel.not_fighting")
    play.act(Forfeit(loser.id), request)
    request.whisper(title(play), public("duel.forfeited", name=loser.name))


def _rejudge(request: Request, command: Command) -> None:
    desk = request.desk
    play, who, figures = _duel_meant(desk, command.args)
    TABLE.check_correction(play)
    opening = _on_present_sheets(play)
    if figures:
        if who is None or who.id not in TABLE.members(opening):
            raise Refusal("post.usage", examples=SPECS[0].usage)
        try:
            opening.fighter(who.id).hp = read_number(figures[0], 1, MAX_HP)
        except BadCell as error:
            raise Refusal("edit.bad_value", value=figures[0][:60], advice=str(error)) from None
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
        title(play),
        public("rejudge.done", ended=play.game.ended),
        *(TABLE.outcome(play.state) if play.game.ended else ()),
    )


def _duel_meant(desk: Desk, args: Sequence[str]) -> tuple[DuelPlay, Character | None, Sequence[str]]:
    """The duel, the fighter if one is named, and the arguments after them."""
    if named := play_by_id(desk, args[0]):
        if named.table is not TABLE:
            raise Refusal("target.not_a_duel", game=named.id)
        return (named, desk.people.named(args[1]), args[2:]) if len(args) > 2 else (named, None, args[1:])
    who = desk.people.named(args[0])
    if (latest := TABLE.latest(desk, who.name)) is None:
        raise Refusal("game.none", name=who.name)
    return Play(desk, TABLE, latest[0]), who, args[1:]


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
    order("재판정", _rejudge, "[재판정/하린]", "[재판정/하린/180]", "[재판정/duel-1/하린/180]", arguments=1),
    order("몰수", _forfeit, "[몰수/도윤]", arguments=1, aliases=("몰수패",)),
)
