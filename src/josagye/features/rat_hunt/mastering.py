"""Removing a hunter and calling a hunt off: the master in its thread, or an operator by DM."""

from josagye.chat.commands import Command
from josagye.events import Refusal
from josagye.features.rat_hunt.game_type import HUNT, HuntRunner
from josagye.features.rat_hunt.places import check_in_thread, mastered_hunt
from josagye.features.rat_hunt.records import HUNTS
from josagye.features.rat_hunt.rules.actions import CallOff, Leave
from josagye.features.rat_hunt.words import CALL_OFF, REMOVE, TOPIC, hunter_called
from josagye.referee.game_runner import GameRunner
from josagye.referee.request import CommandSpec, Request, operator_command
from josagye.referee.targets import runner_by_id


def _as_master(request: Request) -> HuntRunner | None:
    if runner := mastered_hunt(request):
        runner.admit(request, gated=False)
        check_in_thread(request, runner)
    return runner


def _remove(request: Request, command: Command) -> None:
    if runner := _as_master(request):
        runner.act(Leave(hunter_called(runner.state, command.args), removed=True), request)


def _call_off(request: Request, command: Command) -> None:
    if runner := _as_master(request):
        runner.act(CallOff(), request)


def _running_hunt_of(request: Request, name: str) -> tuple[HuntRunner, str]:
    if found := HUNT.latest(request.context, name):
        runner = GameRunner(request.context, HUNT, found[0])
        if not runner.game.ended and found[1] in HUNT.members(runner.state):
            return runner, found[1]
    raise Refusal("hunt.none_running", name=name[:40])


def _order_removal(request: Request, command: Command) -> None:
    runner, player_id = _running_hunt_of(request, command.rest(0))
    if (hunter := runner.state.hunter(player_id)) is None:
        raise Refusal("hunt.none_running", name=command.rest(0)[:40])
    runner.act(Leave(hunter.id, removed=True), request)
    request.say("hunt.removal_ordered", name=hunter.name, game=runner.id)


def _order_call_off(request: Request, command: Command) -> None:
    runner = runner_by_id(request.context, command.rest(0)) or _running_hunt_of(request, command.rest(0))[0]
    if runner.game_type is not HUNT or runner.game.ended:
        raise Refusal("hunt.none_running", name=runner.id)
    runner.act(CallOff(), request)
    request.say("hunt.call_off_ordered", game=runner.id)


SPECS = (
    CommandSpec(
        REMOVE,
        _remove,
        TOPIC,
        ("[내보내기/도윤]",),
        waits_for="game",
        game=HUNTS.kind,
        aliases=("추방",),
        loose=True,
    ),
    CommandSpec(CALL_OFF, _call_off, TOPIC, waits_for="game", game=HUNTS.kind),
    operator_command(REMOVE, _order_removal, "[내보내기/도윤]", arguments=1),
    operator_command(CALL_OFF, _order_call_off, "[해산/하린]", "[해산/hunt-1]", arguments=1),
)
