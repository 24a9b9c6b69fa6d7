"""X as the worker sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from josagye.findings import Finding
from josagye.messages import Account, Incoming, Outgoing, Receipt
from josagye.platforms.base import Batch, Feed, Platform, PlatformError, Unauthorized, Unavailable
from josagye.platforms.x import dm_feed, users
from josagye.platforms.x.api import ME, Api, Refused
from josagye.platforms.x.doubts import SETTLE
from josagye.platforms.x.messenger import Messenger
from josagye.platforms.x.publisher import Publisher
from josagye.platforms.x.refusals import Retries
from josagye.platforms.x.timelines import Timelines
from josagye.settings import Environment

# Neither has a fixed interval: each read says, from X's headers, when the next may be.
MENTIONS = Feed("mentions", grace=3)
DMS = Feed("dms", grace=3)
# Without access it makes no request and keeps nothing waiting, but its cursor tells the next run of the gap.
NO_DMS = Feed(DMS.name)

_REISSUE = "앱 권한을 'Read and write and Direct message'로 바꾸고, 액세스 토큰을 다시 발급해 주세요."


class X(Platform):
    """Only `now` works before `connect`, which learns who the bot is and whether it can read DMs."""

    feeds: Sequence[Feed] = (MENTIONS,)
    quota_counts_dms = False
    settle_seconds = SETTLE.total_seconds()

    def __init__(self, environment: Environment) -> None:
        self._api = Api(environment)
        self._users = users.Users(self._api)
        self._retries = Retries(self.now)
        self._mentions_up_since: datetime | None = None

    def now(self) -> datetime:
        return self._api.clock.now()

    def connect(self) -> str:
        try:
            self._profile = self._api.get(ME, users.FIELDS)
        except Refused as refusal:
            raise Unauthorized(
                f"{refusal}. "
                "개발자 콘솔에서 앱이 API를 쓸 수 있는지, 봇 계정이 잠기지 않았는지 확인해 주세요."
            ) from None
        if not (profile := self._profile.body.get("data")):
            raise Unavailable("X가 봇 계정을 알려 주지 않았습니다")
        self._users.note([profile])
        self._is_protected = bool(profile.get("protected"))
        self._me = me = users.account(profile)
        self._timelines = Timelines(self._api, me, self._users)
        self._dms = dm_feed.DmFeed(self._api, me, self._users)
        self._publisher = Publisher(self._api, me, self._timelines)
        self._messenger = Messenger(self._api, me, self._users)
        self._dms_readable = dm_feed.can_be_read(self._api)
        # In doubt DMs are read: if the trouble lasts, the feed closes itself.
        self.feeds = (MENTIONS, NO_DMS if self._dms_readable is False else DMS)
        return f"x:{me.id}"

    def read(self, feed: str, cursor: str | None, not_before: datetime) -> Batch:
        if feed == DMS.name:
            if self._dms_readable is False:
                return Batch([], dm_feed.close(cursor))
            return self._dms.read(cursor, not_before, self._mentions_up_since)
        try:
            batch = self._timelines.mentions(cursor, not_before)
        except PlatformError:
            self._mentions_up_since = None
            raise
        self._mentions_up_since = self._mentions_up_since or self.now()
        if self._is_protected:  # all its posts are followers-only, so that is the community's open
            return replace(batch, posts=[replace(post, reach="public") for post in batch.posts])
        return batch

    def ancestors(self, post: Incoming) -> tuple[str, ...]:
        return self._timelines.ancestors(post)

    def lookup(self, handle: str) -> Account | None:
        return self._users.by_handle(handle)

    def fits(self, post: Outgoing) -> bool:
        return self._sender(post).fits(_warned(post))

    def send(self, post: Outgoing) -> Receipt:
        receipt = self._retries.send(_warned(post), self._sender(post).send)
        self.quota = self._publisher.quota
        return receipt

    def find(self, post: Outgoing, since: datetime) -> Sequence[Receipt]:
        return self._sender(post).find(post, since)

    def checkup(self) -> Sequence[Finding]:
        return [*self._account_findings(), self._mentions_finding(), self._dm_finding()]

    def _sender(self, post: Outgoing) -> Messenger | Publisher:
        return self._messenger if post.visibility == "direct" else self._publisher

    def _account_findings(self) -> Iterator[Finding]:
        yield Finding("ok", f"X 계정은 @{self._me.handle}입니다. 글과 DM마다 X가 요금을 받습니다.")
        if self._api.base_url:
            yield Finding(
                "warning",
                "실제 X가 아닌 곳에 연결합니다.",
                "실제로 운영할 때는 X_API_BASE_URL을 비워 주세요.",
            )
        if "write" not in self._profile.headers.get("x-access-level", "write"):
            yield Finding("problem", "액세스 토큰에 쓰기 권한이 없습니다.", _REISSUE)
        if self._is_protected:
            yield Finding(
                "warning",
                "봇이 비공개 계정이라 팔로워만 판정을 봅니다.",
                "참가자의 팔로우를 모두 승인해 주세요.",
            )

    def _mentions_finding(self) -> Finding:
        try:
            self._timelines.mentions(None, self.now())
        except PlatformError as error:
            return Finding(
                "problem",
                f"멘션을 읽을 수 없습니다: {error}.",
                "개발자 콘솔에서 크레딧과 앱 상태를 확인해 주세요.",
            )
        return Finding("ok", "멘션을 읽을 수 있습니다.")

    def _dm_finding(self) -> Finding:
        if self._dms_readable is None:
            return Finding(
                "warning", "DM을 읽을 수 있는지 확인하지 못했습니다.", "15분 뒤에 다시 점검해 주세요."
            )
        if self._dms_readable:
            return Finding(
                "ok", "DM을 읽을 수 있습니다. 선언은 DM을 확인하느라 1분 30초쯤 기다릴 수 있습니다."
            )
        return Finding(
            "warning",
            "DM을 읽을 수 없습니다. 봇은 DM을 기다리지 않고 판정합니다.",
            f"{_REISSUE} 그래도 안 되면 DM으로 보낼 명령은 운영진이 받아 "
            "josagye say '[대리/이름/명령]'처럼 넣어 주세요.",
        )


def _warned(post: Outgoing) -> Outgoing:
    """X folds no text away, so a content warning is the first line."""
    return replace(post, text=f"[CW: {post.warning}]\n{post.text}") if post.warning else post
