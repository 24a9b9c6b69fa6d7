"""Events on their way to the outbox. One transaction sends at most one post to each destination."""

import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from josagye.chat.fitting import compose_to_fit
from josagye.chat.voice import Voice
from josagye.events import Event, Faction, Player
from josagye.messages import Account, Incoming, Outgoing, Visibility, mentioned_later
from josagye.referee.ids import Lane
from josagye.referee.people import People
from josagye.store.outbox import Outbox, Priority, Status
from josagye.text import defuse

BOARD = Lane("board")  # the lane of announcements
FAVOURITES = Lane("favourites")  # their lane
_FAVOURITE_LIFE = timedelta(minutes=15)
TERMINAL = Account("local", "local")  # the author of what comes from the terminal or the console


Fits = Callable[[Outgoing], bool]  # whether the platform takes this as one post


@dataclass(frozen=True)
class Letter:
    """A post in the making. Most fields are the outbox table's, and are explained there."""

    events: tuple[Event, ...]
    visibility: Visibility
    lane: Lane
    to: tuple[Account, ...] = ()
    heading: Event | None = None
    prompt: Event | None = None
    priority: Priority = Priority.MAIN_GAME
    reply_to: str | None = None
    follows: bool = False
    thread: str | None = None
    game: str | None = None
    die: str | None = None
    cue: str | None = None
    picture: dict[str, Any] | None = None
    courtesy: bool = False
    refused: bool = False
    asker: str | None = None
    expires_at: datetime | None = None
    narrator: str | None = None
    warning: str | None = None
    favourite: str | None = None

    @property
    def lines(self) -> list[Event]:
        return [event for event in (self.heading, *self.events, self.prompt) if event]

    def then(self, later: "Letter") -> "Letter":
        """Both as one post, under the first heading and above the last prompt."""
        return replace(
            later,
            events=self.events + later.events,
            lane=self.lane if later.asker else later.lane,
            asker=self.asker and later.asker,
            expires_at=self.expires_at and later.expires_at,
            to=tuple(dict.fromkeys(self.to + later.to)),
            heading=self.heading or later.heading,
            priority=min(self.priority, later.priority),
            reply_to=None if later.follows else later.reply_to or self.reply_to,
            game=later.game or self.game,
            die=later.die or self.die,
            cue=later.cue or self.cue,
            picture=later.picture or self.picture,
            warning=self.warning or later.warning,
            courtesy=self.courtesy and later.courtesy,
            refused=self.refused or later.refused,
        )


class Mail:
    def __init__(self, people: People, visibility: Visibility) -> None:
        self._people = people
        self._visibility = visibility
        self._letters: list[tuple[str, Letter]] = []
        self.cause: Incoming | None = None

    def add(self, destination: str, letter: Letter) -> None:
        if letter.visibility != "direct" and any(event.audience != "everyone" for event in letter.lines):
            raise ValueError("a private event in a public post")
        # Two accounts cannot share a post.
        self._letters.append((f"{destination}/{letter.narrator or ''}", letter))

    def announce(self, *events: Event, cue: str | None = None, picture: dict[str, Any] | None = None) -> None:
        self.add(BOARD, Letter(events, self._visibility, BOARD, cue=cue, picture=picture))

    def publish(
        self, *events: Event, lane: Lane = BOARD, followers_only: bool = False, **envelope: Any
    ) -> None:
        """A post in the open that is joined with no other, such as a line of a story."""
        visibility = "private" if followers_only else self._visibility
        self.add(uuid.uuid4().hex, Letter(events, visibility, lane, **envelope))

    def favourite(self, post: Incoming) -> None:
        """A nod that costs no post. Not every platform can give one, so nothing may depend on it."""
        if post.author != TERMINAL:
            nod = Letter((), "public", FAVOURITES, priority=Priority.CASUAL, courtesy=True, favourite=post.id)
            self.add(f"favourite:{post.id}", nod)

    def whisper(self, account: Account, events: Sequence[Event], **envelope: Any) -> None:
        """A DM, which has exactly one recipient."""
        address, cause = Lane.of_messages(account.id or account.handle), self.cause
        if cause and cause.author.id == account.id and cause.reach == "direct":
            envelope.setdefault("reply_to", cause.reply_target or cause.id)
        envelope.setdefault("lane", address)
        self.add(address, Letter(tuple(events), "direct", to=(account,), **envelope))

    def deliver(self, events: Iterable[Event], game: str | None = None, courtesy: bool = False) -> None:
        """Send each event that is not for everyone to its own audience."""
        for event in events:
            for account in self._readers(event):
                self.whisper(account, [event], game=game, courtesy=courtesy)

    def mark(self) -> int:
        return len(self._letters)

    def rewind(self, mark: int) -> None:
        del self._letters[mark:]

    def events_for(self, account: Account, mark: int) -> list[Event]:
        letters = (letter for _, letter in self._letters[mark:] if letter.visibility == "direct")
        return [event for letter in letters if letter.to == (account,) for event in letter.events]

    def rewrite(self, change: Callable[[Letter], Letter]) -> None:
        """Change each post as it would go out."""
        self._letters = [
            (to, letter if letter.favourite else change(letter))
            for to, letter in self._by_destination().items()
        ]

    def merged(self) -> list[Letter]:
        return list(self._by_destination().values())

    def flush(self, outbox: Outbox, voice: Voice, now: datetime, fits: Fits) -> None:
        for letter in map(partial(_ready, now), self.merged()):
            to = [account for account in letter.to if not self._people.has_opted_out(account)]
            if letter.visibility == "direct" and not to and not letter.reply_to:
                continue
            later = replace(letter, to=mentioned_later(letter.to, letter.visibility))
            rooms = (partial(_has_room, fits, outbox, each) for each in (letter, later))
            outbox.add(
                key=uuid.uuid4().hex,
                created_at=now,
                cause=self.cause and self.cause.id,
                recipients=[
                    asdict(account) for account in (letter.to if letter.visibility == "direct" else to)
                ],
                text=compose_to_fit(voice, letter.lines, *rooms),
                status=Status.LOCAL if letter.to == (TERMINAL,) else Status.QUEUED,
                attempts=0,
                **{name: getattr(letter, name) for name in _ENVELOPE},
            )
        self._letters.clear()

    def _by_destination(self) -> dict[str, Letter]:
        merged: dict[str, Letter] = {}
        for destination, letter in self._letters:
            merged[destination] = merged[destination].then(letter) if destination in merged else letter
        return merged

    def _readers(self, event: Event) -> list[Account]:
        match event.audience:
            case Player(player_id):
                return [self._people.account_of(player_id)]
            case Faction(faction):
                return [self._people.account(who.handle) for who in self._people.speakers(faction)]
            case "operators":
                return self._people.operators
        return []


def _ready(now: datetime, letter: Letter) -> Letter:
    if letter.favourite:
        return replace(letter, expires_at=now + _FAVOURITE_LIFE)
    return replace(letter, warning=defuse(letter.warning)) if letter.warning else letter


def _has_room(fits: Fits, outbox: Outbox, letter: Letter, text: str) -> bool:
    tip = outbox.tip(letter.lane) if letter.follows else None
    parent = tip.post_id if tip else letter.reply_to
    return fits(Outgoing("draft", text, letter.visibility, letter.to, parent, warning=letter.warning or ""))


_ENVELOPE = {field.name for field in fields(Letter)} - {"events", "to", "heading", "prompt"}
