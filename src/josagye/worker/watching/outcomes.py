"""Storing what a read found, and telling the operators each thing once."""

import logging
from collections.abc import Sequence

from josagye.community.watching.feature import tell
from josagye.community.watching.records import Entered, Refresh, is_set_aside, update_watch, watch_of
from josagye.community.workbook_import import post_with_pictures
from josagye.events import private
from josagye.referee.context import Context
from josagye.referee.referee import Referee
from josagye.store.inbox import LOCAL
from josagye.store.outbox import Status
from josagye.worker.watching.outline import Outline
from josagye.worker.watching.reading import Bad, Good, Seen

log = logging.getLogger(__name__)

_LISTED = 5  # cells, problems or warnings in one DM
_LONGEST_CELL = 30


def take(referee: Referee, context: Context, seen: Seen, askers: Sequence[Refresh]) -> None:
    update_watch(context, read_at=context.now.replace(second=0, microsecond=0), changing=False)
    if isinstance(seen, Good):
        _enter(referee, context, seen, askers)
    elif isinstance(seen, Bad):
        _refuse(context, seen.outline.digest, seen.problems, askers)
    else:
        _note(context, seen.outline, askers)


def settle(context: Context, entered: Entered) -> None:
    """Once the referee has handled the import, whose own answer tells of success but not of a refusal."""
    answers = (row for row in context.tx.outbox.caused_by(entered.post_id) if row.status == Status.LOCAL)
    update_watch(context, entered=None)
    if refusals := [row.text for row in answers if row.refused]:
        _refuse(context, entered.digest, refusals, entered.answers)
    else:
        update_watch(context, taken=entered.digest, taken_whole=entered.whole, refused="", problems=())
        log.info("운영 시트 %s판을 적용했습니다.", context.workbook_number)


def _note(context: Context, outline: Outline, askers: Sequence[Refresh]) -> None:
    """A read that was not examined."""
    if (book := context.workbook) and outline.whole == book.digest:
        update_watch(context, taken=outline.digest, taken_whole=outline.whole)
    watch = watch_of(context)
    if outline.digest == watch.taken:
        update_watch(context, refused="", problems=())
        phrase = "watch.set_aside" if is_set_aside(context) else "watch.unchanged"
        event = private(phrase, version=context.workbook_number, unread=outline.unread)
        tell(context, [event], askers, news=bool(watch.problems))
    elif outline.digest != watch.refused:
        # Anyone who asked met an import from elsewhere during the read, and gets another read.
        update_watch(context, changing=True, refreshes=(*askers, *watch.refreshes))


def _enter(referee: Referee, context: Context, good: Good, askers: Sequence[Refresh]) -> None:
    at = context.now
    if context.workbook is None and (first := next(context.tx.inbox.waiting(), None)):
        at = min(at, first.post.at - at.resolution)  # the commands that have waited for it come after it
    for picture in good.pictures:
        context.tx.pictures.add(picture)
    post = post_with_pictures(referee, good.checked, good.picture_digests, at, tell=True)
    context.tx.inbox.add(LOCAL, [post])
    entered = Entered(
        post.id,
        good.outline.digest,
        good.outline.whole,
        cells=tuple((str(d.where), _short(d.before), _short(d.after)) for d in good.differences[:_LISTED]),
        more_cells=len(good.differences[_LISTED:]),
        warnings=_first([str(each) for each in good.warnings]),
        answers=tuple(askers),
    )
    update_watch(context, entered=entered)


def _refuse(context: Context, digest: str, problems: Sequence[str], askers: Sequence[Refresh]) -> None:
    listed = _first(problems)
    if news := listed != watch_of(context).problems:
        log.warning("운영 시트에 문제가 %d건 있습니다. josagye doctor로 볼 수 있습니다.", len(problems))
    update_watch(context, refused=digest, problems=listed)
    tell(context, [private("watch.refused", problems=listed, version=context.workbook_number)], askers, news)


def _first(lines: Sequence[str]) -> tuple[str, ...]:
    if len(lines) <= _LISTED:
        return tuple(lines)
    return *lines[:_LISTED], f"그 밖의 {len(lines) - _LISTED}건은 josagye doctor로 볼 수 있습니다."


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
