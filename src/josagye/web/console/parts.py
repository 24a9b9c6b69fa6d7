"""Asking the features in force for their parts of the console."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from markupsafe import Markup

from josagye.errors import trace_without_values
from josagye.particles import attach
from josagye.referee.context import Context
from josagye.referee.faults import contained
from josagye.referee.pages.display import Decision
from josagye.referee.pages.game_view import GameView
from josagye.referee.pages.parts import ConsoleParts, Hint
from josagye.referee.registry import registry_of
from josagye.rehearsal.parts import game_views

log = logging.getLogger(__name__)

T = TypeVar("T")

_HINTS: dict[Hint, str] = {
    "paused": "모든 진행과 마감이 멈춰 있습니다.",
    "command_example": "[현황]",
    "stand_in": "플랫폼이 멈춘 동안에도 보낼 수 있습니다.",
    "stand_in_example": "2D6",
    "roster": "이름과 계정 열이 있어야 합니다. 다시 가져오면 바뀐 칸만 반영합니다.",
    "roster_example": "이름\t계정\n하린\tharin",
    "tallies": "비밀이 들어 있을 수 있습니다.",
}


def hints(context: Context) -> dict[Hint, str]:
    """Of two features with words for one place, the first has it."""
    found = dict(_HINTS)
    for feature in reversed(registry_of(context).features):
        found.update(feature.console.hints)
    return found


def any_game(context: Context) -> str:
    """The kinds of game as a sentence's subject: "가나 나다가"."""
    *others, last = dict.fromkeys(view.noun for view in game_views(context).values()) or [GameView.noun]
    return " ".join([*(attach(noun, "이나", "나") for noun in others), attach(last, "이", "가")])


def gather(context: Context, ask: Callable[[ConsoleParts], Iterable[T]], faults: list[Exception]) -> list[T]:
    """A feature that fails loses only its own part: the console is needed most when something is wrong."""
    features = registry_of(context).features
    return [part for feature in features for part in until_fault(partial(ask, feature.console), faults)]


def decisions(context: Context, faults: list[Exception]) -> dict[str, Decision]:
    """Each by a version that changes with anything that it shows."""
    found = gather(context, lambda console: console.decisions(context), faults)
    return {hashlib.sha256(repr(each).encode(errors="replace")).hexdigest()[:32]: each for each in found}


def until_fault(source: Callable[[], Iterable[T]], faults: list[Exception]) -> list[T]:
    known = len(faults)
    found = list(contained(source, faults))
    for fault in faults[known:]:
        log.error("내부 오류\n%s", trace_without_values(fault))
    return found


def guarded(what: str, caller: Callable[[], str]) -> str:
    """For a template's `{% call guarded(…) %}`: a notice stands in for a part that cannot be drawn."""
    for drawn in until_fault(lambda: [caller()], []):
        return drawn
    notice = '<p class="notice bad">오류로 그리지 못했습니다: {}. 자세한 내용은 콘솔의 로그에 있습니다.</p>'
    return Markup(notice).format(what)
