"""Keeping the season whole when an operator's command, or a player's, is taken back."""

from collections import Counter
from datetime import date

from josagye.events import Event, Refusal, private
from josagye.features.sauvemoi.characters import Sheets
from josagye.features.sauvemoi.loot import loot_totals
from josagye.features.sauvemoi.records import DAYS, DUELS, REST_DAYS, TASKS, edit_day, today
from josagye.features.sauvemoi.rules.day import Day
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import DaySkill
from josagye.features.sauvemoi.sheets import bring_duel_up_to_date
from josagye.referee.acts import LoggedAct
from josagye.referee.context import Context


def reconcile(context: Context) -> None:
    fighting = Counter(
        fighter.id for game in context.records.live(DUELS).values() for fighter in game.state.fighters
    )
    if not Sheets(context).characters.keys() >= fighting.keys() | _named_on_maps(context):
        raise Refusal("revert.in_use")
    for fighter, duels in fighting.items():
        if duels > 1:
            raise Refusal("duel.busy", name=context.people.name_of(fighter))
        bring_duel_up_to_date(context, Sheets(context)[fighter])
    for faction, items in loot_totals(context).items():
        for item, count in items.items():
            if count < 0:
                raise Refusal("undo.loot_spent", faction=faction, item=item)
    for change in context.records.changes():
        if change.record_type is DAYS:
            _check_cells(context, change.before, change.after)
            _follow_timetable(context, change.before, change.after)
        elif change.record_type is TASKS and change.after.closed and change.before.due != change.after.due:
            raise Refusal("revert.homework_closed")
        elif change.record_type is REST_DAYS and (day := date.fromisoformat(change.key)) <= today(context):
            raise Refusal("revert.day_begun", date=day)


def why_act_stands(context: Context, act: LoggedAct) -> Event | None:
    name = context.people.name_of(act.character)
    if act.touches(TASKS):  # to hand it in afresh would roll its die again
        return private("undo.homework", name=name)
    for change in act.touches(DAYS):
        day, before, after = context.records.need(DAYS, change["key"]), change["before"], change["after"]
        if day.date != today(context):
            return private("undo.day_over")
        # The bracket is drawn from the lineups as they stood at its close, and intel answers from that.
        if before["lineups"] != after["lineups"] and before["phase"] == "lineups" != day.phase:
            return private("extend.bracket_closed")
        if before["traded"] != after["traded"] and day.phase == "battles":
            return private("undo.battles_started")
    return None


def _named_on_maps(context: Context) -> set[str]:
    days = context.records.all(DAYS).values()
    lineups = [lineup for day in days for lineup in (*day.lineups.values(), *day.late_lineups.values())]
    placed = {who for lineup in lineups for who in (lineup.sender, *lineup.cells.values())}
    return placed | {who for day in days for question in day.questions.items() for who in question if who}


def _check_cells(context: Context, before: Day, day: Day) -> None:
    """No cell that has opened changes its fighters, unless it goes back to their duel."""
    for cell in day.cells:
        placed = set(day.fighters_in(cell.number))
        if cell.state == "waiting" or placed == set(before.fighters_in(cell.number)):
            continue
        fighters = context.records.need(DUELS, cell.duel).state.fighters if cell.duel else []
        if not fighters or placed != {fighter.id for fighter in fighters}:
            raise Refusal("revert.cell_opened", cell=cell.number)


def _intel_was_told(context: Context, day: Day) -> bool:
    users = (who for who in Sheets(context).roster if who.skill_used_on == day.date)
    skills = (SKILLS.get(who.skill or "") for who in users)
    return any(isinstance(skill, DaySkill) and skill.at_bracket for skill in skills)


def _follow_timetable(context: Context, before: Day, day: Day) -> None:
    """A deadline goes back only if what it set off can. No day that is past opens again."""
    if day.phase in ("lineups", "sealed") and day.date != today(context):
        raise Refusal("rest.too_late", date=day.date)
    if (before.bracket_at, before.battles_at) == (day.bracket_at, day.battles_at):
        return
    if day.phase == "battles":
        raise Refusal("extend.battles_started")
    if day.phase == "sealed" and (before.phase == "lineups" or day.bracket_at > context.now):
        if before.phase == "sealed" and _intel_was_told(context, day):
            raise Refusal("revert.intel_told")
        # If its time has passed, the clock closes the bracket again, on the lineups as they are now.
        reopened = edit_day(context, day.date)
        reopened.phase, reopened.bracket = "lineups", []
