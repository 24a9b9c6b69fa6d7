"""One archer shoots a few arrows. Each scores a D10 and their aim."""

from dataclasses import dataclass, replace
from typing import Literal

from josagye.events import public

Action = Literal["shoot", "void"]


@dataclass(frozen=True)
class Round:
    archer: str
    aim: int
    arrows: int
    scores: tuple[int, ...] = ()
    void: bool = False

    @property
    def is_over(self):
        return self.void or len(self.scores) == self.arrows


def step(state, action, dice):
    if action == "void":
        return replace(state, void=True), []
    die = dice.roll(f"arrow {len(state.scores) + 1}", 10)
    state = replace(state, scores=(*state.scores, die + state.aim))
    events = [public("archery.shot", die=die, aim=state.aim, score=state.scores[-1])]
    if state.is_over:
        events.append(public("archery.total", total=sum(state.scores)))
    return state, events
