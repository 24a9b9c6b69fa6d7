"""What a check of the installation has found, be it a platform's check or a feature's."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """One line of `josagye doctor`."""

    level: Literal["ok", "warning", "problem"]
    what: str
    remedy: str = ""
