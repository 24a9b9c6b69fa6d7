"""The workbook's keywords as commands. Using one costs the same however many there are."""

from collections.abc import Iterator
from functools import partial

from josagye.chat.commands import Command
from josagye.community.postings import answering
from josagye.community.rows import play
from josagye.events import Refusal
from josagye.features.keywords.matching import find_call, is_hidden
from josagye.referee.hints import offer_verb, unlike_prose
from josagye.referee.request import CommandSpec, Request
from josagye.text import closest
from josagye.workbook.model import Argument, ArgumentKind, Keyword, Keywords
from josagye.workbook.model.keywords import word_key

_MOST_EXAMPLES = 8
_MOST_VERBS_COMPARED = 500  # with more, a typo goes without a suggestion


def usage(keyword: Keyword) -> str:
    """As help shows it: `[베팅/금액]`."""
    words = (part.name if isinstance(part, Argument) else part for part in keyword.parts)
    return f"[{'/'.join(words)}]"


class StaffKeywords:
    def __init__(self, keywords: Keywords) -> None:
        self.listed = [keyword for keyword in keywords if not is_hidden(keyword)]
        self._verbs: dict[str, str] = {}  # by `word_key`, as first spelled
        self._listed: dict[str, list[Keyword]] = {}
        self._hidden: set[str] = set()
        for keyword in (*self.listed, *filter(is_hidden, keywords)):
            verb = self._verbs.setdefault(word_key(str(keyword.parts[0])), str(keyword.parts[0]))
            if is_hidden(keyword):
                self._hidden.add(verb)
            else:
                self._listed.setdefault(verb, []).append(keyword)

    def listed_under(self, word: str) -> list[Keyword]:
        return self._listed.get(self._verbs.get(word_key(word), ""), [])

    def listed_specs(self) -> Iterator[CommandSpec]:
        for verb, keywords in self._listed.items():
            examples = tuple(map(usage, keywords[:_MOST_EXAMPLES]))
            loose = any(map(_is_plainly_argued, keywords))
            yield CommandSpec(verb, partial(self._play, verb), examples=examples, loose=loose, repeats=True)

    def hidden_specs(self) -> Iterator[CommandSpec]:
        """Where the word is another command's too, each takes only what unlocks a hidden keyword."""
        for verb in sorted(self._hidden):
            yield CommandSpec(verb, partial(self._play, verb), repeats=True, claims=partial(_unlocks, verb))

    def read_bracket(self, request: Request, bracket: Command) -> Command | None:
        """What the reader cannot know: a hidden keyword, or a first word of ingredients in another order."""
        verb = self._verbs.get(word_key(bracket.verb))
        if verb and (verb in self._listed or _unlocks(verb, request, bracket)):
            return Command(verb, bracket.args)
        return None

    def hint_at_typo(self, request: Request) -> bool:
        if not request.character or len(self._listed) > _MOST_VERBS_COMPARED:
            return False
        for bracket in unlike_prose(request):
            if verb := closest(bracket.verb, self._listed):
                offer_verb(request, bracket, verb)
                return True
        return False

    def _play(self, verb: str, request: Request, command: Command) -> None:
        if call := find_call(request, (verb, *command.args)):
            with answering(request, command, private=call.is_private) as changes:
                play(changes, call.keyword.command, call.run(changes))
        elif listed := self._listed.get(verb):
            raise Refusal("keywords.no_such", examples=[usage(each) for each in listed[:_MOST_EXAMPLES]])
        else:  # an earlier command of this post has used it up
            request.say("row.none")


def _is_plainly_argued(keyword: Keyword) -> bool:
    """`[베팅 10]` can only be meant as the command, but `[외침 소리가 들린다]` may be prose."""
    return any(argument.kind is not ArgumentKind.TEXT for argument in keyword.arguments)


def _unlocks(verb: str, request: Request, command: Command) -> bool:
    try:
        call = find_call(request, (verb, *command.args))
    except Refusal:
        return False
    return call is not None and is_hidden(call.keyword)
