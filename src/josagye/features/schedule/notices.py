"""Announcements that operators schedule."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from josagye.chat.commands import BadUsage, Command
from josagye.events import Refusal, public
from josagye.referee.context import Context, Deadline
from josagye.referee.request import Request, operator_command
from josagye.referee.when import split_moment
from josagye.store.records import RecordType
from josagye.text import mentions_in


@dataclass(frozen=True)
class Notice:
    at: datetime
    text: str
    posted: bool = False


NOTICES: RecordType[Notice] = RecordType("notice", Notice, is_live=lambda notice: not notice.posted)


def deadlines(context: Context) -> Iterator[Deadline]:
    for key, notice in context.records.live(NOTICES).items():
        yield Deadline(notice.at, "notice", partial(_post, key), despite_pause=True)


def take_back(context: Context, key: str, before: Notice | None, after: Notice | None) -> Collection[str]:
    if context.records.get(NOTICES, key) not in (before, after):
        raise Refusal("notice.already_posted")
    context.records.put(NOTICES, key, before)
    return ()


def _post(key: str, context: Context) -> None:
    notice = context.records.need(NOTICES, key)
    context.records.put(NOTICES, key, replace(notice, posted=True))
    context.mail.announce(public("notice.text", text=notice.text))


def _schedule(request: Request, command: Command) -> None:
    context = request.context
    at, words = split_moment(context, command.args)
    if not words:
        raise BadUsage
    notice = Notice(at, "/".join(words))
    context.records.put(NOTICES, str(context.next_number("notice")), notice)
    request.say("notice.scheduled", at=notice.at, text=notice.text)
    if handles := mentions_in(notice.text):
        request.say("notice.mentions_nobody", handles=handles)


SPECS = (operator_command("공지예약", _schedule, "[공지예약/20:30/곧 행사가 시작됩니다]", arguments=2),)
