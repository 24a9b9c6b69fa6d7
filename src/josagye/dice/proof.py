"""Dice that anyone can check once the game's secret is published."""

import hashlib
import hmac
from itertools import count


def fingerprint(secret: str) -> str:
    """What a game shows of its secret when it opens: the first 128 bits of its SHA-256."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def derive_face(secret: str, move: str, post_id: str, sides: int) -> int:
    """The face, from 1 to `sides`, that this secret gives for this move when this post asks."""
    fair_limit = 2**64 - 2**64 % sides  # values from here up would favour the low faces
    messages = (f"{move}|{post_id}|{sides}|{attempt}".encode() for attempt in count())
    values = (int.from_bytes(hmac.digest(secret.encode(), message, "sha256")[:8]) for message in messages)
    return next(value for value in values if value < fair_limit) % sides + 1
