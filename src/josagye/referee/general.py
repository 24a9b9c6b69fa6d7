"""The commands that belong to no game: casual dice, help, disputes and opting out."""

from collections.abc import Callable

from josagye.chat.commands import DICE, Command
from josagye.dice.notation import MAX_DICE, MAX_SIDES, BadDice, Expression, Rolled, parse_dice
from josagye.events import Refusal, reply, to_operators
from josagye.referee import timers
from josagye.referee.feature import Feature
from josagye.referee.game_runner import find_runner, runners_of
from josagye.referee.records import CHARACTERS, OPTED_OUT, PAUSE
from josagye.referee.registry import registry_of
from josagye.referee.request import CommandSpec, Request
from josagye.text import bare

CASUAL_DIE = "casual"
OPT_IN = "수신재개"
_DISPUTED_POSTS = 4
_LONGEST_WORKING = 120


def casual_die(request: Request) -> Callable[[int], int]:
    """Gives this post's next face for a number of sides."""
    chance, post_id = request.context.chance, request.post.id
    secret = chance.secret(f"{CASUAL_DIE}|{post_id}")
    return lambda sides: chance.face(secret, str(next(request.dice_drawn)), post_id, sides)


def roll_casually(request: Request, dice: Expression) -> Rolled:
    return dice.roll(casual_die(request))


def _roll(request: Request, command: Command) -> None:
    try:
        dice = parse_dice(command.args[0])
    except BadDice as error:
        raise Refusal(f"dice.bad_{error.limit}", dice=MAX_DICE, sides=MAX_SIDES) from None
    assert dice
    if any(game_type.claim_dice(request, dice) for game_type in request.context.registry.game_types.values()):
        return
    rolled = roll_casually(request, dice)
    worth_showing = rolled.working != str(rolled.total) and len(rolled.working) <= _LONGEST_WORKING
    working = rolled.working if worth_showing else None
    request.answer(reply("dice.rolled", dice=str(dice), working=working, total=rolled.total), die=CASUAL_DIE)


def _is_casual(request: Request, command: Command) -> bool:
    """Plain dice, of somebody in no game that could take them for a move."""
    try:
        return parse_dice(command.args[0]) is not None and not runners_of(request)
    except BadDice:
        return False


def _always(request: Request, command: Command) -> bool:
    return True


def _help(request: Request, command: Command) -> None:
    for_operator = request.by_operator and request.post.reach == "direct"
    specs = [
        s for s in registry_of(request.context).specs if s.topic and (for_operator or s.who != "operator")
    ]
    wanted = bare(command.rest(0))
    features = registry_of(request.context).features
    chosen = [spec for spec in specs if wanted in (bare(spec.topic), bare(spec.verb))]
    entries = [reply("manual.entry", examples=spec.usage, key=spec.help_key) for spec in chosen]
    entries += [line for feature in features if wanted for line in feature.help(wanted)]
    if entries:
        request.answer(*entries)
        return
    topics: dict[str, list[str]] = {}
    for spec in specs:
        topics.setdefault(spec.topic, []).append(spec.usage[0])
    lines = (reply("manual.topic", topic=topic, examples=examples) for topic, examples in topics.items())
    request.answer(*lines, *(line for feature in features for line in feature.help("")), reply("manual.more"))


def _dispute(request: Request, command: Command) -> None:
    context = request.context
    game_types = context.registry.game_types.values() if request.character else ()
    ended = [game_type.last_game_of(request.me) for game_type in game_types]
    candidates = [request.thread, *(runner.id for runner in runners_of(request)), *ended]
    for runner in (find_runner(context, game_id) for game_id in candidates if game_id):
        if players := request.player_ids.intersection(runner.game_type.members(runner.state)):
            break
    else:
        raise Refusal("dispute.no_game")
    request.game = runner.id
    judgements = [row for row in context.tx.outbox.of_game(runner.id) if row.lane == runner.id][
        -_DISPUTED_POSTS:
    ]
    posts = [item.post for item in context.tx.inbox.of_game(runner.id) if item.post.reach != "direct"]
    alert = to_operators(
        "dispute.alert",
        name=context.people.name_of(players.pop()),
        reason=(command.rest(0) or request.reading.prose)[:300],
        game=runner.id,
        url=runner.url,
        posts=[(post.at, post.author.handle, post.text[-80:]) for post in posts[-_DISPUTED_POSTS:]],
        judgements=[row.text for row in judgements],
        dice=[die.face for die in context.tx.dice_log.of_game(runner.id)][-20:],
    )
    context.mail.deliver([alert], game=runner.id)
    request.answer(reply("dispute.received", ended=runner.game.ended))


def _opt_out(request: Request, command: Command) -> None:
    request.context.records.put(OPTED_OUT, request.player.id, True)
    request.say("people.opted_out")
    if request.character:
        request.context.mail.deliver([to_operators("people.opted_out_alert", name=request.me.name)])


def _opt_in(request: Request, command: Command) -> None:
    request.context.records.put(OPTED_OUT, request.player.id, None)
    request.say("people.opted_in")


GENERAL = Feature(
    specs=(
        CommandSpec(DICE, _roll, "기본", ("[D50]", "[2D6+4]"), waits_for="game", independent=_is_casual),
        CommandSpec(
            "도움말",
            _help,
            "기본",
            ("[도움말]", "[도움말/기본]"),
            aliases=("help",),
            loose=True,
            independent=_always,
        ),
        CommandSpec("이의", _dispute, "기본", ("[이의/사유]",), aliases=("이의제기",), loose=True),
        CommandSpec("수신거부", _opt_out, "기본", aliases=("stop",)),
        CommandSpec(OPT_IN, _opt_in, "기본"),
    ),
    keeps_verbs=True,
    record_types=(CHARACTERS, PAUSE),
    deadlines=(timers.deadlines,),
    on_posted={"game": timers.on_posted},
)
