"""Opening a duel: on the map, by an operator's order, or as practice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from josagye.chat.commands import Command
from josagye.events import Event, Refusal, public, reply
from josagye.features.sauvemoi.arguments import SHEET
from josagye.features.sauvemoi.characters import Sheets, my_sheet, my_sheet_if_any
from josagye.features.sauvemoi.game_type import DUEL, DuelRunner, duel_of, real_duel_of
from josagye.features.sauvemoi.records import CHALLENGES, Challenge, today
from josagye.features.sauvemoi.rules.duel_state import Duel, Fighter, Rules
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.features.sauvemoi.status import status
from josagye.referee.arguments.kinds import REMARK
from josagye.referee.arguments.resolver import takes
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner
from josagye.referee.question_type import Question
from josagye.referee.request import CommandSpec, Request, operator_command

CHALLENGE_MINUTES = 30


def open_duel(
    context: Context,
    pair: Sequence[Sheet],
    day: date,
    cell: int | None = None,
    sent_ahead: Mapping[str, str] = {},
) -> DuelRunner:
    held = {who.id: who.skill for who in pair}
    armed = [holder for holder, skill in sent_ahead.items() if held.get(holder) == skill]
    fighters = [
        Fighter.of(who, Sheets(context).short_name(who), context.people.faction_name(who.faction))
        for who in pair
    ]
    duel = Duel(fighters, _rules(context), cell, armed=armed)
    runner = GameRunner.open(context, DUEL, duel, day, _introduction(context, duel, pair))
    # To each fighter whatever their skill: a reply in the thread switched to DM would reach the opponent.
    for who in pair:
        invitation = Event(status(context, who).audience, "status.reply_here")
        context.mail.deliver([status(context, who), invitation], game=runner.id, courtesy=True)
    return runner


def _rules(context: Context) -> Rules:
    duel = SauvemoiSettings.of(context.settings).duel
    return Rules(duel.reaction_seconds, duel.show_hp == "always", duel.shield_counts, duel.tie == "draw")


def _introduction(context: Context, duel: Duel, pair: Sequence[Sheet]) -> Event:
    """The one post with whole names. The rest of the thread goes by 애칭."""
    fighters = [(fighter.name, fighter.stats) for fighter in duel.fighters]
    sides = [(context.people.faction_name(who.faction), who.name) for who in pair]
    return public("duel.open", fighters=fighters, sides=sides)


@takes(SHEET, SHEET, REMARK)
def _order_duel(request: Request, first: Sheet, second: Sheet, remark: str | None) -> None:
    context, pair = request.context, [first, second]
    if first.id == second.id:
        raise Refusal("duel.same_fighter")
    for who in pair:
        if not who.in_play:
            raise Refusal("duel.not_in_play", name=who.name)
        if real_duel_of(context, who.id):
            raise Refusal("duel.busy", name=who.name)
    request.game = open_duel(context, pair, today(context)).id
    request.say("duel.ordered", first=first.name, second=second.name)


def _check_free(request: Request, *pair: Sheet) -> None:
    if request.context.pause.wanted:
        raise Refusal("game.paused")
    if not (request.in_the_open or request.proxy):
        raise Refusal("practice.by_mention")
    for who in pair:
        if who.retired:
            raise Refusal("duel.not_in_play", name=who.name)
        if duel_of(request.context, who.id):
            raise Refusal("duel.busy", name=who.name)


def _challenger(request: Request, rival: Sheet) -> Sheet | None:
    """Whose challenge to `rival` stands."""
    challenge = request.context.records.get(CHALLENGES, rival.id)
    fresh = challenge and request.post.at - challenge.at <= timedelta(minutes=CHALLENGE_MINUTES)
    return Sheets(request.context).get(challenge.challenger) if challenge and fresh else None


def challenge_question(request: Request) -> Iterator[Question]:
    if request.thread is None and (me := my_sheet_if_any(request)) and _challenger(request, me):
        asked_at = request.context.records.need(CHALLENGES, request.me.id).at
        yield Question(Command("수락"), asked_at, in_the_open=True, subject=("대련",))


@takes(SHEET, REMARK)
def _challenge(request: Request, rival: Sheet, remark: str | None) -> None:
    context, me = request.context, my_sheet(request)
    if rival.id == me.id:
        raise Refusal("duel.same_fighter")
    _check_free(request, me, rival)
    earlier = _challenger(request, rival)
    context.records.put(CHALLENGES, rival.id, Challenge(me.id, request.post.at))
    facts = {"minutes": CHALLENGE_MINUTES, "replaced": earlier.name if earlier and earlier != me else None}
    event = reply("practice.challenge", name=me.name, rival=rival.name, **facts)
    lapses_at = context.now + timedelta(minutes=CHALLENGE_MINUTES)
    request.answer(event, also_to=context.people.account_of(rival.id), expires_at=lapses_at)


def _accept(request: Request, command: Command) -> None:
    if request.character is None:
        return
    context, me = request.context, my_sheet(request)
    if (challenger := _challenger(request, me)) is None:
        raise Refusal("practice.no_challenge")
    if Sheets(context).find(command.rest(0)) not in (None, challenger):
        raise Refusal("practice.other_challenger", name=challenger.name)
    _check_free(request, challenger, me)
    context.records.put(CHALLENGES, me.id, None)
    pair = challenger, me
    fighters = [Fighter(who.id, Sheets(context).short_name(who), who.stats) for who in pair]
    duel = Duel(fighters, replace(_rules(context), reaction_seconds=0), practice=True)
    GameRunner.open(context, DUEL, duel, today(context), _introduction(context, duel, pair), request=request)


SPECS = (
    CommandSpec("대련", _challenge, "전투", ("[대련/도윤]",), "player", loose=True),
    CommandSpec("수락", _accept, "전투"),
    operator_command("전투", _order_duel, "[전투/하린/도윤]"),
)
