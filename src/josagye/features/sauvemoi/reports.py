"""Sauvemoi's part of the rulebook, the logs and the exports."""

from collections.abc import Iterator
from datetime import date
from importlib.resources import files
from typing import Any

from josagye.features.sauvemoi.rules import sheet
from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import BattleSkill
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.features.sauvemoi.tallies import TALLIES, cell_rows
from josagye.referee.context import Context
from josagye.referee.reporting import Reports, RulebookSection, RulebookSources


def _rulebook_values(sources: RulebookSources) -> dict[str, Any]:
    return {
        "cells": SauvemoiSettings.of(sources.settings).map.cells,
        "max_hp": sheet.MAX_HP,
        "base_points": sheet.BASE_POINTS,
        "max_bonus": sheet.MAX_BONUS,
        "skills": [
            (skill, isinstance(skill, BattleSkill), sources.voice.word(skill.id, "rule"))
            for skill in SKILLS.values()
        ],
    }


def _map_lines(context: Context, day: date) -> Iterator[str]:
    for on, cell, reward, placed, _, faction, *_ in cell_rows(context):
        if on == day:
            yield f"맵 {cell}번 칸 · 보상 {reward} · 배치 {placed or '없음'} · 차지 {faction or '없음'}"


REPORTS = Reports(
    rulebook=RulebookSection(
        files(__package__) / "rulebook.md.jinja", _rulebook_values, "비켜. (지팡이를 겨눈다.) [공격]"
    ),
    tallies=TALLIES,
    game_titles={"duel": "전투"},
    units=("턴",),
    day_secrets=_map_lines,
)
