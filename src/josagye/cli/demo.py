from enum import StrEnum
from typing import Any

import typer
from typer.core import TyperCommand


def demo(sample: str) -> None:
    """예시를 실제 봇으로 진행해 보여 줍니다. 계정도 인터넷도 필요 없습니다."""
    from josagye.cli.samples import sample_roster, sample_script, sample_settings, sample_workbook
    from josagye.cli.transcript import Transcript
    from josagye.rehearsal.script import Rehearsal
    from josagye.wiring import configure

    configuration = configure(sample_settings(sample))
    transcript = Transcript(configuration.settings.zone)
    with Rehearsal(
        configuration, sample_roster(sample), seed=0, workbook=sample_workbook(sample)
    ) as rehearsal:
        for number, line in enumerate(sample_script(sample), start=1):
            if line.startswith("#"):
                transcript.remark(line.lstrip("# "))
            transcript.show(rehearsal.step(number, line))
        rehearsal.check_dice_used()


class DemoCommand(TyperCommand):
    """Learns its choices from the features only when it is called, since they are slow to load."""

    def make_context(self, *args: Any, **kwargs: Any) -> Any:
        from josagye.cli.samples import DEMOS, FIRST_DEMO

        names: Any = StrEnum("names", {name: name for name in DEMOS})  # type: ignore[misc]
        about = ", ".join(f"{each.name}: {each.about}" for each in DEMOS.values())
        argument = typer.Argument(FIRST_DEMO.name, help=about)
        app = typer.Typer(add_completion=False, rich_markup_mode=None)

        @app.command(help=self.help)
        def choose(sample: names = argument) -> None:
            demo(sample.value)

        return typer.main.get_command(app).make_context(*args, **kwargs)
