"""Finding a font that can show a text. None is bundled: a Korean font is larger than all of josagye."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from PIL.ImageFont import FreeTypeFont, Layout, load_default

# By the start of the file's name, best first.
_KOREAN_FONTS = (
    "pretendard-bold",
    "nanumbarungothicbold",
    "nanumgothicbold",
    "notosanscjk-bold",
    "notosanscjkkr-bold",
    "notosanskr-bold",
    "malgunbd",
    "applesdgothicneo",
    "pretendard",
    "nanumbarungothic",
    "nanumgothic",
    "notosanscjk",
    "notosanskr",
    "sourcehansans",
    "malgun",
    "undotum",
    "applegothic",
    "gulim",
)
_NO_FONT_HAS = "\U0010fffd"


def font_folders() -> list[Path]:
    """The first is the community's own: any font there is tried, whatever its name."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises for a service's homeless user)
    return [
        Path("config/fonts"),
        *(home / name for name in (".fonts", ".local/share/fonts", "Library/Fonts")),
        *map(Path, ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts")),
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
    ]


def korean_fonts() -> tuple[Path, ...]:
    """Best first."""
    return _found_in(tuple(folder.absolute() for folder in font_folders()))


def sized(file: Path | None, size: int) -> FreeTypeFont:
    """None is Pillow's own font, which has Latin letters and digits."""
    font = FreeTypeFont(file, size, layout_engine=Layout.BASIC) if file else load_default(size)
    assert isinstance(font, FreeTypeFont)
    return font


def first_with(text: str, files: Iterable[Path]) -> Path | None:
    return next((file for file in files if can_show(file, text)), None)


def can_show(file: Path | None, text: str) -> bool:
    """A letter that a font lacks comes out as the font's box, or as nothing."""
    try:
        font = sized(file, 24)
        box = bytes(font.getmask(_NO_FONT_HAS))
        shapes = (bytes(font.getmask(letter)) for letter in set(text) if not letter.isspace())
        return all(shape != box and any(shape) for shape in shapes)
    except OSError:  # not a font after all
        return False


@cache
def _found_in(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    files = sorted(
        Path(folder, name)
        for top in folders
        for folder, _, names in os.walk(top)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
    )
    own = [file for file in files if any(file.is_relative_to(folder) for folder in folders[:1])]
    known = [file for start in _KOREAN_FONTS for file in files if file.name.lower().startswith(start)]
    return tuple(dict.fromkeys([*own, *known]))
