"""What the trials came to, as the plain data that `--json` prints and the tables are made from."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from josagye.features.battles.odds.posts import POST_LENGTH, Thread
from josagye.features.battles.odds.trials import Matchup, Tally
from josagye.features.battles.simulated_players import TACTICS
from josagye.odds.sampling import CONFIDENCE, Share

Findings = dict[str, Any]

_ALWAYS = "숫자를 받는 행동에는 1을 넣고, 할 일이 없을 때만 넘깁니다. 상대의 선언이나 예고는 읽지 않습니다."


def findings_of(matchup: Matchup, tally: Tally, threads: Sequence[Thread]) -> Findings:
    trials, posts = tally.trials, [thread.posts for thread in threads]
    return {
        "kind": matchup.opening.kind,
        "trials": trials,
        "seed": matchup.seed,
        "confidence": CONFIDENCE,
        "tactic": {"name": matchup.tactic.value, "description": f"{TACTICS[matchup.tactic]} {_ALWAYS}"},
        "sides": [_side(matchup, tally, side) for side in matchup.opening.sides],
        "draws": _share(tally.winners[None], trials),
        "rounds": {
            "mean": sum(number * count for number, count in tally.rounds.items()) / trials,
            "counts": dict(sorted(tally.rounds.items())),
            "by_verdict": tally.endings["verdict"],
        },
        "posts": {
            "mean": fmean(posts),
            "least": min(posts),
            "most": max(posts),
            "declarations": fmean(thread.declarations for thread in threads),
            "trials": len(threads),
            "length": POST_LENGTH,
        },
        "faults": [
            {"cell": cell, "message": message, "trials": count}
            for (cell, message), count in sorted(tally.faults.items())
        ],
    }


def _side(matchup: Matchup, tally: Tally, side: int) -> Findings:
    trials, fighters = tally.trials, matchup.opening.side(side)
    sources = sorted((each for each in tally.hits if each[0] == side), key=lambda s: (-tally.damage[s], s))
    return {
        "fighters": [{"name": who.name, "fallen": tally.fallen[who.id] / trials} for who in fighters],
        "wins": _share(tally.winners[side], trials),
        "damage_taken": [
            {
                "from": source[1],
                "per_battle": tally.damage[source] / trials,
                "hits_per_battle": tally.hits[source] / trials,
                "per_hit": tally.damage[source] / tally.hits[source],
            }
            for source in sources
        ],
    }


def _share(count: int, trials: int) -> Findings:
    share = Share(count, trials)
    low, high = share.interval
    return {"count": count, "rate": share.rate, "low": low, "high": high}
