"""Any battle can be told in full and in brief, and its prompts leave out no legal move."""

from dataclasses import replace

import pytest

from josagye.chat.phrasebook import TERSE
from josagye.events import Name, public
from josagye.features.battles.narration import narrate
from josagye.features.battles.prompts import board, next_move, offered
from josagye.features.battles.rules import queries
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.short_names import with_short_names
from josagye.wiring import configure
from tests.features.battles.test_random_battles import played


@pytest.fixture(scope="module")
def voice():
    return configure().voice


@pytest.mark.parametrize(
    ("others", "shorter"),
    [
        ((), ("엘리자베스", "엘리자")),
        (("엘리자 무어",), ("엘리자베스", "엘리자베스")),
        (("엘리자베스 무어",), ("블랙우드", "블랙우드")),
        (("엘리자베스 무어", "노아 블랙우드"), ("엘리자베스 블랙우드", "엘리블랙")),
        (("엘리자베스 블랙", "노아 블랙우드"), ("엘리자베스 블랙우드", "엘리자베스 블랙우드")),
    ],
)
def test_a_name_is_never_shortened_to_what_could_be_anothers(others, shorter):
    name = "엘리자베스 블랙우드"
    (event,) = with_short_names([public(Happened.SAID, who=name, text=name)], (name, *others))
    assert event.facts["who"].shorter == shorter
    assert not isinstance(event.facts["text"], Name)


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
