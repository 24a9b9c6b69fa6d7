"""What lets a saved script stand alone: a workbook in one line, and fingerprints of what stays outside."""

import base64
import hashlib
import json
import zlib
from collections.abc import Sequence

from josagye.errors import UserError
from josagye.roster.sheet import Cells
from josagye.settings import Settings, read_text
from josagye.workbook.limits import FILE_LIMITS
from josagye.workbook.snapshot import Snapshot

PACKED = "packed:"


def pack(snapshot: Snapshot) -> str:
    """The cells themselves, since their file will have been edited by the time the script runs."""
    cells = json.dumps(snapshot.to_json(), ensure_ascii=False, separators=(",", ":"))
    return PACKED + base64.b64encode(zlib.compress(cells.encode())).decode()


def unpack(packed: str) -> Snapshot:
    try:
        data = base64.b64decode(packed.removeprefix(PACKED), validate=True)
        cells = zlib.decompressobj().decompress(data, FILE_LIMITS.unpacked_size)
        return Snapshot.from_json(json.loads(cells))
    except (ValueError, KeyError, TypeError, zlib.error):
        raise UserError("대본에 담긴 운영 시트가 잘렸거나 고쳐졌습니다. 대본을 다시 저장해 주세요.") from None


def settings_fingerprint(settings: Settings) -> str:
    """Without the defaults, so that a later release's new keys change nothing."""
    values = settings.model_dump(mode="json", exclude_defaults=True, exclude={"wording"})
    return _fingerprint([values, read_text(settings.wording) if settings.wording else ""])


def roster_fingerprint(roster: Sequence[Cells]) -> str:
    return _fingerprint(list(roster))


def _fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8]
