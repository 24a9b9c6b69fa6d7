"""Announcements that operators schedule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from josagye.chat.commands import Command
from josagye.games.core import Refusal, public
from josagye.referee.desk import Deadline, Desk
from josagye.referee.request import Request, order
from josagye.referee.when import split_moment
from josagye.store.records import Shelf
from josagye.text import mentions_in


@dataclass(frozen=True)
class Notice:
    at: datetime
    text: str
    posted: bool = False


NOTICES: Shelf[Notice] = Shelf("notice", Notice, is_live=lambda notice: not notice.posted)


def deadlines(desk: Desk) -> Iterator[Deadline]:
    for key, notice in desk.records.live(NOTICES).items():
        yield Deadline(notice.at, "notice", partial(_post, key), despite_pause=True)


def _post(key: str, desk: Desk) -> None:
    notice = desk.records.need(NOTICES, key)
    desk.records.put(NOTICES, key, replace(notice, posted=True))
    desk.mail.announce(public("notice.text", text=notice.text))


def _schedule(request: Request, command: Command) -> None:
    desk = request.desk
    at, words = split_moment(desk, command.args)
    if not words:
        raise Refusal("post.usage", examples=SPECS[0].usage)
    notice = Notice(at, "/".join(words))
    desk.records.put(NOTICES, str(desk.next_number("notice")), notice)
    request.say("notice.scheduled", at=notice.at, text=notice.text)
    if handles := mentions_in(notice.text):
        request.say("notice.mentions_nobody", handles=handles)


SPECS = (order("공지예약", _schedule, "[공지예약/20:30/곧 전투가 시작됩니다]", arguments=2),)
