"""Which hunt a post is about, and whether it was made in the right place."""

from josagye.games.core import Refusal
from josagye.referee.people import guest_id
from josagye.referee.play import Play, running
from josagye.referee.rat_hunt.shelves import HUNTS
from josagye.referee.rat_hunt.table import TABLE, HuntPlay
from josagye.referee.request import Request


def thread_hunt(request: Request) -> HuntPlay | None:
    """The hunt, running or not, in whose thread the post stands."""
    thread = request.thread
    return Play(request.desk, TABLE, thread) if thread and thread.startswith(f"{HUNTS.kind}-") else None


def own_hunt(request: Request) -> HuntPlay | None:
    """The one hunt that the author plays in. None for a bystander, who gets no reply."""
    me = guest_id(request.player)
    if play := next((play for play in running(request.desk, TABLE) if play.state.hunter(me)), None):
        request.desk.people.welcome_guest(request.player)  # their handle may have changed
        return play
    here = thread_hunt(request)
    if here and here.game.ended and here.state.hunter(me):
        raise Refusal("hunt.over")
    if request.proxy or (here and not here.game.ended and here.state.master.id == me):
        raise Refusal("hunt.not_in_party")
    return None


def mastered_hunt(request: Request) -> HuntPlay | None:
    """The running hunt that a master's command is for: the thread's, else their newest.

    None for a bystander. An operator is master of any hunt in whose thread they write.
    """
    me, here = guest_id(request.player), thread_hunt(request)
    plays = running(request.desk, TABLE)
    if here and not here.game.ended:
        if here.state.master.id == me or request.by_operator:
            return here
    elif mastered := [play for play in plays if play.state.master.id == me]:
        return mastered[-1]
    if request.proxy or any(me in TABLE.members(play.state) for play in plays):
        raise Refusal("hunt.master_only")
    return None


def check_in_the_open(request: Request) -> None:
    if not (request.in_the_open or request.proxy):
        raise Refusal("hunt.by_mention")


def check_in_thread(request: Request, play: HuntPlay) -> None:
    if not (request.proxy or (request.in_the_open and request.thread == play.id)):
        raise Refusal("hunt.wrong_place", url=play.url)
