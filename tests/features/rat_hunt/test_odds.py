from itertools import islice

from josagye.features.rat_hunt.odds.command import Tactic, hunt_odds
from josagye.features.rat_hunt.odds.simulation import TACTICS, finished_hunts
from josagye.features.rat_hunt.rules.state import Rules


def test_tactics_and_switches_reach_the_engine():
    def wins(tactic, rules):
        return sum(hunt.result == "won" for hunt in islice(finished_hunts(6, rules, TACTICS[tactic], 0), 60))

    prepared = wins("prepared", Rules())
    assert prepared > wins("rush", Rules())
    assert prepared > wins("prepared", Rules(boss_armour_wears=False))
    assert set(Tactic) == set(TACTICS)


def test_progress_counts_every_hunt():
    seen = []
    hunt_odds([1, 2], "teamwork", 3, 0, lambda played, total: seen.append((played, total)))
    assert seen == [(n, 24) for n in range(1, 25)]
