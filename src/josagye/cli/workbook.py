import json
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from josagye.cli.say import show
from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.community.workbook_checking import CheckedWorkbook
    from josagye.referee.configuration import Configuration
    from josagye.workbook.problems import Problem

app = typer.Typer(help="운영 시트를 검사하거나 가져옵니다.", no_args_is_help=True)

_SOURCE = "xlsx 파일, CSV 파일이 든 폴더 또는 구글 시트의 주소"
Sources = Annotated[list[str], typer.Argument(help=_SOURCE, metavar="SOURCE...")]
WorkbookOption = Annotated[
    list[str] | None, typer.Option("--workbook", help=f"운영 시트: {_SOURCE}. 여러 번 쓸 수 있습니다.")
]


@app.command()
def check(
    sources: Sources,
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


@app.command("import")
def import_(
    sources: Sources,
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


def read_checked(configuration: "Configuration", sources: Sequence[str]) -> "CheckedWorkbook":
    from josagye.community.workbook_checking import check_workbook, read_snapshot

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
