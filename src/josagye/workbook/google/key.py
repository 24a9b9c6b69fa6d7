"""A service account's key. What was given is never quoted: a supposed path may be half a key."""

import json
from pathlib import Path

from google.oauth2.service_account import Credentials

from josagye.text import decode
from josagye.workbook.google.errors import BadKey

_SCOPE = "https://www.googleapis.com/auth/spreadsheets"
_TOKEN_URI = "https://oauth2.googleapis.com/token"
_MAX_BYTES = 2**16
# Other fields can make google-auth call other hosts.
_FIELDS = ("client_email", "private_key", "private_key_id", "token_uri")


def read_key(key: str) -> dict[str, str]:
    """The fields that are used. `key` is JSON, or the path of a file of it. Raises BadKey."""
    key = key.strip().strip("'\"")
    try:
        info = json.loads(key if key.startswith("{") else _file_text(key), strict=False)
    except (ValueError, RecursionError):
        raise BadKey("서비스 계정 키가 온전한 JSON이 아닙니다") from None
    if not isinstance(info, dict) or info.get("type", "service_account") != "service_account":
        raise BadKey("서비스 계정의 키가 아닌 다른 인증 파일입니다")
    fields = {"token_uri": _TOKEN_URI} | {name: str(info[name]) for name in _FIELDS if info.get(name)}
    if not fields.keys() >= {"client_email", "private_key"}:
        raise BadKey("서비스 계정 키에 client_email이나 private_key가 없습니다")
    fields["private_key"] = fields["private_key"].replace("\\n", "\n")  # some hosts escape it once more
    return fields


def credentials_of(key: str) -> Credentials:
    """Raises BadKey."""
    fields = read_key(key)
    try:
        credentials: Credentials = Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
            fields, scopes=[_SCOPE]
        )
    except Exception:  # each cryptography backend has its own errors, and some quote the key
        raise BadKey("서비스 계정 키의 private_key가 손상되었습니다") from None
    return credentials


def _file_text(path: str) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(_MAX_BYTES)
    except (OSError, ValueError, RuntimeError):
        raise BadKey("서비스 계정 키 파일이 없거나 열 수 없습니다") from None
    return decode(data)
