"""[스진] and [스진 중지], and taking either back."""

from collections.abc import Collection

from josagye.chat.commands import Command
from josagye.events import Event, Refusal, private
from josagye.features.schedule import stories
from josagye.features.schedule.records import STORY_ORDERS, TELLINGS, StoryOrder
from josagye.referee.context import Context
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
    key = stories.start(context, story, int(line) if line.isdecimal() and len(line) < 10 else 0)
    request.whisper(_started(context, key))


def _stop_named(request: Request, name: str) -> None:
    """With no name it stops them all: whoever sends this is in a hurry, and each can be taken up again."""
    running = stories.running(request.context)
    chosen = {key: telling for key, telling in running.items() if fold(name) in ("", fold(telling.name))}
    if not chosen:
        raise Refusal("story.not_running", names=[telling.name for telling in running.values()])
    request.whisper(*(_stop(request.context, key) for key in chosen))


def take_back(context: Context, number: str, before: StoryOrder | None, order: StoryOrder) -> Collection[str]:
    """A start is taken back by stopping, and a stop by going on. No line that is up can be."""
    if order.stopped and order.stopped.line <= order.stopped.length:
        outcome = _started(context, stories.take_up(context, order.stopped))
    elif context.records.get(TELLINGS, order.key):
        outcome = _stop(context, order.key)
    else:
        raise Refusal("story.is_over")
    if asked := context.mail.cause:
        context.mail.whisper(asked.author, [outcome], reply_to=asked.reply_target or asked.id)
    return ()


def _started(context: Context, key: str) -> Event:
    _note(context, StoryOrder(key))
    return private("story.started", story=context.records.need(TELLINGS, key), paused=context.pause.wanted)


def _stop(context: Context, key: str) -> Event:
    stopped = stories.stop(context, key)
    _note(context, StoryOrder(key, stopped))
    return private("story.stopped", story=stopped, line=stopped.line)


def _note(context: Context, order: StoryOrder) -> None:
    context.records.add(STORY_ORDERS, str(context.next_number(STORY_ORDERS.kind)), order)


SPECS = (
    operator_command("스진", _start, "[스진/이름]", "[스진/이름/5]"),
    operator_command(
        "스진중지",
        lambda request, command: _stop_named(request, command.rest(0)),
        "[스진 중지]",
        "[스진 중지/이름]",
    ),
)
