"""Finding the commands in a post, as people really write them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from josagye.dice.notation import BadDice, parse_dice
from josagye.text import bare, clean, without_mentions_or_links

DICE = "D50"  # the verb of every dice command; its one argument is the notation
MAX_POST_LENGTH = 30_000
MAX_COMMANDS = 20
_MAX_VERB_LENGTH = 60
_MAX_DEPTH = 8
_BRACKETS = ("[]", "［］", "【】")
_SLASH = re.compile("[/／]")
_GAP = re.compile(r"\s*(?:[:：,>→]|->|\s)\s*")
_AIMED = re.compile("(?:에게|한테|을|를)$")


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
class Reading:
    commands: tuple[Command, ...]
    unknown: tuple[str, ...]  # first words of other brackets; one may be a typo of a command
    prose: str  # the post without its commands, mentions and links


class Reader:
    """`verbs` maps every spelling to its verb. `loose` verbs may take their first argument after a space."""

    def __init__(
        self, verbs: Mapping[str, str], loose: Collection[str] = (), brackets: Iterable[str] = ()
    ) -> None:
        self._verbs = {bare(spelling): verb for spelling, verb in verbs.items()}
        self._loose = loose
        pairs = (*_BRACKETS, *brackets)
        self._openers = {pair[0] for pair in pairs}
        self._marks = re.compile(f"[{re.escape(''.join(pairs))}]")

    def read(self, text: str, is_name: Callable[[str], bool] = lambda word: False) -> Reading:
        text = clean(text).strip()
        if not self._marks.search(text):
            text = " ".join(without_mentions_or_links(text).split())
            whole = self._plain(text)
            return Reading((whole,), (), "") if whole else Reading((), (), text)
        commands, unknown, prose, position = [], [], [], 0
        for start, end in self._spans(text):
            if start < position:
                continue  # inside a command, where brackets are just text
            inner = text[start + 1 : end - 1]
            if command := self.parse(inner, is_name):
                commands.append(command)
                prose.append(text[position:start])
                position = end
            elif len(head := _SLASH.split(inner, 1)[0]) <= _MAX_VERB_LENGTH:
                unknown.append(head.strip())
        leftover = without_mentions_or_links(self._marks.sub(" ", " ".join([*prose, text[position:]])))
        return Reading(tuple(commands), tuple(unknown), " ".join(leftover.split()))

    def parse(self, inner: str, is_name: Callable[[str], bool] = lambda word: False) -> Command | None:
        """The command that the inside of one pair of brackets spells."""
        head, *args = (part.strip() for part in _SLASH.split(inner))
        while args and not args[-1]:
            args.pop()
        # The whole first, so that [공격/포기] is not taken for an attack.
        if len(args) == 1 and self._verb(head) not in self._loose and (joined := self._verb(head + args[0])):
            return Command(joined)
        if command := self._plain(head):
            if command.verb != DICE:
                return Command(command.verb, (*command.args, *args))
            return command if all(map(is_name, args)) else None
        for gap in _GAP.finditer(head[:_MAX_VERB_LENGTH]):
            before, after = head[: gap.start()], head[gap.end() :]
            if (verb := self._verb(before)) and (verb in self._loose or is_name(after)):
                return Command(verb, (after, *args))
            if (verb := self._verb(after)) and (is_name(before) or is_name(_AIMED.sub("", before))):
                return Command(verb, (before if is_name(before) else _AIMED.sub("", before), *args))
        return None

    def _verb(self, word: str) -> str | None:
        return self._verbs.get(bare(word)) if len(word) <= _MAX_VERB_LENGTH else None

    def _plain(self, word: str) -> Command | None:
        if verb := self._verb(word):
            return Command(DICE, (verb,)) if _is_dice(verb) else Command(verb)
        return Command(DICE, (bare(word).upper(),)) if _is_dice(word) else None

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """Every matched pair of brackets, outer ones first. Any closer fits any opener."""
        return sorted(self._matched(text))

    def _matched(self, text: str) -> Iterator[tuple[int, int]]:
        opened: list[int] = []
        for mark in self._marks.finditer(text):
            if mark[0] in self._openers:
                opened = [*opened[1 - _MAX_DEPTH :], mark.start()]
            elif opened:
                yield opened.pop(), mark.end()


def _is_dice(word: str) -> bool:
    try:
        return parse_dice(bare(word)) is not None
    except BadDice:
        return True  # so that it is refused with a reason
