"""Fights that players open themselves, one against one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import takewhile

from josagye.chat.commands import BadUsage, Command
from josagye.community.holdings import Holdings
from josagye.events import Refusal, reply
from josagye.features.battles.opening import check_may_enter, kind_named, open_fight
from josagye.features.battles.playing import TOPIC
from josagye.features.battles.records import KIND, Fight, Seat, fights_of
from josagye.referee.character import Character
from josagye.referee.question_type import Question
from josagye.referee.request import CommandSpec, Request
from josagye.store.records import RecordType
from josagye.text import bare
from josagye.workbook.model import BattleKind, Workbook

ACCEPT = "수락"
MINUTES = 30  # for which a challenge stands


@dataclass(frozen=True)
class Challenge:
    challenger: str
    kind: str
    at: datetime
    post: str = ""
    earlier: "tuple[Challenge, ...]" = ()  # other challengers' that still stood, oldest first

    @property
    def lapses_at(self) -> datetime:
        return self.at + timedelta(minutes=MINUTES)


CHALLENGES: RecordType[Challenge] = RecordType("fight_challenge", Challenge)  # by whom it is made to


def open_kinds(book: Workbook) -> list[BattleKind]:
    return [kind for kind in book.battles.values() if kind.can_challenge]


def _read(request: Request, book: Workbook, args: Sequence[str]) -> tuple[BattleKind, Character]:
    """In either order, and without the kind where there is only one."""
    people, kinds = request.context.people, open_kinds(book)
    if len(args) == 1 and len(kinds) == 1 and bare(args[0]) not in book.battles:
        return kinds[0], people.named(args[0])
    if len(args) != 2:
        raise BadUsage
    kind, name = reversed(args) if bare(args[1]) in book.battles else args
    return kind_named(book, kind), people.named(name)


def _check(request: Request, book: Workbook, kind: BattleKind, pair: Sequence[Character]) -> None:
    context = request.context
    if context.pause.wanted:
        raise Refusal("game.paused")
    if not (request.in_the_open or request.proxy):
        raise Refusal("fight.by_mention")
    if not kind.can_challenge:
        raise Refusal("fight.no_challenges", kind=kind.name)
    today = Holdings(context, request.post.at).today
    for who in pair:
        check_may_enter(context, book, who.id)
        todays = (
            game.state for game in takewhile(lambda game: game.day >= today, fights_of(context, who.id))
        )
        fought = sum(
            each.by_challenge and each.kind == kind.name and not each.was_cancelled for each in todays
        )
        if kind.daily_limit is not None and fought >= kind.daily_limit:
            raise Refusal("fight.enough_today", name=who.name, kind=kind.name, limit=kind.daily_limit)


def _challenge(request: Request, command: Command) -> None:
    context, me = request.context, request.me
    assert context.workbook
    kind, rival = _read(request, context.workbook, command.args)
    if rival.id == me.id:
        raise Refusal("fight.not_oneself")
    _check(request, context.workbook, kind, (me, rival))
    challenge = Challenge(me.id, kind.name, request.post.at, request.post.id)
    others = tuple(each for each in _standing(request, rival) if each.challenger != me.id)
    context.records.put(CHALLENGES, rival.id, replace(challenge, earlier=others))
    event = reply("fight.challenge", name=me.name, rival=rival.name, kind=kind.name, minutes=MINUTES)
    request.answer(event, also_to=context.people.account_of(rival.id), expires_at=challenge.lapses_at)


def _standing(request: Request, rival: Character | None) -> list[Challenge]:
    context = request.context
    latest = context.records.get(CHALLENGES, rival.id) if rival else None
    made = (*latest.earlier, replace(latest, earlier=())) if latest else ()
    return [c for c in made if request.post.at <= c.lapses_at and c.challenger in context.people.characters]


def _meant(request: Request, name: str) -> Challenge:
    """The one that is named, else the one that is replied to, else the only one. Raises Refusal."""
    context, standing, parent = request.context, _standing(request, request.me), request.post.parent
    if not standing:
        raise Refusal("fight.no_challenge")
    if who := context.people.find(name):
        meant = [each for each in standing if each.challenger == who.id]
    else:
        answer = context.history.bot_post(parent) if parent else None
        meant = [each for each in standing if each.post == (answer.cause if answer else parent)] or standing
    if len(meant) == 1:
        return meant[0]
    names = [context.people.name_of(each.challenger) for each in standing]
    if len(names) == 1:
        raise Refusal("fight.other_challenger", name=names[0])
    raise Refusal("fight.which_challenger", names=names)


def question(request: Request) -> Iterator[Question]:
    for challenge in _standing(request, request.character)[-1:]:
        yield Question(Command(ACCEPT), challenge.at, in_the_open=True, subject=("도전", challenge.kind))


def _accept(request: Request, command: Command) -> None:
    context = request.context
    assert context.workbook and context.workbook_number
    challenge = _meant(request, command.rest(0))
    pair = context.people.characters[challenge.challenger], request.me
    kind = kind_named(context.workbook, challenge.kind)
    _check(request, context.workbook, kind, pair)
    context.records.put(CHALLENGES, request.me.id, None)
    sides = tuple((Seat(who.name, who.id),) for who in pair)
    open_fight(context, Fight(context.workbook_number, kind.name, sides, by_challenge=True), request)


def specs(book: Workbook) -> list[CommandSpec]:
    if not (examples := tuple(f"[도전/{kind.name}/도윤]" for kind in open_kinds(book))):
        return []
    return [
        CommandSpec("도전", _challenge, TOPIC, examples, "player", loose=True, arguments=1),
        CommandSpec(
            ACCEPT,
            _accept,
            TOPIC,
            who="player",
            game=KIND,
            claims=lambda request, _: bool(_standing(request, request.character)),
        ),
    ]
