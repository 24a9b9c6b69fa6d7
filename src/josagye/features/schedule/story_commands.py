"""[스진] and [스진 중지]."""

from josagye.chat.commands import Command
from josagye.events import Refusal
from josagye.features.schedule import stories
from josagye.referee.request import Request, operator_command
from josagye.text import bare, fold


def _start(request: Request, command: Command) -> None:
    context = request.context
    if not command.args:
        raise Refusal("story.which", names=stories.names(context))
    name, *rest = command.args
    if fold(name) == "중지" and name not in stories.names(context):
        _stop_named(request, "".join(rest))
        return
    story = stories.named(context, name)
    line = bare("".join(rest)).removesuffix("부터").removesuffix("줄").removesuffix("번째") or "1"
    telling = stories.start(context, story, int(line) if line.isdecimal() and len(line) < 10 else 0)
    request.noteworthy = True
    request.say("story.started", story=telling, paused=context.pause.wanted)


def _stop_named(request: Request, name: str) -> None:
    """With no name it stops them all: whoever sends this is in a hurry, and each can be taken up again."""
    running = stories.running(request.context)
    chosen = {key: telling for key, telling in running.items() if fold(name) in ("", fold(telling.name))}
    if not chosen:
        raise Refusal("story.not_running", names=[telling.name for telling in running.values()])
    request.noteworthy = True
    for key, telling in chosen.items():
        request.say("story.stopped", story=telling, line=stories.stop(request.context, key))


SPECS = (
    operator_command("스진", _start, "[스진/이름]", "[스진/이름/5]"),
    operator_command(
        "스진중지",
        lambda request, command: _stop_named(request, command.rest(0)),
        "[스진 중지]",
        "[스진 중지/이름]",
    ),
)
