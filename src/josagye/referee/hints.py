"""Whoever plainly tries to give a command gets a hint. Prose in public gets nothing."""

import re
from collections.abc import Iterator, Mapping
from datetime import timedelta

from josagye.chat.commands import DICE, MAX_COMMANDS, Command
from josagye.chat.replies import has_second_thoughts, is_hesitant
from josagye.dice.notation import looks_like_dice
from josagye.events import reply
from josagye.referee.game_runner import find_runner, runners_of
from josagye.referee.questions import (
    answer_to,
    ask,
    decline,
    is_time_for_hint,
    open_questions,
    withdraw_offer,
)
from josagye.referee.registry import registry_of
from josagye.referee.request import Request
from josagye.referee.routing import speaks_as_operator
from josagye.text import closest

_ONCE_IN_A_WHILE = timedelta(minutes=30)
_WHILE_ASKING = timedelta(minutes=1)
_LONGEST_ECHO = 40
_LONGEST_OFFER = 300


def explain_dice(request: Request) -> bool:
    """Whatever looks like dice and was not rolled is named, even beside dice that were."""
    written = map(_as_written, request.reading.unread[:MAX_COMMANDS])
    unrolled = [text[:_LONGEST_ECHO] for text in dict.fromkeys(written) if looks_like_dice(text)]
    if unrolled:
        request.answer(reply("dice.unreadable", texts=unrolled[:3]), refused=not request.reading.commands)
    return bool(unrolled)


def hint(request: Request) -> None:
    """For a post with no command but dice. The first that has something to say ends it."""
    of_features = (each for feature in registry_of(request.context).features for each in feature.hints)
    if not request.reading.commands:
        last = (_forgotten_brackets, _second_thoughts, _last_resort)
        hints = (_take_answer, explain_dice, _near_miss, *of_features, *last)
        any(each(request) for each in hints)
    elif request.in_the_open:  # as in [D50] [방오]
        any(each(request) for each in (_near_miss, *of_features))


def hint_at_idle_command(request: Request) -> None:
    """A move of a game that its author is not in. In public that is a bystander's prose, by DM it is not."""
    by_dm = request.character and request.post.reach == "direct"
    by_verb = registry_of(request.context).by_verb
    specs = (spec for command in request.reading.commands for spec in by_verb.get(command.verb, ()))
    if {spec.who for spec in specs} == {"operator"}:  # no move: its answer comes later
        return
    if by_dm and is_time_for_hint(request, "hint.not_playing", _ONCE_IN_A_WHILE):
        request.answer(reply("hint.not_playing"), refused=True)


def offer_verb(request: Request, bracket: Command, verb: str) -> None:
    """Ask whether a bracket was meant as `verb`."""
    meant = Command(DICE, (DICE,)) if verb == DICE else Command(verb, bracket.args)
    why = reply("post.did_you_mean", verb=verb)
    if request.from_terminal or len(str(meant)) > _LONGEST_OFFER:
        request.answer(why, refused=True)
    else:
        lines = [line.replace(_as_written(bracket), "", 1) for line in request.reading.lines]
        ask(request, meant, why, lines=lines)


def unlike_prose(request: Request) -> list[Command]:
    """The unread brackets that may be slips. In the open only `[구메/사과]` is, and not `[울음]`."""
    brackets = request.reading.unread[:MAX_COMMANDS]
    return [each for each in brackets if not request.in_the_open or (each.args and not request.thread)]


def offer_corrected(request: Request, command: Command, meant: Mapping[str, str]) -> None:
    """Offer a refused command with its slips mended. An operator's command is too weighty for a mere yes."""
    if request.from_terminal or speaks_as_operator(request) or is_hesitant(request.reading.prose):
        return
    args = command.args
    for written, right in meant.items():
        slip = re.compile(rf"(?<![^\W\d]){re.escape(written)}(?![^\W\d])")
        if not any(map(slip.search, args)):
            return  # it stands outside the brackets
        args = tuple(right.join(slip.split(arg)) for arg in args)
    if len(str(corrected := Command(command.verb, args))) <= _LONGEST_OFFER:
        ask(request, corrected)


def _as_written(bracket: Command) -> str:
    return "/".join((bracket.verb, *bracket.args))


def _take_answer(request: Request) -> bool:
    """A no, a second answer, or a yes that could be meant for several questions."""
    questions = open_questions(request)
    if not questions or (answer := answer_to(request, questions)) is None:
        return False
    request.game = questions[0].game
    commands = [str(question.command) for question in questions]
    if all(question.taken_up for question in questions):
        request.answer(reply("question.taken_up"), refused=True)
    elif answer:
        request.answer(reply("post.which", commands=commands), refused=True)
    else:
        decline(request, questions)
        request.answer(reply("question.declined", commands=commands))
    return True


def _near_miss(request: Request) -> bool:
    """Of a command that this author is expected to type here."""
    expected: dict[str, str | None] = {}  # to the game that expects it
    if not request.in_the_open and (request.by_operator or request.character):
        roles = ("anyone", "player", "operator") if request.by_operator else ("anyone", "player")
        specs = (spec for spec in registry_of(request.context).specs if spec.who in roles and not spec.game)
        expected = dict.fromkeys(spec.verb for spec in specs)
    if request.reading.unread:
        expected |= _verbs_open_to_author(request)
    for bracket in request.reading.unread[:MAX_COMMANDS]:
        if not looks_like_dice(bracket.verb) and (verb := closest(bracket.verb, expected)):
            request.game = expected[verb]
            offer_verb(request, bracket, verb)
            return True
    return False


def _verbs_open_to_author(request: Request) -> Iterator[tuple[str, str]]:
    """With their game: one that awaits the author, or the one whose thread this is, if anyone may join."""
    seats = [
        (runner, player)
        for runner in runners_of(request)
        for player in request.player_ids.intersection(runner.game_type.waiting_for(runner.state))
    ]
    here = find_runner(request.context, request.thread) if request.thread and request.in_the_open else None
    if here and not here.game.ended and here.game_type.is_open_to_join(here.state):
        seats += [(here, player) for player in sorted(request.player_ids)]
    for runner, player in seats:
        for choice in runner.game_type.choices(runner.state, player):
            yield choice.partition("/")[0], runner.id


def _second_thoughts(request: Request) -> bool:
    """`아니 노아한테요` is no plain no, but a yes after it would not mean what was offered."""
    offered = has_second_thoughts(request.reading.prose) and withdraw_offer(request)
    if offered:
        request.game = offered.game
        request.answer(reply("question.declined", commands=[str(offered.command)]))
    return bool(offered)


def _forgotten_brackets(request: Request) -> bool:
    """`스탯/5/3/2`, `[상태` or `(상태)`, by DM."""
    prose = request.reading.prose.strip("(){}<> ")
    known = request.character or request.by_operator
    if request.post.reach != "direct" or request.from_terminal or not known or len(prose) > _LONGEST_OFFER:
        return False
    command = request.context.registry.reader.parse(prose)
    # A sentence that begins with a command's name, as "과제 언제까지예요?" does, is not that command.
    if command is None or (command.args and "/" not in prose and "[" not in request.post.text):
        return False
    ask(request, command, reply("question.needs_brackets"))
    return True


def _last_resort(request: Request) -> bool:
    if request.in_the_open:
        return False
    if request.from_terminal or (request.by_operator and request.reading.unread):
        event = reply("post.not_understood")
    elif not request.character:
        return False
    elif questions := [question for question in open_questions(request) if not question.taken_up]:
        if not is_time_for_hint(request, "question", _WHILE_ASKING):
            return False
        event = reply("question.still_open", commands=[str(question.command) for question in questions])
    else:
        # Each kind has its own pause, so that a greeting does not use up the hint that a command needs.
        is_answer = answer_to(request, []) is not None
        kind = "hint.nothing_asked" if is_answer else "hint.general"
        kind = "post.not_understood" if request.reading.unread and not is_answer else kind
        if not is_time_for_hint(request, kind, _ONCE_IN_A_WHILE):
            return False
        event = reply("post.group_dm" if is_answer and request.post.reach == "group" else kind)
    request.answer(event, refused=True)
    return True
