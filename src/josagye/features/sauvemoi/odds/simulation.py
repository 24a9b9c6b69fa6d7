"""Duels between two builds."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from josagye.errors import UserError
from josagye.features.sauvemoi.rules.duel import step
from josagye.features.sauvemoi.rules.duel_state import (
    Action,
    CloseWindow,
    Declaration,
    Declare,
    Duel,
    Fighter,
    Ready,
    Roll,
    Rules,
)
from josagye.features.sauvemoi.rules.sheet import MAX_HP, STAT_RANGE, Stats
from josagye.odds.sampling import TrialDice


@dataclass(frozen=True)
class Build:
    """It always attacks and never flees. It has no skill."""

    stats: Stats
    response: Declaration = "defend"  # to every attack
    hp: int = MAX_HP


def read_build(text: str) -> Build:
    """`힘/판단력/정확도`, with `/체력` if it is not full."""
    parts = re.split(r"[/,\s]+", unicodedata.normalize("NFKC", text).strip("[] "))
    if len(parts) not in (3, 4) or not all(re.fullmatch("[0-9]{1,4}", part) for part in parts):
        raise UserError(f"스탯을 읽을 수 없습니다: {text}\n힘/판단력/정확도를 5/3/2처럼 적어 주세요.")
    strength, judgement, accuracy, hp = (*map(int, parts), MAX_HP)[:4]
    if not all(stat in STAT_RANGE for stat in (strength, judgement, accuracy)):
        raise UserError(f"스탯은 각각 {STAT_RANGE[0]}부터 {STAT_RANGE[-1]}까지입니다: {text}")
    if not 1 <= hp <= MAX_HP:
        raise UserError(f"체력은 1부터 {MAX_HP}까지입니다: {text}")
    return Build(Stats(strength, judgement, accuracy), hp=hp)


def duel_winners(first: Build, second: Build, rules: Rules, seed: int) -> Iterator[int | None]:
    """Endless: 0 where the first build won, 1 where the second did, and None for a draw."""
    random, builds = Random(f"duel|{seed}"), {"0": first, "1": second}
    while True:
        duel = Duel([Fighter(side, side, b.stats, hp=b.hp) for side, b in builds.items()], rules)
        dice = TrialDice(random)
        while duel.phase != "ended":
            duel, _ = step(duel, _next_action(duel, builds), dice)
        yield None if duel.winner is None else int(duel.winner)


def _next_action(duel: Duel, builds: dict[str, Build]) -> Action:
    if not duel.waiting_for:
        return CloseWindow()
    me = duel.waiting_for[0]
    if duel.phase == "initiative":
        return Ready(me.id)
    if me.die is None:
        return Roll(me.id)
    return Declare(me.id, "attack" if duel.phase == "attack" else builds[me.id].response)
