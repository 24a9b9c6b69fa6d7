"""Removing a hunter and calling a hunt off: the master in its thread, or an operator by DM."""

from josagye.chat.commands import Command
from josagye.games.core import Refusal
from josagye.games.rat_hunt.actions import CallOff, Leave
from josagye.referee.play import Play
from josagye.referee.rat_hunt.places import check_in_thread, mastered_hunt
from josagye.referee.rat_hunt.shelves import HUNTS
from josagye.referee.rat_hunt.table import TABLE, HuntPlay
from josagye.referee.rat_hunt.words import CALL_OFF, REMOVE, TOPIC, hunter_called
from josagye.referee.request import Request, Spec, order
from josagye.referee.targets import play_by_id


def _as_master(request: Request) -> HuntPlay | None:
    if play := mastered_hunt(request):
        play.admit(request, gated=False)
        check_in_thread(request, play)
    return play


def _remove(request: Request, command: Command) -> None:
    if play := _as_master(request):
        play.act(Leave(hunter_called(play.state, command.args), removed=True), request)


def _call_off(request: Request, command: Command) -> None:
    if play := _as_master(request):
        play.act(CallOff(), request)


def _running_hunt_of(request: Request, name: str) -> tuple[HuntPlay, str]:
    if found := TABLE.latest(request.desk, name):
        play = Play(request.desk, TABLE, found[0])
        if not play.game.ended and found[1] in TABLE.members(play.state):
            return play, found[1]
    raise Refusal("hunt.none_running", name=name[:40])


def _order_removal(request: Request, command: Command) -> None:
    play, player_id = _running_hunt_of(request, command.rest(0))
    if (hunter := play.state.hunter(player_id)) is None:
        raise Refusal("hunt.none_running", name=command.rest(0)[:40])
    play.act(Leave(hunter.id, removed=True), request)
    request.say("hunt.removal_ordered", name=hunter.name, game=play.id)


def _order_call_off(request: Request, command: Command) -> None:
    play = play_by_id(request.desk, command.rest(0)) or _running_hunt_of(request, command.rest(0))[0]
    if play.table is not TABLE or play.game.ended:
        raise Refusal("hunt.none_running", name=play.id)
    play.act(CallOff(), request)
    request.say("hunt.call_off_ordered", game=play.id)


SPECS = (
    Spec(
        REMOVE,
        _remove,
        TOPIC,
        ("[내보내기/도윤]",),
        order="game",
        game=HUNTS.kind,
        aliases=("추방",),
        loose=True,
    ),
    Spec(CALL_OFF, _call_off, TOPIC, order="game", game=HUNTS.kind),
    order(REMOVE, _order_removal, "[내보내기/도윤]", arguments=1),
    order(CALL_OFF, _order_call_off, "[해산/하린]", "[해산/hunt-1]", arguments=1),
)
