"""What the X stand-in holds: people, posts and DMs. Tests act as the players through it."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from threading import RLock

BOT = "josagye"
_ID_EPOCH_MS = 1288834974657
_MENTION = re.compile(r"(?<![A-Za-z0-9_])[@＠]([A-Za-z0-9_]{1,15})")
LINK = re.compile(
    r"https?://[A-Za-z0-9.-]+\.[A-Za-z]{2,}[!-~]*|[A-Za-z0-9-]+\.(?:com|net|org|kr|co|io|me|kim|한국)(?![A-Za-z0-9])",
    re.I,
)
_LIGHT = (range(0x1100), range(0x2000, 0x200E), range(0x2010, 0x2020), range(0x2032, 0x2038))


def weigh(text):
    text, links = LINK.subn("", unicodedata.normalize("NFC", text))
    return 23 * links + sum(1 if any(ord(letter) in span for span in _LIGHT) else 2 for letter in text)


def mentioned_in(text):
    return [handle.lower() for handle in _MENTION.findall(text)]


@dataclass
class Post:
    id: str
    author: str
    at: datetime
    text: str  # as typed
    parent: str | None
    root: str
    added: list  # the handles that X puts before a reply
    versions: list  # shared by all of them
    media: list = field(default_factory=list)
    hidden: bool = False  # deleted, or not yet in any timeline

    @property
    def reaches(self):
        return {*self.added, *mentioned_in(self.text)}


@dataclass
class Message:
    id: str
    author: str
    at: datetime
    text: str
    members: frozenset
    hidden: bool = False


class World:
    def __init__(self, handles):
        self.lock = RLock()
        self.ids = {handle: str(1000 + number) for number, handle in enumerate((BOT, *handles))}
        self.protected = set()
        self.posts = {}  # oldest first
        self.messages = []
        self._ahead = timedelta()
        self._last_id = 0

    def now(self):
        return datetime.now(UTC) + self._ahead

    def skip(self, seconds):
        """X's clock jumps, and the bot's follows it by the Date header."""
        self._ahead += timedelta(seconds=seconds)

    def skip_to(self, moment):
        self._ahead += moment - self.now()

    def write(self, handle, text, parent=None):
        """A reply reaches its parent's author and whoever that mentions; any other post names the bot."""
        return self.publish(handle, text if parent else f"@{BOT} {text}", parent)

    def publish(self, handle, text, parent=None):
        with self.lock:
            post_id, at = self._stamp()
            above = self.posts[parent] if parent else None
            added = sorted({above.author, *above.reaches} - {handle}) if above else []
            post = Post(post_id, handle, at, text, parent, above.root if above else post_id, added, [post_id])
            self.posts[post_id] = post
            return post

    def edit(self, post, text):
        with self.lock:
            newer = self.write(post.author, text, post.parent)
            post.versions.append(newer.id)
            newer.versions = post.versions
            return newer

    def dm(self, handle, text, to=(BOT,)):
        with self.lock:
            event_id, at = self._stamp()
            self.messages.append(Message(event_id, handle, at, text, frozenset({handle, *to})))
            return self.messages[-1]

    def bot_posts(self):
        with self.lock:
            return [post for post in self.posts.values() if post.author == BOT]

    def dms_to(self, handle):
        return [m for m in list(self.messages) if m.author == BOT and handle in m.members]

    def _stamp(self):
        at = self.now()
        self._last_id = max(self._last_id + 1, (int(at.timestamp() * 1000) - _ID_EPOCH_MS) << 22)
        return str(self._last_id), at
