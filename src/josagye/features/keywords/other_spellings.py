"""How other bots spell [상태], a check and the daily commands. The workbook's own words come first."""

from josagye.chat.commands import Command
from josagye.features.keywords.formula_dice import CHECK, stat_and_bonus
from josagye.features.keywords.naming import known_stats
from josagye.referee.request import Request
from josagye.text import bare, fold
from josagye.workbook.model import Extent, Workbook

_WORDS = {
    "점호": Command("출석"),
    "타로": Command("운세"),
    "동전": Command("선택", ("앞면", "뒷면")),
}


def read_status(request: Request, bracket: Command) -> Command | None:
    return Command("상태", bracket.args) if bare(bracket.verb) in ("상태확인", "상태창") else None


def read_bracket(book: Workbook, request: Request, bracket: Command) -> Command | None:
    """In a game's thread such a word is likelier to be prose."""
    if bracket.args or request.thread:
        return None
    command = _word(book, bare(bracket.verb)) or _stat_alone(book, request, bracket.verb)
    in_force = command and request.context.registry.reader.parse(command.verb)
    return command if in_force else None


def _word(book: Workbook, word: str) -> Command | None:
    command = _WORDS.get(word)
    if command is None or book.names.of_staff(word):
        return None
    taken = book.keywords.starting_with(command.verb)
    return command if not taken or book.keywords.matching((command.verb, *command.args)) else None


def _stat_alone(book: Workbook, request: Request, text: str) -> Command | None:
    """`[근력]` and `[관찰력-2]`. Nobody means a check by `[체력]`."""
    name, _ = stat_and_bonus(book, text)
    stat = book.stats.get(fold(name))
    if stat is None or request.character is None or fold(name) == fold(book.health):
        return None
    if stat.of_game or stat.extent is Extent.SHARED or stat not in known_stats(book):
        return None
    taken = book.keywords.starting_with(CHECK.verb)
    return Command(CHECK.verb, (text,)) if not taken or book.keywords.matching((CHECK.verb, text)) else None
