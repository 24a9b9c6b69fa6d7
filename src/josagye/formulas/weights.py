"""The pick among rows, with one die."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate

from josagye.formulas.limits import MAX_NUMBER
from josagye.formulas.problems import Fault
from josagye.formulas.values import Exact


def whole_weights(weights: Sequence[Exact]) -> list[int]:
    """All multiplied by 10 until whole. A weight such as 1/3, which never would be, scales them too."""
    denominator = math.lcm(*(weight.denominator for weight in weights))
    scale = 1
    while math.gcd(denominator // math.gcd(denominator, scale), 10) > 1:
        scale *= 10
    scale = math.lcm(scale, denominator)
    return [int(weight * scale) for weight in weights]


def pick_row(weights: Sequence[Exact], roll: Callable[[int], int]) -> int | None:
    """The index that one die of as many sides as the weights add up to picks, counting in order.

    A weight of 0 never comes up. With one candidate no die is rolled, and with none the answer is None.
    """
    candidates = [index for index, weight in enumerate(weights) if weight > 0]
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    last_faces = list(accumulate(whole_weights([weights[index] for index in candidates])))
    if last_faces[-1] > MAX_NUMBER:
        raise Fault("확률의 합이 너무 크거나 소수점 아래가 너무 깁니다.")
    return candidates[bisect_left(last_faces, roll(last_faces[-1]))]
