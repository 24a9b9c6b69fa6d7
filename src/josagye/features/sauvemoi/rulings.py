"""Operators' rulings on a duel: forfeits and re-judging."""

from collections.abc import Sequence
from copy import deepcopy

from josagye.chat.commands import Command
from josagye.events import Refusal, private, public
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.game_type import DUEL, DuelRunner, duel_of
from josagye.features.sauvemoi.rules.duel import heading
from josagye.features.sauvemoi.rules.duel_state import Action, Duel, Forfeit, Ready, Roll, SetSheet
from josagye.features.sauvemoi.rules.sheet import MAX_HP, Sheet
from josagye.referee.context import Context
from josagye.referee.corrections import Step, rewrite
from josagye.referee.game_runner import GameRunner
from josagye.referee.request import Request, operator_command
from josagye.referee.targets import runner_by_id, title
from josagye.roster.columns import BadCell, read_number


def _forfeit(request: Request, command: Command) -> None:
    if named := runner_by_id(request.context, command.args[0]):
        names = [request.context.people.name_of(player) for player in named.game_type.members(named.state)]
        raise Refusal("target.name_the_loser", names=names)
    loser = Sheets(request.context).named(command.args[0])
    if (runner := duel_of(request.context, loser.id)) is None:
        raise Refusal("duel.not_fighting")
    runner.act(Forfeit(loser.id), request)
    request.whisper(title(runner), private("duel.forfeited", name=loser.name))


def _rejudge(request: Request, command: Command) -> None:
    context = request.context
    runner, who, figures = _duel_meant(context, command.args)
    DUEL.check_correction(runner.context, runner.game)
    opening = _on_present_sheets(runner)
    if figures:
        if who is None or who.id not in DUEL.members(opening):
            raise Refusal("post.usage", examples=SPECS[0].usage)
        try:
            opening.fighter(who.id).hp = read_number(figures[0], 1, MAX_HP)
        except BadCell as error:
            raise Refusal("edit.bad_value", value=figures[0][:60], advice=str(error)) from None
    moves = [move for move in runner.game.moves if not isinstance(move.action, SetSheet)]
    steps = rewrite(runner, opening, moves, needs_commitment_up=True)
    judgements = [
        event for step in steps if _is_judgement(step) for event in (heading(step.before), *step.shown)
    ]
    runner.publish([public("rejudge.notice"), *judgements], new_cue=True, heading=public("rejudge.heading"))
    runner.set_timing(just_undone=False)
    request.game, request.noteworthy = runner.id, True
    request.whisper(
        title(runner),
        private("rejudge.done", ended=runner.game.ended),
        *(DUEL.outcome(runner.state) if runner.game.ended else ()),
    )


def _duel_meant(context: Context, args: Sequence[str]) -> tuple[DuelRunner, Sheet | None, Sequence[str]]:
    """The duel, the fighter if one is named, and the arguments after them."""
    if named := runner_by_id(context, args[0]):
        if named.game_type is not DUEL:
            raise Refusal("target.not_a_duel", game=named.id)
        return (named, Sheets(context).named(args[1]), args[2:]) if len(args) > 2 else (named, None, args[1:])
    who = Sheets(context).named(args[0])
    if (latest := DUEL.latest(context, who.name)) is None:
        raise Refusal("game.none", name=who.name)
    return GameRunner(context, DUEL, latest[0]), who, args[1:]


def _on_present_sheets(runner: DuelRunner) -> Duel:
    opening = deepcopy(runner.game.opening)
    for sheet in DUEL.refresh(runner.context, opening):
        assert isinstance(sheet, SetSheet)
        opening.set_sheet(sheet)
    return opening


def _is_judgement(step: Step[Duel, Action]) -> bool:
    """Whether a step dealt damage or ended the duel, and was no mere receipt of a move."""
    receipt = step.after.phase != step.before.phase and step.after.phase in ("defence", "reaction")
    return bool(step.shown) and not receipt and not isinstance(step.move.action, Ready | Roll)


SPECS = (
    operator_command(
        "재판정", _rejudge, "[재판정/하린]", "[재판정/하린/180]", "[재판정/duel-1/하린/180]", arguments=1
    ),
    operator_command("몰수", _forfeit, "[몰수/도윤]", arguments=1, aliases=("몰수패",)),
)
