"""Where a game's posts show its dice.

Operators can reword every post, so nothing here knows a game's sentences. A die is looked for among the
numbers of the posts that answer its asker, in the order of rolling. Where two numbers could be that die,
both count: a check that is too eager names a roll too many, and one that is too lax misses a changed die.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from josagye.reports.lines import numbers_in
from josagye.reports.uses import Use
from josagye.store.tables import DieRow, OutboxRow

_UNITS = ("번", "초")


@dataclass(frozen=True, order=True)
class Sighting:
    post: int  # an index into the game's posts
    nth: int  # which of that post's numbers, counted from 1
    digits: str


def sight_dice(
    dice: Sequence[DieRow], posts: Sequence[OutboxRow], uses: Iterable[Use], units: Iterable[str]
) -> list[list[Sighting]]:
    """For each die of the ledger, where the bot's posts in that game show it.

    A number just before one of the games' `units`, or a common one, is no die.
    """
    not_dice = (*_UNITS, *units)
    numbers = [
        Sighting(index, nth, match[0])
        for index, post in enumerate(posts)
        for nth, match in enumerate(numbers_in(post.text), start=1)
        if not match.string.startswith(not_dice, match.end())
    ]
    batches = [list(batch) for _, batch in groupby(dice, key=lambda die: die.post_id)]
    starts = _first_answers([batch[0].post_id for batch in batches], posts)
    found: list[list[Sighting]] = []
    for batch, start, end in zip(batches, starts, [*starts[1:], len(posts)], strict=False):
        within = [number for number in numbers if start <= number.post < max(end, start + 1)]
        found += _in_order([str(die.face) for die in batch], within)
    for use in uses:
        within = [number for number in numbers if number.post in use.posts]
        again = _in_order([str(dice[index].face) for index in use.dice], within)
        for index, seen in zip(use.dice, again, strict=True):
            found[index] += seen
    _add_repeats(dice, posts, numbers, found)
    return [sorted(set(seen)) for seen in found]


def _first_answers(askers: Sequence[str], posts: Sequence[OutboxRow]) -> list[int]:
    starts, start = [], 0
    for asker in askers:
        start = next((i for i in range(start, len(posts)) if posts[i].cause == asker), start)
        starts.append(start)
    return starts


def _in_order(faces: Sequence[str], numbers: Sequence[Sighting]) -> list[list[Sighting]]:
    """For each face, the numbers that leave room for the faces before it and after it."""
    digits = [number.digits for number in numbers]
    earliest, latest = _greedy(faces, digits), _greedy(faces[::-1], digits[::-1])[::-1]
    if len(earliest) < len(faces):  # this wording shows them in another order
        earliest = latest = [0] * len(faces)
    return [
        [number for number in numbers[first : len(numbers) - last] if number.digits == face]
        for face, first, last in zip(faces, earliest, latest, strict=True)
    ]


def _greedy(faces: Sequence[str], digits: Sequence[str]) -> list[int]:
    """Each face's first position after the face before it, for as many faces as have one."""
    positions: list[int] = []
    for position, number in enumerate(digits):
        if len(positions) < len(faces) and number == faces[len(positions)]:
            positions.append(position)
    return positions


def _add_repeats(
    dice: Sequence[DieRow],
    posts: Sequence[OutboxRow],
    numbers: Sequence[Sighting],
    found: list[list[Sighting]],
) -> None:
    """A die that is announced ahead of its use comes back in later arithmetic, and in corrections."""
    announced = {post.die for post in posts}
    ahead = [(die, seen) for die, seen in zip(dice, found, strict=True) if seen and die.move in announced]
    for number in numbers:
        so_far = [(str(die.face), seen) for die, seen in ahead if seen[0].post <= number.post]
        this_turn = [seen for face, seen in so_far[-2:] if face == number.digits]
        for seen in this_turn or [seen for face, seen in so_far if face == number.digits][-1:]:
            seen.append(number)
