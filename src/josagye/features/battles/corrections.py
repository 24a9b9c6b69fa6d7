"""Operators' commands in mid-fight. Other features have most of these verbs too, so each claims its uses."""

from contextlib import suppress
from dataclasses import replace

from josagye.chat.commands import DICE, BadUsage, Command, Reader
from josagye.events import Refusal, private
from josagye.features.battles.finding import fight_by_id, fight_meant, fighter_meant, fights_with
from josagye.features.battles.game_type import book_of, local
from josagye.features.battles.playing import PASS_ALIASES, battle_of, declare_for
from josagye.features.battles.prompts import actions_of, kind_of
from josagye.features.battles.records import KIND, FightRunner
from josagye.features.battles.rules.moves import (
    PASS,
    USE,
    Correction,
    Forfeit,
    GiveStatus,
    RemoveStatus,
    SetCell,
    SetStat,
    StopWaiting,
)
from josagye.formulas.limits import MAX_NUMBER
from josagye.referee.request import CommandSpec, Handler, Request, operator_command
from josagye.referee.targets import latest_runner, title
from josagye.roster.columns import BadCell, read_number
from josagye.text import bare, fold

_CELL = "위치"
_MOST_ROUNDS = 100


def whole_number(text: str, low: int = -MAX_NUMBER, high: int = MAX_NUMBER) -> int:
    try:
        if fold(text).startswith("+"):
            raise BadCell("더할 값이 아니라 바뀐 뒤의 값을 적어 주세요")
        return read_number(text, low, high)
    except BadCell as error:
        raise Refusal("edit.bad_value", value=text[:60], advice=str(error)) from None


def _correct(request: Request, command: Command, runner: FightRunner, move: Correction | StopWaiting) -> None:
    runner.act(replace(move, at=local(request.context, request.post.at)), request, secret=True)
    request.noteworthy = True
    request.whisper(title(runner), private("fight.corrected", command=str(command), ended=runner.game.ended))


def _edit(request: Request, command: Command) -> None:
    meant = fighter_meant(request.context, command.args)
    if len(meant.rest) != 2:
        raise BadUsage
    (name, value), who = meant.rest, meant.fighter.id
    move = SetCell(who, value) if bare(name) == _CELL else SetStat(who, name, whole_number(value))
    _correct(request, command, meant.runner, move)


def _edits_a_fight(request: Request, command: Command) -> bool:
    """An 애칭 or a handle is still the roster's business."""
    if len(command.args) < 2 or not (runners := fights_with(request.context, command.args[0])):
        return False
    book, name = book_of(runners[0]), bare(command.args[1])
    has_cell = name == _CELL and kind_of(book, runners[0].state.kind).field is not None
    is_held = name in (*book.stats, *book.items, *book.statuses, fold(book.money.name))
    who = request.context.people.find(command.args[0])
    return has_cell or is_held or who is None or who.id not in runners[0].state.characters


def _give(request: Request, command: Command) -> None:
    meant = fighter_meant(request.context, command.args)
    if len(meant.rest) not in (1, 2):
        raise BadUsage
    status, *length = meant.rest
    rounds = whole_number(length[0].removesuffix("라운드"), 1, _MOST_ROUNDS) if length else None
    _correct(request, command, meant.runner, GiveStatus(meant.fighter.id, status, rounds))


def _remove(request: Request, command: Command) -> None:
    meant = fighter_meant(request.context, command.args)
    if len(meant.rest) != 1:
        raise BadUsage
    _correct(request, command, meant.runner, RemoveStatus(meant.fighter.id, meant.rest[0]))


def _stop_waiting(request: Request, command: Command) -> None:
    runner = fight_meant(request.context, command.args[0])
    battle_of(runner)
    _correct(request, command, runner, StopWaiting())


def _forfeit(request: Request, command: Command) -> None:
    meant = fighter_meant(request.context, command.args)
    _correct(request, command, meant.runner, Forfeit(meant.fighter.id))


def names_a_fight(request: Request, command: Command) -> bool:
    """Of a character in several games, the one that [전투취소] would mean."""
    context, name = request.context, command.rest(0).partition("/")[0]
    if context.people.find(name):
        with suppress(Refusal):
            return latest_runner(context, name).game_type.record_type.kind == KIND
    return bool(fights_with(context, name))


def _proxied(request: Request, runner: FightRunner, text: str) -> Command | None:
    """By the words of that fight, which the workbook in force may have dropped."""
    words = [PASS, USE, *(action.name for action in actions_of(book_of(runner), runner.state.kind))]
    reader = Reader(dict.fromkeys(PASS_ALIASES, PASS) | {word: word for word in words}, words)
    return reader.parse(text.strip("[]"), lambda word: bool(request.context.people.find(word)))


def _with_name(request: Request, command: Command) -> tuple[str, ...]:
    """`[대리/fight-1/공격]` is for the first who is awaited."""
    runner, args = fight_by_id(request.context, command.args[0]), command.args
    if runner and runner.state.battle and runner.state.awaited and _proxied(request, runner, command.rest(1)):
        return args[0], runner.state.battle.fighter(runner.state.awaited[0]).name, *args[1:]
    return args


def _act_for(request: Request, command: Command) -> None:
    meant = fighter_meant(request.context, _with_name(request, command))
    runner, text = meant.runner, "/".join(meant.rest)
    if (inner := _proxied(request, runner, text)) is None or inner.verb == DICE:
        raise Refusal("proxy.unknown_command", text=text[:40])
    # A move for an enemy is no stand-in's, so its post does not say so.
    mover = replace(request, proxy=not meant.fighter.enemy, moved=set())
    said = declare_for(mover, runner, meant.fighter.id, inner.verb, inner.args)
    request.game, request.noteworthy = runner.id, True
    request.whisper(title(runner), private("proxy.done", name=meant.fighter.name, command=f"[{said}]"))


def _acts_in_a_fight(request: Request, command: Command) -> bool:
    context = request.context
    if len(command.args) < 2 or not (runners := fights_with(context, command.args[0])):
        return False
    who = context.people.find(command.args[0])
    if who is None or who.id not in runners[0].state.characters:
        return runners[0].state.battle is not None
    inner = _proxied(request, runners[0], command.rest(1))
    is_in_this = who.id in runners[0].state.awaited or names_a_fight(request, command)
    return inner is not None and inner.verb != DICE and is_in_this


def fight_command(verb: str, run: Handler, *examples: str, arguments: int = 1) -> CommandSpec:
    return replace(
        operator_command(verb, run, *examples, arguments=arguments), game=KIND, claims=names_a_fight
    )


SPECS = (
    replace(
        fight_command("수정", _edit, "[수정/용/체력/120]", "[수정/하린/위치/C3]", arguments=3),
        claims=_edits_a_fight,
    ),
    fight_command("부여", _give, "[부여/하린/독]", "[부여/하린/독/2]", arguments=2),
    fight_command("해제", _remove, "[해제/하린/독]", arguments=2),
    fight_command("마감", _stop_waiting, "[마감/하린]"),
    replace(fight_command("몰수", _forfeit, "[몰수/하린]"), aliases=("몰수패",)),
    replace(fight_command("대리", _act_for, "[대리/용/불꽃/하린]", arguments=2), claims=_acts_in_a_fight),
)
