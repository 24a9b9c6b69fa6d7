"""One move of a fight: the lobby's by these few rules, and all others by the engine."""

from dataclasses import replace

from josagye.events import Dice, Event, Refusal, public, to_operators
from josagye.features.battles.declarations import spell
from josagye.features.battles.narration import narrate
from josagye.features.battles.prompts import board, kind_of, offered
from josagye.features.battles.records import Fight, FightMove, Join, Leave, Start
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.moves import Begin, GiveStatus, Move, RemoveStatus, SetCell, SetStat, Void
from josagye.features.battles.rules.queries import awaited
from josagye.features.battles.rules.state import Battle, Stage
from josagye.features.battles.rules.step import step
from josagye.features.battles.short_names import with_short_names
from josagye.workbook.model import Workbook

_EDITS = (SetStat, SetCell, GiveStatus, RemoveStatus)


def advance(book: Workbook, fight: Fight, move: FightMove, dice: Dice) -> tuple[Fight, list[Event]]:
    if fight.called_off:
        raise Refusal(Refused.OVER)
    if isinstance(move, Join | Leave | Start):
        if fight.battle:
            raise Refusal(Refused.ALREADY_BEGUN)
        if isinstance(move, Start):
            return _play(book, fight, move.battle, Begin(), dice)
        return _gather(fight, move)
    if fight.battle:
        return _play(book, fight, fight.battle, move, dice)
    if isinstance(move, Void):
        return replace(fight, called_off=True), [public("fight.called_off")]
    raise Refusal(Refused.NOT_BEGUN)


def stage_of(fight: Fight) -> object:
    """A declaration that only waits for others leaves it as it was."""
    battle = fight.battle
    return fight.is_over, battle and (battle.round, battle.stage, battle.turn, battle.stall)


def _gather(fight: Fight, move: Join | Leave) -> tuple[Fight, list[Event]]:
    joined = fight.joined or ()
    if isinstance(move, Join):
        if move.seat.character in fight.characters:
            raise Refusal("fight.already_joined")
        event = public("fight.joined", name=move.seat.name, count=len(joined) + 1)
        return replace(fight, joined=(*joined, move.seat)), [event]
    gone = next((seat for seat in joined if seat.character == move.character), None)
    if gone is None:
        raise Refusal("fight.not_joined")
    event = public("fight.left_lobby", name=gone.name, count=len(joined) - 1)
    return replace(fight, joined=tuple(seat for seat in joined if seat != gone)), [event]


def _play(book: Workbook, fight: Fight, before: Battle, move: Move, dice: Dice) -> tuple[Fight, list[Event]]:
    battle, happened = step(book, before, move, dice)
    scene = next(filter(None, (event.facts.get("picture") for event in happened)), None)
    after = replace(fight, battle=battle, scene=scene, awaited=tuple(awaited(book, battle)))
    events = narrate(book, happened)
    is_told = any(event.audience == "everyone" for event in events)
    if is_told and isinstance(move, _EDITS):
        events.insert(0, public("fight.correction"))
    if _next_side_begins(before, battle):
        events.append(_declared_so_far(book, before, battle))
    elif not is_told and stage_of(after) != stage_of(fight):  # a fault was passed over, with nothing to show
        events.append(public("fight.fault_settled"))
    if not battle.ended and (fight.battle is None or battle.round != before.round):
        events.append(board(book, battle))
    events = with_short_names(events, (who.name for who in battle.fighters))
    if stage_of(after) != stage_of(fight):
        enemies = (fighter for fighter in map(battle.fighter, after.awaited) if fighter.enemy)
        events += [
            to_operators("fight.enemy_awaits", name=enemy.name, words=offered(book, battle, enemy))
            for enemy in enemies
        ]
    return after, events


def _next_side_begins(before: Battle, after: Battle) -> bool:
    is_declaring = before.stage is after.stage is Stage.DECLARATIONS
    return is_declaring and before.round == after.round and before.turn != after.turn


def _declared_so_far(book: Workbook, before: Battle, after: Battle) -> Event:
    """In 진영. Nothing is settled yet, but the next side's time starts from a post."""
    side = after.side(after.side_order[before.turn])
    is_secret = kind_of(book, after.kind).secret_declarations
    declared = [(who.name, spell(after, who.declared)) for who in side if who.declared and not is_secret]
    return public("fight.side_declared", declared=declared)
