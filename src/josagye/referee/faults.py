"""Keeping an internal error in the feature, the deadline or the post that met it."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from josagye.errors import CannotGoOn, trace_without_values
from josagye.events import Event, to_operators
from josagye.referee.context import Context
from josagye.store.damage import CannotOpen
from josagye.store.database import STORAGE_TROUBLE, LockLost

log = logging.getLogger(__name__)

T = TypeVar("T")

# Not the fault of what was being handled, which therefore stays as it is for another try.
NOT_ITS_FAULT = (*STORAGE_TROUBLE, LockLost, CannotOpen, CannotGoOn)


def contained(source: Callable[[], Iterable[T]], faults: list[Exception]) -> Iterator[T]:
    """As much as `source` gives before it fails. The failure is added to `faults`."""
    try:
        yield from source()
    except NOT_ITS_FAULT:
        raise
    except Exception as error:
        faults.append(error)


def report_error(context: Context, error: Exception, source: str, during: str) -> None:
    context.mail.deliver([logged(error, source, during)])


def logged(error: Exception, source: str, during: str) -> Event:
    """Log an internal error. Returns the operators' alert, under a reference that ties the two together."""
    log.error("내부 오류 %s\n%s", reference(source), trace_without_values(error))
    return to_operators("trouble.alert", reference=reference(source), during=during)


def reference(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:6].upper()
