from pathlib import Path
from typing import Annotated

import typer


def backup(
    to: Annotated[Path, typer.Argument(metavar="[파일 또는 폴더]", help="저장할 곳")] = Path("backups"),
) -> None:
    """데이터베이스를 파일 하나로 백업합니다. 봇이 켜져 있어도 됩니다."""
    from josagye.reports.backup import new_name, write_backup
    from josagye.settings import Environment

    file = new_name(to) if to.is_dir() or not to.suffix else to
    write_backup(Environment().database_url, file)
    print(f"백업했습니다: {file}")
    print("DM과 숨은 정보가 모두 들어 있습니다. 플레이어가 볼 수 없는 곳에 보관해 주세요.")
