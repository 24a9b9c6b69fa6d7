"""The words of a hunt's commands: reading them, and spelling an action as a player would type it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeVar

from josagye.events import Refusal
from josagye.features.rat_hunt.rules.actions import (
    Action,
    Attack,
    CallOff,
    ChooseReward,
    Craft,
    Give,
    Join,
    Leave,
    Pass,
    SetRat,
    Start,
    UseGear,
    UseSkill,
)
from josagye.features.rat_hunt.rules.state import (
    Boon,
    Equipment,
    Gear,
    Hunt,
    Knack,
    Part,
    Person,
    RatStat,
    Skill,
    Stat,
)
from josagye.referee.names import Mistyped, Names, Spellings
from josagye.text import bare, closest, parse_handle

T = TypeVar("T")
Words = Mapping[T, tuple[str, ...]]  # each meaning's spellings, the usual one first

OPEN, JOIN, REWARD, START, LEAVE, REMOVE, CALL_OFF = (
    "쥐잡기",
    "참가",
    "보상",
    "시작",
    "나가기",
    "내보내기",
    "해산",
)
ATTACK, CRAFT, GIVE, USE, PASS = "공격", "제작", "양도", "사용", "넘기기"
SET_RAT = "쥐설정"
TOPIC = OPEN

SKILLS: Words[Skill] = {
    "true_damage": ("트루데미지", "트루대미지"),
    "double_attack": ("더블어택",),
    "minds_eye": ("심안",),
    "taunt": ("도발",),
    "part_break": ("부위파괴",),
    "sleight": ("손장난",),
}
STATS: Words[Stat] = {"might": ("완력",), "agility": ("민첩",), "craft": ("기술력", "기술"), "hp": ("체력",)}
BOONS: Words[Boon] = {"plus_one": ("+1", "1"), "reroll": ("재굴림",)}
PARTS: Words[Part] = {"attack": ("공격력", "공격"), "defence": ("방어력", "방어"), "agility": ("민첩",)}
KNACKS: Words[Knack] = {
    "hit": ("명중",),
    "damage": ("데미지", "대미지", "피해"),
    "craft": ("제작",),
    "evade": ("회피",),
}
_EQUIPMENT: Words[Equipment] = {"weapon": ("무기",), "armour": ("방어구",)}
GEAR: Words[Gear] = {
    "cloak": ("망토", "가디언의 망토"),
    "shield": ("방패", "수호신의 방패"),
    "orb": ("보주", "구원의 보주"),
    "trap": ("덫", "구속의 덫"),
}
CRAFTABLE: Words[Equipment | Gear] = dict([*_EQUIPMENT.items(), *GEAR.items()])
GIVABLE: Words[Equipment | Literal["gear"]] = dict([*_EQUIPMENT.items(), ("gear", ("특수장비", "장비"))])

RAT_STATS: Words[RatStat] = {
    "might": ("완력", "힘"),
    "agility": ("민첩",),
    "defence": ("방어력", "방어"),
    "hp": ("체력", "hp"),
}

_STAT_AND_FIGURE = r"([^\W\d]+)[\s/:=]*(\d{1,9})(?!\d)[\s/,]*"
_ECHOED = 20  # the most of a player's word that a refusal repeats


def find(words: Words[T], args: Sequence[str]) -> tuple[T, Sequence[str]] | None:
    """What the first argument means, and the other arguments. A space may stand for the slash after it."""
    meanings = {bare(spelling): meaning for meaning, spellings in words.items() for spelling in spellings}
    first, *others = args or [""]
    if bare(first) in meanings:
        return meanings[bare(first)], others
    head, _, tail = first.partition(" ")
    return (meanings[bare(head)], [tail.strip(), *others]) if bare(head) in meanings else None


def need(words: Words[T], args: Sequence[str], before: str, after: str = "") -> tuple[T, Sequence[str]]:
    """As `find`, or a refusal that lists what may stand between `before` and `after`."""
    if found := find(words, args):
        return found
    options = [spellings[0] for spellings in words.values()]
    similar = closest(args[0][:_ECHOED], options) if args else None
    refusal = Refusal("hunt.choose", before=before, after=after, options=options, similar=similar)
    raise Mistyped(refusal, {args[0]: similar}) if similar else refusal


def rat_stats(text: str) -> dict[RatStat, int] | None:
    """As in `완력 8/체력 40`. None if the text says anything else."""
    if not re.fullmatch(f"(?:{_STAT_AND_FIGURE})+", text):
        return None
    stats = {}
    for word, figure in re.findall(_STAT_AND_FIGURE, text):
        if not (found := find(RAT_STATS, [word])):
            return None
        stats[found[0]] = int(figure)
    return stats


def called(name: str, people: Iterable[Person]) -> Person | None:
    """Whoever has this handle or, failing that, this name, 애칭 or word of a name."""
    people, handle = list({who.id: who for who in people}.values()), parse_handle(name)
    names = Names(people, lambda who: Spellings(who.full_name or who.name, (who.name,), personal=True))
    return next((who for who in people if who.handle.lower() == handle), None) or names.find(name)


def hunter_called(hunt: Hunt, args: Sequence[str]) -> str:
    """The id of the hunter whom these arguments name."""
    name = "/".join(args)
    if who := called(name, (hunter.who for hunter in hunt.hunters)):
        return who.id
    raise Refusal("hunt.unknown_hunter", name=name[:_ECHOED], party=[hunter.name for hunter in hunt.hunters])


def spell(hunt: Hunt, action: Action) -> str:
    """What stands between the brackets. Hunters go by handle, since a name may hold anything."""
    handles = {hunter.id: hunter.who.handle for hunter in (*hunt.hunters, *hunt.departed)}
    parts: tuple[str | None, ...]
    match action:
        case Join():
            parts = JOIN, SKILLS[action.skill][0]
        case ChooseReward():
            parts = REWARD, STATS[action.stat][0], BOONS[action.boon][0]
        case SetRat():
            parts = SET_RAT, *(f"{RAT_STATS[stat][0]} {value}" for stat, value in action.stats.items())
        case Start():
            parts = (START,)
        case Attack():
            parts = (ATTACK,)
        case UseSkill(part=part, knack=knack):
            parts = SKILLS[action.skill][0], part and PARTS[part][0], knack and KNACKS[knack][0]
        case Craft():
            parts = CRAFT, CRAFTABLE[action.item][0], action.to and handles[action.to]
        case Give():
            parts = GIVE, GIVABLE[action.item][0], handles[action.to]
        case UseGear():
            parts = USE, action.on and handles[action.on]
        case Pass():
            parts = (PASS,)
        case Leave():
            parts = (REMOVE, handles[action.hunter]) if action.removed else (LEAVE,)
        case CallOff():
            parts = (CALL_OFF,)
    return "/".join(filter(None, parts))
