"""Operators' files outlive the defaults. `released_overrides_hold` in conftest.py tries them in all play."""

import tomllib

from josagye.chat.phrasebook import flatten
from josagye.events import public
from tests.support.released_wording import MARK, RELEASED, reworded_voice
from tests.support.wording import default_phrases, phrasebook


def test_every_released_phrase_loads_as_an_override():
    assert RELEASED.keys() <= default_phrases().keys()
    assert reworded_voice().say(public("duel.opener", name="하린")) == f"{MARK}하린이 먼저 공격합니다."


def test_the_listing_shows_what_else_a_phrase_offers_and_still_changes_nothing():
    listing = phrasebook().as_toml()
    assert phrasebook().also_offered("duel.receipt")[0] in listing
    assert dict(flatten(tomllib.loads(listing))) == default_phrases()
