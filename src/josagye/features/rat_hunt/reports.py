"""The hunt's part of the rulebook and the logs."""

from importlib.resources import files

from josagye.referee.reporting import Reports, RulebookSection

REPORTS = Reports(
    rulebook=RulebookSection(
        files(__package__) / "rulebook.md.jinja", example_post="(쇠스랑을 휘두른다.) [공격]"
    ),
    game_titles={"hunt": "쥐잡기"},
    units=("라운드",),
)
