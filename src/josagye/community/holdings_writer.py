"""The only writer of holdings. It makes an entry of each change, and applies no rule but the games' holds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import TypeAdapter

from josagye.community.holding_hooks import HeldByGame
from josagye.community.holding_records import HOLDINGS, USES, HeldItem, HeldStatus, Holding
from josagye.community.holdings import Holdings
from josagye.community.ledger import Entry, EntryKind
from josagye.events import Refusal
from josagye.formulas import Fault
from josagye.formulas.limits import MAX_NUMBER
from josagye.text import fold

T = TypeVar("T")
_STATUS = TypeAdapter(HeldStatus)


def plain_status(status: HeldStatus | None) -> Any:
    """As an entry holds it."""
    return status and _STATUS.dump_python(status, mode="json")


class HoldingsWriter:
    def __init__(self, holdings: Holdings, despite_games: bool) -> None:
        self.entries: list[Entry] = []
        self.game_records: list[str] = []
        self._holdings = holdings
        self._context = holdings.context
        self._despite_games = despite_games

    def stored(self, owner: str, kind: EntryKind, name: str) -> Any:
        holding, key = self._holdings.stored(owner), fold(name)
        match kind:
            case EntryKind.MONEY:
                return holding.money
            case EntryKind.STAT:
                return self._holdings.stored_stat(owner, name)
            case EntryKind.ITEM:
                return self._holdings.count(owner, name)
            case EntryKind.WORN:
                return holding.worn.get(key)
            case EntryKind.STATUS:
                return plain_status(holding.statuses.get(key))
            case EntryKind.PLACE:
                return holding.place
            case EntryKind.USE:
                return self._context.records.get(USES, f"{name}|{owner}") or 0

    def write(self, owner: str, kind: EntryKind, name: str, value: Any, change: int = 0) -> None:
        """Raises Refusal if a game holds it."""
        context, before = self._context, self.stored(owner, kind, name)
        if value == before:
            return
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise Fault("수가 너무 커졌습니다.")
        self.refuse_if_held(owner, kind, name)
        if kind is EntryKind.USE:
            context.records.put(USES, f"{name}|{owner}", value or None)
        elif kind is EntryKind.STAT and (game := self._holdings.keeper(owner, name)):
            mark = context.records.mark()
            game.write(context, owner, fold(name), before + change)
            self.game_records += [f"{c.record_type.kind}:{c.key}" for c in context.records.changes(mark)]
        else:
            context.records.put(HOLDINGS, owner, _with(self._holdings.stored(owner), kind, name, value))
        self.entries.append(Entry(owner, kind, name, change, before, value))
        if kind is EntryKind.ITEM and not value:
            for slot, item in self._holdings.stored(owner).worn.items():
                if fold(item) == fold(name):
                    self.write(owner, EntryKind.WORN, slot, None)

    def refuse_if_held(self, owner: str, kind: EntryKind, name: str) -> None:
        if owner and kind is not EntryKind.USE and not self._despite_games:
            hooks = self._context.registry.hooks(HeldByGame)
            if any(hook.holds(self._context, owner, kind, fold(name)) for hook in hooks):
                raise Refusal("holdings.held_by_game", name=self._holdings.name_of(owner))


def _with(holding: Holding, kind: EntryKind, name: str, value: Any) -> Holding:
    match kind:
        case EntryKind.MONEY:
            return replace(holding, money=value)
        case EntryKind.STAT:
            return replace(holding, stats=_put(holding.stats, name, value))
        case EntryKind.ITEM:
            return replace(holding, items=_put(holding.items, name, HeldItem(name, value) if value else None))
        case EntryKind.WORN:
            return replace(holding, worn=_put(holding.worn, name, value))
        case EntryKind.STATUS:
            status = _STATUS.validate_python(value) if value else None
            return replace(holding, statuses=_put(holding.statuses, name, status))
    return replace(holding, place=value)


def _put(values: Mapping[str, T], name: str, value: T | None) -> dict[str, T]:
    return {key: each for key, each in {**values, fold(name): value}.items() if each is not None}
