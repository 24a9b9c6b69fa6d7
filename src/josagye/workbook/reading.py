"""A snapshot to its checked model. The same snapshot, day and games always give the same model."""

from dataclasses import replace
from datetime import date

from josagye.formulas import InBattle
from josagye.formulas.names import MONEY
from josagye.text import fold
from josagye.workbook import stat_checks
from josagye.workbook.checking import Checker
from josagye.workbook.contents import Contents, contents_of
from josagye.workbook.declarations import Declarations
from josagye.workbook.in_force import GameStat, InForce
from josagye.workbook.layout import find_tables
from josagye.workbook.limits import MAX_PROBLEMS
from josagye.workbook.model import (
    Action,
    BattleKind,
    CharacterRow,
    Enemy,
    Options,
    Stat,
    Status,
    TabSummary,
    Workbook,
)
from josagye.workbook.naming import spellings
from josagye.workbook.problems import BadWorkbook, Findings, Problem, Where
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.stat_columns import places_of
from josagye.workbook.tabs import (
    actions,
    battles,
    boxes,
    characters,
    enemies,
    fortune,
    help,
    items,
    keywords,
    macros,
    options,
    patterns,
    places,
    schedule,
    stats,
    statuses,
    stories,
)
from josagye.workbook.tabs.kinds import KINDS

__all__ = ["GameStat", "InForce", "character_headers", "read_workbook"]

_NOTHING_IN_FORCE = InForce()


def character_headers(snapshot: Snapshot) -> tuple[str, ...]:
    """The columns of the characters tabs, by which a caller can tell what games are in force."""
    tables = (table for table in find_tables(snapshot, KINDS, Findings()) if table.kind is characters.KIND)
    spelled: dict[str, str] = {}
    return tuple(
        dict.fromkeys(header for table in tables for header in places_of(table, spelled, Findings()))
    )


def read_workbook(snapshot: Snapshot, imported_on: date, in_force: InForce = _NOTHING_IN_FORCE) -> Workbook:
    """`imported_on` gives a date without a year its year. Raises BadWorkbook with every problem."""
    findings = Findings()
    contents = contents_of(snapshot, findings)
    book = _build(contents, imported_on, in_force, findings, snapshot.digest)
    findings.put_in_order([sheet.table.label for sheet in contents.sheets])
    if findings.is_full:
        advice = (
            f"문제가 {MAX_PROBLEMS}건을 넘어 나머지 식은 확인하지 않았습니다. 고친 뒤 다시 확인해 주세요."
        )
        findings.problems.append(Problem(Where(""), advice))
    if findings.problems:
        raise BadWorkbook(findings)
    return replace(book, warnings=tuple(findings.warnings), left_alone=tuple(findings.left_alone))


def _build(
    contents: Contents, imported_on: date, in_force: InForce, findings: Findings, digest: str
) -> Workbook:
    lines = contents.lines
    declared = Declarations(contents, in_force, findings)
    checker = Checker(declared.names, declared.macros, findings)
    macros.check(declared.macros, checker)
    all_stats, money = _stats(declared, checker)
    roster = _characters(contents, declared)
    by_name = {stat.name: stat for stat in (*all_stats.values(), money)}
    stat_checks.warn_of_unused_values(roster.values(), by_name, findings)
    all_stories = stories.read(lines(stories.KIND), checker)
    all_battles, all_actions, all_statuses, all_enemies = _combat(contents, declared, checker)
    commands = list(in_force.commands)
    if declared.boxes:
        options.check_box_command(lines(options.KIND), contents.options, commands)
        commands += [Options().box_command, contents.options.box_command]
    return Workbook(
        digest=digest,
        names=declared.names,
        options=contents.options,
        characters=roster,
        factions=tuple(dict.fromkeys(who.faction for who in roster.values() if who.faction)),
        stats=all_stats,
        money=money,
        health=declared.health,
        macros=declared.macro_effects,
        items=items.read(declared.items, checker) | declared.plain_items,
        keywords=keywords.read(lines(keywords.KIND), checker, commands),
        fortune=fortune.read(lines(fortune.KIND), checker),
        boxes=boxes.read(declared.boxes, checker),
        places=places.read(declared.entries, declared.points, checker, contents.options),
        schedule=schedule.read(lines(schedule.KIND), checker, roster.values(), all_stories, imported_on),
        stories=all_stories,
        help=help.read(lines(help.KIND)),
        battles=all_battles,
        actions=all_actions,
        statuses=all_statuses,
        enemies=all_enemies,
        tabs=tuple(
            TabSummary(table.label, table.kind.name, len(rows), table.number)
            for table, _, rows in contents.sheets
        ),
        warnings=(),
        left_alone=(),
    )


def _stats(declared: Declarations, checker: Checker) -> tuple[dict[str, Stat], Stat]:
    """And money."""
    found = {}
    for key, (_, where) in declared.stats.items():
        stat = stats.read(
            checker.names.values[key], where, declared.stat_row(key), declared.game_stats.get(key), checker
        )
        stat = stats.as_health(stat) if key == fold(declared.health) else stat
        found[key] = replace(stat, of_enemies=key in declared.enemy_only)
    row = declared.money_row.line if declared.money_row else None
    money = stats.read(checker.names.values[MONEY.name], Where(stats.KIND.name), row, None, checker)
    money = replace(money, minimum=money.minimum or stats.fixed(0, money.where))
    stat_checks.find_circles([*found.values(), money], checker.names, checker.findings)
    return found, money


def _characters(contents: Contents, declared: Declarations) -> dict[str, CharacterRow]:
    skills = spellings({**declared.statuses, **declared.actions})
    checks_skills = bool(declared.actions) and "스킬" not in declared.game_columns
    roster = characters.Roster(
        declared.names,
        declared.stat_columns,
        declared.text_columns,
        declared.game_columns,
        skills if checks_skills else None,
    )
    return characters.read(contents.lines(characters.KIND), roster)


def _combat(
    contents: Contents, declared: Declarations, checker: Checker
) -> tuple[dict[str, BattleKind], dict[str, Action], dict[str, Status], dict[str, Enemy]]:
    has_field = any(line.text("전장") for _, line in declared.battles.values())
    scope = replace(checker.scope, battle=InBattle.ALWAYS, refusal=False, positions=has_field)
    all_actions = actions.read(
        declared.actions, spellings(declared.battles), checker, replace(scope, refusal=True)
    )
    picks = patterns.read(
        contents.lines(patterns.KIND), spellings(declared.enemies), all_actions, checker, scope
    )
    skills = spellings({**declared.statuses, **declared.actions})
    return (
        battles.read(declared.battles, all_actions, declared.statuses, checker, scope),
        all_actions,
        statuses.read(declared.statuses, checker, scope),
        enemies.read(declared.enemies, declared.enemy_headers, skills, picks, checker, scope),
    )
