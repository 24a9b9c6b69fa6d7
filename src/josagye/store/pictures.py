"""The files of staff's pictures, each once. They outlast a host that forgets its disk, and are in backups."""

import hashlib
from typing import Any

from sqlalchemy import bindparam, insert, select

from josagye.store.sql import PICTURE, Rows
from josagye.store.tables import PictureRow

STORED = "stored"  # the kind of a post's picture that is found here; other kinds are drawn

_INSERT = insert(PICTURE)
_ONE = select(PICTURE).where(PICTURE.c.digest == bindparam("wanted"))
_KNOWN = select(PICTURE.c.digest).where(PICTURE.c.digest == bindparam("wanted"))


def stored_picture(digest: str) -> dict[str, Any]:
    """What a post names as its picture."""
    return {"kind": STORED, "digest": digest}


class Pictures(Rows[PictureRow]):
    def add(self, data: bytes) -> str:
        """Returns its digest, a SHA-256 in hex. Adding it again changes nothing."""
        digest = hashlib.sha256(data).hexdigest()
        if self._first(_KNOWN, wanted=digest) is None:
            self._run(_INSERT, {"digest": digest, "data": data})
        return digest

    def get(self, digest: str) -> bytes | None:
        row = self._first(_ONE, wanted=digest)
        return row.data if row else None
