"""How a battle ends, and its rewards."""

from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.health import leave
from josagye.features.battles.rules.lasting import kept_by, shed_battle_statuses
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.order import leaders, score
from josagye.features.battles.rules.state import Outcome, Reason, Stage
from josagye.workbook.model import Verdict


def check(live: LiveBattle) -> None:
    """Applies 패배 조건 to all sides at once, and ends the battle if at most one stands."""
    if condition := live.kind.defeat:
        runs = [live.run(leader, shown=False) for leader in leaders(live).values()]
        for leader in [run.actor for run in runs if live.needed(condition, run.holds, False)]:
            for who in live.allies(leader):
                leave(live, who, "defeat")
    live.battle.ending_unchecked = False
    _end_if_decided(live, "last_standing")


def forfeit(live: LiveBattle, side: int) -> None:
    for who in live.battle.side(side):
        if who.standing:
            leave(live, who, "forfeit")
    _end_if_decided(live, "forfeit")


def judge(live: LiveBattle) -> None:
    """After the last round."""
    verdict = live.kind.verdict
    if isinstance(verdict, Verdict):
        return end(live, "verdict", 0 if verdict is Verdict.WIN else 1)
    live.sums_include_fallen = True
    try:
        scores = {side: score(live, leader, verdict, "판정") for side, leader in leaders(live).items()}
    finally:
        live.sums_include_fallen = False
    best = [side for side, points in scores.items() if points == max(scores.values())]
    return end(live, "verdict", best[0] if len(best) == 1 else None)


def end(live: LiveBattle, reason: Reason, winner: int | None) -> None:
    battle, kind = live.battle, live.kind
    battle.outcome, battle.attack, battle.ending_unchecked = Outcome(reason, winner), None, False
    for who in battle.fighters:
        who.declared = None
    earns = winner is not None and reason != "forfeit" and not kind.is_practice
    battle.stage = Stage.REWARDS if earns and (kind.on_victory or kind.on_defeat) else Stage.ENDED
    live.report.tell(Happened.ENDED, reason=reason, winners=[who.name for who in battle.winners])


def reward(live: LiveBattle) -> None:
    """Runs the rewards without the battle's statuses, notes what they came to, and puts all else back."""
    battle, mark = live.battle, live.mark()
    characters = [who for who in battle.fighters if not who.enemy]
    won = {who.id for who in battle.winners}
    shed_battle_statuses(live)
    live.in_rewards = True
    try:
        for who in sorted(characters, key=lambda who: who.id not in won):
            if effects := live.kind.on_victory if who.id in won else live.kind.on_defeat:
                live.start(who, "보상")
                live.needed(effects, live.run(who).perform, None)
    finally:
        live.in_rewards = False
    rewarded, shared, sequels = [kept_by(live, who) for who in characters], battle.shared, battle.sequels
    live.rewind(mark, keep_events=True)
    for who, belongings in zip(characters, rewarded, strict=True):
        who.rewarded = belongings
    battle.shared_rewarded, battle.sequels = shared, sequels


def _end_if_decided(live: LiveBattle, reason: Reason) -> None:
    standing = {who.side for who in live.battle.fighters if who.standing}
    if len(standing) <= 1:
        end(live, reason, min(standing, default=None))
