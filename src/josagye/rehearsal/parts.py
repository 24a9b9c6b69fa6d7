"""Looking up what the features in force give a rehearsal."""

from datetime import datetime
from typing import Any

from josagye.referee.context import Context
from josagye.referee.game_runner import GameRunner
from josagye.referee.pages.game_view import GameView
from josagye.referee.pages.parts import RehearsalParts
from josagye.referee.registry import Registry, registry_of


def rehearsal_parts(context: Context) -> list[RehearsalParts]:
    return [feature.rehearsal for feature in registry_of(context).features]


def starts(registry: Registry) -> dict[str, datetime]:
    features = registry.features
    return {name: moment for feature in features for name, moment in feature.rehearsal.starts.items()}


def game_views(context: Context) -> dict[str, GameView[Any]]:
    """By kind, for every game in force."""
    own = {
        kind: view for feature in registry_of(context).features for kind, view in feature.game_views.items()
    }
    return {kind: own.get(kind, GameView()) for kind in context.registry.game_types}


def view_of(runner: GameRunner[Any, Any]) -> GameView[Any]:
    return game_views(runner.context)[runner.game_type.record_type.kind]
