"""A name alone in brackets: [책상] for [조사/책상], and [복도] for [진입/복도]."""

import re

from josagye.chat.commands import MAX_COMMANDS, Command
from josagye.features.investigation.exploring import (
    ENTER,
    EXAMINE,
    GO,
    in_game_thread,
    not_found,
    surroundings_of,
)
from josagye.features.investigation.seen import shown_words
from josagye.features.investigation.surroundings import Surroundings, similar
from josagye.referee.questions import ask
from josagye.referee.registry import registry_of
from josagye.referee.request import Request
from josagye.text import bare, closest, fold

_TRAILING_VERB = re.compile(r"(?:[을를에]|으?로)?\s+(?:조사|진입|이동)$")  # as in [책상을 조사]


def read_shorthand(request: Request, bracket: Command) -> Command | None:
    """What would not be played stays prose, and `answer_miss` cannot tell it from a made-up name."""
    if bracket.args or not (around := _surroundings(request)):
        return None
    is_plain = request.post.reach == "direct" or _is_only_brackets(request)
    for name in _readings(bracket):
        if _is_known_at_destination(request, name):
            return Command(EXAMINE, (name,))
        if not around.why_not_examine() and (point := around.point(name)):
            return Command(EXAMINE, (point.name,))
        may_enter = (around.here or is_plain) and not around.why_held(around.party)
        if may_enter and (place := around.place(name)):
            return Command(ENTER, (place.name,))
    # After [진입/교실] it is a point there whatever its name, so that reading it tells nothing.
    if is_plain and _destinations(request) and not _is_read_elsewhere(request, bracket):
        return Command(EXAMINE, (_readings(bracket)[-1],))
    return None


def answer_miss(request: Request) -> bool:
    """A bracket that led nowhere. In the open it may be prose, unless it is alone or like a shown word."""
    brackets = [each for each in request.reading.unread[:MAX_COMMANDS] if not each.args and each.verb]
    if not brackets or not (around := _surroundings(request)) or not around.place_name:
        return False
    names = [_readings(each)[-1] for each in brackets]
    if request.in_the_open and not _is_only_brackets(request):
        shown = shown_words(request.context, around.who, around.place_name, in_the_open=True)
        names = [name for name in names if fold(name) in shown or closest(name, sorted(shown))]
    if not names:
        return False
    if refusal := around.why_not_examine():
        request.answer(refusal.event, refused=True)
    elif point := similar(names[0], around.shown_points(request.in_the_open)):
        ask(request, Command(EXAMINE, (point,)), not_found().event)
    elif place := similar(names[0], around.shown_places(request.in_the_open)):
        ask(request, Command(ENTER, (place,)), not_found().event)
    else:
        request.answer(not_found().event, refused=True)
    return True


def _is_known_at_destination(request: Request, name: str) -> bool:
    """As in `[진입/교실] [책상]`. They may not get there, so only what was shown counts."""
    context, who = request.context, request.me.id
    return any(fold(name) in shown_words(context, who, place, False) for place in _destinations(request))


def _destinations(request: Request) -> list[str]:
    return [each.rest(0) for each in request.reading.commands if each.verb in (ENTER, GO) and each.args]


def _is_read_elsewhere(request: Request, bracket: Command) -> bool:
    readers = (each for feature in registry_of(request.context).features for each in feature.shorthands)
    return any(read(request, bracket) for read in readers if read is not read_shorthand)


def _is_only_brackets(request: Request) -> bool:
    return bare(request.reading.prose) == bare("".join(each.verb for each in request.reading.unread))


def _surroundings(request: Request) -> Surroundings | None:
    plays = request.character and not request.character.retired and not in_game_thread(request)
    return surroundings_of(request) if plays else None


def _readings(bracket: Command) -> list[str]:
    """A name may itself end in what looks like a particle, as 마을 does."""
    word = bracket.verb
    return (
        [word, word.rpartition(" ")[0], _TRAILING_VERB.sub("", word)]
        if _TRAILING_VERB.search(word)
        else [word]
    )
