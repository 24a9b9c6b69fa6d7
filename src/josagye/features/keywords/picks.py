"""Yes or no, and one of several: for anyone, with or without a workbook."""

import re

from josagye.chat.commands import BadUsage, Command
from josagye.events import reply
from josagye.referee.general import CASUAL_DIE, casual_die
from josagye.referee.request import CommandSpec, Handler, Request

_BETWEEN_OPTIONS = re.compile(r"[，、]|(?<!\d),|,(?!0\d\d(?!\d))")  # 1,000 is one option
_LONGEST_ECHO = 200


def _yes_or_no(request: Request, command: Command) -> None:
    request.answer(reply("keywords.yes_or_no", yes=casual_die(request)(2) == 1), die=CASUAL_DIE)


def _pick(request: Request, command: Command) -> None:
    # With slashes between the options, a comma belongs to one of them.
    written = command.args if len(command.args) > 1 else _BETWEEN_OPTIONS.split(command.rest(0))
    options = [option.strip() for option in written if option.strip()]
    if len(options) < 2:
        raise BadUsage
    picked = options[casual_die(request)(len(options)) - 1]
    request.answer(
        reply("keywords.picked", option=picked[:_LONGEST_ECHO], among=len(options)), die=CASUAL_DIE
    )


def _casual(verb: str, run: Handler, example: str) -> CommandSpec:
    return CommandSpec(verb, run, "기본", (example,), repeats=True, independent=lambda request, command: True)


SPECS = (
    _casual("YN", _yes_or_no, "[YN]"),
    _casual("랜덤", _pick, "[랜덤/가, 나]"),
    _casual("선택", _pick, "[선택/가/나]"),
)
