"""The bundled roster, settings and demo scripts."""

import tomllib
from importlib.resources import files
from typing import Any

from josagye.roster.sheet import Cells, read_roster


def sample_roster() -> list[Cells]:
    return read_roster(files(__name__).joinpath("roster.csv").read_bytes()).rows


def sample_settings() -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath("settings.toml").read_text("utf-8"))


def sample_script(name: str) -> list[str]:
    return files(__name__).joinpath(f"{name}.txt").read_text("utf-8").splitlines()
