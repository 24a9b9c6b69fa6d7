"""The list of commands, in the order in which a community meets them."""

import typer

from josagye.cli import (
    backup,
    console,
    demo,
    doctor,
    export,
    init,
    odds,
    rehearse,
    restore,
    roster,
    rules,
    run,
    say,
    season,
    verify,
    workbook,
)

app = typer.Typer(
    help="조사계: 운영 시트로 돌리는 마스토돈·X 역극 커뮤니티의 봇. 상점, 조사, 전투를 맡습니다.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # it would print local variables, tokens among them
    rich_markup_mode=None,  # square brackets are our commands
)

app.command(cls=demo.DemoCommand)(demo.demo)
for command in (
    rehearse.rehearse,
    init.init,
    doctor.doctor,
    rules.rules,
    run.run,
    console.console,
    say.say,
    export.export,
    verify.verify,
    backup.backup,
    restore.restore,
):
    app.command()(command)
app.add_typer(roster.app, name="roster")
app.add_typer(workbook.app, name="workbook")
app.add_typer(season.app, name="season")
app.add_typer(odds.app, name="odds")
