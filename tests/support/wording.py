"""The default wording with every game in force."""

from datetime import UTC
from functools import cache

from josagye.chat.voice import Voice
from josagye.wiring import configure


@cache
def phrasebook():
    return configure().phrasebook


def default_phrases():
    return phrasebook().defaults


def voice_with(overrides=None):
    return Voice(phrasebook(), UTC, overrides)
