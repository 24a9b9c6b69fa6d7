"""An account's buttons, folded so that a hundred of them fit a phone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from josagye.referee.context import Context
from josagye.referee.game_runner import all_running
from josagye.referee.pages.display import Button
from josagye.rehearsal.buttons import game_buttons, other_buttons, player_in
from josagye.rehearsal.parts import view_of

_MOST_IN_SIGHT = 10
_OVERFLOW = "더 보기"


@dataclass(frozen=True)
class Drawer:
    """Opens at a tap: one command's targets, or a group's buttons and commands with their targets."""

    label: str
    items: Sequence["Button | Drawer"]
    awaited: bool = False
    direct: bool = False

    @property
    def size(self) -> int:
        return sum(item.size if isinstance(item, Drawer) else 1 for item in self.items)


@dataclass(frozen=True)
class Row:
    items: Sequence[Button | Drawer]
    game: str = ""  # in whose thread its buttons post
    title: str = ""  # the game's, where the account could take it for another


def rows_for(context: Context, handle: str) -> list[Row]:
    """One for each game, those that wait first, and then one for the rest."""
    games = [(runner, found) for runner in all_running(context) if (found := game_buttons(runner, handle))]
    games.sort(key=lambda game: not game[1][0].awaited)
    in_sight = {r.id for r in all_running(context) if player_in(r, handle)} | {r.id for r, _ in games}
    rows = [
        Row(fold(buttons), runner.id, view_of(runner).title(runner) if len(in_sight) > 1 else "")
        for runner, buttons in games
    ]
    return [*rows, Row(fold(other_buttons(context, handle)))]


def fold(buttons: Sequence[Button]) -> list[Button | Drawer]:
    """What is awaited, the groups' drawers, and as many of the rest as there is room for."""
    groups = _grouped((button for button in buttons if not button.awaited), lambda button: button.group)
    loose = list(_by_target(groups.pop("", [])))
    if len(loose) > _MOST_IN_SIGHT:
        loose[_MOST_IN_SIGHT - 1 :] = [Drawer(_OVERFLOW, loose[_MOST_IN_SIGHT - 1 :])]
    drawers = (Drawer(name, list(_by_target(members))) for name, members in groups.items())
    return [*_by_target(button for button in buttons if button.awaited), *drawers, *loose]


def _by_target(buttons: Iterable[Button]) -> Iterator[Button | Drawer]:
    for label, alike in _grouped(buttons, lambda button: button.label).items():
        if len(alike) > 1 and any(button.target for button in alike):
            targets = [replace(button, label=button.target or label) for button in alike]
            yield Drawer(label, targets, alike[0].awaited, all(button.direct for button in alike))
        else:
            yield from (replace(b, label=f"{label}/{b.target}") if b.target else b for b in alike)


def _grouped(buttons: Iterable[Button], key: Callable[[Button], str]) -> dict[str, list[Button]]:
    groups: dict[str, list[Button]] = {}
    for button in buttons:
        groups.setdefault(key(button), []).append(button)
    return groups
