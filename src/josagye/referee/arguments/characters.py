"""Arguments that name people."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from josagye.referee.arguments.kinds import OneOf, fit_of_names, listed
from josagye.referee.arguments.resolver import Fit, Kind
from josagye.referee.character import Character
from josagye.referee.names import Miss, refuse
from josagye.referee.people import People
from josagye.referee.request import Request
from josagye.text import bare

EVERYONE = ("전원", "전체", "모두")


class _Characters(Kind[list[Character]]):
    repeats = True

    def fit(self, request: Request, text: str) -> Fit | None:
        people = request.context.people
        texts = listed(people.names, [text])
        if any(_group(people, each) is not None for each in texts):
            return Fit.SURE
        return fit_of_names(people.names, texts)

    def misses(self, request: Request, texts: Sequence[str]) -> Iterator[Miss]:
        people = request.context.people
        singles = (text for text in listed(people.names, texts) if _group(people, text) is None)
        for miss in people.names.misses(singles):
            yield replace(miss, similar=miss.similar or people.faction_names.similar(miss.text))

    def read(self, request: Request, texts: Sequence[str]) -> list[Character]:
        people = request.context.people
        refuse(self.misses(request, texts), people.names.unknown)
        found: list[Character] = []
        for text in dict.fromkeys(listed(people.names, texts)):
            group = _group(people, text)
            found += [people.named(text)] if group is None else group
        return list({who.id: who for who in found}.values())


def _group(people: People, text: str) -> list[Character] | None:
    """Everyone, or a faction's members. A whole name wins over a word of one, and else the character."""
    key = bare(text)
    faction = people.faction_names.find(text)
    if faction is None and key not in EVERYONE:
        return None
    is_whole = faction is not None and key == bare(people.faction_name(faction))
    namesakes = people.names.candidates(text)
    if any(key == bare(who.name) or not is_whole for who in namesakes):
        return None
    if faction is not None and (is_whole or key not in EVERYONE):
        return people.members(faction)
    return [who for who in people.roster if not who.retired]


CHARACTER: Kind[Character] = OneOf(lambda request: request.context.people.names)
FACTION: Kind[str] = OneOf(lambda request: request.context.people.faction_names)  # its id
# Names, factions and 전원 between commas or slashes. Each character comes once.
CHARACTERS: Kind[list[Character]] = _Characters()
