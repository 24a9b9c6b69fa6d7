"""A strict stand-in for X's API v2 on loopback, written from X's documents and from reports of its errors.

Where those leave a rule open, it has a switch, so that tests can hold the bot to either answer.
"""

import html
import re
from datetime import datetime, timedelta
from email import message_from_bytes

from tests.standins.x_http import KEYS, Problem, Response, serve
from tests.standins.x_world import BOT, LINK, World, mentioned_in, weigh

HORIZON = 800
DOCUMENTED_LIMITS = {
    "mentions": 300,
    "timeline": 900,
    "create": 100,
    "dm_events": 15,
    "send_dm": 15,
    "me": 75,
}
_ROUTES = {
    "me": "GET /2/users/me",
    "user_by_handle": r"GET /2/users/by/username/(\w+)",
    "user": r"GET /2/users/(\d+)",
    "mentions": "GET /2/users/1000/mentions",
    "timeline": "GET /2/users/1000/tweets",
    "post": r"GET /2/tweets/(\d+)",
    "create": "POST /2/tweets",
    "upload": "POST /2/media/upload",
    "describe": "POST /2/media/metadata",
    "dm_events": "GET /2/dm_events",
    "conversation": r"GET /2/dm_conversations/with/(\d+)/dm_events",
    "send_dm": r"POST /2/dm_conversations/with/(\d+)/messages",
}
_UNSUMMONED = "Reply to this conversation is not allowed because you have not been mentioned by the author."
_FORBIDDEN = "You are not permitted to perform this action."


class XStandIn(World):
    def __init__(self, handles=("gm", "harin", "seoa", "doyun", "narae")):
        super().__init__(handles)
        self.limits = {}  # requests in 15 minutes, by endpoint; any other is all but unlimited
        self.states_limits = True  # in its headers, as X does and an emulator may not
        self.credit = True
        self.under_spending_limit = True
        self.access = "read-write-directmessages"
        self.third_party_mentions = True
        self.self_replies = True
        self.accepts = "tweet"  # the word in the names of the fields that are asked for
        self.answers = "tweet"  # and in those that come back
        self.media = {}  # id: [bytes, alt text]
        self.requests = []  # (endpoint, Request)
        self.refusals = []  # (endpoint, detail)
        self._faults = {}
        self._windows = {}
        self._server = serve(self._answer, self.now)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = KEYS | {"X_API_BASE_URL": self.url}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._server.closed = True
        self._server.shutdown()
        self._server.server_close()

    def fail(self, endpoint, response, after_doing_it=False, skip=0):
        """After `skip` more requests to the endpoint, the next gets this. It may be a function to call."""
        self._faults.setdefault(endpoint, []).extend([None] * skip + [(response, after_doing_it)])

    def count(self, endpoint):
        return sum(name == endpoint for name, _ in list(self.requests))

    def _answer(self, request):
        line = f"{request.method} {request.path}"
        routes = ((name, re.fullmatch(pattern, line)) for name, pattern in _ROUTES.items())
        name, match = next((route for route in routes if route[1]), ("unknown", None))
        with self.lock:
            self.requests.append((name, request))
            fault = self._faults[name].pop(0) if self._faults.get(name) else None
            response = self._handle(name, request, match) if not fault or fault[1] else None
        return (fault[0]() if callable(fault[0]) else fault[0]) if fault else response

    def _handle(self, name, request, match):
        headers = {"x-access-level": self.access}
        try:
            if not request.is_signed_by_the_bot:
                raise Problem(401, "Unauthorized")
            if not match:
                raise Problem(404, "Not Found")
            if not self.credit:
                raise Problem(402, "Your enrolled account does not have any credits to fulfill this request.")
            if not self.under_spending_limit:
                raise Problem(403, "SpendCapReached: your account has reached its billing cycle spend cap.")
            self._meter(name, headers)
            needs = "directmessages" if "dm_" in request.path else "write" if request.method == "POST" else ""
            if needs not in self.access:
                raise Problem(
                    403, "Your client app is not configured with the appropriate oauth1 app permissions."
                )
            response = Response(
                201 if request.method == "POST" else 200, getattr(self, f"_{name}")(request, *match.groups())
            )
        except Problem as problem:
            response = problem.response
            self.refusals.append((name, response.body["detail"]))
        response.headers |= headers
        return response

    def _meter(self, name, headers):
        limit, (resets, used) = self.limits.get(name, 1_000_000), self._windows.get(name, (self.now(), 0))
        if resets <= self.now():
            resets, used = self.now().replace(microsecond=0) + timedelta(minutes=15), 0
        self._windows[name] = (resets, used + 1)
        figures = {"limit": limit, "remaining": max(0, limit - used - 1), "reset": int(resets.timestamp())}
        if self.states_limits:
            headers |= {f"x-rate-limit-{figure}": value for figure, value in figures.items()}
        if used >= limit:
            raise Problem(429, "Too Many Requests")

    def _me(self, request):
        return self._user_by_handle(request, BOT)

    def _user(self, request, user_id):
        return self._user_by_handle(request, self._handle_of(user_id))

    def _user_by_handle(self, request, handle):
        handle = handle.lower()
        return {"data": self._show_user(request, handle)} if handle in self.ids else _not_found()

    def _mentions(self, request):
        posts = [post for post in self._visible() if BOT in post.reaches]
        return self._page(request, posts[-HORIZON:], self._show_post, "author_id", fewest=5)

    def _timeline(self, request):
        posts = [post for post in self._visible() if post.author == BOT]
        return self._page(request, posts, self._show_post, "author_id", fewest=5)

    def _post(self, request, post_id):
        if post_id not in self.posts or self.posts[post_id].hidden:
            return _not_found()
        post = self.posts[post_id]
        return {"data": self._show_post(request, post), **self._includes(request, [post], "author_id")}

    def _create(self, request):
        text, parent = request.json["text"], request.json.get("reply", {}).get("in_reply_to_tweet_id")
        media = request.json.get("media", {}).get("media_ids", [])
        above = self.posts.get(parent)
        if not re.fullmatch("[0-9]{1,19}", parent or "0") or set(media) - set(self.media):
            raise Problem(400, "One or more parameters to your request was invalid.")
        if weigh(text) > 280:
            raise Problem(403, _FORBIDDEN)
        if any(post.text == text for post in self.bot_posts()):
            raise Problem(403, "You are not allowed to create a Tweet with duplicate content.")
        if parent and (above is None or above.hidden):
            raise Problem(403, "You attempted to reply to a Tweet that is deleted or not visible to you.")
        if above and not (self.self_replies if above.author == BOT else BOT in above.reaches):
            raise Problem(403, _UNSUMMONED)
        in_thread = {above.author, *above.reaches} if above else set()
        if not self.third_party_mentions and set(mentioned_in(text)) - in_thread:
            raise Problem(403, _FORBIDDEN)
        post = self.publish(BOT, text, parent)
        post.media = media
        return {"data": {"id": post.id, "text": text}}

    def _upload(self, request):
        boundary = request.body.partition(b"\r\n")[0].removeprefix(b"--")
        form = message_from_bytes(
            b"Content-Type: multipart/form-data; boundary=%s\r\n\r\n%s" % (boundary, request.body)
        )
        parts = {
            p.get_param("name", header="content-disposition"): p.get_payload(decode=True)
            for p in form.get_payload()
        }
        if parts.get("media_category") != b"tweet_image" or not parts["media"].startswith(b"\x89PNG"):
            raise Problem(400, "One or more parameters to your request was invalid.")
        media_id = str(7000 + len(self.media))
        self.media[media_id] = [parts["media"], ""]
        return {"data": {"id": media_id, "media_key": f"3_{media_id}"}}

    def _describe(self, request):
        self.media[request.json["id"]][1] = request.json["metadata"]["alt_text"]["text"]
        return {"data": {"id": request.json["id"]}}

    def _dm_events(self, request, members=None):
        if "since_id" in request.query or "start_time" in request.query:
            raise Problem(400, "The query parameter is not one of those that this endpoint takes.")
        messages = [m for m in self.messages if not m.hidden and members in (None, m.members)]
        return self._page(request, messages, self._show_message, "sender_id", fewest=1)

    def _conversation(self, request, user_id):
        return self._dm_events(request, {BOT, self._handle_of(user_id)})

    def _send_dm(self, request, user_id):
        handle, text = self._handle_of(user_id), request.json["text"]
        if not any(m.author == handle for m in self.messages):
            raise Problem(403, "You do not have permission to DM one or more participants.")
        if len(text) > 10_000:
            raise Problem(400, "The text is too long.")
        message = self.dm(BOT, text, to=(handle,))
        return {"data": {"dm_conversation_id": self._conversation_id(message), "dm_event_id": message.id}}

    def _page(self, request, items, show, expansion, fewest):
        query = request.query
        size = int(query.get("max_results", 10))
        if not fewest <= size <= 100:
            raise Problem(400, f"The `max_results` query parameter value [{size}] is out of range.")
        start = datetime.fromisoformat(query.get("start_time", "2010-11-06T00:00:00Z"))
        above, below = int(query.get("since_id", 0)), int(query.get("pagination_token", "f" * 20), 16)
        wanted = [item for item in reversed(items) if above < int(item.id) < below and item.at >= start]
        page = wanted[:size]
        meta = {"result_count": len(page)} | (
            {"next_token": f"{int(page[-1].id):x}"} if wanted[size:] else {}
        )
        data = {"data": [show(request, item) for item in page]} if page else {}
        return data | self._includes(request, page, expansion) | {"meta": meta}

    def _includes(self, request, items, expansion):
        if not items or expansion not in request.query.get("expansions", ""):
            return {}
        return {"includes": {"users": [self._show_user(request, h) for h in {item.author for item in items}]}}

    def _show_user(self, request, handle):
        user = {
            "id": self.ids[handle],
            "name": handle,
            "username": handle if handle == BOT else handle.title(),
        }
        metrics = {"tweet_count": sum(post.author == handle for post in self.posts.values())}
        return user | _asked(
            request, "user.fields", {"protected": handle in self.protected, "public_metrics": metrics}
        )

    def _show_post(self, request, post):
        if (wrong := {"tweet": "post", "post": "tweet"}[self.accepts] + ".fields") in request.query:
            raise Problem(400, f"The query parameter [{wrong}] is not one of those that this endpoint takes.")
        whole = _as_served("".join(f"@{handle} " for handle in post.added) + post.text)
        long = weigh(post.text) > 280
        short = {"text": whole["text"][:140] + "…", "entities": {}} if long else whole
        short["entities"]["mentions"] = [{"username": handle} for handle in post.reaches]
        fields = {
            "created_at": _to_the_second(post.at),
            "author_id": self.ids[post.author],
            "conversation_id": post.root,
            "entities": short["entities"],
            "attachments": post.media and {"media_keys": [f"3_{media}" for media in post.media]},
            "referenced_tweets": post.parent and [{"type": "replied_to", "id": post.parent}],
            "note_tweet": long and whole,
        }
        fields = {name.replace("tweet", self.accepts): value for name, value in fields.items()}
        # Under the newer names these two are expansions, and asking for them as fields gives nothing.
        expanded = ("author_id", "referenced_posts") if self.accepts == "post" else ()
        asked = _asked(request, "expansions", {name: fields.pop(name) for name in expanded})
        asked |= _asked(request, f"{self.accepts}.fields", fields)
        shown = {"id": post.id, "text": short["text"], "edit_history_tweet_ids": post.versions} | asked
        return {re.sub("tweet|post", self.answers, name): value for name, value in shown.items()}

    def _show_message(self, request, message):
        served = _as_served(message.text)
        fields = {
            "created_at": _to_the_second(message.at),
            "sender_id": self.ids[message.author],
            "dm_conversation_id": self._conversation_id(message),
            "entities": served["entities"],
        }
        shown = {"id": message.id, "event_type": "MessageCreate", "text": served["text"]}
        return shown | _asked(request, "dm_event.fields", fields)

    def _conversation_id(self, message):
        return ("-" if len(message.members) == 2 else "").join(sorted(self.ids[h] for h in message.members))

    def _visible(self):
        return [post for post in self.posts.values() if not post.hidden and post.id == post.versions[-1]]

    def _handle_of(self, user_id):
        return next((handle for handle, known in self.ids.items() if known == user_id), "")


def _asked(request, parameter, fields):
    names = request.query.get(parameter, "").split(",")
    return {name: value for name, value in fields.items() if name in names and value}


def _as_served(text):
    urls = []

    def shorten(link):
        urls.append({"url": f"https://t.co/L{len(urls)}", "expanded_url": link[0]})
        return urls[-1]["url"]

    return {"text": html.escape(LINK.sub(shorten, text), quote=False), "entities": {"urls": urls}}


def _to_the_second(moment):
    return f"{moment:%Y-%m-%dT%H:%M:%S}.000Z"


def _not_found():
    return {
        "errors": [
            {"title": "Not Found Error", "type": "https://api.twitter.com/2/problems/resource-not-found"}
        ]
    }
