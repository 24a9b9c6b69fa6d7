"""How a battle ends, and its rewards."""

from josagye.features.battles.rules.bout import Bout
from josagye.features.battles.rules.event_names import Happened
from josagye.features.battles.rules.health import leave
from josagye.features.battles.rules.lasting import kept_by, shed_battle_statuses
from josagye.features.battles.rules.order import leaders, score
from josagye.features.battles.rules.state import Outcome, Reason, Stage
from josagye.workbook.model import Verdict


def check(bout: Bout) -> None:
    """Applies 패배 조건 to all sides at once, and ends the battle if at most one stands."""
    if condition := bout.kind.defeat:
        runs = [bout.run(leader, shown=False) for leader in leaders(bout).values()]
        for leader in [run.actor for run in runs if bout.needed(condition, run.holds, False)]:
            for who in bout.allies(leader):
                leave(bout, who, "defeat")
    bout.battle.ending_unchecked = False
    _end_if_decided(bout, "last_standing")


def forfeit(bout: Bout, side: int) -> None:
    for who in bout.battle.side(side):
        if who.standing:
            leave(bout, who, "forfeit")
    _end_if_decided(bout, "forfeit")


def judge(bout: Bout) -> None:
    """After the last round."""
    verdict = bout.kind.verdict
    if isinstance(verdict, Verdict):
        return end(bout, "verdict", 0 if verdict is Verdict.WIN else 1)
    bout.sums_include_fallen = True
    try:
        scores = {side: score(bout, leader, verdict, "판정") for side, leader in leaders(bout).items()}
    finally:
        bout.sums_include_fallen = False
    best = [side for side, points in scores.items() if points == max(scores.values())]
    return end(bout, "verdict", best[0] if len(best) == 1 else None)


def end(bout: Bout, reason: Reason, winner: int | None) -> None:
    battle, kind = bout.battle, bout.kind
    battle.outcome, battle.attack, battle.ending_unchecked = Outcome(reason, winner), None, False
    for who in battle.fighters:
        who.declared = None
    earns = winner is not None and reason != "forfeit" and not kind.is_practice
    battle.stage = Stage.REWARDS if earns and (kind.on_victory or kind.on_defeat) else Stage.ENDED
    bout.report.tell(Happened.ENDED, reason=reason, winners=[who.name for who in battle.winners])


def reward(bout: Bout) -> None:
    """Runs the rewards without the battle's statuses, notes what they came to, and puts all else back."""
    battle, mark = bout.battle, bout.mark()
    characters = [who for who in battle.fighters if not who.enemy]
    won = {who.id for who in battle.winners}
    shed_battle_statuses(bout)
    bout.in_rewards = True
    try:
        for who in sorted(characters, key=lambda who: who.id not in won):
            if effects := bout.kind.on_victory if who.id in won else bout.kind.on_defeat:
                bout.start(who, "보상")
                bout.needed(effects, bout.run(who).perform, None)
    finally:
        bout.in_rewards = False
    rewarded, shared, sequels = [kept_by(bout, who) for who in characters], battle.shared, battle.sequels
    bout.rewind(mark, keep_events=True)
    for who, belongings in zip(characters, rewarded, strict=True):
        who.rewarded = belongings
    battle.shared_rewarded, battle.sequels = shared, sequels


def _end_if_decided(bout: Bout, reason: Reason) -> None:
    standing = {who.side for who in bout.battle.fighters if who.standing}
    if len(standing) <= 1:
        end(bout, reason, min(standing, default=None))
