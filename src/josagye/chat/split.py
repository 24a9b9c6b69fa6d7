"""Cutting a text that is too long for one post."""

from bisect import bisect_left
from collections.abc import Callable


def split_text(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Parts that each fit, cut between lines where possible, else between words."""
    parts = []
    while not fits(text) and len(text) > 1:
        too_long = bisect_left(range(len(text)), True, lo=1, key=lambda size: not fits(text[:size]))
        room = max(1, too_long - 1)
        breaks = (text.rfind(gap, 1, room + 1) for gap in ("\n", " "))
        cut = next((position for position in breaks if position > 0), room)
        parts.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*parts, text]
