"""The picture of a battle's field, and the same in words."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from josagye.chat.voice import Voice
from josagye.events import public
from josagye.features.battles.rules.field import cell_name
from josagye.features.battles.rules.state import Battle
from josagye.workbook.model import Field

PICTURE = "battle_field"

_SIDE_COLOURS = ("#7db7ff", "#ff8f85", "#8fdc9b", "#f2cd6b", "#cfa3ff", "#6fdbd6")
_TEXT, _FAINT, _CELL, _EDGE = "#f2f4f8", "#97a0b5", "#232a3b", "#39425a"
_MARGIN, _TITLE = 44, 64
_LARGEST_CELL, _LARGEST_FIELD = 140, 1120
_MOST_IN_A_CELL = 4  # lines; the last then counts the rest


def describe_field(voice: Voice, field: Field, battle: Battle) -> dict[str, Any]:
    """What a post stores, and `draw_field` reads."""
    placed = [(each, each.cell) for each in battle.fighters if each.standing and each.cell]
    size = {"width": field.width, "height": field.height, "is_line": field.is_line}
    sides = [
        [(each.name, cell_name(field, cell)) for each, cell in placed if each.side == side]
        for side in battle.sides
    ]
    facts = {"kind": battle.kind, "round": battle.round}
    return {
        "kind": PICTURE,
        "title": voice.say(public("fight.field_title", **facts)),
        "alt": voice.say(public("fight.field_alt", sides=sides, **facts, **size)),
        "fighters": [[each.name, each.side, *cell] for each, cell in placed],
        **size,
    }


def draw_field(picture: Mapping[str, Any]) -> bytes:
    from josagye.chat.canvas import Canvas  # Pillow loads only when a picture is wanted

    columns, rows = picture["width"], picture["height"]
    size = min(_LARGEST_CELL, _LARGEST_FIELD // max(columns, rows))
    left, top, width = _MARGIN, _TITLE + _MARGIN, columns * size + 2 * _MARGIN
    canvas = Canvas(width, top + rows * size + _MARGIN, "#171c2a", "#10131d")
    canvas.write(picture["title"], width / 2, _TITLE * 0.6, 32, _TEXT, room=width - _MARGIN)
    for column in range(columns):
        label = str(column + 1) if picture["is_line"] else ascii_uppercase[column]
        canvas.write(label, left + (column + 0.5) * size, top - 18, 26, _FAINT)
    for row in range(0 if picture["is_line"] else rows):
        canvas.write(str(row + 1), left / 2, top + (row + 0.5) * size, 26, _FAINT)
    for column, row in ((column, row) for column in range(columns) for row in range(rows)):
        x, y = left + column * size, top + row * size
        here = [(name, side) for name, side, *cell in picture["fighters"] if cell == [column + 1, row + 1]]
        edge = _colour(here[0][1]) if len({side for _, side in here}) == 1 else _TEXT if here else _EDGE
        canvas.panel((x + 3, y + 3, x + size - 3, y + size - 3), 10, _CELL, edge, 3 if here else 1)
        if len(here) == 1:
            canvas.emblem(here[0][1], x + size / 2, y + size * 0.36, size * 0.17, edge)
            canvas.write(here[0][0], x + size / 2, y + size * 0.74, size * 0.23, _TEXT, room=size * 0.86)
            continue
        for line, (name, side) in enumerate(here[:_MOST_IN_A_CELL]):
            middle = y + size / 2 + (line - (min(len(here), _MOST_IN_A_CELL) - 1) / 2) * size * 0.21
            if line == _MOST_IN_A_CELL - 1 and len(here) > _MOST_IN_A_CELL:
                canvas.write(f"+{len(here) - line}", x + size / 2, middle, size * 0.18, _FAINT)
            else:
                canvas.emblem(side, x + size * 0.16, middle, size * 0.075, _colour(side))
                canvas.write(name, x + size * 0.28, middle, size * 0.18, _TEXT, "lm", size * 0.65)
    return canvas.png()


def _colour(side: int) -> str:
    return _SIDE_COLOURS[side % len(_SIDE_COLOURS)]
