"""Refereeing the battles that a workbook describes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files

from josagye.community.holding_hooks import HeldByGame, OnFight
from josagye.features.battles import challenges, clocks, corrections, lobby, manual, rejudging, views
from josagye.features.battles.field import PICTURE, draw_field
from josagye.features.battles.game_type import FIGHT, reconcile
from josagye.features.battles.hints import hint_at_action
from josagye.features.battles.opening import open_from_effect
from josagye.features.battles.outlasting import is_held
from josagye.features.battles.pages import REHEARSAL, WELCOME, FightView
from josagye.features.battles.playing import specs_in_play
from josagye.features.battles.records import KIND
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.reporting import Demo, OddsCommand
from josagye.settings import Settings
from josagye.workbook.model import Workbook


def _odds() -> Sequence[OddsCommand]:
    from josagye.features.battles.odds.command import COMMANDS

    return COMMANDS


def _build(settings: Settings, workbook: Workbook | None) -> Feature:
    if workbook is None:
        return Feature()
    # A battle that runs goes on by its own version, even if this one has none.
    specs = [
        replace(spec, topic=spec.topic if workbook.battles else "")
        for spec in (*corrections.SPECS, rejudging.SPEC, clocks.SPEC)
    ]
    if workbook.battles:
        specs = [*manual.specs(workbook), *challenges.specs(workbook), *lobby.specs(workbook), *specs]
    return Feature(
        specs=specs,
        specs_in_play=specs_in_play,
        game_types=(FIGHT,),
        record_types=(challenges.CHALLENGES,),
        deadlines=(clocks.deadlines,),
        postponable=clocks.postponable,
        reconcile=reconcile,
        hooks=(HeldByGame(is_held), OnFight(open_from_effect), views.InBattle()),
        hints=(hint_at_action,),
        overview=views.overview,
        snapshot=views.snapshot,
        questions=(challenges.question,),
        posts_needed=clocks.posts_needed,
        game_views={KIND: FightView()},
        rehearsal=replace(REHEARSAL, welcome=WELCOME if workbook.battles else ""),
        reports=partial(manual.reports, workbook),
        pictures={PICTURE: draw_field},
    )


BATTLES = FeatureDefinition(
    "battles",
    _build,
    odds=_odds,
    demos=(Demo("raid", "레이드: 호수의 이무기", files(__package__) / "demo", template="raid"),),
)
