"""Running one row of the schedule: its effects, and its post, its DMs or its story."""

from collections.abc import Sequence
from datetime import datetime

from josagye.community.change_line import EVERYONE, Reader, change_line
from josagye.community.holding_records import COMMUNITY
from josagye.community.postings import unasked
from josagye.community.rows import perform
from josagye.events import Event, Refusal, to_operators
from josagye.features.schedule import stories
from josagye.features.schedule.posts import (
    by_handle_in_sheet,
    envelope,
    for_everyone,
    giving_way,
    mentioned,
    said,
    unaddressed,
)
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.ids import Lane
from josagye.workbook.model import PostReach, ScheduledPost

_LANE = Lane("schedule")


def run_row(context: Context, row: ScheduledPost, at: datetime) -> None:
    firing = _Firing(context, row, at)
    if row.story:
        firing.start_story(row.story)
    elif row.reach is PostReach.DM:
        firing.whisper()
    else:
        firing.publish()
    context.mail.rewrite(giving_way)


class _Firing:
    def __init__(self, context: Context, row: ScheduledPost, at: datetime) -> None:
        self._context = context
        self._row = row
        self._cause = f"{row.where} {at.astimezone(context.settings.zone):%m/%d %H:%M}"
        self._characters = by_handle_in_sheet(context)
        targets = map(self._characters.get, row.targets)
        self._targets = [who for who in targets if who and not who.retired]

    def start_story(self, name: str) -> None:
        try:
            story = stories.named(self._context, name)
            stories.start(self._context, story, followers_only=self._row.reach is PostReach.FOLLOWERS)
        except Refusal as refusal:
            why = self._context.voice.say(refusal.event)
            self._context.mail.deliver([to_operators("story.not_started", cause=self._cause, why=why)])
            return
        for who in self._targets if self._row.targets else [None]:
            self._run(who, text=False)

    def publish(self) -> None:
        row = self._row
        of_targets = [line for who in self._targets for line in self._run(who, text=False) or ()]
        lines = self._run(None, effects=not row.targets)
        if lines is None:
            return
        for line in of_targets:
            if line not in lines:
                lines.append(line)
        if lines or row.post.picture:
            self._context.mail.publish(
                *for_everyone(lines),
                lane=_LANE,
                followers_only=row.reach is PostReach.FOLLOWERS,
                to=mentioned(self._context, row.post),
                **envelope(self._context, row.post),
            )

    def whisper(self) -> None:
        """Each gets a DM of their own, and so cannot tell who else did."""
        row = self._row
        for who in self._targets:
            self._run(who, to=[who.handle])
        others = [handle for handle in row.post.mentions if handle not in row.targets]
        if not row.targets:
            self._run(None, to=[self._present_handle(handle) for handle in others])
            return
        for handle in others:
            self._run(self._characters.get(handle), effects=False, to=[self._present_handle(handle)])

    def _present_handle(self, handle: str) -> str:
        return self._characters[handle].handle if handle in self._characters else handle

    def _run(
        self, who: Character | None, effects: bool = True, text: bool = True, to: Sequence[str] = ()
    ) -> list[Event] | None:
        """What there is to say, which it sends by DM `to` these. None after a fault."""
        row, actor = self._row, who.id if who else COMMUNITY
        lines = None
        with unasked(self._context, f"{self._cause} {who.name}" if who else self._cause) as changes:
            cells = [row.effects] if effects and row.effects else []
            perform(
                changes, cells, row.post.text if text else None, changes.run(actor, actor if who else None)
            )
            lines = changes.lines
            if text:
                lines[0] = unaddressed(lines[0], row.post, by_dm=row.reach is PostReach.DM)
                lines += change_line(changes, Reader(actor) if who else EVERYONE, actor)
            lines = said(lines)
            for handle in to if lines or row.post.picture else ():
                account = self._context.people.account(handle)
                self._context.mail.whisper(account, lines, **envelope(self._context, row.post))
        return lines
