import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from josagye.cli.say import show
from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.roster.sheet import Cells
    from josagye.settings import Settings

app = typer.Typer(help="캐릭터 명단을 검사하거나 가져옵니다.", no_args_is_help=True)

RosterFile = Annotated[Path, typer.Argument(help="xlsx, CSV 또는 TSV 파일")]


@app.command()
def check(
    file: RosterFile,
    as_json: Annotated[bool, typer.Option("--json", help="읽은 캐릭터를 JSON으로 출력합니다.")] = False,
) -> None:
    """명단을 읽어 보기만 합니다. 아무것도 바꾸지 않습니다."""
    from josagye.roster.sheet import character_state, new_character
    from josagye.settings import Environment, load_settings

    rows = read_file(file, load_settings(Environment().josagye_config))
    characters = [new_character("", position, row) for position, row in enumerate(rows)]
    if as_json:
        print(json.dumps({who.name: character_state(who) for who in characters}, ensure_ascii=False))
    else:
        print(f"문제없습니다. 캐릭터 {len(characters)}명: {', '.join(who.name for who in characters)}")


@app.command("import")
def import_(file: RosterFile) -> None:
    """명단을 저장합니다. 다시 가져오면 바뀐 칸만 반영합니다."""
    from josagye.cli.wiring import configuration, open_referee
    from josagye.referee.terminal import roster_post, submit

    rows = read_file(file, configuration()[1])
    with open_referee() as referee:
        show(submit(referee, roster_post(rows)))


def read_file(file: Path, settings: "Settings") -> list["Cells"]:
    from josagye.roster.grids import MAX_BYTES
    from josagye.roster.sheet import read_roster

    try:
        with file.open("rb") as source:
            data = source.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise UserError(f"파일이 없습니다: {file}") from None
    except OSError as error:
        raise UserError(f"파일을 열 수 없습니다: {file} ({error.strerror})") from None
    roster = read_roster(data, settings.homework.tasks)
    for warning in roster.warnings:
        print(f"주의: {warning}", file=sys.stderr)
    return roster.rows
