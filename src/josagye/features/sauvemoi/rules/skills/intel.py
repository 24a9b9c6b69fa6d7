"""Skills that learn something of the day's map. Asking again never tells more."""

import random
from collections.abc import Callable

from josagye.events import Refusal
from josagye.features.sauvemoi.rules.day import Day, Placement
from josagye.features.sauvemoi.rules.sheet import Sheet
from josagye.features.sauvemoi.rules.skills.kinds import Camp, Cast, DaySkill


def _map(camp: Camp) -> Day:
    if camp.day is None:
        raise Refusal("day.no_map")
    return camp.day


def _foe(day: Day, me: Placement) -> Placement | None:
    return next((foe for foe in day.bracket if foe.cell == me.cell and foe.faction != me.faction), None)


def _sight(skill_id: str, name: str, code: str, see: Callable[[Day, Placement], object]) -> DaySkill:
    """A skill that tells a placed fighter one thing about their cell."""

    def answer(camp: Camp, day: Day, cast: Cast) -> None:
        if me := day.placement(cast.caster.id):
            camp.update(cast.caster, skill_used_on=camp.today)
            camp.tell(me.character, f"{skill_id}.answer", cell=me.cell, seen=see(day, me))
        else:
            camp.tell(cast.caster.id, "skill.not_placed")

    def use(camp: Camp, cast: Cast) -> None:
        day = _map(camp)
        cell = day.cell_of(cast.caster.id)
        if day.phase == "lineups":
            day.questions[cast.caster.id] = None
            camp.tell(cast.caster.id, "skill.asked", at=day.bracket_at)
        elif cell and cell.state != "waiting":
            raise Refusal("skill.duel_opened")
        else:
            answer(camp, day, cast)

    return DaySkill(skill_id, name, code, use, answer)


def _see_reward(day: Day, me: Placement) -> str:
    return day.cells[me.cell - 1].reward


def _see_hp(day: Day, me: Placement) -> int | None:
    return foe.standing if (foe := _foe(day, me)) else None


def _see_foe(day: Day, me: Placement) -> str | None:
    return foe.name if (foe := _foe(day, me)) else None


def _find_item(camp: Camp, cast: Cast) -> None:
    day = _map(camp)
    # The reward may have been renamed since this map opened.
    name = camp.consumable if any(cell.reward == camp.consumable for cell in day.cells) else day.consumable
    cells = [cell.number for cell in day.cells if cell.reward == name]
    found = random.Random(f"{day.secret}|{cast.caster.id}").choice(cells) if cells else None
    camp.update(cast.caster, skill_used_on=camp.today)
    camp.tell(cast.caster.id, "item_sight.answer", cell=found)


def _name_enemy(camp: Camp, cast: Cast) -> None:
    day = _map(camp)
    if cast.caster.skill_used_on == camp.today:
        raise Refusal("skill.used_today")
    if not day.is_in_time(cast.at):
        raise Refusal("scout.too_late")
    if not cast.target or cast.target.faction == cast.caster.faction or not cast.target.in_play:
        raise Refusal("scout.usage")
    day.questions[cast.caster.id] = cast.target.id
    camp.update(cast.caster, skill_used_on=camp.today)
    if day.phase == "lineups":
        camp.tell(cast.caster.id, "skill.asked", at=day.bracket_at)
    else:
        _report_enemy(camp, day, cast)


def _report_enemy(camp: Camp, day: Day, cast: Cast) -> None:
    assert cast.target
    enemy = day.placement(cast.target.id)
    camp.tell(cast.caster.id, "scout.answer", name=cast.target.name, cell=enemy and enemy.cell)


def trade(camp: Camp, scout: Sheet, ally: Sheet) -> None:
    """The scout's one change to the lineup: `ally` goes to the scouted enemy's cell."""
    day = _map(camp)
    enemy_id = day.questions.get(scout.id)
    if not enemy_id or day.phase != "sealed":
        raise Refusal("scout.no_trade_now")
    if scout.id in day.traded:
        raise Refusal("scout.traded_already")
    if not (enemy := day.placement(enemy_id)):
        raise Refusal("scout.enemy_not_placed")
    origin = day.cell_of(ally.id) if ally.faction == scout.faction else None
    if not origin:
        raise Refusal("scout.ally_not_placed", name=ally.name)
    if origin.number == enemy.cell:
        raise Refusal("scout.already_there", name=ally.name, cell=enemy.cell)
    cells = day.lineups[scout.faction].cells
    moves = {enemy.cell: cells.pop(origin.number)}
    if enemy.cell in cells:
        moves[origin.number] = cells[enemy.cell]
    cells.update(moves)
    day.traded.append(scout.id)
    camp.tell(scout.id, "scout.traded", moves=[(camp.characters[who].name, n) for n, who in moves.items()])
    for number, moved in moves.items():
        if moved != scout.id:
            camp.tell(moved, "scout.moved", cell=number)


SKILLS = (
    _sight("reward_sight", "보상감지", "정보1", _see_reward),
    _sight("hp_sight", "체력감지", "정보2", _see_hp),
    _sight("foe_sight", "상대감지", "정보3", _see_foe),
    DaySkill("item_sight", "소모품탐지", "정보4", _find_item),
    DaySkill("scout", "정찰", "정보5", _name_enemy, _report_enemy, about_someone=True),
)
