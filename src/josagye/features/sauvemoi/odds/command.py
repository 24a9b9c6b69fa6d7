"""`josagye odds duel`."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Annotated

import typer

from josagye.features.sauvemoi.odds.simulation import Build, duel_winners, read_build
from josagye.features.sauvemoi.rules.duel_state import Declaration, Rules
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.odds.command_line import SeedOption, TrialsOption, checked_trials, configuration_of, show
from josagye.odds.tables import Odds, OnProgress, Trials
from josagye.referee.reporting import OddsCommand

_RESPONSES: dict[Declaration, str] = {"defend": "방어", "counter": "반격"}


def duel(
    invocation: typer.Context,
    first: Annotated[str, typer.Argument(help="힘/판단력/정확도. 예: 5/3/2, 체력까지 적으면 5/3/2/120")],
    second: Annotated[str, typer.Argument(help="상대의 스탯")],
    trials: TrialsOption = 1000,
    seed: SeedOption = 0,
) -> None:
    """두 스탯이 전투에서 맞붙을 때의 승률입니다."""
    draws = SauvemoiSettings.of(configuration_of(invocation).settings).duel.tie == "draw"
    show(partial(duel_odds, read_build(first), read_build(second), draws, checked_trials(trials), seed))


def duel_odds(
    first: Build, second: Build, draws: bool, each: int, seed: int, on_progress: OnProgress
) -> Odds:
    pairs = list(product(_RESPONSES, repeat=2))
    trials, rows = Trials(each, len(pairs), on_progress), []
    outcomes: dict[int | None, str] = {0: "갑 승리", 1: "을 승리"}
    if draws:
        outcomes[None] = "무승부"
    for one, other in pairs:
        builds = replace(first, response=one), replace(second, response=other)
        counts = trials.count(duel_winners(*builds, Rules(reaction_seconds=0, draws=draws), seed))
        rows.append([_RESPONSES[one], _RESPONSES[other], *(trials.cell(counts[key]) for key in outcomes)])
    return Odds(
        f"전투 승률(%): 갑 {_sheet(first)} 대 을 {_sheet(second)}",
        ["갑의 대응", "을의 대응", *outcomes.values()],
        rows,
        [
            "전술: 둘 다 늘 공격하고, 공격받으면 표의 대응을 합니다. 도주와 스킬은 없습니다.",
            trials.method(seed),
        ],
    )


def _sheet(build: Build) -> str:
    stats = build.stats
    return f"{stats.strength}/{stats.judgement}/{stats.accuracy}(체력 {build.hp})"


COMMANDS = (OddsCommand(duel, "duel 5/3/2 8/1/1"),)
