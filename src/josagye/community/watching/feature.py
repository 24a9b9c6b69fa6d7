"""The watched workbook as operators meet it in chat. The worker's `watching` package does the reading."""

from collections.abc import Iterable, Iterator, Sequence

from josagye.chat.commands import BadUsage, Command
from josagye.community.holding_hooks import OnImport
from josagye.community.watching.records import Refresh, is_set_aside, update_watch, watch_of
from josagye.community.watching.sources import are_watched, source_names
from josagye.events import Event, Refusal, private, to_operators
from josagye.referee.context import Context
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.request import CommandSpec, Request
from josagye.referee.workbooks import CONTENTS, version_in_force
from josagye.settings import Settings
from josagye.workbook.model import Workbook

_FORCED = "강제"


def tell(context: Context, events: Sequence[Event], askers: Iterable[Refresh], news: bool = False) -> None:
    """Answers those who asked. News goes to the other operators too."""
    latest = {each.asker: each.reply_to for each in askers}
    answered = {asker.id for asker in latest if asker}
    for asker, post in latest.items():
        if asker:
            context.mail.whisper(asker, events, reply_to=post)
    if news or None in latest:
        for operator in context.people.operators:
            if operator.id not in answered:
                context.mail.whisper(operator, events)


def _refresh(request: Request, command: Command) -> None:
    context = request.context
    if not context.settings.workbook.sources:
        raise Refusal("watch.no_sources")
    if command.args not in ((), (_FORCED,)):
        raise BadUsage
    asker = None if request.from_terminal else request.post.author
    refresh = Refresh(asker, request.reply_to, context.now, forced=bool(command.args))
    update_watch(context, refreshes=(*watch_of(context).refreshes, refresh))
    if request.from_terminal:
        request.say("watch.asked")


def _on_import(context: Context) -> Iterator[Event]:
    entered, cause = watch_of(context).entered, context.mail.cause
    if entered and cause and cause.id == entered.post_id:
        tell(context, [private("watch.refreshed")], entered.answers)
        if entered.cells:
            yield private("watch.cells", cells=entered.cells, more=entered.more_cells)
        yield from (private("workbook.warning", text=text) for text in entered.warnings)
    elif context.settings.workbook.sources and (version := version_in_force(context.records)):
        tabs = context.records.need(CONTENTS, version.digest).snapshot["tabs"]
        if not are_watched(context.settings, (tab["source"] for tab in tabs)):
            yield private("watch.from_elsewhere", sources=source_names(context.settings))


def overview(context: Context) -> Iterator[Event]:
    """For [현황] and the console."""
    if not context.settings.workbook.sources:
        return
    watch = watch_of(context)
    yield to_operators("watch.overview", version=context.workbook_number, read_at=watch.read_at)
    if watch.changing and not watch.reading:
        yield to_operators("watch.changing")
    elif is_set_aside(context):
        yield to_operators("watch.differs")
    if watch.reading:
        yield to_operators("watch.unreadable", why=watch.reading.message)
    if watch.problems:
        yield to_operators("watch.refused", problems=watch.problems, version=context.workbook_number)
    if watch.writing:
        yield to_operators("watch.unwritable", why=watch.writing.message)


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    watched = bool(settings.workbook.sources)
    refresh = CommandSpec(
        "새로고침",
        _refresh,
        topic="운영" if watched else "",
        examples=("[새로고침]", f"[새로고침/{_FORCED}]"),
        who="operator",
        secret=True,
        aliases=("캐시리셋",),
        loose=True,
    )
    return Feature(
        specs=(refresh,) if watched or workbook else (), hooks=(OnImport(_on_import),), overview=overview
    )


WATCHING = FeatureDefinition("watching", _build)
