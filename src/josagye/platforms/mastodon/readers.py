"""Which of the community's people the bot's posts would not reach, for `josagye doctor`."""

from collections.abc import Iterator, Mapping, Sequence

from josagye.findings import Finding
from josagye.messages import Account
from josagye.platforms.base import PlatformError
from josagye.platforms.mastodon.api import Api, MissingScope
from josagye.platforms.mastodon.entities import MALFORMED, account_of, id_of
from josagye.platforms.mastodon.instance import Instance

_AT_ONCE = 40  # accounts in one request
_APPROVE = "봇 계정으로 로그인해 참가자의 팔로우 요청을 승인해 주세요."


def check_readers(api: Api, instance: Instance, readers: Mapping[str, Account]) -> Iterator[Finding]:
    remote = [name for name, account in readers.items() if "@" in account.handle]
    if remote and instance.is_whippy:
        yield Finding(
            "problem",
            f"이 서버는 다른 서버로 글을 보내지 않아, 봇의 답을 받지 못합니다: {', '.join(remote)}",
            "이 서버에 계정을 만들게 하고 명단이나 설정의 계정을 고쳐 주세요.",
        )
    if not instance.followers_only:
        return
    try:
        yield _following(api, readers)
        yield from _waiting(api, instance)
    except (PlatformError, MissingScope, *MALFORMED) as error:
        cause = "read:follows 권한이 없어" if isinstance(error, MissingScope) else "서버가 알려 주지 않아"
        yield Finding(
            "warning",
            f"봇의 글은 팔로워만 보는데, {cause} 팔로우를 다 확인하지 못했습니다.",
            "봇 계정의 팔로워 목록과 팔로우 요청을 직접 확인해 주세요.",
        )


def _following(api: Api, readers: Mapping[str, Account]) -> Finding:
    followers = set(_followers_among(api, [account.id for account in readers.values()]))
    if absent := [name for name, account in readers.items() if account.id not in followers]:
        return Finding(
            "warning",
            f"봇을 팔로우하지 않아 공지와 다른 사람의 판정을 보지 못합니다: {', '.join(absent)}",
            "봇의 글은 팔로워만 봅니다. 봇을 팔로우하도록 안내해 주세요.",
        )
    return Finding("ok", f"봇의 글은 팔로워만 봅니다. 확인한 {len(readers)}명 모두 봇을 팔로우합니다.")


def _followers_among(api: Api, ids: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(ids), _AT_ONCE):
        ties = api.get("/api/v1/accounts/relationships", {"id[]": ids[start : start + _AT_ONCE]}).data
        yield from (id_of(tie) for tie in ties if tie["followed_by"])


def _waiting(api: Api, instance: Instance) -> Iterator[Finding]:
    askers = api.get("/api/v1/follow_requests", {"limit": _AT_ONCE}).data
    if handles := [account_of(asker, instance).handle for asker in askers]:
        more = " 등" if len(handles) == _AT_ONCE else ""
        yield Finding("warning", f"승인을 기다리는 팔로우 요청: {', '.join(handles)}{more}", _APPROVE)
