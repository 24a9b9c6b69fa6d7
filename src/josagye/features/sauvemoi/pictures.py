"""The pictures that go with a map and its recap. They are given public facts alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from josagye.chat.canvas import Box, Canvas
from josagye.text import clean

WIDTH = 1200
_LEAST_HEIGHT = 675  # 16:9, which timelines show uncropped
_MARGIN, _GAP, _HEADER, _LEGEND_ROW = 64, 20, 176, 52
_LEGEND_COLUMNS = 4
_LONGEST_NAME = 60

_NIGHT, _DUSK = "#11152a", "#232042"
_TILE, _EDGE, _FAINT = "#252b4d", "#4a527f", "#363d66"
_GOLD, _PAPER, _MUTED = "#e2c178", "#f5f1e6", "#a3a9c9"
# A bright and a deep shade for each faction. Its emblem tells it apart where colour does not.
_COLOURS = (
    ("#7cc4ff", "#1b3f6b"),
    ("#ffb15c", "#63381a"),
    ("#6fe0b5", "#164c42"),
    ("#f59ad0", "#5c2650"),
    ("#f2e566", "#504a17"),
    ("#b9a4ff", "#3d2f78"),
)

_KOREAN = {
    "map": "{month}월 {day}일의 맵",
    "recap": "{month}월 {day}일 결산",
    "cells": "{}칸",
    "nobody": "주인 없음",
}
_LATIN = {"map": "MAP  {month}/{day}", "recap": "RESULTS  {month}/{day}", "cells": "{}", "nobody": "-"}

Taken = Sequence[Any]  # a cell's number, the faction that took it, and who did


def draw(picture: Mapping[str, Any]) -> bytes:
    """A PNG. Without a Korean font it has numbers, emblems and Latin letters; the post gives the names."""
    is_map = picture["kind"] == "map"
    cells: Sequence[Taken] = () if is_map else picture["cells"]
    count = picture["cells"] if is_map else len(cells)
    factions = [] if is_map else list(dict.fromkeys([*picture["factions"], *(c[1] for c in cells if c[1])]))
    legend = math.ceil(len(factions) / _LEGEND_COLUMNS) * _LEGEND_ROW
    height = max(_LEAST_HEIGHT, _HEADER + _grid(count)[1] * (150 + _GAP) + legend + _MARGIN)
    canvas = Canvas(WIDTH, height, _NIGHT, _DUSK)
    words = _KOREAN if canvas.can_write("".join(_KOREAN.values()) + "0123456789") else _LATIN

    day = date.fromisoformat(picture["date"])
    _frame(canvas, height, words[picture["kind"]].format(month=day.month, day=day.day))
    boxes = _boxes(count, bottom=height - _MARGIN - legend)
    if is_map:
        for number, box in enumerate(boxes, start=1):
            _sealed_cell(canvas, box, number)
    for (number, faction, name), box in zip(cells, boxes, strict=False):
        if faction:
            _taken_cell(canvas, box, number, factions.index(faction), _label(faction), _label(name))
        else:
            _empty_cell(canvas, box, number, words["nobody"])
    scores = [(_label(f), words["cells"].format(sum(cell[1] == f for cell in cells))) for f in factions]
    _legend(canvas, scores, top=height - _MARGIN - legend + 14)
    return canvas.png()


def _label(name: str | None) -> str:
    return " ".join(clean(name or "").split())[:_LONGEST_NAME]


def _grid(count: int) -> tuple[int, int]:
    """Columns and rows, with rows as even as they can be."""
    rows = 1 if count <= 4 else 2 if count <= 10 else 3 if count <= 18 else math.ceil(count / 6)
    return math.ceil(count / rows), rows


def _boxes(count: int, bottom: float) -> Iterator[Box]:
    columns, rows = _grid(count)
    width = min(320, (WIDTH - 2 * _MARGIN + _GAP) / columns - _GAP)
    height = min(300, (bottom - _HEADER + _GAP) / rows - _GAP)
    first_top = (_HEADER + bottom - rows * (height + _GAP) + _GAP) / 2
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        left = (WIDTH - in_row * (width + _GAP) + _GAP) / 2 + column * (width + _GAP)
        top = first_top + row * (height + _GAP)
        yield left, top, left + width, top + height


def _frame(canvas: Canvas, height: int, title: str) -> None:
    canvas.panel((22, 22, WIDTH - 22, height - 22), 10, None, _FAINT, 1)
    canvas.write(title, WIDTH / 2, 88, 52, _PAPER)
    for side in (-1, 1):
        canvas.line((WIDTH / 2 + side * 22, 142, WIDTH / 2 + side * 220, 142), _GOLD)
    canvas.emblem(7, WIDTH / 2, 142, 11, _GOLD)


def _sealed_cell(canvas: Canvas, box: Box, number: int) -> None:
    left, top, right, bottom = box
    x, y, reach = (left + right) / 2, (top + bottom) / 2, min(right - left, bottom - top) * 0.42
    canvas.panel(box, 16, _TILE, _EDGE)
    canvas.emblem(1, x, y, reach, _NIGHT)
    canvas.emblem(1, x, y, reach, _GOLD, hollow=True)
    for corner_x in (left + 18, right - 18):
        for corner_y in (top + 18, bottom - 18):
            canvas.emblem(7, corner_x, corner_y, 7, _EDGE)
    canvas.write(str(number), x, y, reach * 0.72, _PAPER)


def _taken_cell(canvas: Canvas, box: Box, number: int, side: int, faction: str, name: str) -> None:
    left, top, right, bottom = box
    bright, deep = _COLOURS[side % len(_COLOURS)]
    x, height, room = (left + right) / 2, bottom - top, right - left - 24
    canvas.panel(box, 16, deep, bright)
    canvas.write(str(number), left + 16, top + 28, 28, bright, "lm")
    if not (name and canvas.can_write(name)):
        canvas.emblem(side, x, top + height * 0.54, min(room, height) * 0.27, bright)
        return
    size = min(46, height * 0.21)
    canvas.emblem(side, x, top + height * 0.27, height * 0.13, bright)
    canvas.write(name, x, top + height * 0.59, size, _PAPER, room=room)
    canvas.write(faction, x, top + height * 0.82, size * 0.6, bright, room=room)


def _empty_cell(canvas: Canvas, box: Box, number: int, nobody: str) -> None:
    left, top, right, bottom = box
    canvas.panel(box, 16, None, _EDGE)
    canvas.write(str(number), left + 16, top + 28, 28, _MUTED, "lm")
    canvas.write(nobody, (left + right) / 2, top + (bottom - top) * 0.56, 24, _MUTED)


def _legend(canvas: Canvas, scores: Sequence[tuple[str, str]], top: float) -> None:
    """Each faction's emblem and name, and the cells that it took today."""
    columns = min(len(scores), _LEGEND_COLUMNS)
    for side, (faction, score) in enumerate(scores):
        row, column = divmod(side, columns)
        width = min(340, (WIDTH - 2 * _MARGIN + _GAP) / columns - _GAP)
        left = (WIDTH - columns * (width + _GAP) + _GAP) / 2 + column * (width + _GAP)
        y, bright = top + (row + 0.5) * _LEGEND_ROW, _COLOURS[side % len(_COLOURS)][0]
        named = canvas.can_write(faction)
        canvas.panel((left, y - 22, left + width, y + 22), 22, _NIGHT, _FAINT, 1)
        canvas.emblem(side, left + (28 if named else width / 2 - 24), y, 14, bright)
        canvas.write(faction, left + 52, y, 24, _PAPER, "lm", room=width - 136)
        canvas.write(score, left + (width - 20 if named else width / 2 + 36), y, 26, bright, "rm")
