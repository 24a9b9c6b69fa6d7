"""Reading a lineup, from a command's arguments or from the lines of a post."""

import re
from collections.abc import Sequence

from josagye.chat.commands import Command
from josagye.events import Refusal
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.referee.names import Names
from josagye.text import bare

LINEUP = "배치"
Entry = tuple[int, Sheet]  # a cell and its fighter

_NOBODY = "없음"
_LONGEST_ENTRY = 200
_MOST_ENTRIES = 100
_CELL_WORDS = (r"\s*번?\s*칸?", r"\s*번?", "")  # a name may itself begin with 번 or 칸
_NAME_FIRST = re.compile(r"(?P<name>.+?)[\s:：=-]+(?P<cell>\d{1,4})\s*번?\s*칸?")
_SPELLINGS = [
    *(re.compile(rf"(?P<cell>\d{{1,4}}){words}[\s:：.)=→>-]*(?P<name>.+)") for words in _CELL_WORDS),
    re.compile(r"(?P<cell>\d{1,4})[\s번칸:：]*(?P<name>.+)"),  # or with a sign, as =별= does
    _NAME_FIRST,
]
_EMPTY_CELL = re.compile(r"\d{1,4}\s*번?\s*칸?[\s:：.)=→>-]*(?:없음|비움|공석|빈\s*칸|[xX])?")
_BETWEEN_ENTRIES = (re.compile(r"[,\n]"), re.compile(r"[,\n]|\s(?=\d)"))
_BULLET = re.compile(r"^[\s•·*▶>-]+")
_CELL_NUMBER = re.compile(r"(?<!\d)(\d{1,2})(?!\d|\s*(?:[월일시분명]+(?!\w)|일차|:\d|/\d))\s*번?\s*칸?")
_AMENDING = re.compile(r"[\d번칸]만|만\s*(?:바[꿔꿀꾸]|교체|변경|수정)|추가|나머지\w?\s*(?:그대로|같|동일)")
_CIRCLED = {0x2460 + n: f"{n + 1} " for n in range(20)}


def as_command(entries: Sequence[Entry]) -> Command:
    return Command(LINEUP, tuple(f"{cell} {who.name}" for cell, who in entries) or (_NOBODY,))


def read_entries(names: Names[Sheet], args: Sequence[str]) -> list[Entry]:
    """Raises Refusal, with every bad name at once."""
    if [bare(arg) for arg in args] == [_NOBODY]:
        return []
    # A number alone, as in 1/하린, belongs to the name after it.
    texts = re.sub(r"(^|/)(\d+번?)/", r"\1\2 ", "/".join(args)).split("/")
    written = [entry for text in texts if text.strip() for entry in _entries_in(names, text)]
    if not written:  # an empty form must not wipe out a lineup
        raise Refusal("lineup.unreadable", text="/".join(args)[:40])
    fighters = names.need_all([name for _, name in written])
    return [(cell, who) for (cell, _), who in zip(written, fighters, strict=True)]


def listed_lines(names: Names[Sheet], lines: Sequence[str]) -> list[str]:
    """Those that may be part of a lineup, which leaves out a greeting or a date."""
    plain = (_BULLET.sub("", line.translate(_CIRCLED)) for line in lines[:_MOST_ENTRIES])
    return [line for line in plain if _CELL_NUMBER.search(line) or names.mentioned_in(line)]


def guess_entries(names: Names[Sheet], lines: Sequence[str]) -> list[Entry]:
    """From sentences: a number, and one name after it. None at all if any name is left over or in doubt."""
    before, *pieces = _CELL_NUMBER.split("\n".join(lines))
    entries = []
    for cell, words in zip(pieces[::2], pieces[1::2], strict=True):
        named = names.mentioned_in(re.sub(r"[:：=→>-]|^\.|입니다|이고", " ", words))
        if len(named) == 1:
            entries.append((int(cell), named[0]))
        elif not _EMPTY_CELL.fullmatch(f"{cell} {words.strip(' ,')}".strip()):
            return []
    return [] if names.mentioned_in(before) else entries


def with_the_rest(earlier: Sequence[Entry], entries: Sequence[Entry], prose: str) -> list[Entry]:
    """The whole lineup, where the words only amend an earlier one: `2번만 서아로 바꿔 주세요`."""
    if not (entries and _AMENDING.search(prose)):
        return list(entries)
    cells, placed = {cell for cell, _ in entries}, {who.id for _, who in entries}
    kept = [(cell, who) for cell, who in earlier if cell not in cells and who.id not in placed]
    return sorted([*kept, *entries], key=lambda entry: entry[0])


def _entries_in(names: Names[Sheet], text: str) -> list[tuple[int, str]]:
    """Split no more than is needed for every name to be known, as a name may hold a comma or a number."""
    for pieces in ([text], *(separator.split(text) for separator in _BETWEEN_ENTRIES)):
        parts = [part for part in map(str.strip, pieces) if part]
        known = {part: _known_entry(names, part) for part in parts}
        if all(entry or _EMPTY_CELL.fullmatch(part) for part, entry in known.items()):
            break
    return [
        entry or _any_entry(part) for part, entry in known.items() if entry or not _EMPTY_CELL.fullmatch(part)
    ]


def _known_entry(names: Names[Sheet], text: str) -> tuple[int, str] | None:
    for spelling in _SPELLINGS if len(text) < _LONGEST_ENTRY else ():
        if (match := spelling.fullmatch(text)) and names.candidates(match["name"]):
            return int(match["cell"]), match["name"]
    return None


def _any_entry(text: str) -> tuple[int, str]:
    for spelling in (_SPELLINGS[0], _NAME_FIRST) if len(text) < _LONGEST_ENTRY else ():
        if match := spelling.fullmatch(text):
            return int(match["cell"]), match["name"]
    raise Refusal("lineup.unreadable", text=text[:40])
