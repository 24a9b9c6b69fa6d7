"""Makes a battle's events, and is the one place that decides who may see a hidden stat."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeGuard

from josagye.events import Audience, Event, Player
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.state import Fighter
from josagye.formulas import Declared, Names, Run, Secrecy, Value, Verb, Working
from josagye.formulas.values import show
from josagye.text import fold

Secret = tuple[Fighter, Secrecy]  # whose value, and how hidden
Sources = tuple[tuple[Fighter, Declared], ...]  # what went into a value, for telling who may see it


class Report:
    """One that is off makes no event, and has no sum written out."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.events: list[Event] = []

    def tell(self, name: Happened, who: Fighter | None = None, /, **facts: Any) -> None:
        if self.is_on:
            self.tell_only("everyone", name, who, **facts)

    def tell_only(self, audience: Audience, name: Happened, who: Fighter | None, /, **facts: Any) -> None:
        if self.is_on:
            about = {"who": who.name, "who_id": who.id} if who else {}
            self.events.append(Event(audience, name, about | facts))

    def say(self, who: Fighter, text: str, before: int | None = None, **facts: Any) -> None:
        """`before` is the place of an earlier event, as a row's text goes ahead of what its effects say."""
        if self.is_on and (text.strip() or any(facts.values())):
            self.tell(Happened.SAID, who, text=text.strip(), **facts)
            if before is not None:
                self.events.insert(before, self.events.pop())

    def tell_untold(
        self, run: Run[Fighter], before: Mapping[str, Value], place: int, sources: Mapping[str, Sources]
    ) -> None:
        """The new value of each local that a plain number has changed since `place`, as that makes no sum.

        Nothing is told beside a hidden sum, which may be the guard that decided it.
        """
        sums = [event for event in self.events[place:] if event.name == Happened.SUM]
        if not self.is_on or any(event.audience != "everyone" for event in sums):
            return
        for name, was in before.items():
            value = run.locals[name]
            if value == was or not _is_number(value) or not _is_number(was):
                continue
            told = [event.facts["value"] for event in sums if fold(event.facts["label"]) == name]
            if not told or (told[-1] != value and sum(filter(_is_number, told)) != value - was):
                used = (*sources.get(name, ()), *run.sources.get(name, ()))
                audience = audience_for(*((who, each.secrecy) for who, each in used))
                facts = {"label": name, "sum": show(value), "shown": f"{name} = {show(value)}"}
                self.tell_only(
                    audience, Happened.SUM, run.actor, value=value, is_test=False, rolled=False, **facts
                )

    def drop_heading_if_alone(self, place: int) -> None:
        """A public heading over hidden events alone would show that they happened."""
        if self.is_on and all(event.audience != "everyone" for event in self.events[place + 1 :]):
            del self.events[place]


class Sums(list[Working[Fighter]]):
    """A trace that turns each sum into an event at once, so that it stands in order among the others."""

    def __init__(
        self, report: Report, who: Fighter, health: Secrecy, label: str = "", changing: Names | None = None
    ) -> None:
        """`changing` is for a 보정, whose sums are labelled with the stats that they change."""
        self._report, self._who, self._health, self._changing = report, who, health, changing
        self._label = label

    def append(self, working: Working[Fighter]) -> None:
        if working.label == "글":
            return
        audience = audience_for(*((who, name.secrecy) for who, name in working.used))
        if working.label in (Verb.DAMAGE, Verb.HEAL) and self._health is not Secrecy.PUBLIC:
            audience = "operators"
        if self._changing and (stat := self._changing.get(working.label)):
            used = ((who, name.secrecy) for who, name in working.used)
            audience = audience_for((self._who, stat.secrecy), *used)
        self._report.tell_only(
            audience,
            Happened.SUM,
            self._who,
            label=str(working.label) or self._label,
            sum=working.sum,
            value=working.value,
            shown=str(working),
            is_test=working.is_test,
            rolled=working.rolled,
        )


def _is_number(value: object) -> TypeGuard[int | Fraction]:
    return type(value) in (int, Fraction)


def player_of(fighter: Fighter) -> Audience:
    return "operators" if fighter.enemy else Player(fighter.id)


def audience_for(*secrets: Secret) -> Audience:
    """The most who may see all of these."""
    allowed = {
        player_of(who) if secrecy is Secrecy.OWNER else "operators"
        for who, secrecy in secrets
        if secrecy is not Secrecy.PUBLIC
    }
    return "everyone" if not allowed else allowed.pop() if len(allowed) == 1 else "operators"
