"""An attack's locals, kept exactly while its targets think of their responses."""

from collections.abc import Callable
from datetime import date, time
from fractions import Fraction

from josagye.features.battles.rules.live_battle import LiveBattle
from josagye.features.battles.rules.reading import FighterRun
from josagye.features.battles.rules.state import Attack
from josagye.formulas import Declared, Kind, Secrecy, Value, Weekday

_READERS: dict[str, Callable[[str], Value]] = {
    "str": str,
    "Fraction": Fraction,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "Weekday": Weekday.__getitem__,
}


def stored_locals(run: FighterRun) -> dict[str, int | str]:
    """Any but a whole number goes as text, after its type: `Fraction:1/3`."""
    return {name: value if isinstance(value, int) else _tagged(value) for name, value in run.locals.items()}


def hidden_sources(run: FighterRun) -> tuple[tuple[str, str, Secrecy], ...]:
    return tuple(
        (local, who.id, name.secrecy)
        for local, sources in run.sources.items()
        for who, name in sources
        if name.secrecy is not Secrecy.PUBLIC
    )


def restored_run(live: LiveBattle, attack: Attack) -> FighterRun:
    run = live.run(live.fighters[attack.declaration.fighter])
    run.locals = {
        name: value if isinstance(value, int) else _read(value) for name, value in attack.locals.items()
    }
    for local, who, secrecy in attack.hidden:
        source = live.fighters[who], Declared(local, Kind.STAT, secrecy=secrecy)
        run.sources[local] = (*run.sources.get(local, ()), source)
    return run


def _tagged(value: Value) -> str:
    return f"{type(value).__name__}:{value.name if isinstance(value, Weekday) else value}"


def _read(tagged: str) -> Value:
    kind, _, text = tagged.partition(":")
    return _READERS[kind](text)
