"""Any battle can be told in full and in brief, and its prompts leave out no legal move."""

from dataclasses import replace

import pytest

from josagye.chat.phrasebook import TERSE
from josagye.features.battles.narration import narrate
from josagye.features.battles.prompts import board, next_move, offered
from josagye.features.battles.rules import queries
from josagye.features.battles.rules.event_names import Happened
from josagye.wiring import configure
from tests.features.battles.test_random_battles import played


@pytest.fixture(scope="module")
def voice():
    return configure().voice


def in_brief(voice, event):
    return (
        replace(event, name=TERSE + event.name) if event.name in voice.phrasebook.with_terse_forms else event
    )


@pytest.mark.parametrize("seed", range(0, 50, 3))
def test_every_change_and_all_of_staffs_words_are_told(voice, seed):
    book, _, history = played(seed)
    for _, battle, events in history:
        awaited = tuple(queries.awaited(book, battle))
        lines = [
            *narrate(book, events),
            board(book, battle),
            *filter(None, [next_move(book, battle, awaited)]),
        ]
        for text in voice.compose(lines), voice.compose(in_brief(voice, line) for line in lines):
            assert not any(line.endswith((",", "→", ":")) for line in text.splitlines()), text
            for event in (event for event in events if event.audience == "everyone"):
                if event.name == Happened.CHANGED:
                    assert f"{event.facts['change']:+d}" in text
                elif event.name == Happened.SAID:
                    assert event.facts["text"] in text
        for who in awaited:
            words = {word.partition("/")[0] for word in offered(book, battle, battle.fighter(who))}
            legal = {each.action for each in queries.options(book, battle, who)}
            assert legal <= words
