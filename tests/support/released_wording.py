"""The wording file of an operator who has reworded every phrase of the first release."""

import json
import tomllib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from josagye.chat.phrasebook import flatten
from tests.support.wording import voice_with

MARK = "※"
_LISTING = Path(__file__).parents[1] / "chat" / "released_wording.toml"  # never edited
RELEASED = dict(flatten(tomllib.loads(_LISTING.read_text("utf-8"))))


@cache
def reworded_voice():
    """Starts each released phrase with MARK, so that falling back to today's default shows."""
    lines = (
        f"{json.dumps(name)} = {json.dumps([MARK + text for text in texts], ensure_ascii=False)}"
        for name, texts in RELEASED.items()
    )
    with TemporaryDirectory() as folder:
        file = Path(folder, "wording.toml")
        file.write_text("\n".join(lines), "utf-8")
        return voice_with(file)
