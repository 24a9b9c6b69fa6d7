"""Where a battle stands and whose move it is. What everyone reads here follows from nothing hidden."""

from typing import Any

from josagye.community.change_line import EVERYONE, Reader
from josagye.events import Event, public, reply
from josagye.features.battles.declarations import spell
from josagye.features.battles.rules.moves import PASS, USE
from josagye.features.battles.rules.queries import cell_of, stats_of
from josagye.features.battles.rules.state import Battle, Fighter, Stage
from josagye.formulas import Secrecy
from josagye.text import fold
from josagye.workbook.model import Action, BattleKind, Extent, Group, Stat, User, Workbook

_MOST_NAMED = 6  # the others are mentioned all the same


def kind_of(book: Workbook, name: str) -> BattleKind:
    return book.battles[fold(name)]


def actions_of(book: Workbook, kind: str) -> list[Action]:
    return [action for action in book.actions.values() if not action.battles or kind in action.battles]


def chooses_targets(action: Action) -> bool:
    aim = action.targeting
    return (
        aim.group in (Group.FOES, Group.ALLIES, Group.FALLEN_ALLIES) and bool(aim.most) and not aim.is_random
    )


def usage(action: Action, needs_name: bool = True) -> str:
    """As typed between the brackets."""
    aim = (
        ["칸"]
        if action.targeting.group is Group.CELL
        else ["이름"] * (needs_name and chooses_targets(action))
    )
    return "/".join([action.name, *(argument.name for argument in action.arguments), *aim])


def is_theirs(action: Action, fighter: Fighter) -> bool:
    if action.user is User.SKILLED:
        return action.name in fighter.skills
    return action.user is User.EVERYONE or fighter.enemy is not None


def offered(book: Workbook, battle: Battle, fighter: Fighter) -> list[str]:
    """It tries no 조건 and no 비용, since either may read a hidden stat."""
    if battle.stage is Stage.RESPONSES and battle.attack:
        attack = book.actions[fold(battle.attack.declaration.action)]
        actions = [each for each in actions_of(book, battle.kind) if each.name in attack.responses]
    else:
        actions = [
            each for each in actions_of(book, battle.kind) if each.targeting.group is not Group.ATTACKER
        ]
    words = [
        usage(action, _candidates(battle, fighter, action) > 1)
        for action in actions
        if is_theirs(action, fighter) and _is_ready(battle, fighter, action)
    ]
    takes_items = battle.stage is not Stage.RESPONSES and any(item.is_usable for item in book.items.values())
    return [*words, *[f"{USE}/아이템"] * (takes_items and not fighter.enemy), PASS]


def _is_ready(battle: Battle, fighter: Fighter, action: Action) -> bool:
    has_uses = action.uses is None or fighter.uses.get(action.name, 0) < action.uses
    has_target = not chooses_targets(action) or _candidates(battle, fighter, action) > 0
    return has_uses and has_target and fighter.cooldowns.get(action.name, 0) < battle.round


def _candidates(battle: Battle, fighter: Fighter, action: Action) -> int:
    group = action.targeting.group
    those = (each for each in battle.fighters if (each.side == fighter.side) != (group is Group.FOES))
    return sum(each.has_fallen if group is Group.FALLEN_ALLIES else each.standing for each in those)


def next_move(book: Workbook, battle: Battle, awaited: tuple[str, ...]) -> Event | None:
    if battle.stall:
        return public("fight.next_operators")
    if not awaited:
        return None
    kind, fighters = kind_of(book, battle.kind), [battle.fighter(each) for each in awaited]
    players = [fighter for fighter in fighters if not fighter.enemy]
    named = players if len(players) <= _MOST_NAMED else []
    offers = {fighter.id: offered(book, battle, fighter) for fighter in players}
    words = dict.fromkeys(word for offer in offers.values() for word in offer)
    shared = [word for word in words if all(word in offers[fighter.id] for fighter in named)]
    own = {fighter.name: [word for word in offers[fighter.id] if word not in shared] for fighter in named}
    return public(
        "fight.next",
        names=[fighter.name for fighter in named],
        count=len(players),
        enemies=[fighter.name for fighter in fighters if fighter.enemy],
        words=sorted(shared, key=lambda word: (word == PASS, word.startswith(f"{USE}/"))),
        own=[(name, words) for name, words in own.items() if words],
        responds=battle.stage is Stage.RESPONSES,
        secret=kind.secret_declarations,
        minutes=kind.turn_minutes,
    )


def board(book: Workbook, battle: Battle) -> Event:
    sides = [[standing(book, battle, each, EVERYONE) for each in battle.side(side)] for side in battle.sides]
    is_open = book.stats[fold(book.health)].secrecy is Secrecy.PUBLIC
    return public("fight.board", sides=sides, health=book.health if is_open else None)


def standing(book: Workbook, battle: Battle, fighter: Fighter, reader: Reader) -> dict[str, Any]:
    """One fighter, with the stats that this reader may see."""
    values = stats_of(book, battle, fighter.id)
    seen = [stat for stat in book.stats.values() if stat.name in values and reader.may_see(fighter.id, stat)]
    return {
        "name": fighter.name,
        "is_enemy": fighter.enemy is not None,
        "health": next((values[stat.name] for stat in seen if stat.name == book.health), None),
        "gauges": [(stat.name, values[stat.name]) for stat in seen if _is_gauge(book, stat)],
        "stats": [(stat.name, values[stat.name]) for stat in seen],
        "statuses": [(held.name, held.stacks) for held in fighter.statuses if not held.is_passive],
        "cell": cell_of(book, battle, fighter.id),
        "out": "fallen" if fighter.has_fallen else "left" if fighter.has_left else None,
    }


def own_status(book: Workbook, battle: Battle, fighter: Fighter, reader: Reader) -> Event:
    is_private = reader != EVERYONE
    return reply(
        "fight.own_status",
        me=standing(book, battle, fighter, reader),
        cooldowns=[(action, last + 1) for action, last in fighter.cooldowns.items() if last >= battle.round],
        items=[(item, count) for item, count in fighter.items.items() if count and is_private],
        declared=spell(battle, fighter.declared) if fighter.declared and is_private else None,
    )


def _is_gauge(book: Workbook, stat: Stat) -> bool:
    """One that lasts a battle is likely to be spent in it, as 기력 is."""
    return stat.extent is Extent.BATTLE and stat.name != book.health
