from typing import Any

import typer
from typer.core import TyperGroup


class _OddsGroup(TyperGroup):
    """Takes its subcommands from the features only when it is called, since they are slow to load."""

    def make_context(self, *args: Any, **kwargs: Any) -> Any:
        from josagye.cli.startup import features_in_force, read_configuration
        from josagye.wiring import FEATURES

        # A game that is switched off can still be simulated, but the help does not offer it.
        in_force = features_in_force()
        commands = [(command, each in in_force) for each in FEATURES for command in each.odds()]
        examples = ", ".join(f"odds {command.example}" for command, offered in commands if offered)
        group = typer.Typer(help=f"{self.help} 예: {examples}", no_args_is_help=True, rich_markup_mode=None)
        for command, offered in commands:
            group.command(hidden=not offered)(command.run)
        return typer.main.get_group(group).make_context(*args, **kwargs, obj=read_configuration)


app = typer.Typer(cls=_OddsGroup, help="실제 규칙으로 여러 판을 돌려 승률을 잽니다.")
