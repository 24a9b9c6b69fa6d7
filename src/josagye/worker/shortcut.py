"""Taking a post straight from the stream, which saves its author the round trip of a read.

A stream drops and repeats events. So it moves no cursor, the poller reads the same posts again, and the
inbox keeps each once. Only a post that depends on no other is taken, and none behind one that is left.
"""

import logging
from collections import deque

from josagye.errors import trace_without_values
from josagye.messages import Incoming
from josagye.platforms.base import Platform
from josagye.referee.context import Context
from josagye.referee.faults import NOT_ITS_FAULT
from josagye.referee.independence import depends_on_nothing
from josagye.referee.referee import Referee
from josagye.worker.poller import Poller

log = logging.getLogger(__name__)

_AT_ONCE = 10  # so that the first answers to a burst go out while the rest is being read


class Shortcut:
    def __init__(self, referee: Referee, platform: Platform, mentions: Poller) -> None:
        self._referee = referee
        self._platform = platform
        self._mentions = mentions
        self._heard: deque[Incoming | None] = deque()

    def hear(self, post: Incoming | None) -> None:
        """From any thread. None stands for anything that only a read can find."""
        self._heard.append(post)

    @property
    def has_more(self) -> bool:
        return bool(self._heard)

    def take(self) -> None:
        heard = [self._heard.popleft() for _ in range(min(len(self._heard), _AT_ONCE))]
        taken = 0
        try:
            if heard and not self._mentions.is_behind:
                taken = self._take_leading(heard)
        finally:
            if taken < len(heard):
                self._heard.clear()  # the read brings these too
                self._mentions.wanted = True

    def _take_leading(self, heard: list[Incoming | None]) -> int:
        posts = []
        with self._referee.context(self._platform.now(), sync=False) as context:
            for post in heard:
                if post is None or not _may_be_taken(context, post):
                    break
                posts.append(post)
            self._mentions.add_to_inbox(context, posts)
        return len(posts)


def _may_be_taken(context: Context, post: Incoming) -> bool:
    try:
        return depends_on_nothing(context, post)
    except NOT_ITS_FAULT:
        raise
    except Exception as error:  # the referee meets it again after the read, and apologises
        log.debug("실시간으로 받은 글을 읽지 못했습니다.\n%s", trace_without_values(error))
        return False
