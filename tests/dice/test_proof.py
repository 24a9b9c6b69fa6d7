import hashlib
import re
from collections import Counter

import pytest

from josagye.dice.proof import derive_face, fingerprint
from josagye.dice.sources import Chance, SeededChance
from josagye.errors import UserError
from tests.support.shared import PROJECT

SECRET = "59c26c006b513f6d14e2f36cf8e6b856"
# Chi-squared values that a fair die exceeds once in 1,000 runs, by degrees of freedom.
CRITICAL = {5: 20.52, 35: 66.62, 49: 85.35}


def is_uniform(outcomes, kinds):
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == kinds and statistic < CRITICAL[kinds - 1]


def test_the_uniformity_check_notices_a_loaded_die():
    assert not is_uniform((byte % 50 for byte in hashlib.shake_128(b"loaded").digest(50_000)), 50)


@pytest.mark.parametrize("sides", [6, 50])
def test_faces_are_uniform_over_consecutive_post_ids(sides):
    faces = [derive_face(SECRET, "turn1.attack", str(10**17 + n), sides) for n in range(50_000)]
    assert set(faces) == set(range(1, sides + 1))
    assert is_uniform(faces, sides)


def test_faces_are_uniform_over_secrets():
    secrets = (SeededChance(1).secret(f"duel-{n}") for n in range(50_000))
    assert is_uniform((derive_face(secret, "turn1.attack", "p9", 50) for secret in secrets), 50)


def test_two_dice_of_one_post_are_independent():
    pairs = (tuple(derive_face(SECRET, move, str(n), 6) for move in "ab") for n in range(20_000))
    assert is_uniform(pairs, 36)


def test_a_value_that_would_favour_low_faces_is_drawn_again():
    # With these sides a third of all values are unfair; kept, they would put two thirds in the lower half.
    sides = 2**65 // 3
    low = sum(derive_face(SECRET, "move", str(n), sides) <= sides // 2 for n in range(4000))
    assert 1880 < low < 2120


def test_the_lines_in_the_manual_give_the_same_die(capsys):
    manual = (PROJECT / "docs" / "dice.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    printed = capsys.readouterr().out.split()
    assert printed == [fingerprint(SECRET), str(derive_face(SECRET, "turn1.attack", "p9", 50))]
    assert printed == ["aedeabad8bc681a155a35bb0d39edf09", "34"]


def test_live_secrets_are_long_and_never_repeat():
    secrets = {Chance().secret("duel-1#0") for _ in range(1000)}
    assert len(secrets) == 1000
    assert all(re.fullmatch("[0-9a-f]{32}", secret) for secret in secrets)


def test_a_scripted_face_must_fit_its_die():
    chance = SeededChance(0)
    chance.queue.extend([6, 7])
    assert chance.face(SECRET, "move", "p1", 6) == 6
    with pytest.raises(UserError, match="D6"):
        chance.face(SECRET, "move", "p1", 6)
