"""The operators' two ways to open a fight: with its sides named, or as a lobby that players join."""

from functools import partial

from josagye.chat.commands import BadUsage, Command
from josagye.events import Refusal, private
from josagye.features.battles.clocks import TOTAL_TIMES
from josagye.features.battles.game_type import FIGHT, book_of
from josagye.features.battles.opening import check_may_enter, kind_named, open_fight, read_side, start
from josagye.features.battles.playing import TOPIC
from josagye.features.battles.prompts import kind_of
from josagye.features.battles.records import KIND, Fight, FightRunner, Join, Leave, Seat
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.opening import most_sides
from josagye.referee.game_runner import all_running, running
from josagye.referee.journal import record
from josagye.referee.request import CommandSpec, Request
from josagye.referee.targets import title
from josagye.text import bare
from josagye.workbook.model import Workbook

_START = "시작"


def _open(request: Request, command: Command, is_lobby: bool) -> None:
    context = request.context
    assert context.workbook and context.workbook_number
    kind = kind_named(context.workbook, command.args[0])
    sides = tuple(read_side(request, context.workbook, text) for text in command.args[1:])
    if not all(sides):
        raise BadUsage
    fight = Fight(context.workbook_number, kind.name, sides, joined=() if is_lobby else None)
    runner = open_fight(context, fight, request)
    request.game = runner.id
    request.say("fight.ordered", game=runner.id, kind=kind.name, is_lobby=is_lobby)


def _lobbies(request: Request, command: Command) -> list[FightRunner]:
    """Those that could be meant: the one that is named, else the thread's, else the author's, else all."""
    lobbies = [runner for runner in running(request.context, FIGHT) if runner.state.is_lobby]
    named = [each for each in lobbies if bare(command.rest(0)) in (each.id, bare(each.state.kind))]
    here = [each for each in lobbies if each.id == request.thread]
    joined = [each for each in lobbies if request.player_ids.intersection(each.state.characters)]
    return named or here or joined or lobbies


def _begun_from_lobby(request: Request) -> FightRunner | None:
    begun = [each for each in running(request.context, FIGHT) if each.state.joined and each.state.battle]
    return next((each for each in begun if each.id == request.thread), begun[-1] if begun else None)


def _is_for_a_fight(request: Request, command: Command) -> bool:
    games = {runner.id: runner for runner in all_running(request.context)}
    if request.thread in games:
        return games[request.thread].game_type.record_type.kind == KIND
    gathering = {key for key, runner in games.items() if runner.game_type.is_open_to_join(runner.state)}
    lobbies = _lobbies(request, command)
    is_named = any(bare(command.rest(0)) in (each.id, bare(each.state.kind)) for each in lobbies)
    if not gathering:  # a latecomer
        return _begun_from_lobby(request) is not None
    return bool(lobbies) and (is_named or all(key.startswith(KIND) for key in gathering))


def _lobby(request: Request, command: Command) -> FightRunner:
    lobbies = _lobbies(request, command)
    if not lobbies:
        begun = _begun_from_lobby(request)
        if begun and command.verb == _START:
            raise Refusal(Refused.ALREADY_BEGUN)
        raise Refusal("fight.lobby_closed", kind=begun.state.kind) if begun else Refusal("fight.no_lobby")
    if len(lobbies) > 1:
        raise Refusal("fight.which_lobby", verb=command.verb, games=[(e.id, e.state.kind) for e in lobbies])
    lobbies[0].admit(request, gated=False)
    return lobbies[0]


def _join(request: Request, command: Command) -> None:
    runner, me = _lobby(request, command), request.me
    if me.id not in runner.state.characters:
        check_may_enter(request.context, book_of(runner), me.id)
    runner.act(Join(Seat(me.name, me.id)), request)
    most = most_sides(kind_of(book_of(runner), runner.state.kind))
    if most and len(runner.state.sides) > most:
        raise Refusal("fight.lobby_full", most=most)


def _leave(request: Request, command: Command) -> None:
    _lobby(request, command).act(Leave(request.me.id), request)


def _start(request: Request, command: Command) -> None:
    runner = _lobby(request, command)
    if not request.by_operator:
        raise Refusal("fight.operators_start")
    if not runner.state.joined:
        raise Refusal("fight.nobody_joined")
    mark = request.context.records.mark()
    request.context.records.put(TOTAL_TIMES, runner.id, None)  # of a start that was taken back
    start(runner, request)
    request.whisper(title(runner), private("fight.started"))
    # Players have a [시작] too, so nothing else records it, and [실행취소] would cancel the lobby.
    record(request, command, mark, undoable=True)


def specs(book: Workbook) -> list[CommandSpec]:
    """Their examples are in the workbook's own words."""
    kind = next((each.name for each in book.battles.values()), "전투")
    against = [enemy.name for enemy in book.enemies.values()][:1]
    order = partial(CommandSpec, topic="운영", who="operator", loose=True)
    gather = partial(CommandSpec, topic=TOPIC, waits_for="game", game=KIND, claims=_is_for_a_fight)
    return [
        order(
            "전투시작",
            partial(_open, is_lobby=False),
            examples=(f"[전투시작/{kind}/하린, 서아/{against[0] if against else '도윤, 나래'}]",),
            arguments=3,
        ),
        order(
            "모집",
            partial(_open, is_lobby=True),
            examples=(f"[{'/'.join(['모집', kind, *against])}]",),
            arguments=1,
        ),
        gather("참가", _join, who="player", aliases=("참여",)),
        gather("참가취소", _leave, who="player"),
        gather(_START, _start),
    ]
