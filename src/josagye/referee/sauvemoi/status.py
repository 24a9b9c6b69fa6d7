"""A player's own sheet: seeing it, and spending points."""

import re

from josagye.chat.commands import Command
from josagye.games.core import Event, Refusal, public, to_player
from josagye.games.sauvemoi.character import STAT_RANGE, Character
from josagye.games.sauvemoi.skills import SKILLS
from josagye.games.sauvemoi.skills.kinds import BattleSkill
from josagye.referee.desk import Desk
from josagye.referee.request import Request, Spec
from josagye.referee.sauvemoi.shelves import today, todays_map
from josagye.referee.sauvemoi.table import TABLE, duel_of, real_duel_of
from josagye.referee.state import CHARACTERS
from josagye.roster.columns import find_column
from josagye.roster.sheet import STAT_KEYS

_STAT = re.compile(r"([^\d\s/,:=+.-]*)[\s:=]*([+-]?\d{1,4}(?:\.\d+)?)")


def status(desk: Desk, who: Character) -> Event:
    play, day = real_duel_of(desk, who.id), todays_map(desk)
    cell = day and day.cell_of(who.id)
    spent = who.skill_used_on == today(desk) or bool(play and play.state.fighter(who.id).skill_spent)
    skill = SKILLS.get(who.skill or "")
    early = isinstance(skill, BattleSkill) and skill.in_window and not desk.settings.duel.reaction_seconds
    return to_player(
        who.id,
        "status.sheet",
        who=desk.people.shown(who),
        skill=skill,
        spent=spent,
        early=early,
        cell=cell and cell.number,
    )


def _show_status(request: Request, command: Command) -> None:
    play = duel_of(request.desk, request.me.id)
    prompt = play and (public("duel.in_window") if TABLE.window(play.state) else TABLE.prompt(play.state))
    request.whisper(status(request.desk, request.me), *([prompt] if prompt else []))


def _set_stats(request: Request, command: Command) -> None:
    me = request.me
    budget = me.budget(request.desk.settings.homework.tasks)
    if command.args:
        if me.last_duel:
            raise Refusal("stats.locked")
        me = me.with_values(_read_stats(command))
        if me.stats.points > budget:
            raise Refusal("stats.overspent", points=me.stats.points, budget=budget)
        request.desk.records.put(CHARACTERS, me.id, me)
    request.say(
        "stats.sheet", stats=me.stats, budget=budget, changed=bool(command.args), locked=bool(me.last_duel)
    )


def _read_stats(command: Command) -> dict[str, int]:
    """Three numbers in the sheet's order, or in any order with their names."""
    found = _STAT.findall(command.rest(0))
    keys = [
        column.key if (column := find_column(label)) else key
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
    Spec("상태", _show_status, "캐릭터", who="player"),
    Spec(
        "스탯",
        _set_stats,
        "캐릭터",
        ("[스탯/5/3/2]", "[스탯]"),
        "player",
        True,
        "season",
        aliases=("스텟",),
        loose=True,
    ),
)
