"""Forming a party and parting from one. Nobody joins without a yes of their own."""

from collections.abc import Iterator
from datetime import timedelta

from josagye.chat.commands import Command
from josagye.community.postings import answering
from josagye.events import Refusal, reply
from josagye.features.investigation.exploring import TOPIC, in_game_thread, surroundings_of
from josagye.features.investigation.parties import join_party, leave_party, names_of, party_of
from josagye.features.investigation.records import INVITATIONS, Invitation
from josagye.features.investigation.surroundings import Surroundings
from josagye.features.investigation.telling import include, is_public, share
from josagye.features.investigation.travel import enter
from josagye.referee.arguments.characters import CHARACTER
from josagye.referee.arguments.kinds import Repeated, listed
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.question_type import Question
from josagye.referee.questions import open_questions
from josagye.referee.request import CommandSpec, Request

INVITE, ACCEPT = "동행", "수락"
INVITATION_MINUTES = 60
MOST_MEMBERS = 8  # each is mentioned in every answer, or gets a DM of it


def invitation_to(context: Context, who: str, request: Request | None = None) -> Invitation | None:
    """If it still stands. One that came by DM is answered by DM, as a public answer would tell of it."""
    invitation, at = context.records.get(INVITATIONS, who), request.post.at if request else context.now
    if not invitation or at - invitation.at > timedelta(minutes=INVITATION_MINUTES):
        return None
    inviter = context.people.characters.get(invitation.inviter)
    is_exposed = request and is_public(request) and not invitation.in_the_open
    return invitation if inviter and not inviter.retired and not is_exposed else None


def invitation_question(request: Request) -> Iterator[Question]:
    """Its command names the inviter, so that it is told from a challenge that stands at the same time."""
    if not in_game_thread(request) and (invitation := _my_invitation(request)):
        command = Command(INVITE, (request.context.people.name_of(invitation.inviter),))
        yield Question(command, invitation.at, request.in_the_open, subject=("합류", "같이", "가요", "가자"))


def _my_invitation(request: Request) -> Invitation | None:
    return invitation_to(request.context, request.me.id, request) if request.character else None


def _invite(request: Request, command: Command) -> None:
    context, me = request.context, request.me
    texts = listed(context.people.names, command.args)
    guests: list[Character] = read_arguments(request, texts, [Repeated(CHARACTER)])[0]
    invitation = _my_invitation(request)
    if invitation and [who.id for who in guests] == [invitation.inviter]:
        _join(request, command, invitation)
        return
    party = party_of(context, me.id)
    guests = list({who.id: who for who in guests if who.id not in party}.values())
    if not guests:
        raise Refusal("investigation.already_together")
    if retired := [who.name for who in guests if who.retired]:
        raise Refusal("people.unknown", name=retired[0], similar=None)
    _check_size(len(party) + len(guests))
    facts = {"name": me.name, "minutes": INVITATION_MINUTES}
    for who in guests:
        context.records.put(INVITATIONS, who.id, Invitation(me.id, request.post.at, is_public(request)))
        include(
            request, who.id, [reply("investigation.invited", guests=[who.name], **facts)], is_public(request)
        )
    phrase = "investigation.invited" if is_public(request) else "investigation.invitation_sent"
    request.reply(phrase, guests=[who.name for who in guests], **facts)


def _accept(request: Request, command: Command) -> None:
    if not (invitation := _my_invitation(request)):
        raise Refusal("investigation.no_invitation", minutes=INVITATION_MINUTES)
    if not _names_inviter(request, command, invitation):
        inviter = request.context.people.name_of(invitation.inviter)
        raise Refusal("investigation.other_inviter", name=inviter)
    _join(request, command, invitation)


def _join(request: Request, command: Command, invitation: Invitation) -> None:
    """The guest goes to the inviter. An inviter who is alone and nowhere has asked to come along instead."""
    context = request.context
    comer, host = (
        surroundings_of(request),
        Surroundings(context, invitation.inviter, request.post.at, request.proxy),
    )
    if comer.who in host.party:
        raise Refusal("investigation.already_together")
    if comer.place_name and not host.place_name and len(host.party) == 1:
        comer, host = host, comer
    _check_size(len(host.party) + 1)
    if refusal := comer.why_held([comer.who, host.who]):
        raise refusal
    place = host.here if host.place_name != comer.place_name else None
    if place and not comer.is_open(place.entry, [comer.who]):
        raise Refusal("investigation.cannot_join")
    members, private = [*host.party, comer.who], host.is_private(host.here)
    with answering(request, command, private) as changes:
        context.records.put(INVITATIONS, request.me.id, None)
        leave_party(context, comer.who)
        if place:
            enter(changes, place, [comer.who])
        else:
            changes.move(comer.who, host.place_name or None)
        if (changes.place(comer.who) or "") == host.place_name:  # or else an effect has carried them off
            join_party(context, comer.who, host.who)
            changes.lines.insert(0, reply("investigation.joined", members=names_of(context, members)))
        share(request, command, changes, members, host.place_name, private)
        parted = reply("investigation.parted", name=changes.name_of(comer.who))
        for who in comer.party[1:]:
            include(request, who, [parted], public=False)


def _part(request: Request, command: Command) -> None:
    around = surroundings_of(request)
    party, private = around.party, around.is_private(around.here)
    if len(party) == 1:
        raise Refusal("investigation.alone")
    leave_party(request.context, request.me.id)
    parted = reply("investigation.parted", name=request.me.name)
    for who in party[1:]:
        include(request, who, [parted], is_public(request, private))
    if private:
        request.whisper(parted)
    else:
        request.answer(parted)


def _check_size(size: int) -> None:
    if size > MOST_MEMBERS:
        raise Refusal("investigation.too_many", most=MOST_MEMBERS)


def _names_inviter(request: Request, command: Command, invitation: Invitation) -> bool:
    named = request.context.people.names.find(command.rest(0)) if command.args else None
    return named is None or named.id == invitation.inviter


def _answers_invitation(request: Request, command: Command) -> bool:
    """A bare [수락] is left to a game that has asked for one too."""
    invitation = None if in_game_thread(request) else _my_invitation(request)
    if not invitation or not _names_inviter(request, command, invitation):
        return False
    return bool(command.args) or all(each.command.verb != ACCEPT for each in open_questions(request))


SPECS = (
    CommandSpec(
        INVITE, _invite, TOPIC, ("[동행/서아]", "[동행/서아, 도윤]"), "player", loose=True, arguments=1
    ),
    CommandSpec(ACCEPT, _accept, who="player", claims=_answers_invitation),
    CommandSpec("동행해제", _part, TOPIC, ("[동행 해제]",), "player"),
)
