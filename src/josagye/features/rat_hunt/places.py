"""Which hunt a post is about, and whether it was made in the right place."""

from josagye.events import Refusal
from josagye.features.rat_hunt.game_type import HUNT, HuntRunner
from josagye.features.rat_hunt.records import HUNTS, id_in
from josagye.referee.game_runner import GameRunner, running
from josagye.referee.ids import GameId
from josagye.referee.request import Request


def seat(request: Request, runner: HuntRunner) -> str:
    """The author's id in this hunt, which they may have entered as a guest."""
    people = request.context.people
    return id_in(runner.state, people.ids_of(people.player_id(request.player, request.character)))


def is_master(request: Request, runner: HuntRunner) -> bool:
    return runner.state.master.id == seat(request, runner)


def thread_hunt(request: Request) -> HuntRunner | None:
    """The hunt, running or not, in whose thread the post stands."""
    thread = request.thread
    return GameRunner(request.context, HUNT, thread) if thread and GameId(thread).kind == HUNTS.kind else None


def own_hunt(request: Request) -> HuntRunner | None:
    """The one hunt that the author plays in. None for a bystander, who gets no reply."""
    for runner in running(request.context, HUNT):
        if me := runner.state.hunter(seat(request, runner)):
            request.context.people.welcome(me.id, request.player)  # their handle may have changed
            return runner
    here = thread_hunt(request)
    if here and here.game.ended and here.state.hunter(seat(request, here)):
        raise Refusal("hunt.over")
    if request.proxy or (here and not here.game.ended and is_master(request, here)):
        raise Refusal("hunt.not_in_party")
    return None


def mastered_hunt(request: Request) -> HuntRunner | None:
    """The running hunt that a master's command is for: the thread's, else their newest.

    None for a bystander. An operator is master of any hunt in whose thread they write.
    """
    here = thread_hunt(request)
    runners = running(request.context, HUNT)
    if here and not here.game.ended:
        if is_master(request, here) or request.by_operator:
            return here
    elif mastered := [runner for runner in runners if is_master(request, runner)]:
        return mastered[-1]
    if request.proxy or any(seat(request, runner) in HUNT.members(runner.state) for runner in runners):
        raise Refusal("hunt.master_only")
    return None


def check_in_the_open(request: Request) -> None:
    if not (request.in_the_open or request.proxy):
        raise Refusal("hunt.by_mention")


def check_in_thread(request: Request, runner: HuntRunner) -> None:
    if not (request.proxy or (request.in_the_open and request.thread == runner.id)):
        raise Refusal("hunt.wrong_place", url=runner.url)
