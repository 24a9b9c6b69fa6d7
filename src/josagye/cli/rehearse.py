import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from josagye.cli.roster import Sheet, read_file
from josagye.cli.workbook import WorkbookOption, read_checked, warn
from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.rehearsal.recording import Setup

_USUAL_PORT = 8765


def rehearse(
    script: Annotated[Path | None, typer.Argument(help="대본 파일. 없으면 한 줄씩 입력받습니다.")] = None,
    roster: Annotated[Path | None, typer.Option(help="명단 파일. 없으면 예시 명단을 씁니다.")] = None,
    sheet: Sheet = None,
    workbook: WorkbookOption = None,
    seed: Annotated[int, typer.Option(help="같은 수를 주면 같은 주사위가 나옵니다.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="한 줄에 하나씩 JSON으로 출력합니다.")] = False,
    sample: Annotated[bool, typer.Option("--sample", help="내 설정 대신 예시 설정을 씁니다.")] = False,
    web: Annotated[bool, typer.Option("--web", help="브라우저에서 합니다.")] = False,
    port: Annotated[int | None, typer.Option(help=f"--web의 포트 번호. 기본은 {_USUAL_PORT}")] = None,
) -> None:
    """실제 기록을 건드리지 않고 예행연습을 합니다."""
    from josagye.cli.transcript import JsonTranscript, Transcript, converse
    from josagye.rehearsal.script import Rehearsal
    from josagye.settings import read_text

    if web and (script or as_json):
        raise UserError("--web은 대본 파일이나 --json과 함께 쓸 수 없습니다.")
    if port is not None and not web:
        raise UserError("--port는 --web과 함께 써 주세요.")
    setup = _setup(roster, sheet, seed, sample, web, workbook or [])
    if web:
        _open_page(setup, port)
        return
    transcript = (JsonTranscript if as_json else Transcript)(setup.settings.zone)
    with Rehearsal(setup.configuration, setup.roster, seed, setup.workbook) as rehearsal:
        if script is None and sys.stdin.isatty() and not as_json:
            converse(rehearsal, transcript, setup.handles, setup.settings.operators)
            return
        transcript.show(rehearsal.run(read_text(script).split("\n") if script else sys.stdin))
        if as_json:
            transcript.state(rehearsal.sandbox.state())
        rehearsal.check_dice_used()


def _setup(
    roster: Path | None, sheet: str | None, seed: int, sample: bool, web: bool, sources: list[str]
) -> "Setup":
    """Without a settings file a script gets the defaults, but the page needs the sample's season to play."""
    from josagye.cli.samples import sample_roster, sample_settings
    from josagye.cli.startup import read_configuration
    from josagye.rehearsal.recording import Setup
    from josagye.settings import DEFAULT_PATH, Environment
    from josagye.wiring import configure
    from josagye.workbook.snapshot import Snapshot

    environment = Environment()
    named = environment.josagye_config
    sample = sample or (web and not named and not DEFAULT_PATH.exists())
    configuration = configure(sample_settings()) if sample else read_configuration()
    if not configuration.settings.operators:
        configuration = configuration.with_settings(operators=tuple(sample_settings()["operators"]))
    checked = read_checked(configuration, sources) if sources else None
    if checked:
        warn(checked)
    snapshot = Snapshot.from_json(checked.content.snapshot) if checked else None
    plain = [] if checked and checked.book.characters else sample_roster()
    rows = read_file(roster, configuration, sheet) if roster else plain
    settings_file = None if sample else named or str(DEFAULT_PATH)
    return Setup(
        configuration, rows, seed, settings_file, str(roster) if roster else None, sheet, snapshot, sources
    )


def _open_page(setup: "Setup", port: int | None) -> None:
    import threading
    import webbrowser
    from contextlib import closing

    from josagye.rehearsal.recording import Recording
    from josagye.web.rehearsal.app import rehearsal_app
    from josagye.web.serve import LOOPBACK, address_of, listen, serve

    try:
        listener = listen(LOOPBACK, _USUAL_PORT if port is None else port)
    except UserError:
        if port is not None:
            raise
        listener = listen(LOOPBACK, 0)
    with listener, closing(Recording(setup)) as recording:
        address = address_of(listener)
        print(f"예행연습: {address} (끝내려면 Ctrl+C)", flush=True)
        if sys.stdout.isatty():  # on a thread, since some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(rehearsal_app(recording), listener)
