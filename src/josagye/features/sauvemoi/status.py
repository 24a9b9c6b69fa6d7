"""A player's own sheet: seeing it, and spending points."""

import re

from josagye.chat.commands import Command
from josagye.community.status import STATUS
from josagye.events import Event, Refusal, private, reply, to_player
from josagye.features.sauvemoi.characters import Sheets, my_sheet
from josagye.features.sauvemoi.columns import COLUMNS, STAT_KEYS
from josagye.features.sauvemoi.game_type import DUEL, duel_of, real_duel_of
from josagye.features.sauvemoi.records import today, todays_map
from josagye.features.sauvemoi.rules.sheet import STAT_RANGE, Sheet
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.context import Context
from josagye.referee.questions import ask
from josagye.referee.request import CommandSpec, Request
from josagye.roster.form import RosterForm, RosterPart

_HEADERS = RosterForm([RosterPart(COLUMNS)])
_STAT = re.compile(r"([^\d\s/,:=+.-]*)[\s:=]*([+-]?\d{1,4}(?:\.\d+)?)")


def status(context: Context, who: Sheet) -> Event:
    runner, day = real_duel_of(context, who.id), todays_map(context)
    cell = day and day.cell_of(who.id)
    spent = who.skill_used_on == today(context) or bool(runner and runner.state.fighter(who.id).skill_spent)
    skill = SKILLS.get(who.skill or "")
    early = (
        isinstance(skill, BattleSkill)
        and skill.in_window
        and not SauvemoiSettings.of(context.settings).duel.reaction_seconds
    )
    return to_player(
        who.id,
        "status.sheet",
        who=Sheets(context).shown(who),
        skill=skill,
        spent=spent,
        early=early,
        cell=cell and cell.number,
    )


def points_to_spend(context: Context, who: Sheet) -> list[Event]:
    """A line for whoever has points that they can still spend."""
    points = who.budget(SauvemoiSettings.of(context.settings).homework.tasks) - who.stats.points
    can_spend = points > 0 and not who.last_duel and not who.retired and not real_duel_of(context, who.id)
    return [to_player(who.id, "status.points", points=points, stats=who.stats)] if can_spend else []


def beside_own_sheet(context: Context, me: Sheet) -> list[Event]:
    runner = duel_of(context, me.id)
    prompt = runner and (
        private("duel.in_window") if DUEL.window(runner.state) else DUEL.prompt(runner.state)
    )
    return [*points_to_spend(context, me), *([prompt] if prompt else [])]


def _set_stats(request: Request, command: Command) -> None:
    me = my_sheet(request)
    budget = me.budget(SauvemoiSettings.of(request.context.settings).homework.tasks)
    outside = _STAT.findall(request.reading.prose) if not (command.args or request.proxy) else []
    if len(outside) == len(STAT_KEYS) and not me.last_duel:
        values = _read_stats(Command(command.verb, (request.reading.prose,)))
        meant = Command(command.verb, tuple(str(values[key]) for key in STAT_KEYS))
        ask(request, meant, reply("stats.outside_brackets"))
        return
    if command.args:
        if me.last_duel:
            raise Refusal("stats.locked")
        me = me.with_values(_read_stats(command))
        if me.stats.points > budget:
            raise Refusal("stats.overspent", points=me.stats.points, budget=budget)
        Sheets(request.context).put(me)
    request.say(
        "stats.sheet", stats=me.stats, budget=budget, changed=bool(command.args), locked=bool(me.last_duel)
    )


def _read_stats(command: Command) -> dict[str, int]:
    """Three numbers in the sheet's order, or in any order with their names."""
    found = _STAT.findall(command.rest(0))
    keys = [
        column.key if (column := _HEADERS.find(label)) else key
        for (label, _), key in zip(found, STAT_KEYS, strict=False)
    ]
    numbers = [float(number) for _, number in found]
    if (
        len(found) != len(STAT_KEYS)
        or set(keys) != set(STAT_KEYS)
        or not all(n in STAT_RANGE for n in numbers)
    ):
        raise Refusal("stats.usage")
    return dict(zip(keys, map(int, numbers), strict=True))


SPECS = (
    STATUS,  # here for its place in the help
    CommandSpec(
        "스탯",
        _set_stats,
        "캐릭터",
        ("[스탯/5/3/2]", "[스탯]"),
        "player",
        True,
        "day",
        aliases=("스텟",),
        loose=True,
    ),
)
