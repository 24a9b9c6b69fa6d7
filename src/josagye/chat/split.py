"""Cutting a text that is too long for one post."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable

_JOINERS = "\u200b\u200d"  # the first follows a defused at sign; the second joins emoji


def split_text(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Parts that each fit, cut between lines where possible, else between words.

    Where not even a letter fits, the text stays whole: one refused post is better than a flood of them.
    """
    if fits(text):
        return [text]
    parts, rest = [], text.strip()
    while 0 < (room := _room(rest, fits)) < len(rest):
        cut = _cut(rest, room, fits)
        parts.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    return [*parts, rest]


def _room(text: str, fits: Callable[[str], bool]) -> int:
    """How much of the text's start fits. Found by doubling, so that a long rest costs nothing."""
    size = 256
    while size < len(text) and fits(text[:size]):
        size *= 2
    if size >= len(text) and fits(text):
        return len(text)
    return bisect_left(range(1, min(size, len(text))), True, key=lambda length: not fits(text[:length]))


def _cut(text: str, room: int, fits: Callable[[str], bool]) -> int:
    line_end, word_end = (text.rfind(gap, 1, room + 1) for gap in "\n ")
    if line_end > 0:
        next_line = text[line_end + 1 :].partition("\n")[0]
        if _room(next_line, fits) == len(next_line):  # one that must be cut anyway may as well start here
            return line_end
    if (gap := max(line_end, word_end)) > 0:
        return gap
    return next((cut for cut in range(room, 0, -1) if not _is_joined(text[cut - 1], text[cut])), room)


def _is_joined(before: str, after: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    return before == "\u200d" or after in _JOINERS or is_skin_tone or unicodedata.category(after)[0] == "M"
