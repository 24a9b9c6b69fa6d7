"""`josagye odds hunt`."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from josagye.errors import UserError
from josagye.features.rat_hunt.odds.simulation import PARTY_SIZES, TACTICS, finished_hunts
from josagye.features.rat_hunt.rules.state import Rules
from josagye.odds.command_line import SeedOption, TrialsOption, checked_trials, show
from josagye.odds.tables import Odds, OnProgress, Trials
from josagye.referee.reporting import OddsCommand

_TACTICS = {
    "rush": "모두가 맨손으로 [공격]만 합니다.",
    "prepared": "각자 무기부터 만들고, 스킬을 쓴 뒤 [공격]합니다.",
    "teamwork": "각자 무기부터 만들고, 스킬을 쓴 뒤 [공격]합니다. 기술력이 가장 높은 사람은 그보다 먼저 "
    "맨손인 동료에게 무기를 만들어 주고(craft_and_give를 켰을 때), 덫을 하나 만들어 씁니다.",
}
_SKILL_HABITS = (
    "공격 스킬은 쥐가 면역일 때 아끼고, 부위파괴는 공격력에 한 번, 도발은 체력이 가장 많을 때, "
    "손장난은 무기 제작과 데미지에 씁니다."
)


class Tactic(StrEnum):
    rush = "rush"
    prepared = "prepared"
    teamwork = "teamwork"


def hunt(
    players: Annotated[list[int] | None, typer.Option(help="인원. 없으면 1명부터 6명까지")] = None,
    tactic: Annotated[
        Tactic, typer.Option(help="rush: 공격만, prepared: 무기와 스킬, teamwork: 거기에 양도와 덫")
    ] = Tactic.teamwork,
    trials: TrialsOption = 500,
    seed: SeedOption = 0,
) -> None:
    """쥐잡기의 승률을 인원과 설정별로 보여 줍니다."""
    for size in players or ():
        if size not in PARTY_SIZES:
            raise UserError(f"--players는 {PARTY_SIZES[0]}부터 {PARTY_SIZES[-1]}까지입니다: {size}")
    show(partial(hunt_odds, sorted(set(players or PARTY_SIZES)), tactic.value, checked_trials(trials), seed))


def hunt_odds(parties: Sequence[int], tactic: str, each: int, seed: int, on_progress: OnProgress) -> Odds:
    switches = [Rules(wears, gives) for wears in (True, False) for gives in (False, True)]
    trials, rows = Trials(each, len(parties) * len(switches), on_progress), []
    for players in parties:
        hunts = (finished_hunts(players, rules, TACTICS[tactic], seed) for rules in switches)
        wins = (trials.count(hunt.result for hunt in played)["won"] for played in hunts)
        rows.append([f"{players}명", *map(trials.cell, wins)])
    return Odds(
        "쥐잡기 승률(%)",
        ["인원", "기본", "제작 양도", "닳지 않는 방어", "둘 다"],
        rows,
        [
            f"전술({tactic}): {_TACTICS[tactic]}" + ("" if tactic == "rush" else f" {_SKILL_HABITS}"),
            "스킬은 무작위로 나누고, 보상은 없습니다.",
            "제작 양도: craft_and_give = true. 닳지 않는 방어: boss_armour_wears = false.",
            trials.method(seed),
        ],
    )


COMMANDS = (OddsCommand(hunt, "hunt"),)
