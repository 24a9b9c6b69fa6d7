"""What a server says of itself, and which account the bot is on it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from josagye.errors import UserError
from josagye.platforms.mastodon.api import OWN_ACCOUNT, Api, Json, Misdirected, Refused

STOCK_LENGTH = 500
# Other software adds its own version: "4.0.0 (really snac/2.75)", or GoToSocial's "3.5.3+0.20.0".
_MASTODON_VERSION = re.compile(r"[3-9]\.\d+\.\d+(?![\d(]|\+0\.)\S*")


@dataclass(frozen=True)
class Instance:
    host: str  # as it stands in handles, which need not be where the API is
    bot_id: str
    bot_handle: str = ""
    flagged_as_bot: bool = False
    max_length: int = STOCK_LENGTH
    stream_url: str = ""
    is_snac: bool = False  # it labels a DM as followers-only, and leaves DMs out of an account's posts
    is_mastodon: bool = False  # or a fork of it, and not other software with its API
    is_gotosocial: bool = False  # it notifies nobody of a post below a deleted one
    is_whippy: bool = False  # it delivers nothing to other servers
    # 한참 has markup, gives DMs a quota of their own, and leaves them out of an account's posts.
    is_longwhile: bool = False
    followers_only: bool = False  # the community's open: by its own choice, or because 한참 allows no other


def meet(api: Api, followers_only: bool) -> Instance:
    try:
        me = api.get_object(OWN_ACCOUNT)
    except Misdirected:
        me = None
    if not me or "id" not in me:
        raise UserError(
            f"{api.base_url}에서 마스토돈 서버를 찾지 못했습니다. "
            "MASTODON_BASE_URL에 봇 계정으로 로그인하는 주소를 그대로 적어 주세요."
        )
    about = _about(api)
    host = str(about.get("domain") or about.get("uri") or api.base_url)
    length = str(_at(about, "configuration", "statuses", "max_characters") or about.get("max_toot_chars"))
    stream = _at(about, "configuration", "urls", "streaming") or _at(about, "urls", "streaming_api")
    version, source = str(about.get("version")).lower(), str(about.get("source_url")).lower()
    is_snac, is_longwhile = "snac" in version, "longwhile" in version + source
    return Instance(
        host=host.rpartition("://")[2].partition("/")[0].lower(),
        bot_id=str(me["id"]),
        bot_handle=str(me.get("acct", "")).lower(),
        flagged_as_bot=bool(me.get("bot")),
        max_length=int(length) if length.isdecimal() and int(length) else STOCK_LENGTH,
        stream_url=f"{_stream_origin(api.base_url, str(stream))}/api/v1/streaming/user/notification",
        is_snac=is_snac,
        is_mastodon=_MASTODON_VERSION.fullmatch(version) is not None,
        is_gotosocial="gotosocial" in source or re.search(r"(^|\+)0\.\d+\.", version) is not None,
        is_whippy="whippy" in version + source,
        is_longwhile=is_longwhile,
        followers_only=(followers_only or is_longwhile) and not is_snac,  # whose DMs must stay DMs
    )


def _about(api: Api) -> Json:
    for path in ("/api/v2/instance", "/api/v1/instance"):
        with suppress(Refused):
            if about := api.get_object(path):
                return about
    return {}


def _at(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _stream_origin(base_url: str, advertised: str) -> str:
    """The token goes to the server and its subdomains only, whatever is advertised."""
    with suppress(ValueError):
        base, stream = urlsplit(base_url), urlsplit(advertised)
        if f".{stream.hostname}".endswith(f".{base.hostname}"):
            return f"{base.scheme}://{stream.netloc}"
    return base_url
