from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def restore(
    file: Annotated[Path, Argument(metavar="파일", help="josagye backup으로 만든 파일")],
    replace: Annotated[bool, Option("--replace", help="지금의 기록을 따로 백업한 뒤 바꿉니다.")] = False,
    catch_up: Annotated[
        bool,
        Option("--catch-up", help="백업 뒤로 봇이 한 번도 켜져 있지 않았을 때만: 그동안 온 멘션에 답합니다."),
    ] = False,
) -> None:
    """백업으로 데이터베이스를 되돌립니다. 봇을 먼저 꺼 주세요."""
    from josagye.reports.restore import restore_backup
    from josagye.settings import Environment

    restored = restore_backup(Environment().database_url, file, datetime.now(UTC), replace, catch_up)
    print(f"복원했습니다: {file}")
    if restored.former_data:
        print(f"복원하기 전의 기록은 여기에 백업해 두었습니다: {restored.former_data}")
    if catch_up:
        print("봇을 켜면 백업 뒤에 온 멘션에 차례로 답하고, 보내지 못한 글을 보냅니다.")
        return
    print("백업 뒤부터 지금까지 온 멘션과 DM에는 답하지 않습니다. 그동안의 명령은 다시 보내야 합니다.")
    if restored.held_posts:
        print(
            f"보내기 전이던 글 {restored.held_posts}개는 보류했습니다. [재전송]이나 [전송포기]로 정해 주세요."
        )
    print("진행은 멈춰 두었습니다. 봇을 켜고 [현황]을 확인한 뒤 [재개]를 보내 주세요.")
