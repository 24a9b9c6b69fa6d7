"""Skills by DM: reading what was asked, and handing it to the duel or to the day."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import takewhile

from josagye.chat.commands import Command
from josagye.events import Refusal, to_player
from josagye.features.sauvemoi.arguments import SHEET
from josagye.features.sauvemoi.characters import Sheets, my_sheet
from josagye.features.sauvemoi.game_type import DUEL, DuelRunner, duel_of, real_duel_of
from josagye.features.sauvemoi.records import DAYS, DUELS, ONE_DAY, edit_day, today, todays_map
from josagye.features.sauvemoi.rules.duel_state import Roll, UseSkill
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.features.sauvemoi.rules.skills import SKILLS, find_skill
from josagye.features.sauvemoi.rules.skills.intel import trade
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill, Camp, Cast, DaySkill
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.features.sauvemoi.skill_reading import ANY_SKILL, asked_first, is_name_or_figure, read_cast
from josagye.referee.arguments.kinds import REMARK
from josagye.referee.arguments.resolver import takes
from josagye.referee.commitments import StoredDice
from josagye.referee.context import Context
from josagye.referee.request import CommandSpec, Request
from josagye.text import bare

_USING = ("사용", "발동")  # as in [보호막 사용]


@contextmanager
def camp(context: Context) -> Iterator[Camp]:
    """The world as the day's skills see it. What they change is stored, and what they tell is sent."""
    duels = (game.state for game in context.records.live(DUELS).values() if not game.state.practice)
    fighting = {fighter.id for duel in duels for fighter in duel.fighters}
    world = Camp(today(context), deepcopy(todays_map(context)), Sheets(context).characters, fighting)
    world.help_enemies = SauvemoiSettings.of(context.settings).duel.help_enemies
    world.day_ends = SauvemoiSettings.of(context.settings).moment(
        world.today + ONE_DAY, SauvemoiSettings.of(context.settings).schedule.map
    )
    world.consumable = SauvemoiSettings.of(context.settings).map.consumable
    yield world
    if world.day:
        context.records.put(DAYS, str(world.day.date), world.day)
    for who in world.changed.values():
        Sheets(context).put(who)
    context.mail.deliver(world.events)


def _use(request: Request, command: Command) -> None:
    me, people, named = my_sheet(request), request.context.people, find_skill(command.verb)
    args = tuple(text for text in command.args if bare(text) not in _USING or people.find(text))
    if not named and args and not people.find(args[0]) and (named := find_skill(args[0])):
        args = args[1:]
    skill = SKILLS.get(me.skill or "")
    if skill is None or named not in (None, skill):
        raise Refusal("skill.not_yours")
    if not me.in_play:
        raise Refusal("skill.out")
    if isinstance(skill, DaySkill):
        cast = read_cast(request, args)
        if asked_first(request, skill, cast):
            return
        with camp(request.context) as world:
            skill.use(world, cast)
    elif unread := [text for text in args if not is_name_or_figure(people, text)]:
        # [체력교환 안 함] must not be taken for a yes.
        raise Refusal("skill.unread", text=unread[0][:40])
    elif asked_first(request, skill, Cast(me, request.post.at)):
        return
    elif runner := real_duel_of(request.context, me.id):
        runner.admit(request, gated=False)
        _check_as_written(request, runner, UseSkill(me.id, skill.id))
        runner.act(UseSkill(me.id, skill.id), request, secret=True)
    else:
        assert isinstance(skill, BattleSkill)
        _send_ahead(request, skill)


def _check_as_written(request: Request, runner: DuelRunner, action: UseSkill) -> None:
    """Dice do not wait for DMs. Any that were rolled after this was written do not count for it."""
    since = takewhile(lambda move: move.at > request.post.at, reversed(runner.game.moves))
    if rollers := [move.action.fighter for move in since if isinstance(move.action, Roll)]:
        as_it_stood = deepcopy(runner.state)
        for roller in rollers:
            as_it_stood.fighter(roller).die = None
        DUEL.step(as_it_stood, action, StoredDice(request.context, runner.id, runner.timing.asked_by))


def _send_ahead(request: Request, skill: BattleSkill) -> None:
    context, me, day = request.context, my_sheet(request), todays_map(request.context)
    cell = day.cell_of(me.id) if day and day.phase != "lineups" else None
    if not (skill.ahead_of_duel and day and cell and cell.state == "waiting"):
        raise Refusal(
            "skill.not_in_practice" if duel_of(context, me.id) else "skill.in_battle_only", skill=skill
        )
    if me.id in day.armed:
        raise Refusal("skill.already_armed")
    edit_day(context, day.date).armed[me.id] = skill.id
    context.mail.deliver([to_player(me.id, f"{skill.id}.armed")])


@takes(SHEET, REMARK)
def _trade(request: Request, ally: Sheet, remark: str | None) -> None:
    with camp(request.context) as world:
        trade(world, my_sheet(request), ally)


SPECS = (
    CommandSpec(
        ANY_SKILL,
        _use,
        "스킬",
        ("[스킬]", "[스킬/도윤]", "[스킬/서아/30]"),
        "player",
        True,
        "strict",
        loose=True,
    ),
    CommandSpec("교체", _trade, "스킬", ("[교체/서아]",), "player", True, "day", loose=True),
    *(
        CommandSpec(
            skill.name,
            _use,
            who="player",
            secret=True,
            waits_for="strict",
            aliases=(skill.code, skill.id),
            loose=True,
        )
        for skill in SKILLS.values()
    ),
)
