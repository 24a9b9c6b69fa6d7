"""What to make of a request that failed."""

import logging

from josagye.errors import trace_without_values
from josagye.platforms.base import PlatformError, Unauthorized

log = logging.getLogger(__name__)


def describe(error: BaseException) -> str:
    """The problem in the operators' words. Raises it instead if the worker cannot go on."""
    if isinstance(error, Unauthorized):
        raise error
    if isinstance(error, PlatformError):
        return str(error)
    log.error("예상하지 못한 오류\n%s", trace_without_values(error))
    return f"예상하지 못한 오류({type(error).__name__})"
