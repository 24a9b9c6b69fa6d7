"""The pictures that go with a map and its recap."""

import io
from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageDraw


def draw(picture: Mapping[str, Any]) -> bytes:
    """A PNG, from public facts alone."""
    cells = picture["cells"] if picture["kind"] == "map" else len(picture["cells"])
    image = Image.new("RGB", (800, 200 * -(-cells // 4)), "white")
    pen = ImageDraw.Draw(image)
    for index in range(cells):
        pen.text(
            (index % 4 * 200 + 100, index // 4 * 200 + 100),
            str(index + 1),
            "black",
            anchor="mm",
            font_size=80,
        )
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
