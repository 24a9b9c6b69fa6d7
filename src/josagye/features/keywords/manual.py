"""The keywords and the 도움말 tab in `[도움말]`. No answer, chance or hidden keyword is ever shown."""

from collections.abc import Iterator
from typing import Any

from josagye.events import Event, reply
from josagye.features.keywords.staff_keywords import StaffKeywords, usage
from josagye.formulas import describe
from josagye.text import bare
from josagye.workbook.model import HelpEntry, Keyword, Visibility, Workbook

_KEYWORDS, _NOTES = "키워드", "안내"  # topics
_MOST_LISTED, _MOST_EXPLAINED = 20, 40


class Manual:
    def __init__(self, book: Workbook, keywords: StaffKeywords) -> None:
        self._book, self._keywords = book, keywords
        self._notes: dict[str, list[HelpEntry]] = {}
        for entry in book.help:
            self._notes.setdefault(_first_word(entry.command), []).append(entry)

    def lines(self, wanted: str) -> Iterator[Event]:
        """On a topic or a command, or for the overview if nothing is wanted."""
        listed, notes, word = self._keywords.listed, self._book.help, _first_word(wanted)
        if not wanted and listed:
            examples = [usage(keyword) for keyword in listed[:_MOST_LISTED]]
            yield reply("keywords.topic", examples=examples, more=len(listed) - len(examples))
        if wanted:
            keywords = listed if word == _KEYWORDS else self._keywords.listed_under(word)
            yield from (
                reply("keywords.entry", **terms(self._book, each)) for each in keywords[:_MOST_EXPLAINED]
            )
            yield from _more(len(keywords) - _MOST_EXPLAINED)
        most = _MOST_EXPLAINED if wanted else _MOST_LISTED
        entries = notes if word in ("", _NOTES) else self._notes.get(word, [])
        yield from (
            reply("keywords.note", command=each.command, text=each.description) for each in entries[:most]
        )
        yield from _more(len(entries) - most)


def terms(book: Workbook, keyword: Keyword) -> dict[str, Any]:
    """What a player should know before using it."""
    command = keyword.command
    return {
        "example": usage(keyword),
        "cost": describe(command.cost.tree, book.names) if command.cost else "",
        "daily_limit": command.daily_limit,
        "by_dm": command.visibility is Visibility.DM,
    }


def _more(count: int) -> list[Event]:
    return [reply("keywords.more", count=count)] if count > 0 else []


def _first_word(command: str) -> str:
    return bare(command.lstrip("[【 ").replace("]", "/").replace("】", "/").partition("/")[0])
