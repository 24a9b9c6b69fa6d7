"""Text as people type and save it."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from rapidfuzz.distance import OSA

# Controls, lone surrogates, and what shows as nothing: zero-width marks, direction marks, Hangul fillers.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0]"
)
# Within an emoji, the joiner and the variation selector are part of the picture.
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_NO_PART_OF_EMOJI = re.compile(
    f"(?={_INVISIBLE.pattern})(?!(?<=[{_EMOJI}])\ufe0f|(?<=[{_EMOJI}\ufe0f])\u200d[{_EMOJI}]).", re.DOTALL
)
_AT_SIGN = re.compile("([@＠])(?!\u200b)")
_LINK = re.compile(r"https?://[A-Za-z0-9._~:/?#@!$&*+,;=%-]+")
_MENTION = re.compile(r"(?<![A-Za-z0-9_])@[A-Za-z0-9_][A-Za-z0-9_.-]*(?:@[A-Za-z0-9.:-]+)?")
_PROFILE = re.compile(r"(?:https?://)?([^/@\s]+)/(?:web/|deck/)?(@|users/)?([^/?#\s]+)(?:[/?#]\S*)?")
_HANDLE = re.compile(r"[a-z0-9_]+(?:[.-]+[a-z0-9_]+)*(?:@[\w.-]+(?::\d+)?)?")
_DATE = re.compile(r"(2\d{3})(?:[-./년](\d\d?)[-./월](\d\d?)[.일]?|(\d\d)(\d\d))")
_ASCII = re.compile("[\t\n\r -~]")
_UTF16 = ("utf-16-le", "utf-16-be")
_TRAILING_PUNCTUATION = ".,!?~…·。、;:♡♥☆★-—"


def clean(text: str) -> str:
    """Drop invisible characters and compose Hangul, leaving the text as its author saw it."""
    return unicodedata.normalize("NFC", _NO_PART_OF_EMOJI.sub("", text) if _INVISIBLE.search(text) else text)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A key for comparing words: spacing, letter case and character width make no difference."""
    return "".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold().split())


def bare(text: str) -> str:
    """`fold`, without trailing punctuation, unless that is all there is: `???` can be a name."""
    return fold(text).rstrip(_TRAILING_PUNCTUATION) or fold(text)


def defuse(text: str) -> str:
    """Keep at signs from mentioning anyone. X takes the full-width sign for a mention too."""
    return _AT_SIGN.sub("\\1\u200b", text)


def links_in(text: str) -> list[str]:
    return [link.rstrip(".,!?;:") for link in _LINK.findall(text)]


def mentions_in(text: str) -> list[str]:
    return list(dict.fromkeys(mention.rstrip(".") for mention in _MENTION.findall(_LINK.sub(" ", text))))


def without_mentions_or_links(text: str) -> str:
    return _MENTION.sub(" ", _LINK.sub(" ", text))


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` looks like a typo of. Hangul is compared letter by letter, not by syllable."""
    typed = unicodedata.normalize("NFD", bare(word))
    allowed = 1 if len(typed) <= 6 else 2
    distances = {
        choice: OSA.distance(typed, unicodedata.normalize("NFD", bare(choice)), score_cutoff=allowed)
        for choice in choices
    }
    return min((c for c in distances if distances[c] <= allowed), key=distances.__getitem__, default=None)


def decode(data: bytes) -> str:
    """Read a text file however an editor or a spreadsheet saved it. Raises UnicodeDecodeError."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif b"\0" in data and not _zeros_are_stray(data):
        # UTF-16 without its mark. Hangul has zero bytes too (가), so the order is told by what comes out.
        little, big = (len(_ASCII.findall(data[:4096].decode(order, "ignore"))) for order in _UTF16)
        text = data.decode(_UTF16[big > little])
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp949")
    return text.lstrip("\ufeff").rstrip("\0\x1a")  # the latter pad or end a file of old Windows tools


def _zeros_are_stray(data: bytes) -> bool:
    """In UTF-16 every line end, space and comma has a zero beside it."""
    content = data.rstrip(b"\0")
    return content.count(0) * 2 < len(re.findall(b"[\n\r\t ,;]", content)) or 0 not in content


def parse_date(text: str) -> date | None:
    """A day of this millennium, year first: `2027-01-04`, `2027. 1. 4.`, `2027년 1월 4일`, `20270104`."""
    found = _DATE.fullmatch(fold(text))
    try:
        return date(*(int(part) for part in found.groups() if part)) if found else None
    except ValueError:
        return None


def parse_handle(text: str) -> str | None:
    """`harin` or `harin@host`, from a handle or a profile address; None if it is neither."""
    handle = unicodedata.normalize("NFKC", clean(text)).strip().lower()
    if profile := _PROFILE.fullmatch(handle):
        host, marker, name = profile.groups()
        if host.removeprefix("www.").removeprefix("mobile.") in ("x.com", "twitter.com"):
            handle = "" if name in ("i", "intent", "home") else name
        elif marker:  # without one it is some other page, such as a character's profile document
            handle = name if "@" in name else f"{name}@{host}"
    handle = handle.removeprefix("@")
    return handle if len(handle) <= 255 and _HANDLE.fullmatch(handle) else None
