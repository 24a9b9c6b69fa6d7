"""The settings file and the secrets from the environment."""

from josagye.settings.environment import ENV_FILE, Environment
from josagye.settings.files import read_bytes, read_text, read_toml
from josagye.settings.loading import DEFAULT_PATH, load_settings
from josagye.settings.schema import Chat, Section, Settings, Worker

__all__ = [
    "DEFAULT_PATH",
    "ENV_FILE",
    "Chat",
    "Environment",
    "Section",
    "Settings",
    "Worker",
    "load_settings",
    "read_bytes",
    "read_text",
    "read_toml",
]
