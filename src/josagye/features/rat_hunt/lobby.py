"""Opening a hunt and gathering its party."""

from collections.abc import Sequence

from josagye.chat.commands import Command
from josagye.events import Event, Refusal, public
from josagye.features.rat_hunt import words
from josagye.features.rat_hunt.game_type import HUNT, HuntRunner, person
from josagye.features.rat_hunt.places import (
    check_in_the_open,
    is_master,
    mastered_hunt,
    own_hunt,
    seat,
    thread_hunt,
)
from josagye.features.rat_hunt.records import HUNTS, has_reward
from josagye.features.rat_hunt.rules.actions import ChooseReward, Join, Leave, SetRat, Start
from josagye.features.rat_hunt.rules.state import Hunt, Person, RatStat, Rules
from josagye.features.rat_hunt.settings import HuntSettings
from josagye.referee.game_runner import GameRunner, running
from josagye.referee.request import CommandSpec, Handler, Request
from josagye.text import links_in

LONGEST_DESCRIPTION = 300
_SHORTEST_SCENE = 4  # letters of prose; fewer are an exclamation


def _author(request: Request, runner: HuntRunner | None = None) -> Person:
    if not request.player.id:  # an operator acts for a character whose account has not been looked up
        raise Refusal("hunt.unknown_account", handle=request.player.handle)
    people = request.context.people
    player_id = seat(request, runner) if runner else people.player_id(request.player, request.character)
    people.welcome(player_id, request.player)
    return person(request.context, player_id)


def _open(request: Request, command: Command) -> None:
    context = request.context
    check_in_the_open(request)
    if context.pause.wanted:
        raise Refusal("game.paused")
    master = _author(request)
    for runner in running(context, HUNT):
        if runner.state.in_lobby and is_master(request, runner):
            raise Refusal("hunt.lobby_already_open", url=runner.url)
    description, stats = _read_rat(command.args)
    if len(description) > LONGEST_DESCRIPTION:
        raise Refusal("hunt.description_too_long", length=len(description), limit=LONGEST_DESCRIPTION)
    if links_in(description):
        raise Refusal("hunt.description_has_link")
    switches = HuntSettings.of(context.settings).hunt
    scene = description or " ".join(request.reading.prose.split())[:LONGEST_DESCRIPTION]
    hunt = Hunt(master, Rules(switches.boss_armour_wears, switches.craft_and_give), scene)
    day = context.settings.game_day(context.now)
    runner = GameRunner.open(context, HUNT, hunt, day, *_introduction(request, description), request=request)
    if stats:
        runner.act(SetRat(stats), request)


def _read_rat(args: Sequence[str]) -> tuple[str, dict[RatStat, int]]:
    """The description in the brackets, and any stats that follow it."""
    for start in range(len(args) + 1):
        if stats := words.rat_stats("/".join(args[start:])):
            break
    # On one line, so that no description can pass for the bot's own lines.
    return " ".join("/".join(args[:start]).split()), stats or {}


def _introduction(request: Request, description: str) -> list[Event]:
    """The bot makes up a rat only where the master has set no scene, in this post or in one above it."""
    post = request.post
    if description:
        return [public("hunt.described", description=description)]
    goes_on = post.parent and not request.context.history.bot_post(post.parent)
    if goes_on or sum(map(str.isalpha, request.reading.prose)) >= _SHORTEST_SCENE:
        return [public("hunt.scene_stands")]
    return [public(f"hunt.rat_{part}", part=part, post=post.id) for part in ("place", "looks", "manner")]


def _set_rat(request: Request, command: Command) -> None:
    if runner := mastered_hunt(request):
        check_in_the_open(request)
        runner.admit(request, gated=False)
        if not (stats := words.rat_stats(command.rest(0))):
            raise Refusal("hunt.rat_usage")
        runner.act(SetRat(stats), request)


def _lobby_for(request: Request) -> HuntRunner:
    """That thread's, else the one that they have joined, else the newest."""
    here = thread_hunt(request)
    lobbies = [runner for runner in running(request.context, HUNT) if runner.state.in_lobby]
    # The master of a hunt under way cannot mean to join that one.
    if here and not here.game.ended and (here.state.in_lobby or not is_master(request, here) or not lobbies):
        return here
    if not lobbies:
        raise Refusal("hunt.no_lobby")
    return next((runner for runner in lobbies if runner.state.hunter(seat(request, runner))), lobbies[-1])


def _join(request: Request, command: Command) -> None:
    check_in_the_open(request)
    runner = _lobby_for(request)
    runner.admit(request, gated=False)
    if not runner.state.in_lobby:
        raise Refusal("hunt.already_started")
    skill, _ = words.need(words.SKILLS, command.args, words.JOIN)
    me = _author(request, runner)
    runner.act(Join(me, skill, has_reward(request.context, me.id)), request)


def _choose_reward(request: Request, command: Command) -> None:
    if (runner := own_hunt(request)) is None:
        if command.args:  # a bare [보상] may be a heading in someone's prose
            raise Refusal("hunt.not_in_party")
        return
    check_in_the_open(request)
    runner.admit(request, gated=False)
    stat, rest = words.need(words.STATS, command.args, words.REWARD, "/+1")
    boon, _ = words.need(words.BOONS, rest, f"{words.REWARD}/{words.STATS[stat][0]}")
    runner.act(ChooseReward(seat(request, runner), stat, boon), request)


def _start(request: Request, command: Command) -> None:
    if runner := mastered_hunt(request):
        check_in_the_open(request)
        runner.admit(request, gated=False)
        runner.act(Start(), request)


def _leave(request: Request, command: Command) -> None:
    if runner := own_hunt(request):
        check_in_the_open(request)
        runner.admit(request, gated=False)
        runner.act(Leave(seat(request, runner)), request)


def _spec(verb: str, run: Handler, *examples: str, aliases: tuple[str, ...] = ()) -> CommandSpec:
    loose = bool(examples)
    return CommandSpec(
        verb, run, words.TOPIC, examples, waits_for="game", game=HUNTS.kind, aliases=aliases, loose=loose
    )


SPECS = (
    CommandSpec(
        words.OPEN, _open, words.TOPIC, ("[쥐잡기]", "[쥐잡기/집채만 한 흰 쥐]"), aliases=("쥐를잡자",)
    ),
    _spec(words.JOIN, _join, "[참가/심안]", aliases=("참여",)),
    _spec(words.REWARD, _choose_reward, "[보상/완력/+1]", "[보상/체력/재굴림]"),
    _spec(words.SET_RAT, _set_rat, "[쥐설정/완력 8/체력 40]"),
    _spec(words.START, _start),
    _spec(words.LEAVE, _leave),
)
