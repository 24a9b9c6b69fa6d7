"""The files that `josagye init` writes. `config/*.example.*` are copies of the templates here."""

import json
import os
import re
import secrets
import tempfile
from collections.abc import Mapping
from importlib.resources import files
from itertools import count
from pathlib import Path

from josagye.errors import UserError
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.platforms.choose import CREDENTIALS
from josagye.settings.environment import env_file_text, read_env_file

_ENV_HEADING = "# 봇 계정의 열쇠와 비밀번호입니다. 이 파일은 남에게 보내거나 인터넷에 올리지 마세요.\n"


def template(name: str) -> bytes:
    return files("josagye.cli.setup").joinpath("templates", name).read_bytes()


def settings_draft(answers: SauvemoiSettings) -> bytes:
    """The template, with each answer in place of its commented-out example."""
    values: dict[tuple[str, str], object] = {
        ("", "operators"): answers.operators and json.dumps(answers.operators, ensure_ascii=False),
        ("schedule", "first_day"): answers.schedule.first_day,
        ("schedule", "last_day"): answers.schedule.last_day,
        ("homework", "first_day"): answers.homework.first_day,
        ("homework", "last_day"): answers.homework.last_day,
    }
    if answers.schedule.rest_days:
        values["schedule", "rest_days"] = f"[{', '.join(map(str, answers.schedule.rest_days))}]"
    lines, section = [], ""
    for line in template("josagye.toml").decode().splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        key = line.removeprefix("# ").partition(" = ")[0]
        lines.append(f"{key} = {value}\n" if (value := values.get((section, key))) else f"{line}\n")
    return "".join(lines).encode()


def env_draft(account: Mapping[str, str]) -> bytes:
    """The present `.env` with this account in place of any other. The database and the password stay."""
    present = read_env_file()
    fresh = {key: value or present.get(key, "") for key, value in account.items()}
    if not present.get("console_password"):
        fresh["console_password"] = secrets.token_urlsafe(15)
    stale = {*fresh, *(key for keys in CREDENTIALS.values() for key in keys if account)}
    kept = [line for line in env_file_text().splitlines(keepends=True) if _key_of(line) not in stale]
    added = [f"{key.upper()}={_quoted(value)}\n" for key, value in fresh.items()]
    return "".join([*(kept or [_ENV_HEADING]), *added]).encode()


def _key_of(line: str) -> str:
    return line.partition("=")[0].strip().removeprefix("export ").strip().lower()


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
