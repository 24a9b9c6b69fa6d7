"""How the pages show and play a kind of game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from josagye.referee.game_runner import GameRunner
from josagye.referee.pages.display import Block, Button, Gauge

S = TypeVar("S")  # a game's state


class GameView(Generic[S]):
    """As it stands this serves any game, from its GameType alone. A subclass overrides what it can better."""

    noun = "게임"
    # Why a game that is in its window stands still while the bot is away.
    window_notice = "봇이나 플랫폼이 멈춘 동안에는 이 판도 여기서 기다립니다."
    window_advice = "판정을 기다리는 시간입니다. 그대로 진행하세요."  # to its player in a rehearsal
    # For the auto-player, by a button's label: how keen it is on it, and what it may write before it.
    # Where it is keen on none, it takes the first.
    keenness: ClassVar[Mapping[str, int]] = {}
    prose: ClassVar[Mapping[str, Sequence[str]]] = {}

    def title(self, runner: GameRunner[S, Any]) -> str:
        names = (self.player_name(runner, player) for player in runner.game_type.members(runner.state))
        return f"{runner.id} · {', '.join(names)}"

    def player_name(self, runner: GameRunner[S, Any], player_id: str) -> str:
        return runner.context.people.name_of(player_id)

    def move_name(self, runner: GameRunner[S, Any], action: Any) -> str:
        """For the button that takes it back. It goes by the facts `name` and `what` of its description."""
        facts = runner.game_type.describe(runner.state, action).facts
        what = facts.get("what") or "마지막 행동"
        return f"{facts['name']}의 {what}" if facts.get("name") else str(what)

    def gauges(self, runner: GameRunner[S, Any]) -> Sequence[Gauge]:
        """For operators, so they may tell secrets."""
        return ()

    def blocks(self, runner: GameRunner[S, Any]) -> Sequence[Block]:
        """Whatever else its card in the console holds, such as a picture of the field."""
        return ()

    def buttons(self, runner: GameRunner[S, Any], player_id: str) -> Sequence[Button]:
        """What this player would post now, in a rehearsal."""
        choices = (choice.partition("/") for choice in runner.game_type.choices(runner.state, player_id))
        return [Button(verb, f"[{verb}{slash}{target}]", target=target) for verb, slash, target in choices]

    def auto_move(
        self, runner: GameRunner[S, Any], player_id: str, options: Sequence[Button], random: Random
    ) -> Button:
        """What the auto-player sends, of this player's buttons: a label by its keenness, then any target."""
        labels = list(dict.fromkeys(option.label for option in options))
        weights = [self.keenness.get(label, 0) for label in labels]
        label = random.choices(labels, weights)[0] if any(weights) else labels[0]
        button = random.choice([option for option in options if option.label == label])
        prose = random.choice(self.prose.get(label, ("",)))
        return replace(button, text=f"{prose} {button.text}".strip())

    def is_part_of_day(self, runner: GameRunner[S, Any]) -> bool:
        """Whether a rehearsal's spectator watches on after its end, until the day is over."""
        return False
