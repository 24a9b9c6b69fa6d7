"""The list of commands."""

from importlib import import_module
from importlib.util import find_spec

import typer

from josagye.cli import export, rehearse, roster, run, say

app = typer.Typer(
    help="조사계: 마스토돈과 X의 자캐 커뮤니티를 위한 판정 봇",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # it would print local variables, tokens among them
    rich_markup_mode=None,  # square brackets are our commands
)

app.command()(run.run)
app.command()(rehearse.demo)
app.command()(rehearse.rehearse)
app.add_typer(roster.app, name="roster")
app.command()(say.say)
app.command()(export.export)

for _name in ("init", "doctor", "console", "rules", "odds", "verify", "backup", "restore"):
    if find_spec(f"josagye.cli.{_name}"):
        _module = import_module(f"josagye.cli.{_name}")
        if hasattr(_module, "app"):
            app.add_typer(_module.app, name=_name)
        else:
            app.command()(getattr(_module, _name))
