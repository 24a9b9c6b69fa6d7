"""Telling a limited row again in a later version, so that its counts survive sorting and rewording."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from josagye.referee.context import Context
from josagye.store.records import RecordType
from josagye.text import fold
from josagye.workbook.model import Command, Row, Workbook
from josagye.workbook.problems import Problem, Where

_DOUBT = "고치기 전의 어느 행인지 분명하지 않아, 가장 비슷한 행의 1인 한도와 선착순 횟수를 이어받았습니다."
_RENAMED = "이름만 바뀐 것으로 보고, 예전 이름의 1인 한도와 선착순 횟수를 이어받았습니다."


@dataclass(frozen=True)
class KnownRow:
    id: int
    position: int | None  # among its command's rows; None once it has left the sheet
    text: str
    effects: str
    condition: str


KNOWN_ROWS: RecordType[tuple[KnownRow, ...]] = RecordType("known_rows", tuple[KnownRow, ...])  # by command

# From the surest sign that two rows are one to the least sure.
_SIGNS: tuple[Callable[[KnownRow], object], ...] = (
    lambda row: (row.text, row.effects, row.condition),
    lambda row: row.effects and (row.effects, row.text),
    lambda row: row.effects and (row.effects, row.condition),
    lambda row: row.text,
    lambda row: row.effects,
)


class CommandKeys:
    """Under which name each command of one version is counted."""

    def __init__(self, book: Workbook) -> None:
        self._keys = {command.where: key for key, command in _commands(book)}

    def of(self, command: Command) -> str:
        return self._keys.get(command.where) or fold(command.name)


def recognise_rows(context: Context, book: Workbook) -> list[Problem]:
    """Part of an import. Returns a warning for each row that it had to guess at."""
    warnings, commands = [], dict(_commands(book))
    vanished = _vanished(context, commands.keys())
    for key, command in commands.items():
        known = stored = context.records.get(KNOWN_ROWS, key) or ()
        rows = [_unknown(position, row) for position, row in enumerate(command.rows) if _is_limited(row)]
        if not known and (former := _former_key(key, rows, vanished)):
            known = vanished.pop(former)
            warnings.append(Problem(command.where, _RENAMED))
        ids, doubtful = _match(known, rows)
        kept = set(ids.values())
        gone = [replace(row, position=None) for row in known if row.id not in kept]
        rows = [replace(row, id=ids.get(row) or context.next_number(KNOWN_ROWS.kind)) for row in rows]
        if (*rows, *gone) != stored:
            context.records.put(KNOWN_ROWS, key, (*rows, *gone))
        places: list[Where] = [command.rows[row.position or 0].where for row in doubtful]
        warnings += [Problem(where, _DOUBT) for where in places]
    return warnings


def _vanished(context: Context, keys: Collection[str]) -> dict[str, tuple[KnownRow, ...]]:
    """The commands that are gone, and whose counts no other has taken over."""
    known = context.records.live(KNOWN_ROWS)
    in_use = {row.id for key in keys for row in known.get(key, ())}
    return {key: rows for key, rows in known.items() if in_use.isdisjoint(row.id for row in rows)}


def _former_key(key: str, rows: Sequence[KnownRow], vanished: Mapping[str, Sequence[KnownRow]]) -> str | None:
    """Of a renamed place or point: the one that is gone, and had a row with this text and effect."""
    kind, ours = key.partition("/")[0], {(row.text, row.effects) for row in rows}
    if kind not in ("장소", "조사") or not ours:
        return None
    fitting = (
        other
        for other, theirs in vanished.items()
        if other.startswith(f"{kind}/") and any((row.text, row.effects) in ours for row in theirs)
    )
    return max(fitting, key=lambda other: fuzz.ratio(key, other), default=None)


def _commands(book: Workbook) -> Iterator[tuple[str, Command]]:
    for keyword in book.keywords:
        yield f"키워드/{fold(keyword.command.name)}", keyword.command
    if book.fortune:
        yield "운세", book.fortune
    for key, box in book.boxes.items():
        yield f"박스/{key}", box.command
    for key, place in book.places.items():
        if place.entry.rows:
            yield f"장소/{key}", place.entry
        for point_key, point in place.points.items():
            yield f"조사/{key}/{point_key}", point


def _is_limited(row: Row) -> bool:
    return row.per_character is not None or row.first_come is not None


def _unknown(position: int, row: Row) -> KnownRow:
    text, condition = (fold(cell.tree.source) if cell else "" for cell in (row.text, row.condition))
    return KnownRow(0, position, text, fold(";".join(each.tree.source for each in row.effects)), condition)


def _match(known: Sequence[KnownRow], rows: Sequence[KnownRow]) -> tuple[dict[KnownRow, int], list[KnownRow]]:
    ids: dict[KnownRow, int] = {}
    doubtful, free = [], {row.id: row for row in known}
    for sign in _SIGNS:
        alike: dict[object, deque[KnownRow]] = {}
        for old in free.values():
            alike.setdefault(sign(old), deque()).append(old)
        for row in rows:
            candidates = alike.get(sign(row)) if row not in ids and sign(row) else None
            if candidates:
                is_sure = sign is _SIGNS[0] or len(candidates) == 1
                old = candidates[0] if is_sure else _likest(row, candidates)
                candidates.remove(old)
                ids[row] = free.pop(old.id).id
                doubtful += [] if is_sure else [row]
    # Wholly rewritten, or one row gone and another new? Keeping the counts hands nothing out twice.
    left = [old for old in free.values() if old.position is not None]
    for row in rows:
        if row not in ids and left:
            left.remove(old := _likest(row, left))
            ids[row] = old.id
            doubtful.append(row)
    return ids, doubtful


def _likest(row: KnownRow, candidates: Sequence[KnownRow]) -> KnownRow:
    whole = [f"{each.text}{each.effects}{each.condition}" for each in (row, *candidates)]
    found = process.extractOne(whole[0], whole[1:], scorer=fuzz.ratio)
    return candidates[found[2] if found else 0]
