"""A template is every `templates/workbooks/NAME.md` of the features, joined."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

from josagye.workbook.snapshot import Snapshot
from josagye.workbook.templates.markdown import TextTab, paragraphs

DEFAULT_TEMPLATE = "basic"


@dataclass(frozen=True)
class Template:
    name: str
    title: str
    introduction: tuple[str, ...]
    tabs: tuple[TextTab, ...]

    @classmethod
    def read(cls, name: str, texts: Iterable[str]) -> "Template":
        """The text with a `# title` comes first. Tabs of one name become one tab."""
        title, introduction = "", []
        tabs: dict[str, TextTab] = {}
        for text in sorted(texts, key=lambda text: not text.startswith("# ")):
            opening, *sections = (part.splitlines() for part in re.split(r"(?m)^## ", text))
            if text.startswith("# "):
                title = opening.pop(0).removeprefix("# ")
            introduction += paragraphs(opening)
            for heading, *lines in sections:
                tab = TextTab.read(heading.strip(), lines)
                tabs[tab.name] = tabs[tab.name] + tab if tab.name in tabs else tab
        return cls(name, title, tuple(introduction), tuple(tabs.values()))

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot.of(f"{self.name}.xlsx", [tab.grid for tab in self.tabs])


def find_templates(packages: Iterable[str]) -> dict[str, Template]:
    """By name, the default first."""
    texts: dict[str, list[str]] = {}
    for package in dict.fromkeys(packages):
        folder = files(package) / "templates" / "workbooks"
        for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
            if file.name.endswith(".md"):
                texts.setdefault(file.name.removesuffix(".md"), []).append(file.read_text("utf-8"))
    names = sorted(texts, key=lambda name: name != DEFAULT_TEMPLATE)
    return {name: Template.read(name, texts[name]) for name in names}
