from pathlib import Path
from typing import Annotated

import typer

from josagye.errors import UserError


def verify(log: Annotated[Path, typer.Argument(help="josagye export로 내보낸 기록 파일")]) -> None:
    """기록의 주사위가 조작되지 않았는지 검증합니다. 설정이나 데이터베이스는 필요 없습니다."""
    from josagye.reports.verify import verify_log
    from josagye.settings import read_text

    found = verify_log(read_text(log))
    for fault in found.faults:
        print(f"불일치: {fault}")
    for caveat in found.caveats:
        print(f"참고: {caveat}")
    for game, count in found.unpublished.items():
        print(f"보류: {game}의 주사위 {count}개는 열쇠가 아직 공개되지 않아 검증하지 못했습니다.")
    if found.faults:
        print(f"검증 실패: 맞지 않는 곳이 {len(found.faults)}군데 있습니다.")
        raise typer.Exit(1)
    if not found.passed:
        if found.unpublished:
            raise UserError("검증한 주사위가 없습니다. 게임이 끝난 뒤에 기록을 다시 받아 주세요.")
        raise UserError(
            f"검증할 주사위가 없습니다: {log}\njosagye export로 내보낸 게임 기록이 맞는지 확인해 주세요."
        )
    print(f"검증 통과: 주사위 {found.checked}개가 공개된 열쇠, 그리고 글에 적힌 눈과 맞습니다.")
