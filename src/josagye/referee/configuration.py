"""The settings, with the features and the voice that they give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from josagye.chat.voice import Voice
from josagye.errors import UserError
from josagye.referee.feature import FeatureDefinition
from josagye.referee.registry import Registry
from josagye.settings import Settings


@dataclass(frozen=True)
class Configuration:
    settings: Settings
    definitions: Sequence[FeatureDefinition]  # every feature that this copy has, switched on or not

    @cached_property
    def voice(self) -> Voice:
        """Raises UserError if the wording file will not do."""
        return Voice(self.settings.zone, self.settings.wording)

    @cached_property
    def registry(self) -> Registry:
        """Raises UserError if the settings name a game or a command that does not exist."""
        games = [definition.name for definition in self.definitions if definition.is_game]
        if unknown := [name for name in self.settings.games or () if name not in games]:
            wrong, right = ", ".join(unknown), ", ".join(games)
            raise UserError(f"설정 games에 없는 게임이 있습니다: {wrong} (있는 게임: {right})")
        in_force = (each for each in self.definitions if not each.is_game or self.settings.plays(each.name))
        return Registry([definition.build(self.settings) for definition in in_force], self.settings.chat)

    def checked(self) -> Self:
        """With the wording and the commands tried, so that a slip in either stops the bot at its start."""
        _ = self.voice, self.registry
        return self

    def with_settings(self, **values: Any) -> Self:
        return replace(self, settings=self.settings.model_copy(update=values))
