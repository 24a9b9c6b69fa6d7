"""A post that is deleted and written again, to mend a typo, must not become its author's next move."""

from dataclasses import dataclass

from rapidfuzz.fuzz import ratio

from josagye.chat.commands import Command
from josagye.events import reply
from josagye.features.battles.records import FightRunner
from josagye.referee.questions import ask
from josagye.referee.request import Request
from josagye.store.records import RecordType

_SHORTEST, _LONGEST = 10, 500  # characters of prose that are compared; "간다!" may well be said twice
_ALIKE = 75  # percent


@dataclass(frozen=True)
class Draft:
    parent: str
    prose: str
    command: str
    cue: int  # of the move that it answered


# By character: their latest declaration that was a reply with prose.
DRAFTS: RecordType[Draft] = RecordType("fight_draft", Draft, is_live=lambda _: False, revert="never")


def note_draft(request: Request, command: Command, cue: int) -> None:
    prose, parent = request.reading.prose[:_LONGEST], request.post.parent
    if parent and len(prose) >= _SHORTEST and not request.proxy:
        request.context.records.put(DRAFTS, request.me.id, Draft(parent, prose, str(command), cue))


def is_redraft(request: Request, runner: FightRunner, command: Command) -> bool:
    """If it is, its author is told. Until a move is settled, a redraft just replaces it."""
    earlier = request.context.records.get(DRAFTS, request.me.id)
    if earlier is None or earlier.parent != request.post.parent or request.proxy or request.moved:
        return False
    if earlier.cue == runner.timing.cue or runner.timing.just_undone:
        return False
    if ratio(earlier.prose, request.reading.prose[:_LONGEST]) < _ALIKE:
        return False
    why = reply("fight.rewritten", command=earlier.command)
    if request.me.id in runner.state.awaited:
        ask(request, command, why)
    else:
        request.answer(why, refused=True)
    return True
