"""Running the simulations, and setting out their results in Korean."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import TypeVar

from josagye.features.rat_hunt.rules.state import Rules as HuntRules
from josagye.features.sauvemoi.rules.duel_state import Declaration
from josagye.features.sauvemoi.rules.duel_state import Rules as DuelRules
from josagye.reports.odds.duels import Build, duel_winners
from josagye.reports.odds.hunts import TACTICS, finished_hunts
from josagye.reports.odds.sampling import CONFIDENCE, Share

T = TypeVar("T")
OnProgress = Callable[[int, int], None]  # games played, and games in all

_RESPONSES: dict[Declaration, str] = {"defend": "방어", "counter": "반격"}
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


@dataclass(frozen=True)
class Odds:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]


class _Trials:
    """Takes the same number of games for each cell of a table."""

    def __init__(self, each: int, cells: int, on_progress: OnProgress) -> None:
        self._each, self._total, self._played = each, each * cells, 0
        self._on_progress = on_progress

    def count(self, outcomes: Iterator[T]) -> Counter[T]:
        counts: Counter[T] = Counter()
        for outcome in islice(outcomes, self._each):
            counts[outcome] += 1
            self._played += 1
            self._on_progress(self._played, self._total)
        return counts

    def cell(self, count: int) -> str:
        share = Share(count, self._each)
        low, high = share.interval
        return f"{100 * share.rate:.1f} ({100 * low:.1f}~{100 * high:.1f})"

    def method(self, seed: int) -> str:
        return f"칸마다 {self._each:,}판, 시드 {seed}. 괄호는 {CONFIDENCE:.0%} 신뢰구간(Wilson)입니다."


def duel_odds(
    first: Build, second: Build, draws: bool, each: int, seed: int, on_progress: OnProgress
) -> Odds:
    pairs = list(product(_RESPONSES, repeat=2))
    trials, rows = _Trials(each, len(pairs), on_progress), []
    outcomes: dict[int | None, str] = {0: "갑 승리", 1: "을 승리"}
    if draws:
        outcomes[None] = "무승부"
    for one, other in pairs:
        builds = replace(first, response=one), replace(second, response=other)
        counts = trials.count(duel_winners(*builds, DuelRules(reaction_seconds=0, draws=draws), seed))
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


def hunt_odds(parties: Sequence[int], tactic: str, each: int, seed: int, on_progress: OnProgress) -> Odds:
    switches = [HuntRules(wears, gives) for wears in (True, False) for gives in (False, True)]
    trials, rows = _Trials(each, len(parties) * len(switches), on_progress), []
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
