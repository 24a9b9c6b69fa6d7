"""Every name that a workbook declares. They are gathered first, since any cell may use any of them."""

from collections.abc import Iterator
from dataclasses import replace

from josagye.formulas import Declared, Kind, Names, Type
from josagye.formulas.names import MONEY
from josagye.text import fold
from josagye.workbook import amounts, values
from josagye.workbook.contents import Contents
from josagye.workbook.in_force import InForce
from josagye.workbook.lines import Line
from josagye.workbook.model import Item, Options
from josagye.workbook.naming import grouped, spellings, unique
from josagye.workbook.problems import BadCell, Findings, Problem, Where
from josagye.workbook.stat_columns import OwnColumn, own_columns, stats_among
from josagye.workbook.tabs import (
    actions,
    battles,
    boxes,
    characters,
    enemies,
    items,
    macros,
    places,
    points,
    stats,
    statuses,
)

HEALTH = "체력"


class Declarations:
    """Mappings are by folded name."""

    def __init__(self, contents: Contents, in_force: InForce, findings: Findings) -> None:
        lines, options = contents.lines, contents.options
        self.items = unique(lines(items.KIND))
        self.macros = unique(lines(macros.KIND), values.label)
        self.boxes = grouped(lines(boxes.KIND))
        self.entries = grouped(lines(places.KIND))
        self.points = points.by_place(lines(points.KIND), spellings(self.entries))
        self.battles = unique(lines(battles.KIND))
        self.actions = unique(lines(actions.KIND), actions.read_name)
        self.statuses = unique(lines(statuses.KIND))
        self.enemies = unique(lines(enemies.KIND))

        self.stat_rows = unique(lines(stats.KIND))
        self.money_row = self.stat_rows.pop(MONEY.name, None) or self.stat_rows.pop(
            fold(options.currency), None
        )
        self.game_stats = {fold(stat.name): stat for stat in in_force.stats}
        self.game_columns = frozenset(map(fold, in_force.columns))
        self._sort_roster_columns(contents, options)
        self.stats = self._stats(contents)
        is_renamed = fold(options.health_name) in self.stats or HEALTH not in self.stats
        self.health = (
            self.stats.get(fold(options.health_name), (options.health_name,))[0] if is_renamed else HEALTH
        )
        self._add_enemy_stats(contents, findings)

        self._aliases = {options.currency: MONEY.name, options.health_name: self.health, HEALTH: self.health}
        self._aliases |= {header: stat.name for stat in in_force.stats for header in stat.headers}
        self._drop_clashing_items()
        self.plain_items = self._plain_items(contents)
        self.macro_effects = macros.parse(self.macros)
        self.names = Names(
            self._declared(),
            macros={self.macros[key].name: cell.tree for key, cell in self.macro_effects.items()},
            places=spellings({**self.points, **self.entries}).values(),
            actions=spellings(self.actions).values(),
            battles=spellings(self.battles).values(),
            enemies=spellings(self.enemies).values(),
            aliases=self._aliases,
        )

    def stat_row(self, key: str) -> Line | None:
        return self.stat_rows[key].line if key in self.stat_rows else None

    def _sort_roster_columns(self, contents: Contents, options: Options) -> None:
        renamed = {fold(word): stat.name for stat in self.game_stats.values() for word in stat.headers}
        columns = own_columns(contents.sheets_of(characters.KIND), renamed)
        wanted = {
            *contents.counted,
            *self.stat_rows,
            *((fold(options.health_name), HEALTH) if self.battles else ()),
        }
        # Of a game's columns, only those that it declares are stats: 과제 is a count of its own.
        free = {key: column for key, column in columns.items() if key not in self.game_columns}
        found = stats_among(free, wanted)
        self.stat_columns = {
            key: each for key, each in columns.items() if key in found or key in self.game_stats
        }
        self.text_columns = {key: each for key, each in columns.items() if key not in self.stat_columns}
        for key, column in self.text_columns.items():
            if key in free:
                _warn_if_nearly_numeric(column)

    def _stats(self, contents: Contents) -> dict[str, tuple[str, Where]]:
        """Each with its name and the place that declares it, in the order of the roster's columns."""
        found = {key: (column.name, column.where) for key, column in self.stat_columns.items()}
        found |= {key: (name, line.here) for key, (name, line) in self.stat_rows.items() if key not in found}
        roster = next((sheet.table.label for sheet in contents.sheets_of(characters.KIND)), "명단")
        return found | {
            key: (stat.name, Where(roster)) for key, stat in self.game_stats.items() if key not in found
        }

    def _add_enemy_stats(self, contents: Contents, findings: Findings) -> None:
        columns = own_columns(contents.sheets_of(enemies.KIND), {})
        found = stats_among(columns, {*contents.counted, *self.stats})
        self.enemy_only = found.keys() - self.stats.keys()
        self.stats |= {key: (each.name, each.where) for key, each in found.items() if key in self.enemy_only}
        self.enemy_headers = {HEALTH: self.health} | {
            each.header: self.stats[key][0] for key, each in found.items()
        }
        for key, column in columns.items():
            if key not in found:
                findings.left_alone.append(
                    Problem(column.where, "스탯이 아니어서 읽지 않는 열입니다.", column.header)
                )
        if fold(self.health) not in self.stats and (fighting := self.battles or self.enemies):
            line = next(iter(fighting.values())).line
            self.stats[fold(self.health)] = (self.health, line.here)
            if self.battles:
                advice = f"전투에 쓸 {self.health} 스탯이 없습니다. 명단이나 스탯 탭에 더해 주세요."
                findings.problems.append(Problem(Where(line.table.label), advice))

    def _drop_clashing_items(self) -> None:
        for key in self.items.keys() & {*self.stats, MONEY.name}:
            what = f"{self.stats[key][1]}의 스탯" if key in self.stats else MONEY.name
            self.items.pop(key).line.fault(
                "아이템명", f"{what}과 이름이 같습니다. 한쪽의 이름을 바꿔 주세요."
            )

    def _plain_items(self, contents: Contents) -> dict[str, Item]:
        aliases = (
            fold(word)
            for word, name in self._aliases.items()
            if name == MONEY.name or fold(name) in self.stats
        )
        known = {*self.items, *self.stats, MONEY.name, *aliases}
        if not contents.names_currency and fold(contents.options.currency) not in {*self.items, *self.stats}:
            known.discard(fold(contents.options.currency))
        plain: dict[str, Item] = {}
        for name, line, header in _mentioned_items(contents, known):
            if fold(name) not in known:
                _check_item_name(name, line, header)
                plain.setdefault(fold(name), Item(name, line.where(header), is_plain=True))
        for key, (name, lines) in self.boxes.items():
            if key not in known:
                plain.setdefault(key, Item(name, lines[0].here, is_plain=True))
        return plain

    def _declared(self) -> Iterator[Declared]:
        """A later one beats an earlier one of the same name."""
        text = Declared("", Kind.COLUMN, Type.TEXT)
        yield from (
            replace(text, name=name) for name in ("애칭", *(each.name for each in self.text_columns.values()))
        )
        for key, (name, _) in self.stats.items():
            yield stats.declare(name, self.stat_row(key), self.game_stats.get(key))
        if self.money_row:
            yield stats.declare(MONEY.name, self.money_row.line, None, Kind.MONEY)
        yield from (Declared(name, Kind.ITEM) for name, _ in self.items.values())
        yield from (Declared(item.name, Kind.ITEM) for item in self.plain_items.values())
        yield from (statuses.declare(*named) for named in self.statuses.values())


def _mentioned_items(contents: Contents, known: set[str]) -> Iterator[tuple[str, Line, str]]:
    for line in contents.lines(characters.KIND):
        yield from ((name, line, "소지품") for name, _ in amounts.listed(line.text("소지품"), known))
    for line in contents.lines(points.KIND):
        yield from ((entry.name, line, "획득 아이템") for entry in points.finds(line, known))
    for line in contents.lines(boxes.KIND):
        yield from ((entry.name, line, "아이템") for entry in boxes.prizes(line, known))


def _check_item_name(name: str, line: Line, header: str) -> None:
    try:
        values.name(name)
    except BadCell as error:
        line.fault(header, f"{error} 아이템이 여럿이면 사과: 2, 반지처럼 쉼표로 나눕니다.")


def _warn_if_nearly_numeric(column: OwnColumn) -> None:
    strays = column.strays()
    if strays and len(strays) * 2 < len(column.filled):
        strays[0].warn(
            column.header,
            "숫자가 아닌 칸이 있어 이 열을 스탯이 아닌 글로 읽었습니다. 스탯이라면 고쳐 주세요.",
        )
