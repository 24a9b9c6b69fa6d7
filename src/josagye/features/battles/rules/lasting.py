"""What a battle and its rewards change in the world outside."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from josagye.community.cell_faults import CellFault
from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.state import Battle, Belongings, Fighter, HeldStatus
from josagye.workbook.model import Workbook


@dataclass(frozen=True)
class Difference:
    """Amounts to add, none of them 0. 변할 때 has already run for them."""

    stats: Mapping[str, int] = field(default_factory=dict)
    money: int = 0
    items: Mapping[str, int] = field(default_factory=dict)
    statuses: Mapping[str, HeldStatus | None] = field(
        default_factory=dict
    )  # timed; as it is, or None if gone
    used_today: Mapping[str, int] = field(default_factory=dict)  # on `battle.today`


@dataclass(frozen=True)
class Differences:
    characters: Mapping[str, Difference] = field(default_factory=dict)  # by id; only those with any
    shared: Mapping[str, int] = field(default_factory=dict)


def lasting(book: Workbook, battle: Battle) -> Differences:
    """From the opening to now, without the rewards."""
    live = _as_outside(book, battle)
    if live.kind.is_practice or _is_void(battle):
        return Differences()
    pairs = {who.id: (who.entered, kept_by(live, who)) for who in live.battle.fighters if not who.enemy}
    return _differences(live, pairs, battle.shared_entered, battle.shared)


def rewards(book: Workbook, battle: Battle) -> Differences:
    """On top of `lasting`. Any 이동 or 전투 among them is in `battle.sequels`."""
    if battle.shared_rewarded is None or _is_void(battle):
        return Differences()
    live = _as_outside(book, battle)
    pairs = {who.id: (kept_by(live, who), who.rewarded) for who in live.battle.fighters if who.rewarded}
    return _differences(live, pairs, battle.shared, battle.shared_rewarded)


def shed_battle_statuses(live: LiveBattle) -> None:
    for who in live.battle.fighters:
        live.put(who, "statuses", tuple(held for held in who.statuses if held.until))


def kept_by(live: LiveBattle, who: Fighter) -> Belongings:
    """After `shed_battle_statuses`. A stat that a status let past its bounds comes back within them."""
    stats = dict(who.stats)
    for name, value in who.stats.items():
        if value != who.entered.stats.get(name):
            with suppress(CellFault):
                stats[name] = live.base(who, live.tables.stats[name])[0]
    return replace(who.belongings(), stats=stats)


def _as_outside(book: Workbook, battle: Battle) -> LiveBattle:
    live = LiveBattle(book, battle.copy())
    shed_battle_statuses(live)
    return live


def _is_void(battle: Battle) -> bool:
    return battle.outcome is not None and battle.outcome.reason == "void"


def _differences(
    live: LiveBattle,
    pairs: Mapping[str, tuple[Belongings, Belongings]],
    shared_before: Mapping[str, int],
    shared_after: Mapping[str, int],
) -> Differences:
    found = {who: _difference(live, before, after) for who, (before, after) in pairs.items()}
    characters = {who: each for who, each in found.items() if each != Difference()}
    return Differences(characters, _gains(shared_before, shared_after))


def _difference(live: LiveBattle, before: Belongings, after: Belongings) -> Difference:
    gains = _gains(before.stats, after.stats)
    old, new = ({held.name: held for held in each.statuses} for each in (before, after))
    return Difference(
        {name: gain for name, gain in gains.items() if live.tables.stats[name].outlasts_battle},
        after.money - before.money,
        _gains(before.items, after.items),
        {name: new.get(name) for name in old | new if old.get(name) != new.get(name)},
        _gains(before.used_today, after.used_today),
    )


def _gains(before: Mapping[str, int], after: Mapping[str, int]) -> dict[str, int]:
    gains = {name: after.get(name, 0) - before.get(name, 0) for name in {**before, **after}}
    return {name: gain for name, gain in gains.items() if gain}
