"""Changing holdings by the workbook's rules: the host of effects, for the length of one posting."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from josagye.community.cell_faults import in_cell
from josagye.community.holding_hooks import OnFight, OnMove
from josagye.community.holding_records import HeldStatus, Use
from josagye.community.holdings import Holdings
from josagye.community.holdings_writer import HoldingsWriter, plain_status
from josagye.community.ledger import Entry, EntryKind, Posting, add_posting
from josagye.events import Event, reply, to_operators, to_player
from josagye.formulas import Channel, Declared, Fault, Kind, Run, Value, Verb, Working
from josagye.formulas.names import PLACE
from josagye.formulas.problems import quoted
from josagye.referee.context import Context
from josagye.text import fold
from josagye.workbook.model import Item, Stat, Status
from josagye.workbook.model.battles import Lasts


@dataclass(frozen=True)
class Cause:
    text: str
    at: datetime
    by: str | None = None  # the character whose own command it is
    despite_games: bool = False  # for the game that holds the values, and for an import


class Changes(Holdings):
    """Got from `answering`, `unasked` or `posting`, which undo all of it if anything is raised."""

    def __init__(self, context: Context, cause: Cause, roll: Callable[[int], int]) -> None:
        super().__init__(context, cause.at)
        self.cause = cause
        self.writer = HoldingsWriter(self, cause.despite_games)
        self.lines: list[Event] = []  # of the answer, in order
        self.asides: list[Event] = []  # 귓속말 and 알림
        self.trace: list[Working[str]] = []
        self.picture: dict[str, Any] | None = None
        self.posted: Posting | None = None
        self._roll = roll
        self._reacting = False

    @property
    def entries(self) -> list[Entry]:
        return self.writer.entries

    def run(self, who: str, target: str | None = None) -> Run[str]:
        return Run(self, self.book.names, who, target=target, trace=self.trace)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Whatever is raised inside leaves records, mail, entries and lines as they were."""
        records, mail = self.context.records, self.context.mail
        lists: list[list[Any]] = [
            self.entries,
            self.writer.game_records,
            self.lines,
            self.asides,
            self.trace,
        ]
        marks, lengths, picture = (records.mark(), mail.mark()), [len(each) for each in lists], self.picture
        try:
            yield
        except Exception:
            records.rewind(marks[0])
            mail.rewind(marks[1])
            self.picture = picture
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
            raise

    def post(self, **fields: Any) -> None:
        """Put the entries in the ledger, if there are any. The last step, and not a feature's to take."""
        if self.entries:
            cause, kept = self.cause, tuple(dict.fromkeys(self.writer.game_records))
            fields |= {"at": cause.at, "cause": cause.text, "by": cause.by, "game_records": kept}
            self.posted = add_posting(self.context, self.entries, despite_games=cause.despite_games, **fields)

    def add_money(self, who: str, amount: int) -> int:
        return self.add_stat(who, self.book.money, amount)

    def add_stat(self, who: str, stat: Stat, amount: int, run: Run[str] | None = None) -> int:
        """Stops at its bounds, and runs 변할 때. Returns what really changed."""
        return self.set_stat(who, stat, self.base(who, stat, run) + amount, run)

    def set_stat(self, who: str, stat: Stat, value: int, run: Run[str] | None = None) -> int:
        if stat.computed:
            raise Fault(f"{quoted(stat.name, '은는')} 계산 스탯이라 바꿀 수 없습니다.")
        is_money = stat is self.book.money
        owner, kind = self.owner(who, stat), EntryKind.MONEY if is_money else EntryKind.STAT
        self.writer.refuse_if_held(owner, kind, stat.name)
        before = self.base(who, stat, run)
        # Money that lies beyond a bound does not jump to it.
        after = sorted((before, value, self.bounded(who, stat, value, run)))[1]
        if after != before:
            reaction = None if self._reacting else stat.on_change
            earlier = self.stat(who, stat, run) if reaction and not is_money else before
            self.writer.write(owner, kind, stat.name, after, after - before)
            if reaction:
                self._reacting = True
                try:
                    in_cell(self.book, reaction, self.nested(who, run, {"이전": earlier}).perform)
                finally:
                    self._reacting = False
        return after - before

    def add_item(self, who: str, item: str, amount: int) -> int:
        """Stops at 0, where it is taken off too. Returns what really changed."""
        held, known = self.count(who, item), self.book.items.get(fold(item))
        change = max(amount, -held)
        self.writer.write(who, EntryKind.ITEM, known.name if known else item, held + change, change)
        return change

    def wear(self, who: str, item: Item) -> None:
        """In place of whatever is on its 부위. It stays among the items that are held."""
        assert item.slot
        self.writer.write(who, EntryKind.WORN, item.slot, item.name)

    def take_off(self, who: str, item: Item) -> None:
        if item.slot and item in self.worn(who):
            self.writer.write(who, EntryKind.WORN, item.slot, None)

    def move(self, who: str, place: str | None) -> None:
        self.writer.write(who, EntryKind.PLACE, PLACE.name, place)

    def use(self, use: Use, times: int = 1) -> None:
        """Counts it. Fewer than no times gives uses back."""
        used = self.used(use)
        change = max(times, -used)
        self.writer.write(use.owner, EntryKind.USE, use.name, used + change, change)

    def give_status(self, who: str, status: Status, stacks: int = 1, run: Run[str] | None = None) -> None:
        """Adds stacks, starts its time again and works out its 보정 anew, without the earlier one."""
        if not status.duration.outlasts_battle:
            raise Fault(f"{quoted(status.name, '은는')} 전투 밖에서 줄 수 없는 상태이상입니다.")
        held = self.statuses(who).get(fold(status.name))
        self.put_status(who, status.name, None)
        cell = status.modifiers
        amounts = in_cell(self.book, cell, self.nested(who, run).amounts) if cell else {}
        modifiers = {fold(name.name): amount for name, amount in amounts.items()}
        stacks = min(stacks + (held.stacks if held else 0), status.most_stacks)
        self.put_status(who, status.name, HeldStatus(status.name, stacks, self._end_of(status), modifiers))

    def put_status(self, who: str, name: str, status: HeldStatus | None) -> None:
        """Exactly as given; None removes it."""
        held = self.statuses(who).get(fold(name))
        if held or status:
            change = (status.stacks if status else 0) - (held.stacks if held else 0)
            self.writer.write(who, EntryKind.STATUS, name, plain_status(status), change)

    def _end_of(self, status: Status) -> datetime:
        if status.duration.unit is Lasts.HOURS:
            return self.at.astimezone(UTC) + timedelta(hours=status.duration.count)
        tomorrow = self.today + timedelta(days=1)
        return datetime.combine(tomorrow, self.book.options.day_start, self.context.settings.zone).astimezone(
            UTC
        )

    # The formulas' Host.

    def add(self, who: str, name: Declared, amount: int, run: Run[str]) -> None:
        self._need_character(who, name.shared)
        if name.kind is Kind.ITEM:
            self.add_item(who, name.name, amount)
        elif name.kind is Kind.STATUS:
            self._add_stacks(who, name.name, amount, run)
        else:
            self.add_stat(who, self.stat_of(name), amount, run)

    def set(self, who: str, name: Declared, value: int, run: Run[str]) -> None:
        if name.kind in (Kind.ITEM, Kind.STATUS):
            held = self.read(who, name, run)
            assert isinstance(held, int)
            self.add(who, name, value - held, run)
        else:
            self._need_character(who, name.shared)
            self.set_stat(who, self.stat_of(name), value, run)

    def roll(self, sides: int) -> int:
        return self._roll(sides)

    def say(self, channel: Channel, text: str, run: Run[str]) -> None:
        if channel is Channel.POST:
            self.lines.append(reply("row.text", text=text.strip()))
        elif channel is Channel.WHISPER:
            self.asides.append(to_player(run.actor, "row.text", text=text.strip()))
        else:
            self.asides.append(to_operators("row.notice", name=self.name_of(run.actor), text=text.strip()))

    def perform(self, verb: Verb, whom: Sequence[str], arguments: Sequence[Value], run: Run[str]) -> None:
        hooks, names = self.context.registry.hooks, [str(each) for each in arguments]
        for who in whom:
            self._need_character(who)
            if verb is Verb.GIVE:
                self.give_status(who, self.book.statuses[fold(names[0])], run=run)
            elif verb is Verb.REMOVE:
                self.put_status(who, names[0], None)
            elif verb is Verb.GO and (movers := hooks(OnMove)):
                movers[0].move(self, who, names[0])
            elif verb is Verb.GO:
                self.move(who, names[0])
            elif verb is Verb.FIGHT and (openers := hooks(OnFight)):
                openers[0].open(self, who, names[0], names[1:])
            elif verb in (Verb.HEAL, Verb.DAMAGE) and (health := self.book.stats.get(fold(self.book.health))):
                amount = max(int(names[0]), 0)  # an item's effect may be written for battle too
                self.add_stat(who, health, amount if verb is Verb.HEAL else -amount, run)
            else:
                raise Fault(f"{quoted(verb, '은는')} 여기에서 쓸 수 없습니다.")

    def _add_stacks(self, who: str, name: str, amount: int, run: Run[str]) -> None:
        status, held = self.book.statuses[fold(name)], self.statuses(who).get(fold(name))
        if held:
            stacks = min(held.stacks + amount, status.most_stacks)
            self.put_status(who, name, replace(held, stacks=stacks) if stacks > 0 else None)
        elif amount > 0:
            self.give_status(who, status, amount, run)

    def _need_character(self, who: str, shared: bool = False) -> None:
        if not (who or shared):
            raise Fault("명단에 없는 사람의 값은 바꿀 수 없습니다.")
