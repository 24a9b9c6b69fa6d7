"""What about the account could keep the bot from working, for `josagye doctor`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from josagye.findings import Finding
from josagye.platforms.base import PlatformError, Unauthorized
from josagye.platforms.mastodon.api import NEW_TOKEN, Api, Json, MissingScope, Refused
from josagye.platforms.mastodon.instance import Instance

_NEEDED_SCOPES = ("read:accounts", "read:notifications", "read:statuses", "write:statuses")
_NARRATOR_SCOPES = ("read:statuses", "write:statuses")
_USEFUL_SCOPES = {
    "write:media": "그림 없이 글만 올립니다",
    "write:favourites": "마음을 찍지 못합니다",
    "read:follows": "누가 봇을 팔로우하는지 점검하지 못합니다",
    "read:search": "다른 서버의 낯선 계정을 찾지 못합니다",
}
_SENDERS = {
    "for_not_following": "봇이 팔로우하지 않는 계정",
    "for_not_followers": "봇을 팔로우하지 않는 계정",
    "for_new_accounts": "새 계정",
    "for_private_mentions": "먼저 보내온 DM",
    "for_limited_accounts": "제한된 계정",
    "for_bots": "봇 계정",
}
_POLICY = "/api/v2/notifications/policy"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def check(api: Api, instance: Instance) -> list[Finding]:
    findings = [Finding("ok", f"@{instance.bot_handle}@{instance.host}: 한 글에 {instance.max_length}자까지")]
    try:
        findings += _scopes(api)
        findings += _policy(api, instance)
    except PlatformError as error:
        findings.append(
            Finding("warning", f"계정 설정을 다 확인하지 못했습니다: {error}", "잠시 뒤 다시 해 보세요.")
        )
    return [*findings, *_profile(api, instance)]


def check_narrator(api: Api, instance: Instance, name: str, new_token: str) -> Iterator[Finding]:
    who = f"{name}(@{instance.bot_handle}) 계정"
    granted = _granted(api)
    if not isinstance(granted, list):
        yield Finding("warning", f"{who}에 연결했지만, 쓰기 권한은 서버가 알려 주지 않아 확인하지 못했습니다")
    elif missing := _lacking(_NARRATOR_SCOPES, granted):
        yield Finding("problem", f"{who}의 토큰에 없는 권한: {', '.join(missing)}", new_token)
    elif _lacking(["write:media"], granted):
        yield Finding("warning", f"{who}의 토큰에 write:media 권한이 없어 그림 없이 글만 올립니다", new_token)
    else:
        yield Finding("ok", f"{who}으로 글을 올릴 수 있습니다")


def dropped_senders(api: Api) -> list[str]:
    """Those whose mentions the account's notification policy throws away, so that no request finds them."""
    return _dropped_by(_optional(api, _POLICY))


def _dropped_by(policy: Json) -> list[str]:
    return [_SENDERS.get(key, key) for key, action in policy.items() if action == "drop"]


def _optional(api: Api, path: str) -> Json:
    with suppress(Refused, MissingScope):
        return api.get_object(path) or {}
    return {}


def _granted(api: Api) -> object:
    """The API tells an app's scopes from Mastodon 4.3 on. Before that, its OAuth library may."""
    if scopes := _optional(api, "/api/v1/apps/verify_credentials").get("scopes"):
        return scopes
    with suppress(Unauthorized, PlatformError):
        return _optional(api, "/oauth/token/info").get("scope")
    return None


def _lacking(scopes: Iterable[str], granted: list[object]) -> list[str]:
    return [scope for scope in scopes if scope not in granted and scope.partition(":")[0] not in granted]


def _scopes(api: Api) -> Iterator[Finding]:
    granted = _granted(api)
    if not isinstance(granted, list):
        yield _scopes_by_trying(api)
        return
    if missing := _lacking(_NEEDED_SCOPES, granted):
        yield Finding("problem", f"토큰에 없는 권한: {', '.join(missing)}", NEW_TOKEN)
    else:
        yield Finding("ok", "토큰에 읽고 쓸 권한이 있습니다")
    for scope in _lacking(_USEFUL_SCOPES, granted):
        yield Finding("warning", f"토큰에 {scope} 권한이 없어 {_USEFUL_SCOPES[scope]}", NEW_TOKEN)


def _scopes_by_trying(api: Api) -> Finding:
    try:
        api.get("/api/v1/notifications", {"limit": 1})
    except MissingScope:
        return Finding("problem", "토큰에 없는 권한: read:notifications", NEW_TOKEN)
    return Finding(
        "warning",
        "알림은 읽을 수 있지만, 쓰기 권한은 서버가 알려 주지 않아 확인하지 못했습니다",
        "봇을 켠 뒤 [도움말]을 보내 답이 오는지 확인해 주세요.",
    )


def _policy(api: Api, instance: Instance) -> Iterator[Finding]:
    policy = _optional(api, _POLICY)
    if senders := _dropped_by(policy):
        yield Finding(
            "problem",
            f"알림 정책이 멘션을 버리고 있습니다: {', '.join(senders)}",
            "봇 계정의 알림 설정에서 '무시'로 된 항목을 '허용'으로 바꿔 주세요.",
        )
    elif policy:
        yield Finding("ok", "멘션을 버리는 알림 정책이 없습니다")
    elif instance.is_mastodon:  # before 4.3, three boxes drop mentions and no request shows them
        yield Finding(
            "warning",
            "멘션을 버리는 알림 설정이 켜져 있는지는 서버가 알려 주지 않아 확인하지 못했습니다",
            "봇 계정의 설정 > 알림에서, 팔로우 관계가 없는 사람의 알림과 DM을 차단하는 세 항목을 꺼 주세요.",
        )


def _profile(api: Api, instance: Instance) -> Iterator[Finding]:
    if not instance.flagged_as_bot:
        yield Finding(
            "warning",
            "봇 계정이라는 표시가 없어 다른 봇과 답글을 주고받을 수 있습니다",
            "프로필 수정에서 자동화된 계정임을 표시해 주세요.",
        )
    address = urlsplit(api.base_url)
    if address.scheme == "http" and address.hostname not in _LOOPBACK:
        yield Finding(
            "warning", "토큰과 DM이 암호화되지 않고 오갑니다", "MASTODON_BASE_URL을 https://로 적어 주세요."
        )
