"""A fighter's public commands, with the checks of thread and link."""

from collections.abc import Iterator
from functools import partial

from josagye.chat.commands import Command
from josagye.chat.replies import only_speaks_of_command
from josagye.events import Refusal
from josagye.features.sauvemoi.characters import last_duel
from josagye.features.sauvemoi.game_type import DECLARATIONS, READY, DuelRunner, duel_of, roll
from josagye.features.sauvemoi.records import DUELS
from josagye.features.sauvemoi.rules.duel import check_turn, die_name
from josagye.features.sauvemoi.rules.duel_state import NEEDS_DIE, Declaration, Declare, Ready
from josagye.features.sauvemoi.rules.sheet import DIE
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.request import CommandSpec, Request
from josagye.store.tables import OutboxRow
from josagye.text import links_in

_MOST_LINKS = 20


def _own_duel(request: Request) -> DuelRunner | None:
    """None for a bystander, who gets no reply."""
    runner = duel_of(request.context, request.character.id) if request.character else None
    if runner is None and request.proxy:
        raise Refusal("duel.not_fighting")
    if runner is None and request.character and request.thread and request.thread == last_duel(request.me):
        raise Refusal("duel.over")
    return runner


def _ready(request: Request, command: Command) -> None:
    runner = _own_duel(request)
    if runner is None or runner.id in request.moved:  # a [D50] beside it has said the same
        return
    runner.admit(request)
    _check_place(request, runner, None)
    runner.act(Ready(request.me.id), request)


def _declare(declaration: Declaration, request: Request, command: Command) -> None:
    if (runner := _own_duel(request)) is None:
        return
    runner.admit(request)
    me = runner.state.fighter(request.me.id)
    check_turn(runner.state, me)
    move = die_name(runner.state, me)
    if request.proxy:
        counters = declaration == "attack" and runner.state.phase == "defence"
        if declaration in NEEDS_DIE and me.die is None and (counters or declaration in runner.state.options):
            roll(runner, request)
    elif runner.timing.up_at is None:  # this very post brought the move about
        raise Refusal("game.too_early")
    else:
        _check_place(request, runner, move)
        _check_links(request, runner, move, declaration)
        if declaration == "flee" and only_speaks_of_command(request.post.text):  # it would lose the duel
            raise Refusal("duel.flight_in_doubt")
    runner.act(Declare(me.id, declaration), request)


def _check_place(request: Request, runner: DuelRunner, move: str | None) -> None:
    if request.proxy:
        return
    parent = request.context.history.bot_post(request.post.parent) if request.post.parent else None
    under_its_die = move and parent and (parent.game, parent.die) == (runner.id, move)
    if not request.in_the_open or not (request.thread == runner.id or under_its_die):
        raise Refusal("duel.wrong_place", url=runner.url)


def _check_links(request: Request, runner: DuelRunner, move: str, declaration: Declaration) -> None:
    linked = list(_linked_dice_posts(request))
    if any((row.game, row.die) != (runner.id, move) for row in linked):
        raise Refusal("duel.wrong_link")
    if (
        SauvemoiSettings.of(request.context.settings).duel.require_link
        and declaration in NEEDS_DIE
        and not linked
    ):
        die = request.context.history.die(runner.id, move, DIE)
        if die and die.post_id != request.post.id:
            raise Refusal("duel.needs_link")


def _linked_dice_posts(request: Request) -> Iterator[OutboxRow]:
    """Links are matched by host and post id, as one post has several addresses. None is fetched."""
    for link in links_in(request.post.text)[:_MOST_LINKS]:
        host, path = _address(link)
        for segment in path[-3:]:
            row = request.context.history.bot_post(segment)
            if row and row.die and _address(row.url or link)[0] == host:
                yield row


def _address(link: str) -> tuple[str, list[str]]:
    host, *path = link.partition("://")[2].partition("?")[0].partition("#")[0].split("/")
    host = host.lower().removeprefix("www.").removeprefix("mobile.")
    return "x.com" if host == "twitter.com" else host, [segment for segment in path if segment]


SPECS = (
    CommandSpec(READY, _ready, "전투", waits_for="strict", game=DUELS.kind),
    *(
        CommandSpec(
            verb, partial(_declare, declaration), "전투", waits_for="strict", game=DUELS.kind, exclusive=True
        )
        for declaration, verb in DECLARATIONS.items()
    ),
)
