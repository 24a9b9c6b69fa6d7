"""What two features cannot both claim. A clash is a programmer's slip, and stops the bot at its start."""

from collections import Counter
from collections.abc import Iterable, Sequence

from josagye.referee.feature import Feature
from josagye.text import bare


def refuse_clashes(features: Sequence[Feature]) -> None:
    """Games may share a verb, and so may players and operators: routing tells those apart."""
    # The workbook's verbs are checked when it is read, where the error can name a cell.
    specs = [spec for feature in features for spec in feature.specs if spec.verb not in feature.staff_verbs]
    uses = Counter((spec.verb, spec.game, spec.who == "operator") for spec in specs if not spec.claims)
    _refuse("verbs", [verb for (verb, *_), count in uses.items() if count > 1])
    meanings = {(bare(word), spec.verb) for spec in specs for word in (spec.verb, *spec.aliases)}
    _refuse("verbs", _repeated(word for word, _ in meanings))
    of_games = (game_type.record_type for feature in features for game_type in feature.game_types)
    others = (record_type for feature in features for record_type in feature.record_types)
    _refuse("record kinds", _repeated(record_type.kind for record_type in (*of_games, *others)))
    _refuse("cues", _repeated(cue for feature in features for cue in feature.on_posted))


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _refuse(what: str, clashes: list[str]) -> None:
    if clashes:
        raise ValueError(f"two features claim the {what} {sorted(clashes)}")
