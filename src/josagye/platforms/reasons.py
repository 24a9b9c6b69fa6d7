"""A server's own words for a refusal, made fit for the operators and the log."""

import re

from josagye.text import clean

_LONGEST = 200
_WORD = re.compile(r"\w{2,}")


def with_reason(problem: str, reason: str) -> str:
    line = " ".join(clean(reason).split())[:_LONGEST].rstrip(".")
    return f"{problem}: {line}" if line else problem


def without_words_of(text: str, reason: str) -> str:
    """A server may quote the post that it refuses, and a DM's words must not reach the log."""
    hidden = set(_WORD.findall(text.casefold()))
    return _WORD.sub(lambda word: "…" if word[0].casefold() in hidden else word[0], reason)
