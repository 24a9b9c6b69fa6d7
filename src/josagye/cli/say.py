from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.referee.terminal import Answer


def say(command: Annotated[str, typer.Argument(help="예: '[현황]'")]) -> None:
    """운영 명령을 터미널에서 보내고 답을 봅니다."""
    from josagye.cli.startup import open_referee
    from josagye.referee.terminal import local_post, submit

    with open_referee() as referee:
        with referee.context(datetime.now(UTC), write=False) as context:
            bracketed = context.registry.reader.read(command).commands
        answer = submit(referee, local_post(command if bracketed else f"[{command}]"))
    if not answer.text:  # a player's move, which the bot ignores from a bystander
        raise UserError("운영 명령이 아닙니다. 플레이어의 명령은 [대리/이름/명령]처럼 보내 주세요.")
    show(answer)


def show(answer: "Answer") -> None:
    if answer.refused:
        raise UserError(answer.text)
    print(answer.text)
    if answer.queued:
        print("봇이 꺼져 있어, 올릴 글은 봇이 켜지면 올라갑니다.")
