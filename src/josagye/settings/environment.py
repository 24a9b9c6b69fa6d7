"""Secrets, from the environment or `.env`. No message here quotes a value."""

import io
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import Field
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from josagye.errors import UserError
from josagye.messages import narrator_key
from josagye.settings.files import MAX_TEXT_BYTES, plain, read_bytes
from josagye.text import clean, decode

ENV_FILE = Path(".env")
NARRATOR_PREFIX = "mastodon_access_token_"
# Shells and some hosts take no Hangul in a variable's name, so the value may say it. A token is longer.
_NAME_AND_TOKEN = re.compile(r"([^:]{1,30}):(.*)")


class Environment(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", str_strip_whitespace=True)

    mastodon_base_url: str = ""
    mastodon_access_token: str = Field(default="", repr=False)
    x_api_key: str = Field(default="", repr=False)
    x_api_secret: str = Field(default="", repr=False)
    x_access_token: str = Field(default="", repr=False)
    x_access_token_secret: str = Field(default="", repr=False)
    x_api_base_url: str = ""
    google_service_account: str = Field(default="", repr=False)
    google_base_url: str = ""
    database_url: str = Field(default="", repr=False)
    console_password: str = Field(default="", repr=False)
    josagye_config: str = ""

    def secrets(self) -> list[str]:
        """The values that no output may show."""
        own = [getattr(self, key) for key, field in Environment.model_fields.items() if not field.repr]
        return [*own, *narrator_tokens().values()]

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The stock reader knows one encoding, skips the lines it cannot parse, and expands `${…}`.
        return init_settings, env_settings, InitSettingsSource(settings_cls, read_env_file())


def narrator_tokens() -> dict[str, str]:
    """By name. As with every other value, the environment beats `.env`, and an empty one is none."""
    found = {}
    for key, value in (*read_env_file().items(), *os.environ.items()):
        if key.lower().startswith(NARRATOR_PREFIX):
            named = _NAME_AND_TOKEN.fullmatch(value.strip())
            name, token = named.groups() if named else (key[len(NARRATOR_PREFIX) :], value)
            found[narrator_key(name)] = clean(name).strip(), token.strip()
    return {name: token for name, token in found.values() if name and token}


def read_env_file() -> dict[str, str]:
    """By lower-case name."""
    values = {}
    for binding in parse_stream(io.StringIO(env_file_text())):
        if binding.error or (binding.key and binding.value is None):
            # The parser counts the blank lines before an entry as part of it.
            source = binding.original.string
            number = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
            raise UserError(
                f"{ENV_FILE} {number}번째 줄을 읽을 수 없습니다. 한 줄에 하나씩 이름=값 꼴로 적고, "
                "연 따옴표는 닫고, 설명은 #으로 시작해 주세요."
            )
        if binding.key:
            values[binding.key.lower()] = binding.value or ""
    return values


def env_file_text() -> str:
    if not ENV_FILE.is_file():  # some people call their virtual environment that
        return ""
    data = read_bytes(ENV_FILE, MAX_TEXT_BYTES)
    try:
        lines = decode(data).splitlines()
    except UnicodeDecodeError:  # two editors have been at it, and only comments are likely to be in Hangul
        lines = data.decode("utf-8", "replace").splitlines()
    return "".join(f"{clean(plain(line))}\n" for line in lines)
