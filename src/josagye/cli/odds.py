from typing import Any

import typer
from typer.core import TyperGroup


class _OddsGroup(TyperGroup):
    """Takes its subcommands from the features only when it is called, since they are slow to load."""

    def make_context(self, *args: Any, **kwargs: Any) -> Any:
        from josagye.cli.startup import read_configuration
        from josagye.wiring import FEATURES

        commands = [command for definition in FEATURES for command in definition.odds()]
        examples = ", ".join(f"odds {command.example}" for command in commands)
        group = typer.Typer(help=f"{self.help} 예: {examples}", no_args_is_help=True, rich_markup_mode=None)
        for command in commands:
            group.command()(command.run)
        return typer.main.get_group(group).make_context(*args, **kwargs, obj=read_configuration)


app = typer.Typer(cls=_OddsGroup, help="실제 규칙으로 여러 판을 돌려 승률을 잽니다.")
