"""The stand-in's API: what each request is answered with."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.standins.mastodon_site import HOST, LINK, MENTION, Site, User, rank, stamp

# method, path, name, scope
ROUTES = (
    ("GET", r"/api/v1/notifications", "notifications", "read:notifications"),
    ("POST", r"/api/v1/statuses", "post", "write:statuses"),
    ("POST", r"/api/v1/statuses/(\w+)/favourite", "favourite", "write:favourites"),
    ("GET", r"/api/v1/accounts/verify_credentials", "credentials", "read:accounts"),
    ("GET", r"/api/v1/accounts/lookup", "lookup", "read:accounts"),
    ("GET", r"/api/v1/accounts/(\w+)/statuses", "own_statuses", "read:statuses"),
    ("GET", r"/api/v1/statuses/(\w+)/context", "context", "read:statuses"),
    ("GET", r"/api/v1/statuses/(\w+)", "status", "read:statuses"),
    ("GET", r"/api/v1/accounts/relationships", "relationships", "read:follows"),
    ("GET", r"/api/v1/follow_requests", "follow_requests", "read:follows"),
    ("GET", r"/oauth/token/info", "token_info", ""),
    ("GET", r"/api/v2/search", "search", "read:search"),
    ("POST", r"/api/v2/media", "upload", "write:media"),
    ("GET", r"/api/v1/media/(\w+)", "media", "write:media"),
    ("GET", r"/api/v2/notifications/policy", "policy", "read:notifications"),
    ("GET", r"/api/v1/apps/verify_credentials", "app", ""),
    ("GET", r"/api/v([12])/instance/?", "instance", None),
    ("GET", r"/api/v1/timelines/public", "timeline", None),
    ("GET", r"/api/v1/streaming/user(?:/notification)?", "stream", "read:notifications"),
)
PAGING = {"min_id", "max_id", "since_id"}


@dataclass
class Request:
    method: str
    path: str
    params: dict  # of the query and the body; a list's name has no brackets
    headers: dict = field(repr=False)  # by lower-case name
    route: str = ""
    arguments: tuple = ()
    scope: str | None = None

    def __post_init__(self):
        for method, pattern, name, scope in ROUTES:
            if method == self.method and (match := re.fullmatch(pattern, self.path)):
                self.route, self.arguments, self.scope = name, match.groups(), scope
                break


@dataclass
class Answer:
    status: int
    body: object  # JSON, unless it is a str
    headers: dict = field(default_factory=dict)


def error(status, message, **more):
    return Answer(status, {"error": message, **more})


NOT_FOUND = "Record not found"


@dataclass
class Limit:
    """So many in each fixed, clock-aligned window."""

    most: int
    seconds: float
    used: Counter = field(default_factory=Counter)

    def take(self, now):
        window = now.timestamp() // self.seconds
        allowed = self.used[window] < self.most
        self.used[window] += allowed
        return allowed

    def left(self, now):
        return max(0, self.most - self.used[now.timestamp() // self.seconds])

    def headers(self, now):
        reset = datetime.fromtimestamp((now.timestamp() // self.seconds + 1) * self.seconds, UTC)
        figures = {"Limit": self.most, "Remaining": self.left(now), "Reset": stamp(reset)}
        return {f"X-RateLimit-{name}": value for name, value in figures.items()}


@dataclass
class Login:
    """A further account's token, with limits of its own. The site itself is the bot's, by the same names."""

    bot: User
    token: str
    request_limit: Limit
    post_limit: Limit
    dm_limit: Limit
    revoked: bool = False
    scopes: list = field(default_factory=lambda: ["read", "write"])
    keys: dict = field(default_factory=dict)


class Api(Site):
    token = "standin-secret-token"
    url = ""

    def __init__(self, variant, limited):
        super().__init__(variant)
        most = 300 if limited else 1_000_000
        self.request_limit, self.paging_limit, self.post_limit = (
            Limit(most, seconds) for seconds in (300, 900, 10_800)
        )
        self.dm_limit = Limit(1000 if limited else most, 3600)  # where DMs are apart
        self.followers, self.follow_requests = set(), []  # handles
        self.revoked = False
        self.scopes = ["read", "write"]
        self.unmet = set()  # handles elsewhere that only a resolving search finds
        self.media = {}
        self.media_polls = 0  # how often an upload must be asked after before it is ready
        self.keys = {}  # clear it, and an hour has passed
        self.favourites = []  # the ids of the posts that the bot has favourited
        self._logins = {}

    def narrator(self, handle):
        """Registers an account that has a token."""
        limits = (
            Limit(one.most, one.seconds) for one in (self.request_limit, self.post_limit, self.dm_limit)
        )
        login = Login(self.user(handle), f"standin-token-of-{handle}", *limits)
        self._logins[f"Bearer {login.token}"] = login
        return login

    def _login(self, request):
        return self._logins.get(request.headers.get("authorization"), self)

    def answer(self, request):
        with self.changed:
            if refusal := self._refusal(request):
                return refusal
            now, login = self.now(), self._login(request)
            limits = [login.request_limit, *[self.paging_limit] * bool(PAGING & request.params.keys())]
            if spent := next((limit for limit in limits if not limit.take(now)), None):
                return Answer(429, {"error": "Too many requests"}, spent.headers(now))
            answer = getattr(self, f"_{request.route}")(request, *request.arguments)
            if request.route == "post" and self.variant.has_quota:
                limits.insert(0, login.post_limit)  # one set of headers, for whichever has fewer left
            answer.headers |= min(limits, key=lambda limit: limit.left(now)).headers(now)
            return answer

    def _refusal(self, request):
        if not request.headers.get("user-agent"):
            return error(418, "I'm a teapot: no user-agent sent with request")
        if not request.route:
            return error(404, NOT_FOUND)
        if request.scope is None:
            return None
        login = self._login(request)
        if login.revoked or request.headers.get("authorization") != f"Bearer {login.token}":
            return error(
                401, "The access token was revoked" if login.revoked else "The access token is invalid"
            )
        if request.scope and not {request.scope, request.scope.partition(":")[0]} & set(login.scopes):
            return error(403, "This action is outside the authorized scopes")
        return None

    def _page(self, request, items, usual, most):
        """Of `items`, which are oldest first."""
        params = request.params
        limit = min(int(params.get("limit", usual)), most)
        if floor := params.get("min_id") or params.get("since_id"):
            items = [item for item in items if rank(item.id) > rank(floor)]
        if ceiling := params.get("max_id"):
            items = [item for item in items if rank(item.id) < rank(ceiling)]
        forward = "min_id" in params and not self.variant.min_id_gives_newest
        page = (items[:limit] if forward else items[-limit:])[::-1]
        link = {"Link": f'<{self.url}{request.path}?max_id={page[-1].id}>; rel="next"'} if page else {}
        return page, link

    def _notifications(self, request):
        kinds, everything = request.params.get("types"), request.params.get("include_filtered") == "true"
        listed = [
            item
            for item in self.notifications
            if not item.late
            and (everything or not item.filtered)
            and (not kinds or item.json["type"] in kinds)
        ]
        page, link = self._page(request, listed, self.variant.page_size // 2, self.variant.page_size)
        # As on GoToSocial, what is hidden is taken out after the page is cut.
        return Answer(200, f"[{','.join(n.encoded for n in page if not n.json.get('hidden'))}]", link)

    def _post(self, request):
        params, key = request.params, request.headers.get("idempotency-key")
        text, parent = params.get("status", ""), params.get("in_reply_to_id")
        login = self._login(request)
        if parent and not self.readable(parent, login.bot):
            return error(404, "The post you are trying to reply to does not appear to exist.")
        if key in login.keys and self.variant.idempotency != "ignore":
            if self.variant.idempotency == "500":
                return error(500, "Internal Server Error")
            earlier = self.statuses.get(login.keys[key])
            return Answer(200, earlier.json) if earlier else error(404, NOT_FOUND)
        if refusal := self._invalid(text, params):
            return refusal
        apart = self.variant.dms_apart and params.get("visibility") == "direct"
        if self.variant.has_quota and not (login.dm_limit if apart else login.post_limit).take(self.now()):
            return error(429, "Too many requests")
        media = [self.media[media_id] for media_id in params.get("media_ids", ())]
        visibility, warning = params.get("visibility", "public"), params.get("spoiler_text", "")
        status = self.write(login.bot.handle, text, visibility, parent, warning, media, key=key)
        if key:
            login.keys[key] = status.id
        return Answer(200, status.json)

    def _favourite(self, request, status_id):
        if not (status := self.readable(status_id)):
            return error(404, NOT_FOUND)
        self.favourites += [status_id] * (status_id not in self.favourites)
        return Answer(200, {**status.json, "favourited": True})

    def _invalid(self, text, params):
        counted = text if self.variant.links_in_full else MENTION.sub(r"@\1", LINK.sub("x" * 23, text))
        if len(counted + params.get("spoiler_text", "")) > self.variant.max_characters:
            limit = self.variant.max_characters
            return error(
                self.variant.too_long, f"Validation failed: Text character limit of {limit} exceeded"
            )
        if (
            not text.strip()
            or params.get("visibility", "public") not in "public unlisted private direct".split()
        ):
            return error(422, "Validation failed")
        if not all(self.media.get(media_id, {}).get("url") for media_id in params.get("media_ids", ())):
            return error(422, "Cannot attach files that have not finished processing. Try again in a moment!")
        allowed = params.get("allowed_mentions") if self.variant.allowed_mentions else None
        if allowed is not None and any(user.id not in allowed for user in self.mentioned(text)):
            return error(422, "Post would be sent to unexpected accounts")
        return None

    def _credentials(self, request):
        return Answer(200, self._login(request).bot.as_json())

    def _lookup(self, request):
        user = self.resolve(request.params["acct"])
        return Answer(200, user.as_json()) if user else error(404, NOT_FOUND)

    def _relationships(self, request):
        users = (user for user in self.users.values() if user.id in request.params["id"])
        return Answer(200, [{"id": user.id, "followed_by": user.handle in self.followers} for user in users])

    def _follow_requests(self, request):
        return Answer(200, [self.user(handle).as_json() for handle in self.follow_requests])

    def _token_info(self, request):
        scopes = self._login(request).scopes
        return Answer(200, {"scope": scopes}) if self.variant.tells_token_info else error(404, NOT_FOUND)

    def _search(self, request):
        wanted = request.params["q"].removeprefix("@")
        if wanted in self.unmet and request.params.get("resolve") == "true":
            self.user(wanted)
        found = [user.as_json() for handle, user in self.users.items() if handle.startswith(wanted)]
        return Answer(200, {"accounts": found, "statuses": [], "hashtags": []})

    def _own_statuses(self, request, account_id):
        me = self._login(request).bot
        own = (post for post in self.statuses.values() if post.author is me)
        listed = [post for post in own if self.variant.lists_own_dms or not post.direct]
        page, link = self._page(request, listed if account_id == me.id else [], 20, 40)
        return Answer(200, [status.json for status in page], link)

    def _status(self, request, status_id):
        status = self.readable(status_id)
        return Answer(200, status.json) if status else error(404, NOT_FOUND)

    def _context(self, request, status_id):
        if not (status := self.readable(status_id)):
            return error(404, NOT_FOUND)
        below, descendants = {status_id}, []
        for reply in self.statuses.values():
            if reply.parent in below:
                below.add(reply.id)
                descendants += [reply.json] * bool(self.readable(reply.id))
        ancestors = []
        while status := self.statuses.get(status.parent):
            ancestors = [status.json] * bool(self.readable(status.id)) + ancestors
        return Answer(200, {"ancestors": ancestors, "descendants": descendants})

    def _upload(self, request):
        description = request.params.get("description", b"").decode()
        if not request.params.get("file", b"").startswith(b"\x89PNG") or len(description) > 1500:
            return error(422, "Validation failed: File content type is invalid")
        media_id = self.new_id("media")
        self.media[media_id] = {"id": media_id, "type": "image", "url": None, "description": description}
        return self._media(request, media_id)

    def _media(self, request, media_id):
        if self.media_polls:
            self.media_polls -= 1
            return Answer(202 if request.route == "upload" else 206, self.media[media_id])
        self.media[media_id]["url"] = f"https://{HOST}/media/{media_id}.png"
        return Answer(200, self.media[media_id])

    def _policy(self, request):
        return Answer(200, self.policy) if self.variant.filters_dms else error(404, NOT_FOUND)

    def _app(self, request):
        scopes = self._login(request).scopes
        return Answer(200, {"name": "bot", **({"scopes": scopes} if self.variant.filters_dms else {})})

    def _instance(self, request, version):
        stream = self.url.replace("http", "ws")
        limits = {
            "statuses": {"max_characters": self.variant.max_characters, "characters_reserved_per_url": 23}
        }
        about = {"title": "stand-in", "version": self.variant.version, "configuration": limits}
        if version == "1":
            return Answer(200, {**about, "uri": HOST, "urls": {"streaming_api": stream}})
        if not self.variant.instance_v2:
            return Answer(404, "<h1>404 Not Found</h1>")
        limits["urls"] = {"streaming": stream}
        return Answer(200, {**about, "domain": HOST, "api_versions": {"mastodon": 2}})

    def _timeline(self, request):
        return Answer(200, [])

    def _stream(self, request):
        return Answer(200, None) if self.variant.stream else error(404, NOT_FOUND)


def encode(body):
    return (body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)).encode()
