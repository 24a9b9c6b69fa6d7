"""A hunter's turn, from the words of a command to an action."""

from collections.abc import Callable, Sequence
from functools import partial

from josagye.chat.commands import Command
from josagye.events import Refusal
from josagye.features.rat_hunt import words
from josagye.features.rat_hunt.places import check_in_thread, own_hunt, seat
from josagye.features.rat_hunt.records import HUNTS
from josagye.features.rat_hunt.rules.actions import Attack, Craft, Give, Pass, Turn, UseGear, UseSkill
from josagye.features.rat_hunt.rules.state import Hunt, Hunter, Skill
from josagye.referee.request import CommandSpec, Request

Reading = Callable[[Hunt, Hunter, Sequence[str]], Turn]


def _play(read: Reading, request: Request, command: Command) -> None:
    if (runner := own_hunt(request)) is None:
        return
    runner.admit(request)
    check_in_thread(request, runner)
    if runner.timing.up_at is None and not request.proxy:  # this very post brought the turn about
        raise Refusal("game.too_early")
    me = runner.state.hunter(seat(request, runner))
    assert me
    _check_sleights(request, me)
    runner.act(read(runner.state, me, command.args), request)


def _check_sleights(request: Request, me: Hunter) -> None:
    """A sleight of hand that cannot be read holds up its post, or the die would be rolled without it."""
    verb = words.SKILLS["sleight"][0]
    if me.skill == "sleight" and me.uses:
        for command in request.reading.commands:
            if command.verb == verb:
                words.need(words.KNACKS, command.args, verb)


def _skill(skill: Skill, hunt: Hunt, me: Hunter, args: Sequence[str]) -> Turn:
    verb = words.SKILLS[skill][0]
    if skill == me.skill == "part_break":
        return UseSkill(me.id, skill, part=words.need(words.PARTS, args, verb)[0])
    if skill == me.skill == "sleight":
        return UseSkill(me.id, skill, knack=words.need(words.KNACKS, args, verb)[0])
    return UseSkill(me.id, skill)


def _own_skill(hunt: Hunt, me: Hunter, args: Sequence[str]) -> Turn:
    skill, rest = words.find(words.SKILLS, args) or (me.skill, args)
    if rest and skill not in ("part_break", "sleight"):
        # [스킬/도윤] was meant for a duel, and must not cost a turn here.
        raise Refusal("hunt.not_your_skill", skill=me.skill)
    return _skill(skill, hunt, me, rest)


def _craft(hunt: Hunt, me: Hunter, args: Sequence[str]) -> Turn:
    item, rest = words.need(words.CRAFTABLE, args, words.CRAFT)
    return Craft(me.id, item, words.hunter_called(hunt, rest) if rest else None)


def _give(hunt: Hunt, me: Hunter, args: Sequence[str]) -> Turn:
    if (rest := _after_own_gear(me, args)) is not None:
        return Give(me.id, "gear", words.hunter_called(hunt, rest))
    item, rest = words.need(words.GIVABLE, args, words.GIVE, "/이름")
    return Give(me.id, item, words.hunter_called(hunt, rest))


def _use(hunt: Hunt, me: Hunter, args: Sequence[str]) -> Turn:
    if (rest := _after_own_gear(me, args)) is not None:
        args = rest
    aimed = args and me.gear in ("shield", "orb")
    return UseGear(me.id, words.hunter_called(hunt, args) if aimed else None)


def _after_own_gear(me: Hunter, args: Sequence[str]) -> Sequence[str] | None:
    """The other arguments, if the first names the gear that they hold."""
    if (found := words.find(words.GEAR, args)) is None:
        return None
    if found[0] != me.gear:
        raise Refusal("hunt.not_held", item=found[0])
    return found[1]


def _spec(spellings: Sequence[str], read: Reading, *examples: str, free: bool = False) -> CommandSpec:
    return CommandSpec(
        spellings[0],
        partial(_play, read),
        words.TOPIC,
        examples,
        waits_for="game",
        game=HUNTS.kind,
        exclusive=not free,
        prepares=free,
        aliases=tuple(spellings[1:]),
        loose=bool(examples),
    )


_SKILL_EXAMPLES = {"part_break": ("[부위파괴/방어력]",), "sleight": ("[손장난/명중]",)}

SPECS = (
    _spec([words.ATTACK], lambda hunt, me, args: Attack(me.id)),
    _spec([words.CRAFT], _craft, "[제작/무기]", "[제작/방어구]", "[제작/덫]"),
    _spec([words.GIVE], _give, "[양도/무기/도윤]"),
    _spec([words.USE], _use, "[사용]", "[사용/도윤]"),
    _spec([words.PASS, "패스"], lambda hunt, me, args: Pass(me.id)),
    _spec(["스킬"], _own_skill, "[스킬]"),
    *(
        _spec(spellings, partial(_skill, skill), *_SKILL_EXAMPLES.get(skill, ()), free=skill == "sleight")
        for skill, spellings in words.SKILLS.items()
    ),
)
