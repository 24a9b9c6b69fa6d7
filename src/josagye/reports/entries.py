"""The posts that go into a log. A public log is built from public posts alone, so nothing is struck out."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from pydantic import TypeAdapter

from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.display_names import character_name
from josagye.referee.ids import GameId
from josagye.referee.mail import BOARD, TERMINAL
from josagye.referee.registry import registry_of
from josagye.reports.lines import BOT, one_line, quoted, token
from josagye.store.outbox import Status
from josagye.store.tables import OutboxRow

_POST = TypeAdapter(Incoming)
_REACH = {"followers": "팔로워 공개", "group": "단체 DM", "direct": "DM"}
_NOT_UP = {
    Status.QUEUED: "보내기 전",
    Status.SENDING: "보내는 중",
    Status.HELD: "보류",
    Status.FAILED: "보내지 못함",
    Status.DROPPED: "보내지 않음",
}


@dataclass(frozen=True)
class Entry:
    at: datetime
    by_bot: bool
    label: str
    text: str


def is_public(row: OutboxRow) -> bool:
    return row.visibility != "direct" and row.status == Status.SENT


def players_posts(context: Context, game_id: str, full: bool) -> list[Incoming]:
    """The commands that concerned a game, and the prose in its thread."""
    inbox = context.tx.inbox
    prose = [item for item in inbox.of_thread(game_id) if _is_prose(context, item.post)]
    posts = {item.post.id: item.post for item in (*inbox.of_game(game_id), *prose)}.values()
    kind = GameId(game_id).kind
    return [
        post for post in posts if full or (post.reach == "public" and not _gives_away(context, post, kind))
    ]


def of_game(context: Context, game_id: str, full: bool) -> list[Entry]:
    rows = context.tx.outbox.of_game(game_id)
    return [
        *(_heard(context, post) for post in players_posts(context, game_id, full)),
        *(_said(row) for row in rows if full or is_public(row)),
    ]


def outside_games(context: Context, full: bool) -> dict[date, list[Entry]]:
    """By game day: the announcements, and in a full log every other answer with the post that it answers."""
    statuses = list(Status) if full else [Status.SENT]
    rows = [row for status in statuses for row in context.tx.outbox.with_status(status) if not row.game]
    rows.sort(key=lambda row: (row.part_of or row.seq or 0, row.seq or 0))
    days: dict[date, list[Entry]] = {}
    day_of: dict[int | None, date] = {}
    asked: set[str] = set()
    for row in (row for row in rows if full or (row.lane == BOARD and is_public(row))):
        day_of[row.seq] = day_of.get(row.part_of) or _day_of(context, row)
        entries = days.setdefault(day_of[row.seq], [])
        if full and row.cause and row.cause not in asked:
            asked.add(row.cause)
            entries += [_heard(context, post) for post in _outside_post(context, row.cause)]
        entries.append(_said(row))
    return days


def written(context: Context, entries: Iterable[Entry]) -> list[str]:
    """In order of time, an answer after its question."""
    lines = []
    for entry in sorted(entries, key=lambda entry: (entry.at, entry.by_bot)):
        at = entry.at.astimezone(context.settings.zone)
        lines += [f"{at:%Y-%m-%d %H:%M:%S} · {one_line(entry.label)}", *quoted(entry.text), ""]
    return lines


def _is_prose(context: Context, post: Incoming) -> bool:
    return not context.registry.reader.read(post.text).commands


def _gives_away(context: Context, post: Incoming, kind: str) -> bool:
    """Whoever sends a skill in public by mistake deletes the post, and a log must not bring it back."""
    reading = context.registry.reader.read(post.text, lambda word: context.people.find(word) is not None)
    meanings = (registry_of(context).by_verb[command.verb] for command in reading.commands)
    # A verb can be a secret in one kind of game and an open move in another, as [스킬] is.
    specs = (next((spec for spec in specs if spec.game == kind), specs[0]) for specs in meanings)
    return any(spec.secret and spec.who != "operator" for spec in specs)


def _outside_post(context: Context, post_id: str) -> list[Incoming]:
    """The post, unless a game's log has it already."""
    row = context.tx.inbox.get(post_id)
    if row is None or row.game:
        return []
    post = _POST.validate_json(row.body)
    return [] if row.thread and _is_prose(context, post) else [post]


def _day_of(context: Context, row: OutboxRow) -> date:
    # A recap that a stalled night put off still belongs to its own day.
    if row.picture and "date" in row.picture:
        return date.fromisoformat(row.picture["date"])
    return context.settings.game_day(row.created_at)


def _heard(context: Context, post: Incoming) -> Entry:
    if post.author == TERMINAL:
        return Entry(post.at, False, "터미널 · 운영진", post.text)
    author = f"@{post.author.handle} {character_name(context, post.author) or ''}"
    label = f"{_REACH.get(post.reach, '글')} {token(post.id)} · {author}"
    return Entry(post.at, False, label, post.text + ("\n(그림 첨부)" if post.has_media else ""))


def _said(row: OutboxRow) -> Entry:
    if row.status == Status.LOCAL:
        label = f"터미널 · {BOT}"
    else:
        direct = row.visibility == "direct"
        where = token(row.post_id) if row.post_id else f"({_NOT_UP[Status(row.status)]})"
        to = f" → @{row.recipients[0]['handle']}" if direct else ""
        label = f"{'DM' if direct else '글' if row.post_id else '공개 글'} {where} · {BOT}{to}"
    return Entry(row.posted_at or row.created_at, True, label, row.text)
