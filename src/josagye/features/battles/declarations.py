"""From the words of a command to a declaration, and back."""

import re
from collections.abc import Iterator, Sequence

from josagye.events import Refusal
from josagye.features.battles.rules.choices import Option
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.moves import PASS, USE, Declare
from josagye.features.battles.rules.queries import options
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.referee.arguments.kinds import listed
from josagye.referee.names import Miss, Names, Spellings
from josagye.referee.people import People
from josagye.text import bare, fold
from josagye.workbook.model import Group, Workbook

_NUMBER = re.compile(r"[-+]?\d{1,12}")
_ONESELF = ("나", "저", "자신", "본인", "자기")  # unless a fighter is so called


def fighter_names(people: People, battle: Battle, speaker: str | None = None) -> Names[Fighter]:
    """Of two that fit alike, such as 쥐1 and 쥐2, the one still standing is meant."""
    others = fighter_names(people, battle) if speaker else None
    oneself = [word for word in _ONESELF if others and not others.candidates(word)]

    def spellings(fighter: Fighter) -> Spellings:
        who = people.characters.get(fighter.id)
        aliases = [who.name, who.nickname] if who else [fighter.enemy]
        aliases += oneself if fighter.id == speaker else []
        handles = (who.handle,) if who else ()
        return Spellings(fighter.name, tuple(filter(None, aliases)), handles, not fighter.standing, bool(who))

    def unknown(miss: Miss) -> Refusal:
        return Refusal("fight.no_such_fighter", text=miss.text, similar=miss.similar)

    return Names(battle.fighters, spellings, unknown)


def read_declaration(
    people: People, book: Workbook, battle: Battle, fighter: str, word: str, args: Sequence[str]
) -> Declare:
    """Raises Refusal. Whether it may be made is the engine's to say."""
    names, texts = fighter_names(people, battle, fighter), [text for text in args if text]
    if word == PASS:
        return Declare(fighter)
    if word == USE:
        item, rest = _item(book, texts)
        return Declare(fighter, USE, _targets(names, rest), item=item)
    action = book.actions[fold(word)]
    pieces = [piece for text in listed(names, texts) for piece in _pieces(names, text)]
    cell = pieces.pop(_place_of_cell(pieces)) if action.targeting.group is Group.CELL and pieces else None
    numbers = [piece for piece in pieces if action.arguments and _NUMBER.fullmatch(fold(piece))]
    targets = _targets(names, [piece for piece in pieces if piece not in numbers])
    return Declare(fighter, action.name, targets, tuple(int(fold(each)) for each in numbers), cell)


def _pieces(names: Names[Fighter], text: str) -> list[str]:
    """`하린 서아` is two names, and `고블린 1` is one."""
    words = text.split()
    are_apart = all(names.candidates(word) or _NUMBER.fullmatch(word) for word in words)
    return words if are_apart and not names.candidates(text) else [text]


def _place_of_cell(pieces: Sequence[str]) -> int:
    """On a line a cell is a number too, and comes after the others."""
    return next((at for at, piece in enumerate(pieces) if not _NUMBER.fullmatch(piece)), len(pieces) - 1)


def _targets(names: Names[Fighter], texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fighter.id for fighter in names.need_all(listed(names, texts))))


def _item(book: Workbook, texts: Sequence[str]) -> tuple[str, Sequence[str]]:
    """The item, which may stand before or after a name, and the other arguments."""
    if not texts:
        raise Refusal("fight.which_item")
    items = Names(
        book.items.values(),
        lambda item: Spellings(item.name),
        lambda miss: Refusal(Refused.UNUSABLE_ITEM, action=miss.text),
    )
    if len(texts) == 1 and not items.candidates(texts[0]):
        texts = texts[0].rsplit(maxsplit=1) if items.find(texts[0].rsplit(maxsplit=1)[0]) else texts
    at = next((at for at, text in enumerate(texts) if bare(text) in book.items), 0)
    return items.need(texts[at]).name, [*texts[:at], *texts[at + 1 :]]


def spell(battle: Battle, declaration: Declare) -> str:
    """As typed between the brackets."""
    targets = ", ".join(battle.fighter(each).name for each in declaration.targets)
    parts = (declaration.action, declaration.item, *map(str, declaration.numbers), targets, declaration.cell)
    return "/".join(filter(None, parts))


def declarations_of(fighter: str, option: Option) -> Iterator[Declare]:
    """One for each target or cell, with 1 for each number."""
    numbers = (1,) * len(option.arguments)
    if option.cells:
        yield from (Declare(fighter, option.action, (), numbers, cell) for cell in option.cells)
    elif option.most:
        yield from (
            Declare(fighter, option.action, (each,), numbers, item=option.item) for each in option.targets
        )
    else:
        yield Declare(fighter, option.action, (), numbers, item=option.item)


def choices(book: Workbook, battle: Battle, fighter: str) -> list[str]:
    possible = (declarations_of(fighter, option) for option in options(book, battle, fighter))
    return [*(spell(battle, declaration) for some in possible for declaration in some), PASS]
