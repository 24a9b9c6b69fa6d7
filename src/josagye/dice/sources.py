"""Where chance comes from. The live worker is only ever wired to `Chance` itself."""

import hashlib
import secrets
from collections import deque

from josagye.dice.proof import derive_face
from josagye.errors import CannotGoOn


class Chance:
    """Unpredictable secrets from the operating system, and the faces that derive from them."""

    def secret(self, purpose: str) -> str:
        return secrets.token_hex(16)

    def face(self, secret: str, move: str, post_id: str, sides: int) -> int:
        return derive_face(secret, move, post_id, sides)


class SeededChance(Chance):
    """Repeatable chance for rehearsals and tests, with queued faces going first.

    A secret depends on its purpose and not on what was drawn before, so restarts change nothing.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.queue: deque[int] = deque()

    def secret(self, purpose: str) -> str:
        return hashlib.sha256(f"{self.seed}|{purpose}".encode()).hexdigest()[:32]

    def face(self, secret: str, move: str, post_id: str, sides: int) -> int:
        if not self.queue:
            return super().face(secret, move, post_id, sides)
        face = self.queue.popleft()
        if not 1 <= face <= sides:
            raise CannotGoOn(f"dice로 넣어 둔 눈({face})은 D{sides}에서 나올 수 없습니다.")
        return face
