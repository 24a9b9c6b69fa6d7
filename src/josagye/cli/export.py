import json
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.referee.context import Context

_WHAT = "--battle 게임, --day 날짜, --season, --csv 폴더, --xlsx 파일, --list, --json"


def export(
    battle: Annotated[
        str | None, Option(metavar="게임", help="게임 하나의 기록. --list에 나오는 이름, 또는 캐릭터 이름")
    ] = None,
    day: Annotated[str | None, Option(metavar="날짜", help="하루의 기록. 예: 2027-01-04")] = None,
    season: Annotated[bool, Option("--season", help="시즌 전체의 기록")] = False,
    full: Annotated[bool, Option("--full", help="DM과 숨은 정보까지 담은 운영진용 기록")] = False,
    out: Annotated[Path | None, Option("--out", "-o", metavar="파일", help="기록을 파일로 저장")] = None,
    csv: Annotated[Path | None, Option(metavar="폴더", help="집계표를 CSV로 저장 (운영진용)")] = None,
    xlsx: Annotated[Path | None, Option(metavar="파일", help="집계표를 엑셀 파일로 저장 (운영진용)")] = None,
    listing: Annotated[bool, Option("--list", help="내보낼 수 있는 게임의 목록")] = False,
    as_json: Annotated[bool, Option("--json", help="지금의 상태를 JSON으로 출력 (운영진용)")] = False,
    replace: Annotated[bool, Option("--replace", help="같은 이름의 파일이 있으면 덮어쓰기")] = False,
) -> None:
    """게임, 하루, 시즌의 기록이나 집계표를 내보냅니다. 봇이 켜져 있어도 됩니다."""
    from josagye.cli.startup import open_referee

    chosen = (battle is not None, day is not None, season, csv, xlsx, listing, as_json)
    if sum(map(bool, chosen)) != 1:
        raise UserError(f"무엇을 내보낼지 하나만 골라 주세요: {_WHAT}")
    if out and (csv or xlsx):
        raise UserError("집계표를 저장할 곳은 --out 없이 --csv나 --xlsx 바로 뒤에 적어 주세요.")
    now = datetime.now(UTC)
    with open_referee() as referee:
        if out and out.resolve() == referee.store.file:
            raise UserError(f"데이터베이스 파일에는 저장할 수 없습니다: {out}")
        if as_json:
            text = json.dumps({"state": referee.state(now)}, ensure_ascii=False) + "\n"
        else:
            with referee.context(now, write=False) as context:
                if csv or xlsx:
                    _save(_tallies(context, csv, xlsx), replace)
                    print("집계표에는 플레이어가 모르는 값이 들어 있습니다. 플레이어에게 보이지 마세요.")
                    return
                text = _listing(context) if listing else _log(context, battle, day, full)
    if out:
        _save({out: text.encode("utf-8" if as_json else "utf-8-sig")}, replace)
    else:
        print(text, end="")


def _listing(context: "Context") -> str:
    from josagye.reports.logs import list_games

    games = (f"{game.day} {game.title}{'' if game.ended else ' (진행 중)'}\n" for game in list_games(context))
    return "".join(games) or "아직 열린 게임이 없습니다.\n"


def _log(context: "Context", battle: str | None, day: str | None, full: bool) -> str:
    from josagye.events import Refusal
    from josagye.referee.targets import latest_runner
    from josagye.reports import logs

    if battle is not None:
        with suppress(Refusal):  # the log then says which games there are
            battle = latest_runner(context, battle).id
        return logs.battle_log(context, battle, full)
    if day is None:
        return logs.season_log(context, full)
    try:
        year, month, day_of_month = map(int, day.replace(".", "-").replace("/", "-").strip("- ").split("-"))
        wanted = date(year, month, day_of_month)
    except (ValueError, OverflowError):
        raise UserError(f"날짜는 2027-01-04처럼 적어 주세요: {day}") from None
    return logs.day_log(context, wanted, full)


def _tallies(context: "Context", csv: Path | None, xlsx: Path | None) -> dict[Path, bytes]:
    from josagye.reports.tallies import require_tallies, tallies_xlsx, tally_csv

    if xlsx:
        return {xlsx if xlsx.suffix.lower() == ".xlsx" else Path(f"{xlsx}.xlsx"): tallies_xlsx(context)}
    assert csv
    return {csv / f"{key}.csv": tally_csv(context, key) for key in require_tallies(context)}


def _save(files: dict[Path, bytes], replace: bool) -> None:
    if not replace and (taken := next((file for file in files if file.exists()), None)):
        raise UserError(
            f"이미 있는 파일입니다: {taken}\n다른 이름을 쓰거나, 덮어쓰려면 --replace를 붙여 주세요."
        )
    for file, data in files.items():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        except OSError as error:
            advice = "엑셀에서 열어 둔 파일이면 닫고 다시 해 주세요."
            raise UserError(f"저장할 수 없습니다: {file} ({error.strerror})\n{advice}") from None
        print(f"저장했습니다: {file}")
