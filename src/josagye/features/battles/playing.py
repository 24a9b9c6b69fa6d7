"""A fighter's commands. They are the words of the workbook version that their battle opened with."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from josagye.chat.commands import Command
from josagye.community.change_line import EVERYONE, Reader
from josagye.events import Refusal, reply
from josagye.features.battles.declarations import fighter_names, read_declaration, spell
from josagye.features.battles.game_type import FIGHT, book_of, local, runner_of
from josagye.features.battles.prompts import actions_of, kind_of, own_status, standing
from josagye.features.battles.records import FIGHTS, KIND, FightRunner, running_fight_of
from josagye.features.battles.redrafts import is_redraft, note_draft
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.moves import PASS, USE
from josagye.features.battles.rules.state import Battle
from josagye.referee.game_runner import runners_of
from josagye.referee.ids import GameId
from josagye.referee.questions import ask
from josagye.referee.request import CommandSpec, Request
from josagye.workbook.model import Group, User

TOPIC = "전투"
STATUS = "상태"
PASS_ALIASES = ("패스",)


def own_fight(request: Request) -> FightRunner | None:
    """The author's running fight, else the ended one of theirs in whose thread they write."""
    context, thread = request.context, request.thread
    if request.character is None:
        return None
    game = running_fight_of(context, request.character.id)
    if game is None and thread and GameId(thread).kind == KIND:
        game = context.records.need(FIGHTS, thread)
    return runner_of(context, game) if game and request.character.id in game.state.characters else None


def specs_in_play(request: Request) -> Iterator[CommandSpec]:
    runner = own_fight(request)
    if runner is None or runner.state.is_lobby or _is_for_another_game(request, runner):
        return
    book, fight = book_of(runner), runner.state
    # Declarations by DM and in the thread come through different feeds on X.
    waits_for: Literal["strict", "game"] = "strict" if _is_secret(runner) else "game"
    spec = CommandSpec(PASS, declare, waits_for=waits_for, game=KIND, exclusive=True, loose=True)
    # One post may hold a response and then its author's own action.
    responds = bool(fight.battle and fight.battle.attack) and request.me.id in fight.awaited
    if not fight.is_over:
        yield CommandSpec(STATUS, _show_status, waits_for="game", game=KIND)
        yield replace(spec, aliases=PASS_ALIASES, prepares=responds)
        yield replace(spec, verb=USE)
    for action in actions_of(book, fight.kind):
        if action.user is not User.ENEMIES:
            is_response = action.targeting.group is Group.ATTACKER
            yield replace(spec, verb=action.name, prepares=responds and is_response)


def _is_for_another_game(request: Request, fight: FightRunner) -> bool:
    others = [runner for runner in runners_of(request) if runner.id != fight.id]
    if request.thread:
        return any(runner.id == request.thread for runner in others)
    awaiting = [
        runner for runner in (fight, *others) if request.me.id in runner.game_type.waiting_for(runner.state)
    ]
    return bool(awaiting) and awaiting[0] is not fight


def battle_of(runner: FightRunner) -> Battle:
    """Raises Refusal unless it is under way."""
    fight = runner.state
    if fight.is_over or fight.battle is None:
        raise Refusal(Refused.OVER if fight.is_over else Refused.NOT_BEGUN)
    return fight.battle


def declare(request: Request, command: Command) -> None:
    if (runner := own_fight(request)) is None:
        return  # a bystander's prose
    request.game = runner.id
    battle_of(runner)
    if not (request.proxy or is_where_declarations_go(request, runner)):
        raise Refusal("fight.declare_by_dm" if _is_secret(runner) else "fight.wrong_place", url=runner.url)
    runner.admit(request)
    if is_redraft(request, runner, command):
        return
    cue = runner.timing.cue
    try:
        declare_for(request, runner, request.me.id, command.verb, command.args)
    except Refusal as refusal:
        if not (meant := _target_in_prose(request, runner, refusal)):
            raise
        ask(request, Command(command.verb, (*command.args, meant)))
        return
    note_draft(request, command, cue)
    if not (request.proxy or runner.game.moves[-1].shown):
        request.context.mail.favourite(request.post)


def declare_for(request: Request, runner: FightRunner, fighter: str, word: str, args: Sequence[str]) -> str:
    """Returns the declaration as it was understood."""
    context, battle = request.context, battle_of(runner)
    declaration = read_declaration(context.people, book_of(runner), battle, fighter, word, args)
    runner.act(
        replace(declaration, at=local(context, request.post.at)), request, secret=not request.in_the_open
    )
    return spell(battle, declaration)


def _target_in_prose(request: Request, runner: FightRunner, refusal: Refusal) -> str | None:
    """Of a declaration that lacks one: the only possible target that the rest of its post names."""
    if refusal.name != Refused.NEEDS_TARGET or request.proxy:
        return None
    named = fighter_names(request.context.people, battle_of(runner)).mentioned_in(request.reading.prose)
    others = [who.name for who in named if who.name in refusal.facts["targets"] and who.id != request.me.id]
    return others[0] if len(others) == 1 else None


def is_where_declarations_go(request: Request, runner: FightRunner) -> bool:
    if _is_secret(runner):
        return request.post.reach == "direct"
    return request.in_the_open and request.thread == runner.id


def _is_secret(runner: FightRunner) -> bool:
    return kind_of(book_of(runner), runner.state.kind).secret_declarations


def _show_status(request: Request, command: Command) -> None:
    runner = own_fight(request)
    assert runner
    request.game = runner.id
    book, battle, is_private = book_of(runner), battle_of(runner), request.post.reach == "direct"
    me, reader = battle.fighter(request.me.id), Reader(request.me.id) if is_private else EVERYONE
    sides = [[standing(book, battle, each, reader) for each in battle.side(side)] for side in battle.sides]
    own = own_status(book, battle, me, reader)
    lines = (FIGHT.heading(runner.state), own, reply("fight.status", sides=sides))
    request.answer(*lines, prompt=runner.game_type.prompt(runner.state))
