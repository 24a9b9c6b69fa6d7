"""Cutting a text that is too long for one post."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable

_JOINERS = "\u200b\u200d"  # the first follows a defused at sign; the second joins emoji
# What ends a paragraph, a line and a sentence. A full stop after a digit may be a date's or a list's.
_BREAKS = (
    re.compile(r"\n[^\S\n]*\n"),
    re.compile(r"\n"),
    re.compile(r"(?:(?<!\d)\.|[!?…。！？])[\"'”’」』)]* |\n"),
)

_TITLE_MARKS = ("▸", "― ")  # a line that starts so stays with the next, unless that is another such


Fits = Callable[[str], bool]


def split_text(text: str, fits: Fits, fits_later: Fits | None = None) -> list[str]:
    """Parts that each fit, cut between paragraphs, else lines, else sentences, else words.

    `fits_later` is for the parts after the first, if they have more room.
    Where not even a letter fits, the text stays whole: one refused post is better than a flood of them.
    """
    if fits(text):
        return [text]
    parts, rest = [], text.strip()
    if fits_later and not fits(rest[:1]):  # its mentions will be spread over its parts
        fits = fits_later
    while 0 < (room := _room(rest, fits)) < len(rest):
        cut = _cut(rest, room, fits)
        parts.append(rest[:cut].rstrip())
        rest, fits = rest[cut:].lstrip(), fits_later or fits
    return [*parts, rest]


def _room(text: str, fits: Fits) -> int:
    """How much of the text's start fits. Found by doubling, so that a long rest costs nothing."""
    size = 256
    while size < len(text) and fits(text[:size]):
        size *= 2
    if size >= len(text) and fits(text):
        return len(text)
    return bisect_left(range(1, min(size, len(text))), True, key=lambda length: not fits(text[:length]))


def _cut(text: str, room: int, fits: Fits) -> int:
    for pattern in _BREAKS:
        ends = (found.end() for found in pattern.finditer(text, 1, room + 2))
        cuts = (end for end in ends if not text[room:end].strip() and not _strands_a_title(text, end))
        if cut := max(cuts, default=0):
            following = pattern.search(text, cut)
            piece = text[cut : following.end() if following else None].strip()
            if _room(piece, fits) == len(piece):  # one that must be cut anyway may as well start here
                return cut
    if (gap := max(text.rfind(space, 1, room + 1) for space in "\n ")) > 0:
        return gap
    return next((cut for cut in range(room, 0, -1) if not _is_joined(text[cut - 1], text[cut])), room)


def _strands_a_title(text: str, cut: int) -> bool:
    line = text.rfind("\n", 0, cut - 1) + 1
    is_title = text[cut - 1] == "\n" and text.startswith(_TITLE_MARKS, line)
    return is_title and not text.startswith(_TITLE_MARKS, cut)


def _is_joined(before: str, after: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    return before == "\u200d" or after in _JOINERS or is_skin_tone or unicodedata.category(after)[0] == "M"
