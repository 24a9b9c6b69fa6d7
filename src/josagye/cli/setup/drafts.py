"""The files that `josagye init` writes. `config/*.example.*` are what it writes for the usual games."""

import io
import json
import os
import re
import secrets
import tempfile
from collections.abc import Iterable, Mapping
from datetime import date
from importlib.resources import files
from itertools import count
from pathlib import Path

from dotenv.parser import parse_stream

from josagye.errors import UserError
from josagye.platforms.choose import CREDENTIALS
from josagye.referee.feature import FeatureDefinition
from josagye.referee.setup import Answers
from josagye.settings.environment import env_file_text, read_env_file

_ENV_HEADING = "# 봇 계정의 열쇠와 비밀번호입니다. 이 파일은 남에게 보내거나 인터넷에 올리지 마세요.\n"


def templates(name: str, features: Iterable[FeatureDefinition] = ()) -> list[bytes]:
    """The core's template of that name, and then those of the features that have one."""
    packages = ("josagye.cli.setup", *(feature.package for feature in features))
    found = (files(package).joinpath("templates", name) for package in packages)
    return [file.read_bytes() for file in found if file.is_file()]


def roster_draft(features: Iterable[FeatureDefinition]) -> bytes:
    return templates("roster.csv", features)[-1]


def settings_draft(answers: Answers, features: Iterable[FeatureDefinition]) -> bytes:
    """The templates joined, with each answer in place of its commented-out example."""
    lines, table = [], ""
    for line in b"\n".join(templates("josagye.toml", features)).decode().splitlines():
        if line.startswith("["):
            table = f"{line.strip('[]')}."
        key = line.removeprefix("# ").partition(" = ")[0]
        answer = answers.get(table + key)
        lines.append(f"{line}\n" if answer is None else f"{key} = {_as_toml(answer)}\n")
    return "".join(lines).encode()


def _as_toml(value: object) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return str(value) if isinstance(value, date) else json.dumps(value, ensure_ascii=False)


def env_draft(account: Mapping[str, str], google_key: str = "") -> bytes:
    """The present `.env` with this account in place of any other. The database and the password stay."""
    present = read_env_file()
    fresh = {key: value or present.get(key, "") for key, value in account.items()}
    if google_key:
        fresh["google_service_account"] = google_key
    if not present.get("console_password"):
        fresh["console_password"] = secrets.token_urlsafe(15)
    stale = {*fresh, *(key for keys in CREDENTIALS.values() for key in keys if account)}
    entries = parse_stream(io.StringIO(env_file_text()))  # not lines, as a quoted key may take several
    kept = [entry.original.string for entry in entries if (entry.key or "").lower() not in stale]
    added = [f"{key.upper()}={_quoted(value)}\n" for key, value in fresh.items()]
    return "".join([*(kept or [_ENV_HEADING]), *added]).encode()


def _quoted(value: str) -> str:
    return value if re.fullmatch(r"[\w./:@%+-]*", value) else json.dumps(value, ensure_ascii=False)


def spare_name(file: Path) -> Path:
    names = (Path(f"{file}.bak{number or ''}") for number in count())
    return next(name for name in names if not name.exists())


def save(file: Path, content: bytes, secret: bool = False) -> None:
    """Whole or not at all, and a secret is never readable by others, not even for a moment."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600 if secret else 0o666)
            draft.write_bytes(content)
            draft.replace(os.path.realpath(file))
    except OSError as error:
        raise UserError(f"파일을 쓸 수 없습니다: {file} ({error.strerror})") from None
