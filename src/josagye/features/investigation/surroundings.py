"""What is within a character's reach. Whatever is locked is simply absent here, like what does not exist."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from josagye.community.holding_hooks import HeldByGame
from josagye.community.holding_records import Use
from josagye.community.holdings import Holdings
from josagye.community.ledger import EntryKind
from josagye.community.rows import price, qualifying, shortfall
from josagye.events import Refusal
from josagye.features.investigation.parties import is_in_secret, party_of
from josagye.features.investigation.seen import shown_words
from josagye.features.investigation.travel import is_private
from josagye.formulas import Fault
from josagye.formulas.names import PLACE
from josagye.referee.context import Context
from josagye.referee.names import Names, Spellings
from josagye.text import bare, fold
from josagye.workbook.model import Command, Place, Visibility

T = TypeVar("T")


class Surroundings:
    def __init__(
        self, context: Context, who: str, at: datetime | None = None, by_proxy: bool = False
    ) -> None:
        self.context, self.who = context, who
        self._is_paused = context.pause.wanted and not by_proxy
        self.holdings = Holdings(context, at)
        self.book = self.holdings.book
        self.party = party_of(context, who)
        self.place_name = self.holdings.place(who) or ""
        self.here = self.book.places.get(fold(self.place_name))  # None too if the workbook has dropped it

    @property
    def searches(self) -> Use:
        return Use("조사", self.who, self.holdings.today)

    @property
    def searches_left(self) -> int | None:
        most = self.book.options.daily_searches
        return None if most is None else max(most - self.holdings.used(self.searches), 0)

    def is_private(self, place: Place | None) -> bool:
        """Whether the party hears by DM alone what happens there."""
        return is_private(place) or is_in_secret(self.context, self.party)

    def why_not_examine(self) -> Refusal | None:
        """Asked before any name is looked up, so that the answer is the same for every name."""
        if not self.here:
            return Refusal("investigation.place_is_gone" if self.place_name else "investigation.nowhere")
        if self.searches_left == 0:
            return Refusal("investigation.daily_limit", limit=self.book.options.daily_searches)
        return self.why_held([self.who])

    def why_held(self, members: Sequence[str]) -> Refusal | None:
        if self._is_paused:
            return Refusal("game.paused")
        hooks = self.context.registry.hooks(HeldByGame)
        for who in members:
            if any(hook.holds(self.context, who, EntryKind.PLACE, PLACE.name) for hook in hooks):
                return Refusal("holdings.held_by_game", name=self.holdings.name_of(who))
        return None

    def point(self, name: str) -> Command | None:
        point = named(self.here.points, name) if self.here else None
        return point if point and self.is_open(point, [self.who]) else None

    def place(self, name: str) -> Place | None:
        place = named(self.book.places, name)
        return place if place and self.is_open(place.entry, self.party) else None

    def listed_places(self) -> list[str]:
        return self._listable((place.entry for place in self.book.places.values()), self.party)

    def shown_places(self, in_the_open: bool) -> list[str]:
        shown = shown_words(self.context, self.who, "", in_the_open) - {fold(self.place_name)}
        return self._listable(
            (place.entry for key, place in self.book.places.items() if key in shown), self.party
        )

    def shown_points(self, in_the_open: bool) -> list[str]:
        shown = shown_words(self.context, self.who, self.place_name, in_the_open)
        points = self.here.points if self.here else {}
        return self._listable((point for key, point in points.items() if key in shown), [self.who])

    def is_open(self, command: Command, members: Sequence[str]) -> bool:
        try:
            return all(self._is_open_to(command, who) for who in members)
        except Fault:
            return True  # running it then tells the operators the cell

    def _is_open_to(self, command: Command, who: str) -> bool:
        holdings, run = self.holdings, self.holdings.run(who)
        if not qualifying(holdings, command, run):
            return False
        # What a hidden one costs would give it away.
        cost = command.cost if command.visibility is Visibility.HIDDEN else None
        return not (cost and shortfall(holdings, price(holdings, cost, run), run))

    def _listable(self, commands: Iterable[Command], members: Sequence[str]) -> list[str]:
        listable = (each for each in commands if each.visibility is not Visibility.HIDDEN)
        return [each.name for each in listable if self.is_open(each, members)]


def named(things: Mapping[str, T], name: str) -> T | None:
    """By its whole name alone: a part of one would make guessing easy."""
    name = name.strip("[]［］【】 ")
    return things.get(fold(name)) or things.get(bare(name))


def similar(name: str, shown: Sequence[str]) -> str | None:
    return Names(shown, Spellings).similar(name)
