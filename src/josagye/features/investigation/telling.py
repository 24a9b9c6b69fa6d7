"""How a party hears things: mentioned together in the open, or else each in a DM of their own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from josagye.chat.commands import Command
from josagye.community.change_line import Reader, change_line, net_changes
from josagye.community.changes import Changes
from josagye.events import Event, Player, reply
from josagye.features.investigation.records import THREADS, OpenThread
from josagye.features.investigation.seen import note_arrival, note_text
from josagye.referee.context import Context
from josagye.referee.ids import Lane
from josagye.referee.request import Request

ARRIVAL = "investigation.arrival"


def is_public(request: Request, private: bool = False) -> bool:
    """Whether the answer goes out in the open. One to a followers-only post does not."""
    return request.post.reach == "public" and not private


def share(
    request: Request,
    command: Command,
    changes: Changes,
    listeners: Sequence[str],
    place: str,
    private: bool,
) -> None:
    """The last step of an `answering` block, whose lines were said in `place`. The author is a listener."""
    context, me, public = request.context, request.me.id, is_public(request, private)
    if not changes.lines and not change_line(changes, Reader(me)):
        changes.lines.append(reply("investigation.nothing"))
    _drop_repeated_asides(changes, listeners)
    for who in listeners:
        _note(context, who, place, changes.lines, public)
        thread = OpenThread(Lane.of_answers(request.post.author.id), request.reply_to)
        context.records.put(THREADS, who, thread if public else None)
        if who != me or request.proxy:
            heading = reply("investigation.by_companion", name=request.me.name, command=str(command))
            copy = [heading, *changes.lines, *change_line(changes, Reader(who))]
            include(request, who, copy, public, picture=changes.picture)
    for aside in changes.asides:
        if isinstance(aside.audience, Player):
            _note(context, aside.audience.id, place, [aside], in_the_open=False)
    for who in dict.fromkeys(entry.owner for entry in changes.entries if entry.owner not in ("", *listeners)):
        _tell_own_changes(changes, who)


def include(request: Request, who: str, copy: Sequence[Event], public: bool, **envelope: object) -> None:
    """Mentions them in the answer if that is public, and else sends them `copy`."""
    account = request.context.people.account_of(who)
    if public:
        request.answer(also_to=account)
    else:
        request.context.mail.whisper(account, copy, **envelope)


def _drop_repeated_asides(changes: Changes, listeners: Sequence[str]) -> None:
    """이동 tells each companion by DM, since most commands that move a party answer their author alone."""
    arrivals = [line for line in changes.lines if line.name == ARRIVAL]
    repeated = [replace(line, audience=Player(who)) for line in arrivals for who in listeners]
    changes.asides[:] = [aside for aside in changes.asides if aside not in repeated]


def _note(context: Context, who: str, place: str, lines: Iterable[Event], in_the_open: bool) -> None:
    for line in lines:
        if line.name == ARRIVAL:
            note_arrival(context, who, line.facts["place"], line.facts["text"], in_the_open)
        elif line.name == "row.text":
            note_text(context, who, place, line.facts["text"], in_the_open)


def _tell_own_changes(changes: Changes, who: str) -> None:
    """A point that is its examiner's secret may still reach the party through `일행.`."""
    own = (entry for entry in changes.entries if entry.owner == who)
    if changed := net_changes(changes, own, Reader(who), who):
        lines = [reply("investigation.affected"), reply("row.changed", sums=[], changes=changed)]
        changes.context.mail.whisper(changes.context.people.account_of(who), lines)
