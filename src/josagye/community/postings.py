"""The three ways to change holdings: for a command, for a deadline, and with nothing said."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from josagye.chat.commands import Command
from josagye.community.cell_faults import CellFault
from josagye.community.change_line import EVERYONE, OPERATORS, Reader, change_line
from josagye.community.changes import Cause, Changes
from josagye.community.holding_records import COMMUNITY
from josagye.events import Event, Player, Refusal, reply, to_operators
from josagye.formulas import Fault, Refused
from josagye.referee.context import Context
from josagye.referee.request import Request
from josagye.referee.routing import choose_spec

_LONGEST_CAUSE = 200


@contextmanager
def posting(context: Context, cause: Cause, roll: Callable[[int], int] | None = None) -> Iterator[Changes]:
    """All or nothing, under one number. It says nothing and catches nothing; 거절 becomes a Refusal."""
    changes = Changes(context, cause, roll or _dice(context, f"{cause.text}|{cause.at.isoformat()}", count()))
    with changes.attempt():
        try:
            yield changes
        except Refused as refused:
            raise Refusal("row.text", text=refused.text.strip()) from None
        changes.post()


@contextmanager
def answering(request: Request, command: Command, private: bool = False) -> Iterator[Changes]:
    """For a command. At the end it answers with `changes.lines`, the line of what changed and the picture.

    `private` answers by DM wherever it was asked, refusals too. A fault in a cell undoes the command,
    apologises and tells the operators, and is not raised again: put nothing after the block.
    """
    context, is_order = request.context, choose_spec(request, command).who == "operator"
    who = request.character.id if request.character and not is_order else None
    reader = EVERYONE if request.in_the_open and not private else OPERATORS if is_order else Reader(who)
    cause = Cause(str(command)[:_LONGEST_CAUSE], request.post.at, who)
    try:
        with posting(context, cause, _dice(context, request.post.id, request.dice_drawn)) as changes:
            changes.stranger = request.player.handle
            yield changes
            lines = [*changes.lines, *change_line(changes, reader, who)]
            if lines or changes.picture:
                _send(request, private, lines, picture=changes.picture)
            for aside in changes.asides:
                if aside.audience == Player(COMMUNITY):
                    request.whisper(aside)
                else:
                    context.mail.deliver([aside])
    except Fault as fault:
        context.mail.deliver([fault_alert(fault, cause.text)])
        _send(request, private, [reply("row.apology")], refused=True)
    except Refusal as refusal:
        if not private:
            raise
        _send(request, private, [refusal.event], refused=True)


@contextmanager
def unasked(context: Context, cause: str) -> Iterator[Changes]:
    """For a deadline. It sends 귓속말 and 알림; the caller posts `changes.lines`, inside the block.

    A fault or a refusal undoes the block and is told to the operators, and is not raised again.
    """
    try:
        with posting(context, Cause(cause[:_LONGEST_CAUSE], context.now)) as changes:
            yield changes
            context.mail.deliver(aside for aside in changes.asides if aside.audience != Player(COMMUNITY))
    except Fault as fault:
        context.mail.deliver([fault_alert(fault, cause)])
    except Refusal as refusal:
        why = context.voice.say(refusal.event)
        context.mail.deliver([to_operators("row.not_run", cause=cause, why=why)])


def fault_alert(fault: Fault, cause: str) -> Event:
    where = str(fault.where) if isinstance(fault, CellFault) else ""
    return to_operators("row.fault", where=where, message=fault.message, cause=cause)


def _send(request: Request, private: bool, lines: list[Event], **envelope: object) -> None:
    if private:
        request.context.mail.whisper(request.post.author, lines, reply_to=request.reply_to, **envelope)
    else:
        request.answer(*lines, also_to=None, **envelope)


def _dice(context: Context, source: str, drawn: Iterator[int]) -> Callable[[int], int]:
    secret = context.chance.secret(f"row|{source}")
    return lambda sides: context.chance.face(secret, str(next(drawn)), source, sides)
