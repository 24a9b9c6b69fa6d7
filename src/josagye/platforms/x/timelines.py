"""Reading posts: mentions, the bot's own, and the threads that they stand in."""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock

from josagye.messages import Account, Incoming
from josagye.platforms.base import Batch, Unavailable
from josagye.platforms.x import shapes, users
from josagye.platforms.x.api import Answer, Api, Json, Refused

READS_A_WINDOW = 300
NEAR_HORIZON = 750  # X shows the latest 800 mentions, less those since deleted
_OVERLAP = timedelta(minutes=5)
_SLACK = timedelta(seconds=30)  # for the difference between clocks
_MOST_OVERLAP = 50  # posts, so that a quiet read is one page
_MOST_ANCESTORS = 10  # each is a request, and is billed
_REMEMBERED = 5000
_FIELDS = {
    "tweet": "created_at,author_id,conversation_id,entities,attachments,referenced_tweets,note_tweet",
    "post": "created_at,conversation_id,entities,attachments,note_post",
}
_WITH_AUTHORS = {"expansions": "author_id", **users.FIELDS}
_NOBODY = Account("", "")  # the author of a post that X shows without one
_HORIZON_WARNING = (
    "읽지 않은 멘션이 {count}개 쌓여 있었습니다. X는 최근 800개까지만 보여 주므로, "
    "그보다 앞선 멘션은 놓쳤을 수 있습니다. 답을 받지 못한 분은 다시 보내도록 안내해 주세요."
)


@dataclass(frozen=True)
class Place:
    """Where a post stands."""

    first_id: str
    parent: str | None
    root: str | None
    audience: frozenset[str]  # the handles that a reply to it reaches without naming them
    own: bool


class Timelines:
    def __init__(self, api: Api, me: Account, known_users: users.Users) -> None:
        self._api = api
        self._me = me
        self._users = known_users
        self._word = "tweet"  # in the names of fields, until X refuses it
        self._places: OrderedDict[str, Place] = OrderedDict()
        self._lock = Lock()

    def mentions(self, cursor: str | None, not_before: datetime) -> Batch:
        since = {"since_id": cursor} if cursor else {"start_time": shapes.timestamp(not_before - _SLACK)}
        started, found = self._api.clock.now(), dict[str, Json]()
        for page in self._pages("mentions", since | _WITH_AUTHORS, not_before):
            self._users.note(page.users)
            found |= {post["id"]: post for post in page.items}
        posts = sorted(found.values(), key=shapes.number)
        for post in posts:
            self._note(post)
        # Ids are only roughly in the order of arrival, so the cursor trails and the latest are read again.
        settled = [post for post in posts if shapes.date_of(post) < started - _OVERLAP]
        passed = max(settled + posts[:-_MOST_OVERLAP], key=shapes.number, default=None)
        wanted = [post for post in posts if self._is_for_the_referee(post)]
        overrun = len(posts) >= NEAR_HORIZON and shapes.date_of(posts[0]) >= not_before
        return Batch(
            [self._incoming(post) for post in wanted],
            passed["id"] if passed else cursor,
            _HORIZON_WARNING.format(count=len(posts)) if overrun else "",
            self._api.rest_after(page, started, READS_A_WINDOW),
        )

    def own_posts(self, since: datetime) -> list[Json]:
        """Oldest first."""
        pages = self._pages("tweets", {"start_time": shapes.timestamp(since - _SLACK)}, since - _SLACK)
        return sorted((post for page in pages for post in page.items), key=shapes.number)

    def ancestors(self, post: Incoming) -> tuple[str, ...]:
        """Up to the bot's nearest post. Past a deleted one, or too many, only the thread's first is known."""
        found: list[str] = []
        place, parent = self._places.get(post.id), post.parent
        while parent:
            found.append(parent)
            above = self.place_of(parent) if len(found) < _MOST_ANCESTORS else None
            if above is None:
                place = place or self.place_of(post.reply_target or post.id)
                found += [place.root] if place and place.root else []
                break
            found.append(above.first_id)
            place, parent = above, None if above.own else above.parent
        return tuple(dict.fromkeys(found))

    def place_of(self, post_id: str) -> Place | None:
        """None if the post is deleted or hidden."""
        if place := self._places.get(post_id):
            return place
        try:
            answer = self._get(f"/2/tweets/{post_id}", _WITH_AUTHORS)
        except Refused:
            return None
        self._users.note(answer.users)
        return self._note(answer.body["data"]) if "data" in answer.body else None

    def note_own(self, post_id: str, parent: str | None, audience: frozenset[str]) -> None:
        self._remember(post_id, Place(post_id, parent, None, audience, own=True))

    def _note(self, post: Json) -> Place:
        author = users.account(self._users.by_id(post["author_id"])) if "author_id" in post else _NOBODY
        place = Place(
            shapes.versions(post)[0],
            shapes.referred_to(post, "replied_to"),
            post.get("conversation_id"),
            frozenset({author.handle, *shapes.handles_in(post)}),
            own=author.id == self._me.id,
        )
        for version in shapes.versions(post):
            self._remember(version, place)
        return place

    def _remember(self, post_id: str, place: Place) -> None:
        with self._lock:
            self._places[post_id] = place
            if len(self._places) > _REMEMBERED:
                self._places.popitem(last=False)

    def _is_for_the_referee(self, post: Json) -> bool:
        repost = shapes.referred_to(post, "retweeted") or shapes.referred_to(post, "reposted")
        return post.get("author_id") not in (None, self._me.id) and not repost

    def _incoming(self, post: Json) -> Incoming:
        author, versions = self._users.by_id(post["author_id"]), shapes.versions(post)
        return Incoming(
            versions[0],
            users.account(author),
            shapes.date_of(post),
            shapes.plain_text(post),
            "followers" if author.get("protected") else "public",
            parent=shapes.referred_to(post, "replied_to"),
            has_media=shapes.has_media(post),
            reply_target=versions[-1] if len(versions) > 1 else None,
            author_posts=users.post_count(author),
        )

    def _pages(self, timeline: str, params: Json, not_before: datetime) -> Iterator[Answer]:
        tokens: list[str] = []
        while True:
            paging = {"max_results": 100, "pagination_token": tokens[-1] if tokens else None}
            page = self._get(f"/2/users/{self._me.id}/{timeline}", params | paging)
            yield page
            if not page.next_token or (page.items and shapes.date_of(page.items[-1]) < not_before):
                return
            if page.next_token in tokens:
                raise Unavailable("X가 같은 쪽을 되풀이해 보냅니다")
            tokens.append(page.next_token)

    def _get(self, route: str, params: Json) -> Answer:
        def ask(word: str) -> Answer:
            asked = params | {f"{word}.fields": _FIELDS[word]}
            if word == "post" and "expansions" in params:  # under these names, a parent is no field
                asked["expansions"] += ",referenced_posts"
            return self._api.get(route, asked)

        word = self._word
        try:
            return ask(word)
        except Refused as refusal:
            if refusal.status != 400 or not refusal.says(rf"{word}\.fields|referenced_{word}s"):
                raise
        other = "post" if word == "tweet" else "tweet"
        answer = ask(other)
        self._word = other
        return answer
