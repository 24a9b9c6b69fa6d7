"""The default wording, gathered from the `wording` folders of the core and of the features.

Every .toml file in such a folder defines phrases, but for two:

- also_offered.toml says what an override may use beyond what its default shows, as a template that uses it.
  When a default stops showing a value, a field or a `word` filter, that moves here and the event keeps
  the fact, since operators' files may rely on it.
- reworded.toml holds phrases of the core as they read while this feature is in force.
"""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

Phrases = dict[str, list[str]]  # a name's templates; with several, the event's facts pick one

TERSE = "terse."  # before a phrase's name: what it gives way to where that saves a post
_CORE = "josagye.chat"
_LISTING_HEADING = (
    "# 봇의 기본 문구입니다. 바꿀 것만 [제목]과 함께 config/wording.toml에 옮겨 적어 주세요.\n"
    "# 참가자가 아직 모르는 규칙도 들어 있으니 운영진만 보세요."
)


class Phrasebook:
    """Takes features by their packages. One that is off keeps its phrases, so that overrides load."""

    def __init__(self, in_force: Sequence[str] = (), switched_off: Sequence[str] = ()) -> None:
        """Raises ValueError if two folders define one phrase, or reword one."""
        used = [_read_folder(package) for package in (_CORE, *in_force)]
        self._folders = folders = [*used, *map(_read_folder, switched_off)]
        self.defaults = _merged(folder.defined for folder in folders)
        if strays := _merged(folder.reworded for folder in folders).keys() - used[0].defined.keys():
            raise ValueError(f"only the core's phrases can be reworded, not {sorted(strays)}")
        self.defaults |= _merged(folder.reworded for folder in used)
        self.with_terse_forms = [name.removeprefix(TERSE) for name in self.defaults if name.startswith(TERSE)]
        self._used = used

    def versions(self, name: str) -> list[list[str]]:
        """The phrase's default under any choice of games."""
        return [
            part[name] for each in self._folders for part in (each.defined, each.reworded) if name in part
        ]

    def also_offered(self, name: str) -> list[str]:
        return [text for folder in self._folders for text in folder.also_offered.get(name, [])]

    def as_toml(self) -> str:
        """A wording file that changes nothing, to copy from. It leaves out the games that are off."""
        groups: dict[str, list[str]] = {}
        for name in (name for folder in self._used for name in folder.defined):
            group, _, key = name.rpartition(".")
            texts = self.defaults[name]
            value = json.dumps(texts[0] if len(texts) == 1 else texts, ensure_ascii=False)
            offered = (text for folder in self._used for text in folder.also_offered.get(name, []))
            notes = [f"# {key}에 더 쓸 수 있는 것: {text}" for text in offered]
            groups.setdefault(group, []).extend([*notes, f"{_toml_key(key)} = {value}"])
        tables = ("\n".join([f"[{_toml_key(group)}]", *lines]) for group, lines in groups.items())
        return "\n\n".join([_LISTING_HEADING, *tables])


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value if isinstance(value, list) else [value]


@dataclass(frozen=True)
class _Folder:
    defined: Phrases
    also_offered: Phrases
    reworded: Phrases


@cache
def _read_folder(package: str) -> _Folder:
    folder = files(package).joinpath("wording")
    sources = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    by_file = {
        file.name: dict(flatten(tomllib.loads(file.read_text("utf-8"))))
        for file in sources
        if file.name.endswith(".toml")
    }
    also_offered, reworded = by_file.pop("also_offered.toml", {}), by_file.pop("reworded.toml", {})
    return _Folder(_merged(by_file.values()), also_offered, reworded)


def _merged(parts: Iterable[Phrases]) -> Phrases:
    merged: Phrases = {}
    for part in parts:
        if clashes := merged.keys() & part.keys():
            raise ValueError(f"two wording files define the phrases {sorted(clashes)}")
        merged |= part
    return merged


def _toml_key(dotted: str) -> str:
    return ".".join(
        part if re.fullmatch(r"[\w-]+", part, re.ASCII) else f'"{part}"' for part in dotted.split(".")
    )
