"""The list of commands."""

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
