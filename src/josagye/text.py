"""Text as people type and save it."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

# Controls, lone surrogates, and what shows as nothing: zero-width marks, direction marks, Hangul fillers.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0]"
)
_AT_SIGN = re.compile("([@＠])(?!\u200b)")
_LINK = re.compile(r"https?://[A-Za-z0-9._~:/?#@!$&*+,;=%-]+")
_MENTION = re.compile(r"(?<![A-Za-z0-9_])@[A-Za-z0-9_][A-Za-z0-9_.-]*(?:@[A-Za-z0-9.:-]+)?")
_TRAILING_PUNCTUATION = ".,!?~…·。、;:♡♥☆★-—"


def clean(text: str) -> str:
    """Drop invisible characters and compose Hangul, leaving the text as its author saw it."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """A key for comparing words: spacing, letter case and character width make no difference."""
    return "".join(unicodedata.normalize("NFKC", clean(text)).casefold().split())


def bare(text: str) -> str:
    """`fold`, without trailing punctuation."""
    return fold(text).rstrip(_TRAILING_PUNCTUATION)


def defuse(text: str) -> str:
    """Keep at signs from mentioning anyone. X takes the full-width sign for a mention too."""
    return _AT_SIGN.sub("\\1\u200b", text)


def links_in(text: str) -> list[str]:
    return [link.rstrip(".,!?;:") for link in _LINK.findall(text)]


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
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if b"\0" in data:
        # UTF-16 without its mark: the zero is the high byte of each ASCII character.
        return data.decode("utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp949")


_PROFILE = re.compile(r"(?:https?://)?(?:www\.|mobile\.)?([^/@\s]+)/(?:web/|deck/)?(?:@|users/)?([^/?#\s]+)")
_HANDLE = re.compile(r"[a-z0-9_]+(?:[.-]+[a-z0-9_]+)*(?:@[\w.-]+(?::\d+)?)?")


def parse_handle(text: str) -> str | None:
    """`harin` or `harin@host`, from a handle or a profile address; None if it is neither."""
    handle = unicodedata.normalize("NFKC", clean(text)).strip().lower()
    if profile := _PROFILE.match(handle):
        host, name = profile.groups()
        handle = name if "@" in name or host in ("x.com", "twitter.com") else f"{name}@{host}"
    handle = handle.removeprefix("@")
    return handle if len(handle) <= 255 and _HANDLE.fullmatch(handle) else None
