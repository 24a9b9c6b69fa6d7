"""The referee as the worker sees it. Each method is one transaction."""

import hashlib
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any

from josagye.chat.commands import MAX_POST_LENGTH
from josagye.chat.voice import Voice
from josagye.dice.sources import Chance
from josagye.errors import UserError, trace_without_values
from josagye.games.core import public, to_operators
from josagye.messages import Incoming
from josagye.referee.book import Book
from josagye.referee.desk import SEASON, Deadline, Desk
from josagye.referee.dispatch import choose_spec, run_post
from josagye.referee.features import FEATURES
from josagye.referee.general import OPT_IN
from josagye.referee.journal import record_deadline
from josagye.referee.mail import CASUAL, TERMINAL
from josagye.referee.play import plays_of
from josagye.referee.request import Request
from josagye.settings import Settings
from josagye.store.database import STORAGE_TROUBLE, LockLost, Store
from josagye.store.inbox import LOCAL, Input
from josagye.store.outbox import Priority

log = logging.getLogger(__name__)

# Not the fault of what was being handled, which therefore stays as it is for another try.
NOT_ITS_FAULT = (*STORAGE_TROUBLE, LockLost, UserError)
_REPORT_AGAIN = timedelta(minutes=10)  # the same fault with the same account


class Outcome(Enum):
    HANDLED = auto()
    WAITS = auto()
    NEEDS_ANCESTORS = auto()


@dataclass
class Holds:
    """What makes a post wait, during one pass over the inbox."""

    read_to: Mapping[str, datetime] = field(default_factory=dict)  # for each enabled feed
    scopes: set[str] = field(default_factory=set)  # in which something earlier is still waiting


class Referee:
    def __init__(self, store: Store, settings: Settings, chance: Chance) -> None:
        self.store = store
        self.settings = settings
        self.book = Book(FEATURES, settings.chat)
        self.voice = Voice(settings.zone, settings.wording)
        self._chance = chance
        self._reported: dict[str, datetime] = {}

    @contextmanager
    def desk(self, now: datetime, write: bool = True, sync: bool = True) -> Iterator[Desk]:
        with self.store.transaction(write, sync) as tx:
            desk = Desk(tx, now, self.settings, self.book, self.voice, self._chance)
            yield desk
            desk.mail.flush(tx.outbox, self.voice, now)

    def handle(self, item: Input, now: datetime, holds: Holds) -> Outcome:
        post = item.post
        try:
            # Storing the attempt to answer syncs this too. The terminal alone reads its answer before that.
            with self.desk(now, sync=item.feed == LOCAL) as desk:
                request = read_request(desk, post)
                if not _ignored(request):
                    if outcome := _reason_to_wait(request, item.feed, holds):
                        return outcome
                    run_post(request)
                desk.tx.inbox.mark_handled(post.id, request.thread, request.game)
        except NOT_ITS_FAULT:
            raise
        except Exception as error:
            self._apologise(post, error, now)
        return Outcome.HANDLED

    def deadlines(self, now: datetime) -> list[Deadline]:
        """None at all if they cannot be worked out: operators must still be able to mend things."""
        try:
            with self.desk(now, write=False) as desk:
                return self.book.deadlines(desk)
        except NOT_ITS_FAULT:
            raise
        except Exception as error:
            source = trace_without_values(error)
            if self._is_news(source, now):
                with self.desk(now) as desk:
                    report_error(desk, error, source, "일정")
                self._reported[source] = now
            return []

    def fire(self, deadline: Deadline, now: datetime) -> bool:
        """Returns False if it failed, in which case the operators have been told."""
        try:
            with self.desk(now) as desk:
                deadline.fire(desk)
                if not desk.records.changes():
                    raise RuntimeError("a deadline that changes nothing would fire for ever")
                record_deadline(desk, deadline.name, 0)
        except NOT_ITS_FAULT:
            raise
        except Exception as error:
            with self.desk(now) as desk:
                report_error(
                    desk, error, f"{deadline.scope}{now}", desk.voice.word("deadline", deadline.name)
                )
            return False
        return True

    def preview(self, post: Incoming) -> tuple[str, bool]:
        """The answer that a roster from the terminal would get, and whether it refuses. Stores nothing."""
        try:
            with self.desk(post.at) as desk:
                run_post(read_request(desk, post))
                raise _RollBack
        except _RollBack:
            letter = next(letter for letter in desk.mail.merged() if letter.to == (TERMINAL,))
            lines = [event for event in letter.lines if event.name != "operator.recorded"]
            return self.voice.compose(lines), letter.refused

    def state(self, now: datetime) -> dict[str, Any]:
        with self.desk(now, write=False) as desk:
            return {
                key: value for feature in self.book.features for key, value in feature.snapshot(desk).items()
            }

    def _apologise(self, post: Incoming, error: Exception, now: datetime) -> None:
        """Repeats are throttled, so that whoever finds a fault cannot spend the posting quota with it."""
        source = f"{post.author.id}{trace_without_values(error)}"
        news = self._is_news(source, now)
        with self.desk(now) as desk:
            if news:
                report_error(desk, error, source, post.author.handle)
            desk.mail.cause = post
            desk.mail.whisper(
                post.author,
                [public("trouble.apology", reference=_reference(source))],
                reply_to=post.reply_target or post.id,
                lane=f"{CASUAL}{post.author.id}",
                priority=Priority.SEASON if news else Priority.CASUAL,
                refused=True,
            )
            desk.tx.inbox.mark_handled(post.id)
        self._reported.setdefault(source, now)

    def _is_news(self, source: str, now: datetime) -> bool:
        self._reported = {key: at for key, at in self._reported.items() if now - at < _REPORT_AGAIN}
        return source not in self._reported


class _RollBack(Exception):
    pass


def read_request(desk: Desk, post: Incoming) -> Request:
    desk.mail.cause = post
    character, is_operator = (None, True) if post.author == TERMINAL else desk.people.recognise(post.author)
    text = post.text[: 2 * MAX_POST_LENGTH]  # enough to see that an over-long post holds a command
    reading = desk.book.reader.read(text, lambda word: desk.people.find(word) is not None)
    return Request(desk, post, reading, post.author, character, is_operator, _thread_of(desk, post))


def _thread_of(desk: Desk, post: Incoming) -> str | None:
    for post_id in (post.parent, *(post.ancestors or ())) if post.parent else ():
        row = desk.tx.outbox.by_post(post_id) or desk.tx.inbox.get(post_id)
        if row and row.thread:
            return row.thread
    return None


def _ignored(request: Request) -> bool:
    # A character's account may well be flagged as a bot; a stranger's could answer us for ever.
    if request.post.from_bot and not (request.character or request.by_operator):
        return True
    opting_in = any(command.verb == OPT_IN for command in request.reading.commands)
    return request.desk.people.has_opted_out(request.post.author) and not opting_in


def _reason_to_wait(request: Request, feed: str, holds: Holds) -> Outcome | None:
    post = request.post
    specs = [spec for c in request.reading.commands if (spec := choose_spec(request, c)).order != "free"]
    if not specs or request.from_terminal:
        return None
    plays = plays_of(request) if any(spec.order != "season" for spec in specs) else []
    scopes = {play.id for play in plays}
    # A move is weighed against the post that opened it, so that post must be up first.
    waits = any(play.pace.up_at is None or request.desk.tx.outbox.is_busy(play.id) for play in plays)
    if any(spec.order != "game" for spec in specs) or any(p.table.dice_decide(p.state) for p in plays):
        scopes = scopes or {SEASON}
        unread = any(read_to < post.at for other, read_to in holds.read_to.items() if other != feed)
        waits = waits or unread or SEASON in holds.scopes
    if waits or scopes & holds.scopes:
        holds.scopes |= scopes
        return Outcome.WAITS
    unplaced = post.parent and post.ancestors is None and request.thread is None and request.in_the_open
    if unplaced and (plays or any(spec.game and spec.order == "game" for spec in specs)):
        holds.scopes |= scopes
        return Outcome.NEEDS_ANCESTORS
    return None


def report_error(desk: Desk, error: Exception, source: str, during: str) -> None:
    """Log an internal error and tell the operators, under a reference that ties the two together."""
    reference = _reference(source)
    log.error("내부 오류 %s\n%s", reference, trace_without_values(error))
    desk.mail.deliver([to_operators("trouble.alert", reference=reference, during=during)])


def _reference(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:6].upper()
