from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from josagye.cli.backup import backup
from josagye.cli.say import show
from josagye.errors import UserError

app = typer.Typer(help="같은 사람들과 새 시즌을 시작합니다.", no_args_is_help=True)

_ALL = ("all", "전부")
_NOTHING = ("none", "없음")


@app.command()
def new(
    reset: Annotated[
        str | None,
        typer.Option(metavar="항목", help="되돌릴 것(쉼표로), 전부 또는 없음. 적지 않으면 하나씩 묻습니다."),
    ] = None,
    backup_to: Annotated[Path, typer.Option(metavar="폴더", help="백업을 저장할 곳")] = Path("backups"),
) -> None:
    """백업을 만든 뒤, 고른 것만 처음으로 되돌립니다. 캐릭터와 지난 기록은 남습니다."""
    from josagye.cli.setup.interview import Interview
    from josagye.cli.startup import open_referee
    from josagye.community.seasons import new_season_post, season_parts
    from josagye.referee.terminal import submit

    with open_referee() as referee:
        with referee.context(datetime.now(UTC), write=False) as context:
            parts = season_parts(context)
        refusal, refused = referee.preview(new_season_post((), datetime.now(UTC)))
        if refused:  # before any question is asked
            raise UserError(refusal)
        if reset is None:
            keys = [key for key, name in parts.items() if Interview().agrees(f"{name}: 처음으로 되돌릴까요?")]
        else:
            keys = _named(reset, parts)
        backup(backup_to)
        show(submit(referee, new_season_post(keys, datetime.now(UTC))))


def _named(text: str, parts: Mapping[str, str]) -> list[str]:
    from josagye.text import fold

    if fold(text) in _ALL:
        return list(parts)
    keys = {fold(word): key for key, name in parts.items() for word in (key, name)}
    words = [word.strip() for word in text.split(",") if fold(word) not in ("", *_NOTHING)]
    if unknown := [word for word in words if fold(word) not in keys]:
        known = ", ".join(f"{name}({key})" for key, name in parts.items()) or "없음"
        raise UserError(f"되돌릴 수 없는 항목입니다: {', '.join(unknown)}\n항목: {known}")
    return [keys[fold(word)] for word in words]
