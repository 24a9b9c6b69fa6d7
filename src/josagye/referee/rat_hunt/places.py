"""Which hunt a post is about, and whether it was made in the right place."""

from josagye.games.core import Refusal
from josagye.referee.play import Play, running
from josagye.referee.rat_hunt.shelves import HUNTS, id_in
from josagye.referee.rat_hunt.table import TABLE, HuntPlay
from josagye.referee.request import Request


def seat(request: Request, play: HuntPlay) -> str:
    """The author's id in this hunt, which they may have entered as a guest."""
    people = request.desk.people
    return id_in(play.state, people.ids_of(people.player_id(request.player, request.character)))


def is_master(request: Request, play: HuntPlay) -> bool:
    return play.state.master.id == seat(request, play)


def thread_hunt(request: Request) -> HuntPlay | None:
    """The hunt, running or not, in whose thread the post stands."""
    thread = request.thread
    return Play(request.desk, TABLE, thread) if thread and thread.startswith(f"{HUNTS.kind}-") else None


def own_hunt(request: Request) -> HuntPlay | None:
    """The one hunt that the author plays in. None for a bystander, who gets no reply."""
    for play in running(request.desk, TABLE):
        if me := play.state.hunter(seat(request, play)):
            request.desk.people.welcome(me.id, request.player)  # their handle may have changed
            return play
    here = thread_hunt(request)
    if here and here.game.ended and here.state.hunter(seat(request, here)):
        raise Refusal("hunt.over")
    if request.proxy or (here and not here.game.ended and is_master(request, here)):
        raise Refusal("hunt.not_in_party")
    return None


def mastered_hunt(request: Request) -> HuntPlay | None:
    """The running hunt that a master's command is for: the thread's, else their newest.

    None for a bystander. An operator is master of any hunt in whose thread they write.
    """
    here = thread_hunt(request)
    plays = running(request.desk, TABLE)
    if here and not here.game.ended:
        if is_master(request, here) or request.by_operator:
            return here
    elif mastered := [play for play in plays if is_master(request, play)]:
        return mastered[-1]
    if request.proxy or any(seat(request, play) in TABLE.members(play.state) for play in plays):
        raise Refusal("hunt.master_only")
    return None


def check_in_the_open(request: Request) -> None:
    if not (request.in_the_open or request.proxy):
        raise Refusal("hunt.by_mention")


def check_in_thread(request: Request, play: HuntPlay) -> None:
    if not (request.proxy or (request.in_the_open and request.thread == play.id)):
        raise Refusal("hunt.wrong_place", url=play.url)
