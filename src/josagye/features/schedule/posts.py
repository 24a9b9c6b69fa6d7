"""What scheduled rows and stories' lines share on their way out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from josagye.community.enrolment import IMPORTED
from josagye.community.workbook_pictures import picture_of
from josagye.events import Event
from josagye.messages import Account
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.mail import Letter
from josagye.store.outbox import Priority
from josagye.workbook.model import Post
from josagye.workbook.tabs.stories import without_address

# Below the season and its players: such a post waits while the quota is needed for them.
PRIORITY = Priority.SIDE_GAME


def envelope(context: Context, post: Post, version: int | None = None) -> dict[str, Any]:
    return {
        "narrator": post.narrator,
        "warning": post.content_warning or None,
        "picture": picture_of(context, post.picture, version),
        "priority": PRIORITY,
    }


def by_handle_in_sheet(context: Context) -> dict[str, Character]:
    """That handle is not theirs any more if they have moved accounts."""
    return {
        str(imported["handle"]): who
        for who in context.people.roster
        if (imported := context.records.get(IMPORTED, who.id))
    }


def mentioned(context: Context, post: Post) -> tuple[Account, ...]:
    characters = by_handle_in_sheet(context) if post.mentions else {}
    handles = (characters[each].handle if each in characters else each for each in post.mentions)
    return tuple(map(context.people.account, handles))


def unaddressed(line: Event, post: Post, by_dm: bool = False) -> Event:
    """The platform writes the mentions itself. A DM must not show who else gets it."""
    if not post.mentions:
        return line
    return replace(line, facts={"text": without_address(line.facts["text"], at_end_too=by_dm)})


def said(lines: Iterable[Event]) -> list[Event]:
    """Without the texts that came out empty."""
    return [line for line in lines if line.facts.get("text") != ""]


def for_everyone(lines: Iterable[Event]) -> list[Event]:
    return [replace(line, audience="everyone") for line in lines if line.audience == "where_asked"]


def giving_way(letter: Letter) -> Letter:
    """For what effects send, such as a 귓속말 to each of fifty. Alerts and games keep their rank."""
    is_urgent = letter.game or any(event.audience == "operators" for event in letter.events)
    return letter if is_urgent else replace(letter, priority=PRIORITY)
