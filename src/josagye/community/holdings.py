"""Reading what characters hold, as formulas see it. Characters go by id, and names by any spelling."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta

from josagye.community.cell_faults import in_cell
from josagye.community.holding_hooks import GameStats, Party
from josagye.community.holding_records import (
    COMMUNITY,
    FROM_SHEET,
    HOLDINGS,
    USES,
    FromSheet,
    HeldStatus,
    Holding,
    Use,
)
from josagye.formulas import Channel, Declared, Fault, Formula, Kind, Run, Value, Verb, Weekday, Whom
from josagye.formulas.names import CLOCK, FACTION, NAME, PLACE, TODAY, WEEKDAY
from josagye.formulas.values import Type
from josagye.referee.context import Context
from josagye.text import fold
from josagye.workbook.blank import blank_workbook
from josagye.workbook.model import Extent, Item, Located, Stat, Workbook

_NOTHING, _NOT_IN_SHEET = Holding(), FromSheet()
_ONLY_READS = "이 칸에서는 값을 읽을 수만 있습니다."


class Holdings:
    """The host of cells that only read. Whatever works out a formula may raise CellFault."""

    def __init__(self, context: Context, at: datetime | None = None, book: Workbook | None = None) -> None:
        self.context = context
        self.at = at or context.now  # for a command, the time of its post
        self.book = book or context.workbook or blank_workbook()
        self.stranger = ""  # what 이름 reads for somebody off the roster, who acts as COMMUNITY
        self._reading_worn = False

    @property
    def today(self) -> date:
        start = self.book.options.day_start
        return (self._local_time - timedelta(hours=start.hour, minutes=start.minute)).date()

    def run(self, who: str, target: str | None = None) -> Run[str]:
        return Run(self, self.book.names, who, target=target)

    def stored(self, owner: str) -> Holding:
        return self.context.records.get(HOLDINGS, owner) or _NOTHING

    def from_sheet(self, who: str) -> FromSheet:
        return self.context.records.get(FROM_SHEET, who) or _NOT_IN_SHEET

    def name_of(self, who: str) -> str:
        return self.context.people.name_of(who) if who else self.stranger

    def money(self, who: str) -> int:
        return self.base(who, self.book.money)

    def count(self, who: str, item: str) -> int:
        held = self.stored(who).items.get(fold(item))
        return held.count if held else 0

    def items(self, who: str) -> dict[str, int]:
        """In the order in which they were gained, with those that the workbook has dropped."""
        held = self.stored(who).items.items()
        return {self.book.items.get(key, item).name: item.count for key, item in held}

    def worn(self, who: str) -> list[Item]:
        """An item whose 부위 the workbook has changed is worn no more."""
        items = ((slot, self.book.items.get(fold(name))) for slot, name in self.stored(who).worn.items())
        return [item for slot, item in items if item and fold(item.slot or "") == slot]

    def statuses(self, who: str) -> dict[str, HeldStatus]:
        return {key: status for key, status in self.stored(who).statuses.items() if status.until > self.at}

    def place(self, who: str) -> str | None:
        name = self.stored(who).place
        known = self.book.places.get(fold(name or ""))
        return known.name if known else name

    def used(self, use: Use) -> int:
        return self.context.records.get(USES, f"{use.name}|{use.owner}") or 0

    def party(self, who: str) -> Sequence[str]:
        parties = (hook.members(self.context, who) for hook in self.context.registry.hooks(Party))
        return next(filter(None, parties), (who,))

    def stat(self, who: str, stat: Stat, run: Run[str] | None = None) -> int:
        """With its 계산 and every 보정, within its bounds."""
        owner = self.owner(who, stat)
        value = (
            self._number(owner, stat.computed, run) if stat.computed else self._unbounded(owner, stat, run)
        )
        return self.bounded(owner, stat, value + self._modifier(owner, fold(stat.name), run), run)

    def stats(self, who: str) -> dict[str, int]:
        """A character's own, hidden ones too; or the 공용 ones of COMMUNITY. One that fails is left out."""
        values = {}
        for stat in self.book.stats.values():
            if (stat.extent is Extent.SHARED) == (who == COMMUNITY) and not stat.of_enemies:
                with suppress(Fault):
                    values[stat.name] = self.stat(who, stat)
        return values

    def base(self, who: str, stat: Stat, run: Run[str] | None = None) -> int:
        """Without any 보정: what an effect changes. A debt stands even if the workbook stops allowing it."""
        owner = self.owner(who, stat)
        value = self._unbounded(owner, stat, run)
        return value if stat is self.book.money else self.bounded(owner, stat, value, run)

    def default(self, who: str, stat: Stat, run: Run[str] | None = None) -> int:
        return self._number(who, stat.default, run) if stat.default else 0

    def minimum(self, who: str, stat: Stat, run: Run[str] | None = None) -> int | None:
        return self._number(self.owner(who, stat), stat.minimum, run) if stat.minimum else None

    def maximum(self, who: str, stat: Stat, run: Run[str] | None = None) -> int | None:
        return self._number(self.owner(who, stat), stat.maximum, run) if stat.maximum else None

    def bounded(self, who: str, stat: Stat, value: int, run: Run[str] | None = None) -> int:
        low, high = self.minimum(who, stat, run), self.maximum(who, stat, run)
        value = value if high is None else min(value, high)
        return value if low is None else max(value, low)

    def owner(self, who: str, stat: Stat) -> str:
        return COMMUNITY if stat.extent is Extent.SHARED else who

    def stat_of(self, name: Declared) -> Stat:
        """For a stat or money."""
        return self.book.stats.get(fold(name.name), self.book.money)

    def keeper(self, who: str, name: str) -> GameStats | None:
        """The game that keeps this stat of this character, if one does."""
        key, context = fold(name), self.context
        games = (hook for hook in context.registry.hooks(GameStats) if who and key in hook.names)
        return next((game for game in games if game.read(context, who, key) is not None), None)

    def stored_stat(self, owner: str, name: str) -> int | None:
        if game := self.keeper(owner, name):
            return game.read(self.context, owner, fold(name))
        return self.stored(owner).stats.get(fold(name))

    # The formulas' Host.

    def read(self, who: str, name: Declared, run: Run[str]) -> Value:
        match name.kind:
            case Kind.STAT:
                return self.stat(who, self.stat_of(name), run)
            case Kind.MONEY:
                return self.base(who, self.book.money, run)
            case Kind.ITEM:
                return self.count(who, name.name)
            case Kind.MAXIMUM:
                return self.maximum(who, self.stat_of(name), run) or 0
            case Kind.STATUS:
                status = self.statuses(who).get(fold(name.name))
                return status.stacks if status else 0
            case Kind.COLUMN:
                return self.from_sheet(who).texts.get(fold(name.name), "")
        return self._built_in(who, name)

    def members(self, group: Whom, run: Run[str]) -> Sequence[str]:
        """Outside battle nobody has foes, and their party are their allies."""
        return () if group is Whom.FOES else self.party(run.actor)

    def add(self, who: str, name: Declared, amount: int, run: Run[str]) -> None:
        raise Fault(_ONLY_READS)

    def set(self, who: str, name: Declared, value: int, run: Run[str]) -> None:
        raise Fault(_ONLY_READS)

    def roll(self, sides: int) -> int:
        raise Fault(_ONLY_READS)

    def say(self, channel: Channel, text: str, run: Run[str]) -> None:
        raise Fault(_ONLY_READS)

    def perform(self, verb: Verb, whom: Sequence[str], arguments: Sequence[Value], run: Run[str]) -> None:
        raise Fault(_ONLY_READS)

    def nested(self, who: str, run: Run[str] | None, locals: Mapping[str, Value] | None = None) -> Run[str]:
        """For a cell that another sets off, on the same budget."""
        return Run(self, self.book.names, who, locals=locals, budget=run.budget if run else None)

    @property
    def _local_time(self) -> datetime:
        return self.at.astimezone(self.context.settings.zone)

    def _built_in(self, who: str, name: Declared) -> Value:
        if name == NAME:
            return self.name_of(who)
        if name == FACTION:
            people = self.context.people
            return people.faction_name(people.characters[who].faction or "") if who else ""
        if name == PLACE:
            return self.place(who) or ""
        if name == CLOCK:
            return self._local_time.time()
        if name in (TODAY, WEEKDAY):
            return self.today if name == TODAY else Weekday(self.today.weekday())
        return "" if name.type is Type.TEXT else 0  # those of battle, such as 라운드

    def _unbounded(self, owner: str, stat: Stat, run: Run[str] | None) -> int:
        value = self.stored(owner).money if stat is self.book.money else self.stored_stat(owner, stat.name)
        if value is None:
            value = self.from_sheet(owner).starting.get(fold(stat.name))
        return self.default(owner, stat, run) if value is None else value

    def _number(self, who: str, cell: Located[Formula], run: Run[str] | None) -> int:
        return in_cell(self.book, cell, self.nested(who, run).number)

    def _modifier(self, who: str, key: str, run: Run[str] | None) -> int:
        total = sum(each.modifiers.get(key, 0) * each.stacks for each in self.statuses(who).values())
        if self._reading_worn:  # so that `힘: 힘*10%` does not feed on itself
            return total
        self._reading_worn = True
        try:
            for cell in (item.modifiers for item in self.worn(who) if item.modifiers):
                amounts = in_cell(self.book, cell, self.nested(who, run).amounts)
                total += sum(amount for name, amount in amounts.items() if fold(name.name) == key)
        finally:
            self._reading_worn = False
        return total
