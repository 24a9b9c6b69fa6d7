"""Opening a fight: who may enter, and what they bring."""

from collections.abc import Mapping, Sequence

from josagye.community.changes import Changes
from josagye.community.holding_records import COMMUNITY
from josagye.community.holdings import Holdings
from josagye.events import Refusal, public, reply
from josagye.features.battles.game_type import FIGHT, local
from josagye.features.battles.outlasting import belongings_of
from josagye.features.battles.prompts import kind_of
from josagye.features.battles.records import Fight, FightRunner, Seat, Start, running_fight_of
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.opening import Entrant, most_sides, open_battle
from josagye.features.battles.rules.state import Battle
from josagye.formulas import Fault
from josagye.referee.arguments.characters import CHARACTERS
from josagye.referee.arguments.kinds import listed
from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner
from josagye.referee.names import Miss, Names, Spellings
from josagye.referee.request import Request
from josagye.text import bare, closest, fold
from josagye.workbook.model import BattleKind, Extent, Workbook


def kind_named(book: Workbook, text: str) -> BattleKind:
    def unknown(miss: Miss) -> Refusal:
        return Refusal(
            "fight.no_such_kind", text=miss.text, kinds=[each.name for each in book.battles.values()]
        )

    return Names(book.battles.values(), lambda kind: Spellings(kind.name), unknown).need(text)


def read_side(request: Request, book: Workbook, text: str) -> tuple[Seat, ...]:
    """Characters, factions and enemies between commas. A character's whole name comes before an enemy's."""
    people, seats = request.context.people, []
    enemies = {key: enemy.name for key, enemy in book.enemies.items()}
    for name in listed(people.names, [text]):
        if bare(name) in enemies and not any(bare(name) == bare(who.name) for who in people.roster):
            seats.append(Seat(enemies[bare(name)]))
        elif any(CHARACTERS.misses(request, [name])) and (similar := closest(name, enemies.values())):
            raise Refusal("fight.no_such_fighter", text=name[:40], similar=similar)
        else:
            seats += [Seat(who.name, who.id) for who in CHARACTERS.read(request, [name])]
    return tuple(seats)


def check_may_enter(context: Context, book: Workbook, character: str) -> None:
    who = context.people.characters[character]
    if who.retired:
        raise Refusal("fight.retired", name=who.name)
    if running_fight_of(context, character):
        raise Refusal("fight.busy", name=who.name)
    if not _has_health(Holdings(context, book=book), character):
        raise Refusal(Refused.NO_HEALTH, who=who.name)


def _has_health(holdings: Holdings, character: str) -> bool:
    health = holdings.book.stats.get(fold(holdings.book.health))
    if health is None or health.extent is Extent.BATTLE:
        return True
    return holdings.stats(character).get(health.name, 1) > 0


def open_fight(context: Context, fight: Fight, request: Request | None = None) -> FightRunner:
    """Raises Refusal. Unless it is a lobby, `clocks` starts it once its first post is up."""
    book = context.workbook_numbered(fight.version)
    if context.pause.wanted:
        raise Refusal("game.paused")
    for character in fight.characters:
        check_may_enter(context, book, character)
    if not fight.is_lobby:
        if not fight.characters:
            raise Refusal("fight.needs_a_character")
        battle_for(context, fight)  # so that whoever opens it hears what is wrong
    elif (most := most_sides(kind_of(book, fight.kind))) and len(fight.sides) > most:
        raise Refusal(Refused.TOO_MANY_SIDES, most=most)
    sides = [[seat.name for seat in side] for side in fight.named]
    event = public("fight.lobby" if fight.is_lobby else "fight.opened", kind=fight.kind, sides=sides)
    return GameRunner.open(context, FIGHT, fight, Holdings(context).today, event, request=request)


def start(runner: FightRunner, request: Request | None = None) -> None:
    runner.act(Start(battle_for(runner.context, runner.state)), request)


def battle_for(context: Context, fight: Fight) -> Battle:
    """With what its fighters hold now. Raises Refusal."""
    book = context.workbook_numbered(fight.version)
    holdings = Holdings(context, book=book)
    try:
        sides = [
            [_entrant(holdings, seat.character) if seat.character else seat.name for seat in side]
            for side in fight.sides
        ]
        shared = _shared_stats(holdings)
    except Fault as fault:
        raise Refusal(
            Refused.CANNOT_OPEN, cell=str(getattr(fault, "where", "")), message=fault.message
        ) from None
    return open_battle(book, fight.version, fight.kind, sides, local(context, context.now), shared)


def _entrant(holdings: Holdings, character: str) -> Entrant:
    people, sheet = holdings.context.people, holdings.from_sheet(character)
    return Entrant(
        character,
        holdings.name_of(character),
        belongings_of(holdings, character),
        faction=people.faction_name(people.characters[character].faction or ""),
        place=holdings.place(character) or "",
        texts=sheet.texts,
        skills=sheet.skills,
        worn=tuple(item.name for item in holdings.worn(character)),
    )


def _shared_stats(holdings: Holdings) -> Mapping[str, int]:
    stats = (
        stat for stat in holdings.book.stats.values() if stat.extent is Extent.SHARED and not stat.computed
    )
    return {stat.name: holdings.base(COMMUNITY, stat) for stat in stats}


def open_from_effect(changes: Changes, character: str, kind: str, enemies: Sequence[str]) -> None:
    """`전투(종류, 적, …)`. Companions who cannot enter stay out of it."""
    context = changes.context
    party = [
        who
        for who in changes.party(character)
        if who == character or (_has_health(changes, who) and not running_fight_of(context, who))
    ]
    sides = tuple(Seat(changes.name_of(who), who) for who in party), tuple(Seat(name) for name in enemies)
    assert context.workbook and context.workbook_number
    name = kind_named(context.workbook, kind).name
    open_fight(context, Fight(context.workbook_number, name, sides))
    changes.lines.append(reply("fight.breaks_out", kind=name))
