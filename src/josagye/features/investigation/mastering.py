"""The operators' commands: starting an investigation, narrating inside it and ending it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from josagye.chat.commands import BadUsage, Command
from josagye.community.holdings import Holdings
from josagye.community.postings import answering
from josagye.community.workbook_pictures import picture_of
from josagye.events import Event, Refusal, reply, to_operators
from josagye.features.investigation.companions import MOST_MEMBERS
from josagye.features.investigation.parties import (
    form_party,
    investigators,
    is_in_secret,
    leave_investigation,
    names_of,
)
from josagye.features.investigation.records import IN_SECRET, THREADS, OpenThread
from josagye.features.investigation.seen import note_arrival, note_text
from josagye.features.investigation.travel import is_private, place_party
from josagye.referee.arguments.characters import CHARACTERS
from josagye.referee.arguments.kinds import Maybe, OneOf, Parsed
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.context import Context
from josagye.referee.ids import Lane
from josagye.referee.names import Names, Spellings
from josagye.referee.request import Request, operator_command
from josagye.text import fold
from josagye.workbook.model import Place

_MOST_LISTED = 20


def _places(request: Request) -> Names[Place]:
    return Names(Holdings(request.context).book.places.values(), lambda place: Spellings(place.name))


_IN_THE_OPEN = Maybe(Parsed({"공개": True, "dm": False, "DM": False, "디엠": False}.get))


def _start(request: Request, command: Command) -> None:
    context = request.context
    place, characters, in_the_open = read_arguments(
        request, command.args, [OneOf(_places), CHARACTERS, _IN_THE_OPEN]
    )
    members = [who.id for who in characters if not who.retired]
    if not members:
        raise BadUsage
    if len(members) > MOST_MEMBERS:
        raise Refusal("investigation.too_many", most=MOST_MEMBERS)
    if in_the_open and is_private(place):
        raise Refusal("investigation.place_is_private", place=place.name)
    with answering(request, command) as changes:
        form_party(context, members)
        arrival, row = place_party(changes, place, members)
        thread = OpenThread(f"investigation:{request.post.id}") if in_the_open else None
        for who in members:
            note_arrival(context, who, place.name, arrival.facts["text"], bool(thread))
            context.records.put(THREADS, who, thread)
            context.records.put(IN_SECRET, who, True if in_the_open is False else None)
        names = names_of(context, members)
        picture = picture_of(context, row.picture if row else None)
        _tell(
            context, members, [reply("investigation.begins", members=names), arrival], thread, picture=picture
        )
        changes.lines.append(
            reply("investigation.started", place=place.name, members=names, public=bool(thread))
        )


def _narrate(request: Request, command: Command) -> None:
    context = request.context
    text = command.rest(1)
    for place, members in _parties_named(request, command.args[:1]):
        thread = _thread_of(context, place, members)
        for each in members:
            note_text(context, each, place, text, bool(thread))
        _tell(context, members, [reply("investigation.narration", text=text)], thread)
        request.say("investigation.narrated", members=names_of(context, members), public=bool(thread))


def _end(request: Request, command: Command) -> None:
    context, parties = request.context, _parties_named(request, command.args)
    with answering(request, command) as changes:
        for place, members in parties:
            _tell(context, members, [reply("investigation.is_over")], _thread_of(context, place, members))
            for who in members:
                leave_investigation(changes, who)
        everyone = [who for _, members in parties for who in members]
        changes.lines.append(reply("investigation.ended", members=names_of(context, everyone)))


def _parties_named(request: Request, args: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each with its place, and one who is named first. Raises Refusal if none of them is anywhere."""
    (characters,) = read_arguments(request, args, [CHARACTERS])
    named = {who.id for who in characters}
    parties = [
        (place, sorted(members, key=lambda who: who not in named))
        for place, members in investigators(request.context)
        if named.intersection(members)
    ]
    if not parties:
        names = [who.name for who in characters]
        raise Refusal("investigation.not_investigating", names=names[:_MOST_LISTED])
    return parties


def _thread_of(context: Context, place_name: str, members: Sequence[str]) -> OpenThread | None:
    """Only if the first one's last step was in the open, and neither they nor their place is a secret."""
    place = Holdings(context).book.places.get(fold(place_name))
    if place is None or is_private(place) or is_in_secret(context, members):
        return None
    return context.records.get(THREADS, members[0])


def _tell(
    context: Context,
    members: Sequence[str],
    lines: Sequence[Event],
    thread: OpenThread | None,
    **envelope: Any,
) -> None:
    accounts = tuple(context.people.account_of(who) for who in members)
    if thread:
        public = (replace(line, audience="everyone") for line in lines)
        envelope |= {"to": accounts, "reply_to": thread.reply_to, "follows": not thread.reply_to}
        context.mail.publish(*public, lane=Lane(thread.lane), **envelope)
    else:
        for account in accounts:
            context.mail.whisper(account, lines, **envelope)


def overview(context: Context) -> Iterator[Event]:
    if groups := investigators(context):
        listed = [{"place": place, "members": names_of(context, members)} for place, members in groups]
        yield to_operators(
            "investigation.overview", groups=listed[:_MOST_LISTED], more=len(listed[_MOST_LISTED:])
        )


SPECS = (
    operator_command(
        "조사시작",
        _start,
        "[조사시작/장소/하린, 서아]",
        "[조사시작/장소/하린, 서아/공개]",
        "[조사시작/장소/하린, 서아/DM]",
        arguments=2,
    ),
    operator_command("진행", _narrate, "[진행/하린/등 뒤에서 문이 닫힙니다.]", arguments=2),
    operator_command("조사종료", _end, "[조사종료/하린]", "[조사종료/전원]", arguments=1),
)
