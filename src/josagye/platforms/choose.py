"""The platform whose credentials are set."""

from josagye.errors import UserError
from josagye.platforms.base import Platform
from josagye.settings import Environment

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
        raise UserError(
            f"봇 계정이 없습니다. .env나 환경 변수에 다음 값을 넣어 주세요: {' 또는 '.join(missing)}\n"
            "josagye init이 설정을 도와줍니다. 계정 없이 보려면 josagye demo를 실행해 보세요."
        )
    return begun[0]


def open_platform(environment: Environment) -> Platform:
    """Makes no request. Only the chosen platform's library is loaded."""
    if chosen_platform(environment) == "x":
        from josagye.platforms.x import X

        return X(environment)
    from josagye.platforms.mastodon import Mastodon

    return Mastodon(environment.mastodon_base_url, environment.mastodon_access_token)
