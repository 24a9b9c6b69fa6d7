"""A question that the bot has asked, as a feature describes it. See questions.py."""

from dataclasses import dataclass
from datetime import datetime

from josagye.chat.commands import Command


@dataclass(frozen=True)
class Question:
    command: Command  # what a yes sends
    asked_at: datetime
    in_the_open: bool = False  # it is answered where it was asked
    subject: tuple[str, ...] = ()  # other words for it, which an answer may repeat
    words: str = ""  # what went with the command, such as a log
    has_media: bool = False
    settles: bool = False  # it asks about this command's own words, so a yes must not be doubted again
    taken_up: bool = False  # its command has been sent already, which a further answer is told
    game: str | None = None

    @property
    def key(self) -> str:
        return f"{self.command}{self.asked_at.timestamp()}"
