"""The roster as the pages group it."""

from dataclasses import dataclass

from josagye.referee.character import Character
from josagye.referee.context import Context


@dataclass(frozen=True)
class Side:
    name: str
    colour: int | str  # ends the name of its CSS class
    members: list[Character]


def sides(context: Context) -> list[Side]:
    """Each faction, then whoever has none."""
    people = context.people
    found = [
        Side(people.faction_name(faction), place, people.members(faction))
        for place, faction in enumerate(people.factions)
    ]
    if others := [who for who in people.roster if not who.faction and not who.retired]:
        found.append(Side("진영 없음" if found else "모든 캐릭터", "none", others))
    return found
