"""The stand-in's people, posts and notifications, and how each kind of server shows them."""

import html
import itertools
import json
import re
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property

HOST = "standin.test"
BOT = "bot"
LINK = re.compile(r"https?://[A-Za-z0-9._~:/?#@!$&*+,;=%-]*[A-Za-z0-9/]")
MENTION = re.compile(r"(?<![=/\w])@([A-Za-z0-9_]+(?:[.-]+[A-Za-z0-9_]+)*)(?:@([\w.-]*\w))?")
_TOKEN = re.compile(
    rf"(?P<link>{LINK.pattern})|(?P<mention>{MENTION.pattern})|(?<![\w/])#(?P<tag>\w*[^\W\d]\w*)"
)


@dataclass(frozen=True)
class Variant:
    """The defaults are stock Mastodon. Derive others with `dataclasses.replace`."""

    version: str = "4.5.0"
    max_characters: int = 500
    page_size: int = 80
    dm_kind: str = "mention"
    shown_as: tuple[tuple[str, str], ...] = ()  # visibilities that the server changes or mislabels
    filters_dms: bool = True  # and has a notification policy, and tells an app's scopes
    idempotency: str = "replay"  # or "ignore", or "500"
    allowed_mentions: bool = True
    ulids: bool = False
    links_in_full: bool = False
    too_long: int = 422
    min_id_gives_newest: bool = False
    instance_v2: bool = True
    lists_own_dms: bool = True
    ids_in_mentions: bool = True
    stream: bool = True
    markup: bool = False
    mute_below_deleted: bool = False  # no notification is made of any post below a deleted one
    has_quota: bool = True
    dms_apart: bool = False  # they have a quota of their own, which no header shows
    tells_token_info: bool = True


STOCK = Variant()
_PLAIN = {"filters_dms": False, "idempotency": "ignore", "allowed_mentions": False, "stream": False}
_PLAIN |= {"has_quota": False, "tells_token_info": False}
VARIANTS = {
    "stock": STOCK,
    "4.6": Variant("4.6.2", idempotency="500"),
    "3.5": Variant("3.5.3", page_size=30, filters_dms=False, allowed_mentions=False, instance_v2=False),
    "whippy": Variant(
        "4.2.1+whippyEdition", dm_kind="direct", shown_as=(("public", "unlisted"),), filters_dms=False
    ),
    "longwhile": Variant(
        "4.7.4-longwhile",
        max_characters=1000,
        shown_as=(("public", "private"), ("unlisted", "private")),
        markup=True,
        lists_own_dms=False,
        dms_apart=True,
    ),
    "gotosocial": Variant(
        "0.20.0", ulids=True, links_in_full=True, too_long=400, mute_below_deleted=True, **_PLAIN
    ),
    "snac2": Variant(
        "4.0.0 (not true; really snac/2.75)",
        shown_as=(("direct", "private"), ("unlisted", "public")),
        min_id_gives_newest=True,
        lists_own_dms=False,
        ids_in_mentions=False,
        instance_v2=False,
        **_PLAIN,
    ),
}


def stamp(moment):
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def with_markup(body):
    """한참's: asterisks hugging some text on one line, and colours and alignment in brackets."""
    for count, tags in ((3, ("strong", "em")), (2, ("strong",)), (1, ("em",))):
        stars = re.escape("*" * count)
        wrapped = "".join([*(f"<{tag}>" for tag in tags), r"\1", *(f"</{tag}>" for tag in tags[::-1])])
        body = re.sub(rf"(?<!\*){stars}([^\s*<>](?:[^*\n<>]*[^\s*<>])?){stars}(?!\*)", wrapped, body)
    body = re.sub(r"\[(color|bg):(\w+)\](.*?)\[/\1\]", r'<span style="\1:\2">\3</span>', body)
    return re.sub(r"\[(center|left|right)\](.*?)\[/\1\]", r'<span style="text-align:\1">\2</span>', body)


def rank(item_id):
    return len(item_id), item_id


@dataclass
class User:
    id: str
    handle: str
    bot: bool = False
    posts: int = 0  # DMs aside

    @property
    def username(self):
        return self.handle.partition("@")[0]

    @property
    def url(self):
        return f"https://{self.handle.partition('@')[2] or HOST}/@{self.username}"

    @property
    def address(self):
        return self.handle if "@" in self.handle else f"{self.handle}@{HOST}"

    def as_mention(self):
        return {"id": self.id, "username": self.username, "acct": self.handle, "url": self.url}

    def as_json(self):
        pictures = ("avatar", "avatar_static", "header", "header_static")
        return {
            **self.as_mention(),
            **{name: f"https://{HOST}/system/accounts/{name}/original/missing.png" for name in pictures},
            **dict.fromkeys(("followers_count", "following_count", "statuses_count"), 0),
            **dict.fromkeys(("locked", "discoverable", "indexable", "group", "hide_collections"), False),
            "display_name": self.username,
            "bot": self.bot,
            "created_at": "2026-01-01T00:00:00.000Z",
            "last_status_at": "2026-01-01",
            "note": "<p>자캐 계정입니다.</p>",
            "uri": self.url,
            "emojis": [],
            "roles": [],
            "fields": [],
        }


@dataclass(eq=False)
class Status:
    id: str
    author: User
    at: datetime
    text: str
    visibility: str  # as its author asked
    mentions: list[User]
    parent: str | None
    key: str | None  # its Idempotency-Key
    media: list[dict]
    json: dict = field(repr=False)
    notified: bool = True  # whether those whom it mentions hear of it

    @property
    def url(self):
        return self.json["url"]

    @property
    def direct(self):
        return self.visibility == "direct"

    @property
    def to(self):
        return tuple(user.handle for user in self.mentions)


@dataclass(eq=False)
class Notification:
    id: str
    status: Status
    json: dict = field(repr=False)  # a test may spoil it before it is first served
    filtered: bool = False
    late: bool = False  # has its id, but is not listed yet

    @cached_property
    def encoded(self):
        return json.dumps(self.json, ensure_ascii=False)


class Site:
    def __init__(self, variant):
        self.variant = variant
        self.changed = threading.Condition()  # guards everything, and is notified of every new post
        self.clock_offset = timedelta()
        self.users = {}
        self.statuses = {}  # oldest first
        self.notifications = []  # oldest first
        self.streamed = []  # what subscribers are told of, in order
        self.policy = {"for_not_following": "accept", "for_private_mentions": "filter"}
        self._serials = {kind: itertools.count(95) for kind in ("user", "status", "notification", "media")}
        self.bot = self.user(BOT, bot=True)

    def now(self):
        return datetime.now(UTC) + self.clock_offset

    def new_id(self, kind):
        """Numbers start just under 100, so that comparing them as bare text soon goes wrong."""
        serial = next(self._serials[kind])
        if self.variant.ulids:
            return f"01MANH{kind[0].upper()}{serial:019X}"
        return str(serial + (115_000_000_000_000_000 if kind == "status" else 0))

    def user(self, handle, bot=False):
        """The account of that handle, registered if it is new."""
        with self.changed:
            if handle.lower() not in self.users:
                self.users[handle.lower()] = User(self.new_id("user"), handle, bot)
            return self.users[handle.lower()]

    def rename(self, old, new):
        with self.changed:
            self.users[new.lower()] = user = self.users.pop(old.lower())
            user.handle = new

    def resolve(self, handle):
        return self.users.get(handle.lower().removeprefix("@").removesuffix(f"@{HOST}"))

    def mentioned(self, text):
        found = (self.resolve(match[0]) for match in MENTION.finditer(text))
        return list({user.id: user for user in found if user}.values())

    @property
    def bot_posts(self):
        """Oldest first."""
        with self.changed:
            return [status for status in self.statuses.values() if status.author is self.bot]

    def replies_to(self, status):
        return [post for post in self.bot_posts if post.parent == status.id]

    def mention(self, handle, text, visibility="unlisted", **options):
        """`handle` writes to the bot. Options: parent (an id), warning, media, at, late, status_id."""
        return self.write(handle, f"@{BOT} {text}", visibility, **options)

    def dm(self, handle, text, **options):
        return self.mention(handle, text, "direct", **options)

    def write(
        self,
        handle,
        text,
        visibility="unlisted",
        parent=None,
        warning="",
        media=(),
        at=None,
        late=False,
        key=None,
        status_id=None,
    ):
        """Any post, word for word. A `late` one's notification is held back until `reveal`."""
        with self.changed:
            author, mentions = self.user(handle), self.mentioned(text)
            at, status_id = at or self.now(), status_id or self.new_id("status")
            url = f"{author.url}/{'statuses/' * self.variant.ulids}{status_id}"
            shown = {
                **dict.fromkeys(("favourited", "reblogged", "muted", "bookmarked"), False),
                **dict.fromkeys(("replies_count", "reblogs_count", "favourites_count"), 0),
                **dict.fromkeys(("edited_at", "reblog", "card", "poll")),
                **{name: [] for name in ("tags", "emojis", "filtered")},
                "id": status_id,
                "created_at": stamp(at),
                "in_reply_to_id": parent,
                "in_reply_to_account_id": self.statuses[parent].author.id if parent else None,
                "sensitive": bool(warning),
                "spoiler_text": warning,
                "visibility": dict(self.variant.shown_as).get(visibility, visibility),
                "language": "ko",
                "uri": url,
                "url": url,
                "content": self.render(text),
                "application": {"name": "Web", "website": None},
                "account": author.as_json(),
                "media_attachments": list(media),
                "mentions": self._as_mentions(mentions),
            }
            author.posts += visibility != "direct"
            shown["account"]["statuses_count"] = author.posts
            status = Status(
                status_id, author, at, text, visibility, mentions, parent, key, list(media), shown
            )
            self.statuses[status_id] = status
            status.notified = not (self.variant.mute_below_deleted and self._is_below_deleted(status))
            if self.bot in mentions and author is not self.bot and status.notified:
                self.notify(status, late=late)
            self.changed.notify_all()
            return status

    def _is_below_deleted(self, status):
        while status and status.parent:
            status = self.statuses.get(status.parent)
        return status is None

    def edit(self, status, text):
        """Word for word. Only an edit that first adds the bot notifies it."""
        with self.changed:
            knew = self.bot in status.mentions
            status.text, status.mentions = text, self.mentioned(text)
            mentions = self._as_mentions(status.mentions)
            status.json.update(content=self.render(text), mentions=mentions, edited_at=stamp(self.now()))
            if self.bot in status.mentions and not knew:
                self.notify(status)

    def _as_mentions(self, users):
        if self.variant.ids_in_mentions:
            return [user.as_mention() for user in users]
        # snac2 also leaves out whoever is reading.
        others = (user for user in users if user is not self.bot)
        return [{**user.as_mention(), "id": "0", "acct": user.address} for user in others]

    def notify(self, status, kind=None, late=False):
        """Also delivers a post again, as an edit can."""
        with self.changed:
            parent = self.statuses.get(status.parent)
            invited = parent and parent.direct and parent.author is self.bot
            stranger = self.variant.filters_dms and status.direct and not invited
            action = self.policy["for_private_mentions"] if stranger else "accept"
            if action == "drop":
                return None
            shown = {
                "id": self.new_id("notification"),
                "type": kind or (self.variant.dm_kind if status.direct else "mention"),
                "created_at": stamp(self.now()),
                "group_key": f"ungrouped-{status.id}",
                "account": status.json["account"],
                "status": status.json,
            }
            notification = Notification(shown["id"], status, shown, action == "filter", late)
            self.notifications.append(notification)
            if not (late or notification.filtered):
                self.streamed.append(notification)
            self.changed.notify_all()
            return notification

    def reveal(self):
        """Late notifications appear, under the ids that they were given."""
        with self.changed:
            for notification in self.notifications:
                notification.late = False

    def delete(self, status):
        with self.changed:
            del self.statuses[status.id]
            status.author.posts -= not status.direct
            self.notifications = [n for n in self.notifications if n.status is not status]
            for reply in self.statuses.values():
                if reply.parent == status.id:
                    reply.json["in_reply_to_id"] = None

    def readable(self, status_id, reader=None):
        """The status, if the bot or that reader may see it. Neither follows anybody."""
        status = self.statuses.get(status_id)
        is_open = status and status.json["visibility"] in ("public", "unlisted")
        return (
            status
            if is_open or (status and (reader or self.bot) in (status.author, *status.mentions))
            else None
        )

    def render(self, text):
        pieces, end = [], 0
        for match in _TOKEN.finditer(text):
            pieces += [html.escape(text[end : match.start()]), self._render_token(match)]
            end = match.end()
        body = "".join([*pieces, html.escape(text[end:])])
        if self.variant.markup:
            body = with_markup(body)
        return "".join(f"<p>{part.replace(chr(10), '<br />')}</p>" for part in re.split(r"\n{2,}", body))

    def _render_token(self, match):
        if link := match["link"]:
            scheme, _, rest = link.partition("//")
            shown, hidden = html.escape(rest[:30]), html.escape(rest[30:])
            return (
                f'<a href="{html.escape(link)}" target="_blank" rel="nofollow noopener" translate="no">'
                f'<span class="invisible">{scheme}//</span>'
                f'<span class="{"ellipsis" * bool(hidden)}">{shown}</span>'
                f'<span class="invisible">{hidden}</span></a>'
            )
        if tag := match["tag"]:
            target = f"https://{HOST}/tags/{tag}"
            return f'<a href="{target}" class="mention hashtag" rel="tag">#<span>{tag}</span></a>'
        if user := self.resolve(match["mention"]):
            link = f'<a href="{user.url}" class="u-url mention">@<span>{user.username}</span></a>'
            return f'<span class="h-card" translate="no">{link}</span>'
        return match[0]
