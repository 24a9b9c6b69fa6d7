"""The operators' own names for commands, from the setting `chat.aliases`."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from josagye.chat.commands import Command
from josagye.errors import UserError
from josagye.events import Refusal
from josagye.findings import Finding
from josagye.referee.request import CommandSpec, Request
from josagye.text import bare, closest


class Aliases:
    """Commands come and go with the games and the workbook, so an alias may name a missing one."""

    def __init__(self, aliases: Mapping[str, str], verbs: Mapping[str, str], kept: Collection[str]) -> None:
        """`verbs` gives the verb for each word in force. Raises UserError if an alias hides a `kept` one.

        It wins over any other, so that a command that josagye or the workbook gains breaks no settings.
        """
        self._written = aliases
        self._words = list(verbs)
        self._idle: dict[str, str] = {}
        self.verbs: dict[str, str] = {}
        self.stand_ins: list[CommandSpec] = []  # each answers for an alias whose command is not in force
        known = {bare(word): verb for word, verb in verbs.items()}
        for alias, target in aliases.items():
            verb, taken = known.get(bare(target).strip("[]")), known.get(bare(alias))
            if verb and taken != verb and bare(alias) in map(bare, kept):
                raise UserError(f'설정 chat.aliases의 "{alias}": 이미 다른 명령의 이름입니다.')
            if verb is None:
                self._idle[alias] = target
            if verb is None and taken is None:
                self.stand_ins.append(CommandSpec(alias, partial(_refuse, alias)))
            self.verbs[alias] = verb or taken or alias

    @property
    def working(self) -> dict[str, str]:
        """As the settings spell them."""
        return {alias: target for alias, target in self._written.items() if alias not in self._idle}

    def refuse_slips(self, words: Collection[str]) -> None:
        """Raises UserError for an alias whose command is none of `words`, but looks like a slip for one."""
        for alias, target in self._idle.items():
            word = bare(target).strip("[]")
            if word not in map(bare, words) and (similar := closest(word, words)):
                raise UserError(
                    f'설정 chat.aliases의 "{alias}" = "{target}": 없는 명령입니다. 비슷한 명령: {similar}\n'
                    "운영 시트에 적은 명령이라면 시트를 먼저 가져와 주세요."
                )

    def findings(self) -> Iterator[Finding]:
        for alias, target in self._idle.items():
            similar = closest(bare(target).strip("[]"), self._words)
            yield Finding(
                "warning",
                f'chat.aliases의 "{alias}" = "{target}": 없는 명령이거나 꺼져 있는 명령입니다.',
                f"비슷한 명령: {similar}" if similar else "명령의 이름과 설정의 games를 확인해 주세요.",
            )


def _refuse(alias: str, request: Request, command: Command) -> None:
    raise Refusal("switched_off.alias", alias=alias)
