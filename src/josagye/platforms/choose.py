"""The platform whose credentials are set."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from josagye.errors import UserError
from josagye.platforms.base import Platform
from josagye.settings import ENV_FILE, Environment
from josagye.settings.environment import narrator_tokens

CREDENTIALS = {
    "mastodon": ("mastodon_base_url", "mastodon_access_token"),
    "x": ("x_api_key", "x_api_secret", "x_access_token", "x_access_token_secret"),
}


def begun_platforms(environment: Environment) -> list[str]:
    """Those with any credential set."""
    return [name for name, keys in CREDENTIALS.items() if any(getattr(environment, key) for key in keys)]


def chosen_platform(environment: Environment) -> str:
    """Raises UserError unless exactly one platform's credentials are set, and all of them."""
    begun = begun_platforms(environment)
    if len(begun) > 1:
        raise UserError("마스토돈과 X의 계정이 둘 다 설정되어 있습니다. 한쪽만 남겨 주세요.")
    missing = [
        ", ".join(key.upper() for key in CREDENTIALS[name] if not getattr(environment, key))
        for name in begun or CREDENTIALS
    ]
    if any(missing):
        misnamed = "\n메모장이 .env.txt로 저장했습니다. 이름을 .env로 바꿔 주세요."
        raise UserError(
            f"봇 계정이 없습니다. .env나 환경 변수에 다음 값을 넣어 주세요: {' 또는 '.join(missing)}\n"
            "josagye init이 설정을 도와줍니다. 계정 없이 보려면 josagye demo를 실행해 보세요."
            + (misnamed if Path(f"{ENV_FILE}.txt").exists() else "")
        )
    return begun[0]


def credential(key: str, text: str) -> str:
    """The value as a platform can use it. A refusal never quotes it: it may be a misplaced token."""
    if key == "mastodon_base_url":
        return _server_address(text)
    if not re.fullmatch(r"[!-~]+", text):  # HTTP libraries would fail on it, quoting it as they do
        raise UserError(
            f"{key.upper()}: 비어 있거나 빈칸, 한글처럼 쓸 수 없는 글자가 있습니다. 다시 복사해 주세요."
        )
    return text


def _server_address(text: str) -> str:
    """Of any page of the server, or of a handle on it."""
    address = re.sub(r"^@[\w.-]+@", "", text.strip())
    try:
        url = urlsplit(address if "://" in address else f"https://{address}")
        # A bare word is more likely a token than a host, and must not be sent to a name server.
        named = "://" in address or "." in url.netloc or url.hostname == "localhost"
        host = re.fullmatch(r"[\w-]{1,63}(?:\.[\w-]{1,63})*|[0-9a-f:]+", url.hostname or "")
        whole = host and url.port != 0 and not re.search("@|:$", url.netloc)
        if url.scheme in ("http", "https") and named and whole:
            return f"{url.scheme}://{url.netloc.lower()}"
    except ValueError:
        pass
    raise UserError("MASTODON_BASE_URL: 봇 계정이 있는 서버의 주소를 https://example.social처럼 적어 주세요.")


def open_platform(environment: Environment, followers_only: bool = False) -> Platform:
    """Makes no request. Only the chosen platform's library is loaded.

    `followers_only` says that the community posts so. On X the bot's account decides that instead.
    """
    name = chosen_platform(environment)
    usable = {key: credential(key, getattr(environment, key)) for key in CREDENTIALS[name]}
    environment = environment.model_copy(update=usable)
    if name == "x":
        from josagye.platforms.x import X

        return X(environment)
    from josagye.platforms.mastodon import Mastodon

    return Mastodon(
        environment.mastodon_base_url, environment.mastodon_access_token, followers_only, narrator_tokens()
    )
