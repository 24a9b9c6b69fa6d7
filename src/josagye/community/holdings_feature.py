"""The workbook's import, and the holdings' part in [상태], [수정], undo and the state."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from josagye.community import workbook_import
from josagye.community.change_line import OPERATORS, Reader
from josagye.community.changes import Cause, Changes
from josagye.community.holding_records import COMMUNITY, FROM_SHEET
from josagye.community.holding_resets import holding_resets
from josagye.community.holdings import Holdings
from josagye.community.hooks import CharacterHooks, Edit, StatusReader
from josagye.community.ledger import POSTINGS, EntryKind, entries_of
from josagye.community.postings import posting
from josagye.community.row_identities import KNOWN_ROWS, CommandKeys
from josagye.community.taking_back import take_back_journalled
from josagye.events import Event, Refusal, private
from josagye.formulas import Fault, Secrecy
from josagye.formulas.limits import MAX_NUMBER
from josagye.referee.acts import Affected, LoggedAct
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.workbooks import IN_FORCE
from josagye.roster.columns import Column, Value, read_number
from josagye.settings import Settings
from josagye.text import fold
from josagye.workbook.model import Item, Stat, Workbook

_FIELD = "holding:"
_LARGEST_EDIT = min(MAX_NUMBER, 999_999_999)


class HoldingHooks(CharacterHooks):
    def __init__(self, book: Workbook) -> None:
        stats = [stat for stat in book.stats.values() if not (stat.of_game or stat.computed)]
        things: list[Stat | Item] = [book.money, *stats, *book.items.values()]
        self._things = {_FIELD + fold(thing.name): thing for thing in things}
        self._fields = [
            Column(
                key,
                (thing.name, book.options.currency) if thing is book.money else (thing.name,),
                partial(
                    read_number, low=0 if isinstance(thing, Item) else -_LARGEST_EDIT, high=_LARGEST_EDIT
                ),
            )
            for key, thing in self._things.items()
        ]

    def fields(self, context: Context) -> Sequence[Column]:
        return self._fields

    def value(self, context: Context, who: Character, key: str) -> Value:
        holdings, thing = Holdings(context), self._things[key]
        try:
            return (
                holdings.count(who.id, thing.name)
                if isinstance(thing, Item)
                else holdings.base(who.id, thing)
            )
        except Fault:
            return None

    def edited(self, context: Context, who: Character, edit: Edit) -> None:
        for key in edit.values.keys() & self._things.keys():
            thing, value = self._things[key], int(str(edit.values[key]))
            try:
                with posting(
                    context, Cause(f"[수정/{who.name}/{thing.name}/{value}]", context.now)
                ) as changes:
                    _set(changes, who.id, thing, value)
                    context.mail.deliver(changes.asides)
            except Fault as fault:
                raise Refusal("holdings.cannot_edit", message=fault.message) from None

    def status_lines(self, context: Context, who: Character, reader: StatusReader) -> Iterator[Event]:
        if reader == "faction":
            return
        holdings, eyes = Holdings(context), OPERATORS if reader == "operator" else Reader(who.id)
        book = holdings.book
        for owner, name in ((who.id, "holdings.stats"), (COMMUNITY, "holdings.shared")):
            values = ((book.stats[fold(stat)], value) for stat, value in holdings.stats(owner).items())
            shown = [
                {"name": stat.name, "value": value, "most": holdings.maximum(owner, stat)}
                for stat, value in values
                if eyes.may_see(owner, stat) and not stat.of_game
            ]
            if shown:
                yield private(name, stats=shown)
        money = holdings.money(who.id)
        if (money or book.items) and (eyes.is_operator or book.money.secrecy is not Secrecy.SECRET):
            yield private("holdings.money", money=money, unit=book.options.currency)
        if items := holdings.items(who.id):
            yield private("holdings.items", held=items, worn=[item.name for item in holdings.worn(who.id)])
        if statuses := holdings.statuses(who.id):
            yield private("holdings.statuses", statuses=list(statuses.values()))
        if place := holdings.place(who.id):
            yield private("holdings.place", place=place)

    def state(self, context: Context, who: Character) -> Mapping[str, Any]:
        holdings = Holdings(context)
        return {
            "stats": holdings.stats(who.id),
            "money": self.value(context, who, _FIELD + holdings.book.money.name),
            "items": holdings.items(who.id),
            "place": holdings.place(who.id),
        }


def _set(changes: Changes, who: str, thing: Stat | Item, value: int) -> None:
    if isinstance(thing, Item):
        changes.add_item(who, thing.name, value - changes.count(who, thing.name))
    elif (nearest := changes.bounded(who, thing, value)) != value:
        raise Refusal("holdings.beyond_bound", what=thing.name, bound=nearest, above=value > nearest)
    else:
        changes.set_stat(who, thing, value)


def _owners(context: Context, act: LoggedAct) -> Iterator[str]:
    """Not of a change that they could not have seen, since the notice would tell them of it."""
    stats = Holdings(context).book.stats
    for change in act.touches(POSTINGS):
        for entry in entries_of(context, int(change["key"])):
            stat = stats.get(fold(entry.name)) if entry.kind is EntryKind.STAT else None
            is_unseen = entry.kind is EntryKind.USE or (stat and stat.secrecy is Secrecy.SECRET)
            if entry.owner in context.people.characters and not is_unseen:
                yield entry.owner


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    return Feature(
        specs=workbook_import.SPECS,
        record_types=(IN_FORCE, POSTINGS, FROM_SHEET, KNOWN_ROWS),
        take_back={POSTINGS.kind: take_back_journalled},
        hooks=(HoldingHooks(workbook), CommandKeys(workbook), Affected(_owners), *holding_resets(workbook))
        if workbook
        else (),
        snapshot=lambda context: {"shared": Holdings(context).stats(COMMUNITY)} if workbook else {},
    )


HOLDINGS = FeatureDefinition("holdings", _build)
