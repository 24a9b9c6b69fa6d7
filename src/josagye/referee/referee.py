"""The referee as the worker sees it. Each method is one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from josagye.chat.commands import MAX_POST_LENGTH, Reading
from josagye.dice.sources import Chance
from josagye.errors import trace_without_values
from josagye.events import private
from josagye.messages import Incoming
from josagye.referee.charging import CASUAL_LIFE, alert_at_cost_of, charge, charge_to_game
from josagye.referee.configuration import Configuration
from josagye.referee.context import Context, Deadline
from josagye.referee.dispatch import run_post
from josagye.referee.faults import NOT_ITS_FAULT, logged, reference, report_error
from josagye.referee.general import OPT_IN
from josagye.referee.ids import Lane
from josagye.referee.journal import record_deadline
from josagye.referee.mail import TERMINAL, Fits
from josagye.referee.questions import with_answer_read
from josagye.referee.registry import registry_of
from josagye.referee.request import Request
from josagye.referee.routing import Holds, Outcome, reason_to_wait
from josagye.referee.shorthands import unread_brackets_meant
from josagye.referee.silence import restart_count
from josagye.store.database import Store
from josagye.store.inbox import LOCAL, Input
from josagye.store.outbox import Priority

_REPORT_AGAIN = timedelta(minutes=10)  # the same fault with the same account


class Referee:
    def __init__(self, store: Store, configuration: Configuration, chance: Chance) -> None:
        self.store = store
        self.configuration = configuration
        self.settings = configuration.settings
        self.registry = configuration.registry  # as of the latest transaction: it follows the workbook
        self.voice = configuration.voice
        self.fits: Fits = lambda post: True  # until a worker brings its platform
        self._chance = chance
        self._reported: dict[str, datetime] = {}

    @contextmanager
    def context(self, now: datetime, write: bool = True, sync: bool = True) -> Iterator[Context]:
        with self.store.transaction(write, sync) as tx:
            context = Context(tx, now, self.configuration, self._chance)
            self.registry = registry_of(context)
            yield context
            context.mail.flush(tx.outbox, context.voice, now, self.fits)

    def handle(self, item: Input, now: datetime, holds: Holds) -> Outcome:
        post = item.post
        try:
            # Storing the attempt to answer syncs this too. The terminal alone reads its answer before that.
            with self.context(now, sync=item.feed == LOCAL) as context:
                request = read_request(context, post)
                if not _ignored(request):
                    if outcome := reason_to_wait(request, item.feed, holds):
                        return outcome
                    restart_count(request)
                    mark = context.records.mark()
                    run_post(request)
                    charge(request, mark)
                context.tx.inbox.mark_handled(post.id, request.thread, request.game)
        except NOT_ITS_FAULT:
            raise
        except Exception as error:
            self._apologise(post, error, now)
        return Outcome.HANDLED

    def deadlines(self, now: datetime) -> list[Deadline]:
        """Those that can be worked out. The operators are told of any that cannot."""
        faults: list[Exception] = []
        with self.context(now, write=False) as context:
            deadlines = context.registry.deadlines(context, faults)
        for error in faults:
            if self._is_news(source := trace_without_values(error), now):
                with self.context(now) as context:
                    report_error(context, error, source, "일정")
                self._reported[source] = now
        return deadlines

    def fire(self, deadline: Deadline, now: datetime) -> bool:
        """Returns False if it failed, in which case the operators have been told."""
        try:
            with self.context(now) as context:
                deadline.fire(context)
                if not context.records.changes():
                    raise RuntimeError("a deadline that changes nothing would fire for ever")
                record_deadline(context, deadline.name, 0)
                charge_to_game(context, deadline.scope)
        except NOT_ITS_FAULT:
            raise
        except Exception as error:
            with self.context(now) as context:
                report_error(
                    context, error, f"{deadline.scope}{now}", context.voice.word("deadline", deadline.name)
                )
            return False
        return True

    def preview(self, post: Incoming) -> tuple[str, bool]:
        """The answer that a roster from the terminal would get, and whether it refuses. Stores nothing."""
        try:
            with self.context(post.at) as context:
                run_post(read_request(context, post))
                raise _RollBack
        except _RollBack:
            letter = next(letter for letter in context.mail.merged() if letter.to == (TERMINAL,))
            lines = [event for event in letter.lines if event.name != "operator.recorded"]
            return context.voice.compose(lines), letter.refused

    def state(self, now: datetime) -> dict[str, Any]:
        with self.context(now, write=False) as context:
            return {
                key: value
                for feature in registry_of(context).features
                for key, value in feature.snapshot(context).items()
            }

    def _apologise(self, post: Incoming, error: Exception, now: datetime) -> None:
        """Repeats are throttled, so that whoever finds a fault cannot spend the posting quota with it."""
        asker, trace = post.author.id, trace_without_values(error)
        source = f"{asker}{trace}"
        news = self._is_news(source, now)
        with self.context(now) as context:
            if news:
                alert = logged(error, source, post.author.handle)
                alert_at_cost_of(context, None if self._is_news(trace, now) else asker, alert)
            context.mail.cause = post
            context.mail.whisper(
                post.author,
                [private("trouble.apology", reference=reference(source))],
                reply_to=post.reply_target or post.id,
                lane=Lane.of_asker(asker, direct=True),
                asker=asker,
                priority=Priority.PLAYER if news else Priority.CASUAL,
                expires_at=None if news else now + CASUAL_LIFE,
                refused=True,
            )
            context.tx.inbox.mark_handled(post.id)
        self._reported = {source: now, trace: now} | self._reported

    def _is_news(self, source: str, now: datetime) -> bool:
        self._reported = {key: at for key, at in self._reported.items() if now - at < _REPORT_AGAIN}
        return source not in self._reported


class _RollBack(Exception):
    pass


def read_request(context: Context, post: Incoming) -> Request:
    context.mail.cause = post
    character, is_operator = (
        (None, True) if post.author == TERMINAL else context.people.recognise(post.author)
    )
    text = post.text[: 2 * MAX_POST_LENGTH]  # enough to see that an over-long post holds a command
    names = cache(lambda: context.people.names)  # most posts name nobody
    thread, reader = _thread_of(context, post), context.registry.reader
    request = Request(context, post, Reading(), post.author, character, is_operator, thread)
    if specs := [spec for each in registry_of(context).features for spec in each.specs_in_play(request)]:
        request.game_specs = {spec.verb: spec for spec in specs}
        reader = reader.with_loose({word: spec.verb for spec in specs for word in (spec.verb, *spec.aliases)})
    request.reading = reader.read(text, lambda word: names().stands_out(word))
    if meant := unread_brackets_meant(request):
        request.reading = reader.read(text, lambda word: names().stands_out(word), meant)
    return with_answer_read(request)


def _thread_of(context: Context, post: Incoming) -> str | None:
    for post_id in (post.parent, *(post.ancestors or ())) if post.parent else ():
        row = context.tx.outbox.by_post(post_id) or context.tx.inbox.get(post_id)
        if row and row.thread:
            return row.thread if context.registry.has_game(row.thread) else None
    return None


def _ignored(request: Request) -> bool:
    # A character's account may well be flagged as a bot; a stranger's could answer us for ever.
    if request.post.from_bot and not (request.character or request.by_operator):
        return True
    opting_in = any(command.verb == OPT_IN for command in request.reading.commands)
    return request.context.people.has_opted_out(request.post.author) and not opting_in
