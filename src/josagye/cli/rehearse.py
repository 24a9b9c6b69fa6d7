import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from josagye.cli.roster import read_file


class Sample(StrEnum):
    day = "day"
    hunt = "hunt"


def demo(
    sample: Annotated[Sample, typer.Argument(help="day: 시즌의 하루, hunt: 쥐를 잡자!")] = Sample.day,
) -> None:
    """예시를 실제 봇으로 진행해 보여 줍니다. 계정도 인터넷도 필요 없습니다."""
    from josagye.cli.transcript import Transcript
    from josagye.rehearsal.samples import sample_roster, sample_script, sample_settings
    from josagye.rehearsal.script import Rehearsal

    settings = sample_settings()
    transcript = Transcript(settings.zone)
    with Rehearsal(settings, sample_roster(), seed=0) as rehearsal:
        for number, line in enumerate(sample_script(sample), start=1):
            if line.startswith("#"):
                transcript.remark(line.lstrip("# "))
            transcript.show(rehearsal.step(number, line))
        rehearsal.check_dice_used()


def rehearse(
    script: Annotated[Path | None, typer.Argument(help="대본 파일. 없으면 한 줄씩 입력받습니다.")] = None,
    roster: Annotated[Path | None, typer.Option(help="명단 파일. 없으면 예시 명단을 씁니다.")] = None,
    seed: Annotated[int, typer.Option(help="같은 수를 주면 같은 주사위가 나옵니다.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="한 줄에 하나씩 JSON으로 출력합니다.")] = False,
) -> None:
    """실제 기록을 건드리지 않고 예행연습을 합니다."""
    from josagye.cli.transcript import JsonTranscript, Transcript, converse
    from josagye.cli.wiring import configuration
    from josagye.rehearsal.samples import sample_roster, sample_settings
    from josagye.rehearsal.script import Rehearsal
    from josagye.settings import read_text

    _, settings = configuration()
    if not settings.operators:
        settings = settings.model_copy(update={"operators": sample_settings().operators})
    rows = read_file(roster, settings) if roster else sample_roster()
    transcript = (JsonTranscript if as_json else Transcript)(settings.zone)
    with Rehearsal(settings, rows, seed) as rehearsal:
        if script is None and sys.stdin.isatty():
            converse(rehearsal, transcript, [str(row["handle"]) for row in rows], settings.operators)
            return
        transcript.show(rehearsal.run(read_text(script).split("\n") if script else sys.stdin))
        if as_json:
            transcript.state(rehearsal.stage.state())
        rehearsal.check_dice_used()
