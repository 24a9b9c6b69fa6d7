"""What `josagye init` asks of the bot's account and the settings."""

import re
from collections.abc import Iterable
from functools import partial

from josagye.cli.setup.interview import Interview
from josagye.errors import UserError
from josagye.platforms.choose import CREDENTIALS, credential
from josagye.referee.feature import FeatureDefinition
from josagye.referee.setup import Answers
from josagye.text import fold, parse_handle

_PLATFORMS = {
    "mastodon": ("1", "마스토돈", "mastodon", ""),
    "x": ("2", "x", "트위터", "twitter"),
    None: ("3", "나중에"),
}
_WHERE_KEYS_ARE = {
    "mastodon": "봇 계정으로 로그인해 환경설정 → 개발 → 새 애플리케이션에서 read와 write 권한으로 만들면 "
    "액세스 토큰이 나옵니다.",
    "x": "X 개발자 콘솔에서 앱 권한을 Read and write and Direct message로 바꾼 뒤, 봇 계정의 OAuth 1.0a 키 "
    "네 개를 만드세요. X API는 쓴 만큼 요금이 듭니다.",
}
_LABELS = {
    "mastodon_base_url": "서버 주소 (예: https://example.social)",
    "mastodon_access_token": "액세스 토큰",
    "x_api_key": "API Key",
    "x_api_secret": "API Key Secret",
    "x_access_token": "Access Token",
    "x_access_token_secret": "Access Token Secret",
}


def ask_account(interview: Interview) -> dict[str, str]:
    """One platform's credentials by key, blank where skipped; none if the account is left for later."""
    print()
    platform = interview.ask(
        "봇을 어디에서 돌리나요? 1 마스토돈, 2 X(트위터), 3 나중에 (Enter는 1)", _platform
    )
    if platform is None:
        return {}
    print(f"{_WHERE_KEYS_ARE[platform]}\n아직 없는 값은 Enter로 넘기고 나중에 .env에 적어도 됩니다.")
    return {
        key: interview.ask(_LABELS[key], partial(_credential, key), secret=not key.endswith("_url"))
        for key in CREDENTIALS[platform]
    }


def ask_settings(interview: Interview, features: Iterable[FeatureDefinition]) -> Answers:
    answers: dict[str, object] = {
        "operators": interview.ask("운영진 계정 (여럿이면 쉼표로, 예: gm, sub_gm)", _handles) or None
    }
    for feature in features:
        answers |= feature.setup.questions(interview.ask)
    return answers


def _platform(answer: str) -> str | None:
    for platform, words in _PLATFORMS.items():
        if fold(answer).rstrip(".번") in words:
            return platform
    raise UserError("1, 2, 3 가운데 하나로 답해 주세요.")


def _credential(key: str, answer: str) -> str:
    return answer and credential(key, answer.strip("\"'“”‘’"))


def _handles(answer: str) -> tuple[str, ...]:
    handles = []
    for word in re.findall(r"[^\s,，]+", answer):
        if not (handle := parse_handle(word)):
            raise UserError(f"계정으로 읽을 수 없습니다: {word}. gm, @gm, @gm@서버 꼴로 적어 주세요.")
        handles.append(handle)
    return tuple(dict.fromkeys(handles))
