"""Sauvemoi's columns of the roster, and what it asks of a file."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from josagye.features.sauvemoi.rules.sheet import (
    BASE_POINTS,
    MAX_BONUS,
    MAX_HP,
    STAT_RANGE,
    Sheet,
    Stats,
    point_budget,
)
from josagye.features.sauvemoi.rules.skills import SKILLS, find_skill
from josagye.roster.columns import FACTION, BadCell, Column, Value, headers, means_nothing, read_number
from josagye.roster.form import Cells, Entry, RosterPart
from josagye.text import closest, fold

FACTIONS = 2
STAT_KEYS = ("strength", "judgement", "accuracy")

MAX_HOMEWORK = 366
_FACTIONS_SHOWN = 5


def _hp(text: str) -> int:
    return read_number(fold(text).removesuffix(f"/{MAX_HP}"), 0, MAX_HP)


def _skill(text: str) -> str | None:
    if means_nothing(text):
        return None
    # Staff often write the code and the name together: `전투4 (주사위교환)`.
    skill, *others = map(find_skill, re.findall(r"[^():/]+", fold(text)) or [""])
    if skill and all(other is skill for other in others):
        return skill.id
    similar = closest(text, [skill.name for skill in SKILLS.values()])
    raise BadCell("없는 스킬입니다" + (f". 비슷한 스킬: {similar}" if similar else ""))


def skill_name(skill: Value) -> str | None:
    return SKILLS[str(skill)].name if skill else None


_stat = partial(read_number, low=STAT_RANGE[0], high=STAT_RANGE[-1])

COLUMNS = (
    Column("strength", headers("힘 근력 strength str"), _stat, required=True),
    Column("judgement", headers("판단력 판단 judgement judgment jdg"), _stat, required=True),
    Column("accuracy", headers("정확도 정확 accuracy acc"), _stat, required=True),
    Column(
        "skill",
        headers("스킬 특수스킬 스킬명 스킬이름 보유스킬 기술 skill skills"),
        _skill,
        vague=("기술",),
        on_add=True,
        show=skill_name,
    ),
    Column(
        "homework",
        headers("과제 과제수 과제횟수 과제수행 과제수행횟수 완료과제 homework tasks tasksdone"),
        partial(read_number, low=0, high=MAX_HOMEWORK),
        blank=0,
    ),
    Column("hp", headers("체력 현재체력 남은체력 hp currenthp health"), _hp, blank=MAX_HP),
)


def roster_part(tasks: int | None) -> RosterPart:
    """`tasks` is the number of homework tasks in the season, if known."""
    return RosterPart(COLUMNS, FACTIONS, partial(_check, tasks), lambda row: sheet_state(new_sheet(row)))


def new_sheet(row: Mapping[str, Value]) -> Sheet:
    """Sauvemoi's values from a row. Whose they are is left blank."""
    stats = Stats(*(int(str(row[key])) for key in STAT_KEYS))
    values = {column.key: row[column.key] for column in COLUMNS if column.key in row}
    allowance = 0 if "homework" in row else stats.points
    return Sheet("", "", "", "", stats, allowance=allowance).with_values(values)


def sheet_state(who: Sheet) -> Cells:
    return {key: who.value(key) for key in (*(c.key for c in COLUMNS), "shield", "badge_used", "out")}


def _check(tasks: int | None, entries: Sequence[Entry]) -> list[str]:
    warnings: list[str] = []
    for entry in entries:
        _check_budget(entry, tasks, warnings)
    _check_factions([entry for entry in entries if FACTION.key in entry.cells])
    return warnings


def _check_budget(entry: Entry, tasks: int | None, warnings: list[str]) -> None:
    if not all(key in entry.cells for key in STAT_KEYS):
        return
    points, done = sum(int(str(entry.cells[key])) for key in STAT_KEYS), entry.cells.get("homework")
    most = point_budget(done, tasks) if isinstance(done, int) else BASE_POINTS + MAX_BONUS
    least = most if isinstance(done, int) else BASE_POINTS
    subject = f"힘·판단력·정확도의 합 {points}"
    if points > most:
        reason = f"과제 {done}회로는 " if isinstance(done, int) else ""
        entry.problems.append(entry.remark(subject, f"{reason}{most}점까지 쓸 수 있습니다"))
    elif points < least:
        warnings.append(entry.remark(subject, f"{least - points}점이 남습니다"))


def _check_factions(members: Sequence[Entry]) -> None:
    """Of three, the smallest is taken for the slip."""
    sizes = Counter(entry.cells[FACTION.key] for entry in members).most_common(_FACTIONS_SHOWN)
    census = ", ".join(f"{name} {size}명" for name, size in sizes)
    for entry in members:
        if entry.cells[FACTION.key] not in dict(sizes[:FACTIONS]):
            entry.fault(FACTION, entry.cells[FACTION.key], f"진영은 둘이어야 합니다({census})")
