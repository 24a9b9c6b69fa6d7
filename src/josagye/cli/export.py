import json
from datetime import UTC, datetime
from typing import Annotated

import typer


def export(
    as_json: Annotated[bool, typer.Option("--json", help="지금의 상태를 JSON으로 출력합니다.")] = False,
) -> None:
    """기록을 내보냅니다."""
    from josagye.cli.wiring import open_referee

    with open_referee() as referee:
        print(json.dumps({"state": referee.state(datetime.now(UTC))}, ensure_ascii=False))
