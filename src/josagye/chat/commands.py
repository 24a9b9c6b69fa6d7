"""Finding the commands in a post, as people really write them."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass

from josagye.dice.notation import MAX_LENGTH, BadDice, parse_dice
from josagye.text import bare, clean, without_mentions_or_links

DICE = "D50"  # the verb of every dice command; its one argument is the notation
MAX_POST_LENGTH = 30_000
MAX_COMMANDS = 20
# These keep the cost of reading in step with a post's length, whatever it holds.
_MAX_VERB_LENGTH = 60
_MAX_AIMED_LENGTH = 100  # of a verb and a name together
_MAX_AIMED_BRACKETS = 2 * MAX_COMMANDS  # in later pairs of one post, a name must follow a slash
_MAX_DICE_LENGTH = 4 * MAX_LENGTH
_MAX_DEPTH = 8

_BRACKETS = ("[]", "［］", "【】")
_SLASH = re.compile("[/／]")
_GAP = re.compile(r"\s*(?:[:：,>→]|->|\s)\s*")
_SEPARATORS = " :：,>→-"
_AIMED = re.compile("(?:에게|한테|을|를)$")

IsName = Callable[[str], bool]


@dataclass(frozen=True)
class Command:
    verb: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"[{self.args[0]}]" if self.verb == DICE else f"[{'/'.join((self.verb, *self.args))}]"

    def rest(self, start: int) -> str:
        """The arguments from `start` on as one text, for free text that may itself hold slashes."""
        return "/".join(self.args[start:])


@dataclass(frozen=True)
class Meant:
    """The command that an unread bracket stands for."""

    command: Command
    once: bool = False  # however often it is written, since prose names a thing again and again


class BadUsage(Exception):
    """A command's arguments are too few or too many. Its author is shown its examples."""


@dataclass(frozen=True)
class Reading:
    commands: tuple[Command, ...] = ()
    unread: tuple[Command, ...] = ()  # the other brackets, as written; one may be a typo of a command
    lines: tuple[str, ...] = ()  # the post without its commands, mentions and links
    confirmed: bool = False  # its author was asked whether they meant this, and said yes

    @property
    def unknown(self) -> tuple[str, ...]:
        return tuple(bracket.verb for bracket in self.unread)

    @property
    def prose(self) -> str:
        return " ".join(self.lines)


class Reader:
    """`verbs` maps every spelling to its verb. `loose` verbs may take their first argument after a space."""

    def __init__(
        self, verbs: Mapping[str, str], loose: Collection[str] = (), brackets: Iterable[str] = ()
    ) -> None:
        self._verbs = {bare(spelling): verb for spelling, verb in verbs.items()}
        self._loose = loose
        # The built-in pairs are one kind, as people mix them: `[공격】`. An added pair closes only itself.
        kinds = {pair: pair for pair in brackets} | dict.fromkeys(_BRACKETS, "")
        self._openers = {pair[0]: kind for pair, kind in kinds.items()}
        self._closers = {pair[1]: kind for pair, kind in kinds.items()}
        self._marks = re.compile(f"[{re.escape(''.join(kinds))}]")

    def with_loose(self, verbs: Mapping[str, str]) -> "Reader":
        """One that knows these spellings too, before its own."""
        reader = copy(self)
        reader._verbs = self._verbs | {bare(spelling): verb for spelling, verb in verbs.items()}
        reader._loose = {*self._loose, *verbs.values()}
        return reader

    def read(
        self, text: str, is_name: IsName | None = None, meant: Mapping[Command, Meant] | None = None
    ) -> Reading:
        """`meant` gives the commands that some of the brackets in an earlier reading's `unread` stand for."""
        text = clean(text).strip()
        if not self._marks.search(text):
            lines = _lines(text)
            whole = self._plain(" ".join(lines))
            return Reading((whole,)) if whole else Reading(lines=lines)
        commands, unread, prose, position = [], [], [], 0
        unused = dict(meant or {})
        for number, (start, end) in enumerate(sorted(self._pairs(text))):  # outer ones first
            if start < position:
                continue  # inside a command, where brackets are just text
            inner = text[start + 1 : end - 1]
            command = self.parse(inner, is_name if number < _MAX_AIMED_BRACKETS else None)
            if not command and len(_SLASH.split(inner, maxsplit=1)[0]) <= _MAX_VERB_LENGTH:
                bracket = as_written(inner)
                if (found := unused.get(bracket)) is None:
                    unread.append(bracket)
                else:
                    command = unused.pop(bracket).command if found.once else found.command
            if command:
                commands.append(command)
                prose.append(text[position:start])
                position = end
        leftover = self._marks.sub(" ", " ".join([*prose, text[position:]]))
        return Reading(tuple(commands), tuple(unread), _lines(leftover))

    def parse(self, inner: str, is_name: IsName | None = None) -> Command | None:
        """The command that the inside of one pair of brackets spells."""
        head, *args = (part.strip() for part in _SLASH.split(inner))
        while args and not args[-1]:
            args.pop()
        # Both words first, so that [공격/포기] is not taken for an attack.
        joined = self._verb(head + args[0]) if args and self._verb(head) not in self._loose else None
        if joined and joined != DICE and bare(args[0]):
            return Command(joined, tuple(args[1:]))
        command = self._plain(head) or self._with_argument(head, is_name)
        command = command or (self._aimed(head, is_name) if is_name else None)
        if not command:
            return None
        if command.verb == DICE:  # [2D6/2] is a division, and must not be rolled without it
            return (
                None
                if args and not (len(args) == 1 and is_name and _is_target(args[0], is_name))
                else command
            )
        return Command(command.verb, (*command.args, *args))

    def _verb(self, word: str) -> str | None:
        word = " ".join(word.split())
        return self._verbs.get(bare(word)) if len(word) <= _MAX_VERB_LENGTH else None

    def _plain(self, word: str) -> Command | None:
        if verb := self._verb(word):
            return Command(DICE, (DICE,)) if verb == DICE else Command(verb)
        notation = _notation(word)
        return Command(DICE, (notation,)) if notation else None

    def _with_argument(self, head: str, is_name: IsName | None) -> Command | None:
        """`[대련 도윤]`. The longest verb wins, so that `[전투 취소 하린]` opens no duel."""
        for gap in reversed(list(_GAP.finditer(head[:_MAX_VERB_LENGTH]))):
            if (verb := self._verb(head[: gap.start()])) and verb in self._loose:
                argument = head[gap.end() :].strip()
                return Command(verb, ((is_name and _target_in(argument, is_name)) or argument,))
        return None

    def _aimed(self, head: str, is_name: IsName) -> Command | None:
        """A verb and a name in either order: `[공격 도윤]`, `[공격(도윤)]`, `[도윤에게 공격]`."""
        head = " ".join(head.split())
        for cut in range(len(head) - 1, 0, -1) if len(head) <= _MAX_AIMED_LENGTH else ():
            before, after = head[:cut].rstrip(_SEPARATORS), head[cut:].lstrip(_SEPARATORS)
            for word, other in ((before, after), (after, before)):
                if (command := self._plain(word)) and (name := _target_in(other, is_name)):
                    return command if command.args else Command(command.verb, (name,))
        return None

    def _pairs(self, text: str) -> Iterator[tuple[int, int]]:
        opened: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_MAX_DEPTH))
        for mark in self._marks.finditer(text):
            if mark[0] in self._openers:
                opened[self._openers[mark[0]]].append(mark.start())
            elif waiting := opened[self._closers[mark[0]]]:
                yield waiting.pop(), mark.end()


def as_written(inner: str) -> Command:
    """The inside of a pair of brackets, whether or not it is a command."""
    head, *args = (part.strip() for part in _SLASH.split(inner))
    return Command(head, tuple(args))


def _lines(text: str) -> tuple[str, ...]:
    lines = (" ".join(line.split()) for line in without_mentions_or_links(text).splitlines())
    return tuple(filter(None, lines))


def _target_in(words: str, is_name: IsName) -> str | None:
    """The name in `도윤`, `(도윤)` or `도윤에게`."""
    unwrapped = words[1:-1] if words.startswith("(") and words.endswith(")") else words
    spellings = dict.fromkeys((words, unwrapped, _AIMED.sub("", words).rstrip()))
    return next((name for name in spellings if _is_target(name, is_name)), None)


def _is_target(word: str, is_name: IsName) -> bool:
    if not 0 < len(word) <= _MAX_AIMED_LENGTH:
        return False
    return is_name(word) or (word.startswith("@") and not without_mentions_or_links(word).strip())


def _notation(word: str) -> str | None:
    """Dice beyond a limit count too, so that they are refused with a reason."""
    word = "".join(word.split())
    if len(word) > _MAX_DICE_LENGTH:  # its start is enough to tell, and is as much too long
        word = f"{word[:_MAX_DICE_LENGTH]}0"
    try:
        is_dice = parse_dice(bare(word)) is not None
    except BadDice:
        is_dice = True
    return bare(word).upper() if is_dice else None
