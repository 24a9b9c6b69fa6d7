import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from josagye.cli.say import show

if TYPE_CHECKING:
    from josagye.referee.configuration import Configuration
    from josagye.roster.sheet import Cells

app = typer.Typer(help="캐릭터 명단을 검사하거나 가져옵니다.", no_args_is_help=True)

RosterFile = Annotated[str, typer.Argument(help="xlsx, CSV, TSV 파일 또는 구글 시트의 주소")]
Sheet = Annotated[str | None, typer.Option(help="xlsx나 구글 시트에서 읽을 탭의 이름")]


@app.command()
def check(
    file: RosterFile,
    sheet: Sheet = None,
    as_json: Annotated[bool, typer.Option("--json", help="읽은 캐릭터를 JSON으로 출력합니다.")] = False,
) -> None:
    """명단을 읽어 보기만 합니다. 아무것도 바꾸지 않습니다."""
    from josagye.cli.startup import read_configuration
    from josagye.community.character_state import preview
    from josagye.community.hooks import roster_form

    configuration = read_configuration()
    rows, form = read_file(file, configuration, sheet), roster_form(configuration.registry)
    if as_json:
        print(json.dumps({row["name"]: preview(form, row) for row in rows}, ensure_ascii=False))
    else:
        print(f"문제없습니다. 캐릭터 {len(rows)}명: {', '.join(str(row['name']) for row in rows)}")


@app.command("import")
def import_(file: RosterFile, sheet: Sheet = None) -> None:
    """명단을 저장합니다. 다시 가져오면 바뀐 칸만 반영합니다."""
    from josagye.cli.startup import open_referee, read_configuration
    from josagye.referee.terminal import roster_post, submit

    rows = read_file(file, read_configuration(), sheet)
    with open_referee() as referee:
        show(submit(referee, roster_post(rows)))


def read_file(source: str, configuration: "Configuration", sheet: str | None = None) -> list["Cells"]:
    from josagye.community.hooks import roster_form
    from josagye.roster.grids import MAX_BYTES
    from josagye.roster.sheet import read_roster
    from josagye.settings import Environment
    from josagye.workbook.anywhere import roster_source
    from josagye.workbook.google.client import Google

    data = roster_source(source, Google(Environment()), MAX_BYTES)
    roster = read_roster(data, roster_form(configuration.registry), sheet)
    for warning in roster.warnings:
        print(f"주의: {warning}", file=sys.stderr)
    return roster.rows
