"""Shapes and text for the pictures. Pillow draws no smooth edges, so all is drawn large and then reduced."""

import io
import math
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from PIL.ImageFont import FreeTypeFont

from josagye.chat.fonts import can_show, first_with, korean_fonts, sized

Box = tuple[float, float, float, float]  # left, top, right, bottom

_SCALE = 2
# A polygon's corners, its turn in degrees, and how far in every other corner lies.
_EMBLEMS = ((40, 0, 1), (4, 0, 1), (3, 0, 1), (4, 45, 1), (10, 0, 0.5), (6, 0, 1), (3, 180, 1), (8, 0, 0.45))


class Canvas:
    def __init__(self, width: int, height: int, top: str, bottom: str) -> None:
        size = (width * _SCALE, height * _SCALE)
        strip = ImageOps.colorize(Image.linear_gradient("L").crop((0, 0, 1, 256)), top, bottom)
        self._image = strip.resize(size, Image.Resampling.NEAREST)
        self._pen = ImageDraw.Draw(self._image)
        self._fonts = korean_fonts()
        self._sized = cache(sized)  # for this picture only: threads must not share a font

    def can_write(self, text: str) -> bool:
        return first_with(text, self._fonts) is not None or can_show(None, text)

    def panel(
        self, box: Box, radius: float, fill: str | None, edge: str | None = None, width: int = 2
    ) -> None:
        self._pen.rounded_rectangle(_large(*box), radius * _SCALE, fill, edge, width * _SCALE)

    def line(self, box: Box, colour: str, width: int = 1) -> None:
        self._pen.line(_large(*box), colour, width * _SCALE)

    def emblem(self, kind: int, x: float, y: float, radius: float, colour: str, hollow: bool = False) -> None:
        """Each kind has a shape of its own: a circle, a diamond, a triangle, a square, a star and so on."""
        corners, turn, inset = _EMBLEMS[kind % len(_EMBLEMS)]
        radius *= 0.86 if corners > 10 else 1  # a circle looks larger than a polygon of the same reach
        points = []
        for corner in range(corners):
            angle, reach = math.radians(turn + 360 * corner / corners), radius * (inset if corner % 2 else 1)
            points.append(_large(x + reach * math.sin(angle), y - reach * math.cos(angle)))
        hollow = hollow or kind // len(_EMBLEMS) % 2 == 1
        if hollow:  # a polygon's own outline costs Pillow a copy of the whole picture
            self._pen.line([*points, *points[:2]], colour, 2 * _SCALE, joint="curve")
        else:
            self._pen.polygon(points, colour)

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: str,
        anchor: str = "mm",
        room: float = math.inf,
    ) -> float:
        """On one line, made smaller and then cut short to fit `room`. Returns its width.

        A text that no font can show is left out, rather than drawn as boxes.
        """
        file = first_with(text, self._fonts)
        if file is None and not can_show(None, text):
            return 0
        font = self._fitting(text, file, size, room)
        kept = len(text)
        while font.getlength(text) > room * _SCALE and (kept := kept - 1) > 0:
            text = f"{text[:kept].rstrip()}..."
        self._pen.text((x * _SCALE, y * _SCALE), text, colour, font, anchor)
        return font.getlength(text) / _SCALE

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG")
        return file.getvalue()

    def _fitting(self, text: str, file: Path | None, size: float, room: float) -> FreeTypeFont:
        natural = self._sized(file, round(size * _SCALE)).getlength(text) / _SCALE
        shrink = max(0.62, min(1, 0.98 * room / max(natural, 1)))
        return self._sized(file, int(size * shrink * _SCALE))


def _large(*values: float) -> tuple[float, ...]:
    return tuple(value * _SCALE for value in values)
