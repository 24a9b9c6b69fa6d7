"""The demos that the features bring. The first one's roster and settings are the rehearsal's sample."""

import tomllib
from typing import Any

from josagye.community.hooks import roster_form
from josagye.reports.parts import by_name
from josagye.roster.sheet import Cells, read_roster
from josagye.wiring import FEATURES, configure
from josagye.workbook.snapshot import Snapshot

DEMOS = by_name("demo", ((demo.name, demo) for definition in FEATURES for demo in definition.demos))
FIRST_DEMO = next(iter(DEMOS.values()))


def sample_roster(name: str = FIRST_DEMO.name) -> list[Cells]:
    if DEMOS[name].template:
        return []
    form = roster_form(configure(sample_settings(name)).registry)
    return read_roster((DEMOS[name].folder / "roster.csv").read_bytes(), form).rows


def sample_workbook(name: str) -> Snapshot | None:
    template = DEMOS[name].template
    return configure().templates[template].snapshot if template else None


def sample_settings(name: str = FIRST_DEMO.name) -> dict[str, Any]:
    return tomllib.loads((DEMOS[name].folder / "settings.toml").read_text("utf-8"))


def sample_script(name: str) -> list[str]:
    return (DEMOS[name].folder / f"{name}.txt").read_text("utf-8").splitlines()
