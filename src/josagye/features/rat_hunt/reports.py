"""The hunt's part of the rulebook and the logs."""

from importlib.resources import files

from josagye.referee.reporting import Reports, RulebookSection

REPORTS = Reports(
    rulebook=RulebookSection(files(__package__) / "rulebook.md.jinja"),
    game_titles={"hunt": "쥐잡기"},
)
