"""Who goes with whom."""

from collections.abc import Iterable, Sequence

from josagye.community.changes import Changes
from josagye.community.holdings import Holdings
from josagye.features.investigation.records import IN_SECRET, PARTY_NUMBERS, THREADS
from josagye.referee.context import Context


def party_of(context: Context, who: str) -> list[str]:
    """`who` first, then their companions in the roster's order."""
    numbers, holdings = context.records.live(PARTY_NUMBERS), Holdings(context)
    if who not in numbers:
        return [who]
    others = (each.id for each in context.people.roster if each.id != who and not each.retired)
    place = holdings.place(who)
    return [
        who,
        *(each for each in others if numbers.get(each) == numbers[who] and holdings.place(each) == place),
    ]


def form_party(context: Context, members: Sequence[str]) -> None:
    """Of exactly these, whichever parties they were in."""
    number = context.next_number(PARTY_NUMBERS.kind) if len(members) > 1 else None
    for who in members:
        context.records.put(PARTY_NUMBERS, who, number)


def join_party(context: Context, who: str, host: str) -> None:
    if len(party_of(context, host)) == 1:
        form_party(context, [host, who])
    else:
        context.records.put(PARTY_NUMBERS, who, context.records.need(PARTY_NUMBERS, host))


def leave_party(context: Context, who: str) -> None:
    context.records.put(PARTY_NUMBERS, who, None)


def leave_investigation(changes: Changes, who: str) -> None:
    changes.move(who, None)
    leave_party(changes.context, who)
    changes.context.records.put(THREADS, who, None)
    changes.context.records.put(IN_SECRET, who, None)


def is_in_secret(context: Context, members: Iterable[str]) -> bool:
    return any(context.records.get(IN_SECRET, who) for who in members)


def drop_stragglers(context: Context, members: Sequence[str]) -> None:
    """Before a party moves, so that it does not take up a former member by passing through their place."""
    numbers = context.records.live(PARTY_NUMBERS)
    for who in [each for each in numbers if numbers[each] == numbers.get(members[0]) and each not in members]:
        leave_party(context, who)


def investigators(context: Context) -> list[tuple[str, list[str]]]:
    """Each party or lone character that is somewhere, with the place."""
    holdings, groups = Holdings(context), []
    listed: set[str] = set()
    for who in context.people.roster:
        if not who.retired and who.id not in listed and (place := holdings.place(who.id)):
            groups.append((place, members := party_of(context, who.id)))
            listed.update(members)
    return sorted(groups, key=lambda group: group[0])


def names_of(context: Context, members: Iterable[str]) -> list[str]:
    return [context.people.name_of(who) for who in members]
