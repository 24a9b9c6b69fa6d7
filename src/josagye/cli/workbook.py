import json
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from josagye.cli.say import show
from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.community.workbook_checking import CheckedWorkbook
    from josagye.referee.configuration import Configuration
    from josagye.workbook.problems import Problem

app = typer.Typer(help="운영 시트를 만들고, 검사하고, 가져옵니다.", no_args_is_help=True)

_SOURCE = "xlsx 파일, CSV 파일이 든 폴더 또는 구글 시트의 주소"
Sources = Annotated[
    list[str] | None,
    typer.Argument(help=f"{_SOURCE}. 적지 않으면 봇이 지켜보는 시트입니다.", metavar="[SOURCE...]"),
]
WorkbookOption = Annotated[
    list[str] | None, typer.Option("--workbook", help=f"운영 시트: {_SOURCE}. 여러 번 쓸 수 있습니다.")
]


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="새로 만들 xlsx 파일")],
    template: Annotated[
        str, typer.Option(help="본보기의 이름. 없는 이름을 쓰면 목록을 보여 줍니다.")
    ] = "basic",
) -> None:
    """예시와 설명이 든 운영 시트를 새로 만듭니다."""
    from josagye.wiring import configure
    from josagye.workbook.templates.xlsx import template_as_xlsx

    templates = configure().templates
    if template not in templates:
        listed = "".join(f"\n- {each.name}: {each.title}" for each in templates.values())
        raise UserError(f"없는 본보기입니다: {template}{listed}")
    if file.suffix.lower() != ".xlsx":
        raise UserError(f"{file}: 파일 이름은 운영.xlsx처럼 .xlsx로 끝나야 합니다.")
    if file.exists():
        raise UserError(f"{file}: 이미 있는 파일은 덮어쓰지 않습니다. 다른 이름을 써 주세요.")
    data = template_as_xlsx(templates[template])
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as opened:
            opened.write(data)
    except OSError:
        raise UserError(f"{file}: 파일을 만들 수 없습니다. 경로와 쓰기 권한을 확인해 주세요.") from None
    print(f"만들었습니다: {file}\n첫 탭의 안내를 읽고 고친 뒤, josagye workbook check로 검사해 보세요.")


@app.command()
def check(
    sources: Sources = None,
    as_json: Annotated[bool, typer.Option("--json", help="결과를 JSON으로 출력합니다.")] = False,
) -> None:
    """운영 시트를 읽어 보기만 합니다. 아무것도 바꾸지 않습니다."""
    from josagye.cli.startup import read_configuration
    from josagye.community.workbook_pictures import fetch_pictures

    try:
        checked = read_checked(read_configuration(), sources)
        fetch_pictures(checked.book, lambda picture: "", files_only=True)
    except UserError as error:
        if as_json:
            print(json.dumps(_failure(error), ensure_ascii=False))
        raise
    book = checked.book
    if as_json:
        tabs = [{"name": tab.name, "kind": tab.kind, "rows": tab.rows} for tab in book.tabs]
        found = _findings((), checked.warnings, book.left_alone)
        print(json.dumps(found | {"tabs": tabs, "games": checked.content.games}, ensure_ascii=False))
        return
    print("문제없습니다.")
    for tab in book.tabs:
        print(f"- {tab.name} 탭: {tab.kind} {tab.rows}행")
    for remark in book.left_alone:
        print(f"읽지 않음: {remark}")
    for warning in checked.warnings:
        print(f"주의: {warning}")


@app.command("map")
def map_(
    sources: Sources = None,
    out: Annotated[Path | None, typer.Option("--out", help="그림으로도 저장할 PNG 파일")] = None,
) -> None:
    """조사의 장소와, 무엇이 무엇을 여는지 보여 줍니다. 답이 모두 들어 있으니 운영진만 보세요."""
    from josagye.cli.startup import read_configuration
    from josagye.community.holding_hooks import WorkbookMap

    if out and out.suffix.lower() != ".png":  # nor can a slip then overwrite the workbook
        raise UserError(f"그림은 PNG로 저장합니다. 이름이 .png로 끝나야 합니다: {out}")
    maps = read_checked(read_configuration(), sources).edition.registry.hooks(WorkbookMap)
    if not maps:
        raise UserError(
            "운영 시트에 장소가 없습니다. ‘장소명’과 ‘진입 시 문구’ 열이 있는 탭을 만들어 주세요."
        )
    print(maps[0].text())
    if out:
        try:
            out.write_bytes(maps[0].png())
        except OSError as error:
            raise UserError(f"그림을 저장하지 못했습니다: {out} ({error.strerror})") from None
        print(f"그림을 저장했습니다: {out}")


@app.command("import")
def import_(
    sources: Sources = None,
    preview: Annotated[bool, typer.Option("--preview", help="무엇이 바뀔지 보기만 합니다.")] = False,
) -> None:
    """운영 시트를 적용합니다. 다시 가져오면 바뀐 칸만 반영합니다."""
    from josagye.cli.startup import open_referee
    from josagye.community.workbook_import import workbook_post
    from josagye.referee.terminal import Answer, submit

    with open_referee() as referee:
        checked = read_checked(referee.configuration, sources)
        warn(checked)
        post = workbook_post(referee, checked, datetime.now(UTC), preview=preview)
        if preview:
            print("미리 보기입니다. 아래 내용은 저장되지 않습니다.")
        show(Answer(*referee.preview(post)) if preview else submit(referee, post))


def watched_sources() -> list[str]:
    from josagye.cli.startup import read_configuration

    return list(read_configuration().settings.workbook.sources)


def read_checked(configuration: "Configuration", sources: Sequence[str] | None) -> "CheckedWorkbook":
    """Without sources, of those that the settings name."""
    from josagye.community.workbook_checking import check_workbook, read_snapshot

    sources = sources or configuration.settings.workbook.sources
    if not sources:
        raise UserError(f"운영 시트를 알려 주세요: {_SOURCE}")
    today = datetime.now(configuration.settings.zone).date()
    return check_workbook(configuration, read_snapshot(sources), today)


def warn(checked: "CheckedWorkbook") -> None:
    for warning in checked.warnings:
        print(f"주의: {warning}", file=sys.stderr)


def _failure(error: UserError) -> dict[str, Any]:
    from josagye.workbook.problems import BadWorkbook, Problem, Where

    if isinstance(error, BadWorkbook):
        return _findings(error.problems, error.warnings, error.left_alone)
    return _findings([Problem(Where(""), str(error))], (), ())


def _findings(
    problems: Sequence["Problem"], warnings: Iterable["Problem"], left_alone: Iterable["Problem"]
) -> dict[str, Any]:
    groups = {"problems": problems, "warnings": warnings, "left_alone": left_alone}
    return {"ok": not problems} | {key: [each.to_json() for each in found] for key, found in groups.items()}
