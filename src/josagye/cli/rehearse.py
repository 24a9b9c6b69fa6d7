import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from josagye.cli.roster import Sheet, read_file
from josagye.cli.workbook import WorkbookOption, warn, watched_sources
from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.rehearsal.setup import Setup

_USUAL_PORT = 8765


def rehearse(
    script: Annotated[Path | None, typer.Argument(help="대본 파일. 없으면 한 줄씩 입력받습니다.")] = None,
    roster: Annotated[
        str | None, typer.Option(help="명단 파일이나 구글 시트의 주소. 없으면 예시 명단을 씁니다.")
    ] = None,
    sheet: Sheet = None,
    workbook: WorkbookOption = None,
    seed: Annotated[int, typer.Option(help="같은 수를 주면 같은 주사위가 나옵니다.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="한 줄에 하나씩 JSON으로 출력합니다.")] = False,
    sample: Annotated[bool, typer.Option("--sample", help="내 설정 대신 예시 설정을 씁니다.")] = False,
    settings: Annotated[Path | None, typer.Option(help="설정 파일. 다른 폴더에서 실행할 때 씁니다.")] = None,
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
    if sample and settings:
        raise UserError("--sample과 --settings는 하나만 써 주세요.")
    if not (workbook or script or roster or sample or settings):  # a script says what it is played on
        workbook = watched_sources()
    sources = [_from_anywhere(source) if web else source for source in workbook or []]
    setup = _setup(None if sample else _settings_file(settings, web), roster, sheet, seed, sources)
    if web:
        _open_page(setup, port)
        return
    transcript = (JsonTranscript if as_json else Transcript)(setup.settings.zone)
    with Rehearsal(setup.configuration, setup.starting_roster, seed, setup.workbook) as rehearsal:
        if script is None and sys.stdin.isatty() and not as_json:
            converse(rehearsal, transcript, setup.handles, setup.settings.operators)
            return
        transcript.show(rehearsal.run(read_text(script).split("\n") if script else sys.stdin))
        if as_json:
            transcript.state(rehearsal.sandbox.state())
        rehearsal.check_dice_used()


def _from_anywhere(source: str) -> str:
    """So that a saved script finds its roster, and the pictures beside its workbook, from any folder."""
    from josagye.workbook.google.links import is_link

    return source if is_link(source) else str(Path(source).absolute())


def _settings_file(named: Path | None, web: bool) -> str | None:
    """Empty for the usual place. With no file there the page gets None, for the sample and its season."""
    from josagye.settings import DEFAULT_PATH, Environment

    path = str(named or Environment().josagye_config or "")
    return None if web and not path and not DEFAULT_PATH.exists() else path


def _setup(
    settings: str | None, roster: str | None, sheet: str | None, seed: int, sources: list[str]
) -> "Setup":
    from josagye.cli.samples import sample_roster, sample_settings
    from josagye.community.workbook_checking import read_snapshot
    from josagye.rehearsal.setup import Setup
    from josagye.settings import DEFAULT_PATH
    from josagye.wiring import configure, load_configuration

    configuration = (
        configure(sample_settings()) if settings is None else load_configuration(settings).checked()
    )
    if not configuration.settings.operators:
        configuration = configuration.with_settings(operators=tuple(sample_settings()["operators"]))
    rows = read_file(roster, configuration, sheet) if roster else sample_roster()
    file = None if settings is None else Path(settings or DEFAULT_PATH)
    snapshot = read_snapshot(sources) if sources else None
    setup = Setup(
        configuration, rows, seed, file, roster and _from_anywhere(roster), sheet, snapshot, sources
    )
    if setup.checked:
        warn(setup.checked)
    return setup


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
