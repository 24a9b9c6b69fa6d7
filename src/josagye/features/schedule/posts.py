"""What scheduled rows and stories' lines share on their way out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from josagye.community.workbook_pictures import picture_of
from josagye.events import Event
from josagye.referee.context import Context
from josagye.referee.mail import Letter
from josagye.store.outbox import Priority
from josagye.workbook.model import Post

# Below the season and its players: such a post waits while the quota is needed for them.
PRIORITY = Priority.SIDE_GAME


def envelope(context: Context, post: Post, version: int | None = None) -> dict[str, Any]:
    return {
        "narrator": post.narrator,
        "warning": post.content_warning or None,
        "picture": picture_of(context, post.picture, version),
        "priority": PRIORITY,
    }


def said(lines: Iterable[Event]) -> list[Event]:
    """Without the texts that came out empty."""
    return [line for line in lines if line.facts.get("text") != ""]


def for_everyone(lines: Iterable[Event]) -> list[Event]:
    return [replace(line, audience="everyone") for line in lines if line.audience == "where_asked"]


def giving_way(letter: Letter) -> Letter:
    """For what effects send, such as a 귓속말 to each of fifty. Alerts and games keep their rank."""
    is_urgent = letter.game or any(event.audience == "operators" for event in letter.events)
    return letter if is_urgent else replace(letter, priority=PRIORITY)
