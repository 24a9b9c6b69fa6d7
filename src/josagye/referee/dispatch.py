"""Running a post's commands: which game each is for, who may send it, and what a refusal leaves behind."""

from collections.abc import Sequence

from josagye.chat.commands import DICE, MAX_COMMANDS, MAX_POST_LENGTH, BadUsage, Command
from josagye.events import Event, Refusal, reply
from josagye.referee.acts import log_act
from josagye.referee.game_runner import find_runner, runners_of
from josagye.referee.hints import explain_dice, hint, hint_at_idle_command, offer_corrected
from josagye.referee.journal import record
from josagye.referee.names import Mistyped
from josagye.referee.questions import drop_question
from josagye.referee.request import CommandSpec, Request
from josagye.referee.routing import choose_spec

_LONGEST_ECHO = 40


def run_post(request: Request) -> None:
    commands = _in_playing_order(request)
    exclusive = _declarations(request, commands)
    declared = max((list(dict.fromkeys(_gist(request, c) for c in group)) for group in exclusive), key=len)
    if not commands:
        hint(request)
    elif len(commands) > MAX_COMMANDS or len(request.post.text) > MAX_POST_LENGTH:
        request.answer(reply("post.too_much", commands=MAX_COMMANDS, length=MAX_POST_LENGTH))
    elif len(declared) > 1:
        mine = runners_of(request)
        request.game = next((runner.id for runner in mine if runner.id == request.thread), mine[0].id)
        request.answer(reply("post.which", commands=declared))
    else:
        drop_question(request)
        mail_mark = request.context.mail.mark()
        said_again = [command for group in exclusive for command in group[1:]]
        _run_each(request, [command for command in commands if command not in said_again])
        explain_dice(request)
        if all(command.verb == DICE for command in commands):
            hint(request)
        elif request.context.mail.mark() == mail_mark:
            hint_at_idle_command(request)


def run_command(request: Request, command: Command, spec: CommandSpec | None = None) -> None:
    """Raises Refusal."""
    spec = spec or choose_spec(request, command)
    if spec.who == "operator" and (request.proxy or not request.by_operator):
        raise Refusal("post.operators_only")
    if spec.secret and request.post.reach != "direct":
        # One answer for every secret command and every sender, so that it tells nothing.
        raise Refusal("post.group_dm" if request.post.reach == "group" else "post.by_dm")
    if spec.who == "player" and (request.character is None or request.me.retired):
        raise Refusal("people.not_on_roster")
    if len(command.args) < spec.arguments:
        raise Refusal("post.usage", examples=spec.usage)
    mark = request.context.records.mark()
    try:
        spec.run(request, command)
    except BadUsage:
        raise Refusal("post.usage", examples=spec.usage) from None
    if spec.who != "operator" and request.character:
        log_act(request, command, mark)


def _declarations(request: Request, commands: Sequence[Command]) -> tuple[list[Command], list[Command]]:
    """Those that prepare, as a response does for its author's own turn, and the others."""
    declarations = [command for command in commands if _is_declaration(request, command)]
    first = [command for command in declarations if choose_spec(request, command).prepares]
    return first, [command for command in declarations if command not in first]


def _is_declaration(request: Request, command: Command) -> bool:
    """Only in a game of the author's own: a duellist's [도발] is prose, and must not hold up their [공격]."""
    spec = choose_spec(request, command)
    return spec.exclusive and any(
        runner.game_type.record_type.kind == spec.game for runner in runners_of(request)
    )


def _gist(request: Request, command: Command) -> str:
    """[공격/도윤] says no more than [공격], but [제작/무기] is not [제작/방어구]."""
    takes_arguments = choose_spec(request, command).loose
    return str(Command(command.verb, command.args if takes_arguments else ()))[:_LONGEST_ECHO]


def _in_playing_order(request: Request) -> list[Command]:
    """Dice first, so that a declaration can use them, and any other command once unless it repeats."""
    commands = request.reading.commands
    first = {command: index for index, command in reversed(list(enumerate(commands)))}
    others = [
        command
        for index, command in enumerate(commands)
        if command.verb != DICE and (first[command] == index or choose_spec(request, command).repeats)
    ]
    if len(commands) > 1 and not request.by_operator:
        # Beside a real command, a bare [전투] is a heading in a player's prose.
        others = [c for c in others if c.args or choose_spec(request, c).who != "operator"]
    others.sort(key=lambda command: not choose_spec(request, command).prepares)
    return [command for command in commands if command.verb == DICE] + others


def _run_each(request: Request, commands: Sequence[Command]) -> None:
    context = request.context
    refusals: list[Event] = []
    slips: list[tuple[Command, Mistyped]] = []
    for command in commands:
        records_mark, mail_mark = context.records.mark(), context.mail.mark()
        try:
            run_command(request, command)
        except Refusal as refusal:
            context.records.rewind(records_mark)
            context.mail.rewind(mail_mark)
            if (event := refusal.event) not in refusals:
                refusals.append(event)
            if isinstance(refusal, Mistyped):
                slips.append((command, refusal))
        else:
            record(request, command, records_mark, undoable=choose_spec(request, command).who == "operator")
    if refusals:
        runner = find_runner(context, request.game) if request.game and request.in_the_open else None
        # A window's prompt gives its whole length, which is no longer what is left of it.
        prompts = runner and runner.id not in request.moved and not runner.game_type.window(runner.state)
        prompt = runner.game_type.prompt(runner.state) if runner and prompts else None
        request.answer(*refusals, prompt=prompt, refused=True)
    for command, slip in slips[:1]:
        offer_corrected(request, command, slip.meant)
