"""Stories. Only one line is ever on its way, and its receipt starts the wait for the next."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from josagye.community.holding_records import COMMUNITY
from josagye.community.postings import unasked
from josagye.community.rows import perform
from josagye.events import Event, Refusal, private, to_operators
from josagye.features.schedule.posts import envelope, for_everyone, mentioned, said, unaddressed
from josagye.features.schedule.records import FOR_FOLLOWERS, TELLINGS, Telling
from josagye.messages import Receipt
from josagye.referee.context import Context, Deadline
from josagye.referee.ids import Cue, Lane
from josagye.referee.withdrawing import withdraw
from josagye.text import closest, fold
from josagye.workbook.model import Story

CUE = "story"
_MOST_NAMES = 20


def names(context: Context) -> list[str]:
    return [story.name for story in context.workbook.stories.values()] if context.workbook else []


def named(context: Context, name: str) -> Story:
    """Raises Refusal. A near miss gets a suggestion, never a guess."""
    if story := context.workbook and context.workbook.stories.get(fold(name)):
        return story
    known = names(context)
    raise Refusal("story.unknown", name=name[:60], similar=closest(name, known), names=known[:_MOST_NAMES])


def running(context: Context) -> dict[str, Telling]:
    """In the order in which they began."""
    return dict(sorted(context.records.live(TELLINGS).items(), key=lambda item: int(item[0])))


def start(context: Context, story: Story, line: int = 1, followers_only: bool = False) -> str:
    """Returns its key, or raises Refusal. One that is taken up in its middle keeps its readers."""
    if not 1 <= line <= len(story.lines):
        raise Refusal("story.no_such_line", name=story.name, length=len(story.lines))
    assert context.workbook_number
    if line > 1 and context.records.get(FOR_FOLLOWERS, fold(story.name)):
        followers_only = True
    telling = Telling(story.name, context.workbook_number, line, len(story.lines), None, followers_only)
    return take_up(context, telling)


def take_up(context: Context, telling: Telling) -> str:
    """From its line, after that line's pause. Returns its new key, or raises Refusal."""
    for other in running(context).values():
        if fold(other.name) == fold(telling.name):
            raise Refusal("story.already_running", story=other)
    key = str(context.next_number(TELLINGS.kind))
    due = _due(_story_of(context, telling), telling.line, context.now)
    context.records.put(TELLINGS, key, replace(telling, due=due))
    context.records.put(FOR_FOLLOWERS, fold(telling.name), telling.followers_only or None)
    return key


def stop(context: Context, key: str) -> Telling:
    """Returns it at the first line that will not be posted."""
    telling = context.records.need(TELLINGS, key)
    context.records.put(TELLINGS, key, None)
    is_gone = telling.due is None and not withdraw(context, _lane(key))
    return replace(telling, line=telling.line + is_gone)


def deadlines(context: Context) -> Iterator[Deadline]:
    for key, telling in context.records.live(TELLINGS).items():
        if telling.due:
            yield Deadline(telling.due, "story", partial(_post_line, key), punctual=True)


def on_posted(context: Context, cue: Cue, receipt: Receipt) -> None:
    key, line = cue.parts
    telling = context.records.get(TELLINGS, key)
    if telling and telling.line == int(line):
        _go_on(context, key, receipt.at)


def after_import(context: Context, earlier: int | None) -> list[Event]:
    """Whoever has edited a running story must learn that the edit is not in it."""
    if context.workbook is None:
        for key in running(context):
            stop(context, key)
    if context.workbook is None or earlier is None:
        return []
    old, new = context.workbook_numbered(earlier).stories, context.workbook.stories
    return [
        private("story.edited", story=telling)
        for telling in running(context).values()
        if _script(old.get(fold(telling.name))) != _script(new.get(fold(telling.name)))
    ]


def _script(story: Story | None) -> list[object]:
    """Its lines, apart from where they stand in the sheet."""
    lines = story.lines if story else ()
    return [
        (line.pause, line.post.text.tree.source, line.post.narrator, line.post.content_warning)
        for line in lines
    ]


def _post_line(key: str, context: Context) -> None:
    telling = context.records.need(TELLINGS, key)
    line = _story_of(context, telling).lines[telling.line - 1]
    lines = None
    with unasked(context, str(line.where)) as changes:
        perform(changes, (), line.post.text, changes.run(COMMUNITY))
        lines = for_everyone(said(unaddressed(each, line.post) for each in changes.lines))
    if lines is None:  # the rest would make no sense without it
        stop(context, key)
        context.mail.deliver([to_operators("story.broken", story=telling)])
    elif lines or line.post.picture:
        context.records.put(TELLINGS, key, replace(telling, due=None))
        context.mail.publish(
            *lines,
            lane=_lane(key),
            cue=Cue.of(CUE, key, telling.line),
            followers_only=telling.followers_only,
            to=mentioned(context, line.post),
            **envelope(context, line.post, telling.version),
        )
    else:
        _go_on(context, key, context.now)


def _go_on(context: Context, key: str, since: datetime) -> None:
    telling = context.records.need(TELLINGS, key)
    if telling.line == telling.length:
        context.records.put(TELLINGS, key, None)
    else:
        due = _due(_story_of(context, telling), telling.line + 1, since)
        context.records.put(TELLINGS, key, replace(telling, line=telling.line + 1, due=due))


def _story_of(context: Context, telling: Telling) -> Story:
    return context.workbook_numbered(telling.version).stories[fold(telling.name)]


def _due(story: Story, line: int, since: datetime) -> datetime:
    return since + timedelta(seconds=story.lines[line - 1].pause)


def _lane(key: str) -> Lane:
    return Lane(f"story:{key}")
