"""What the features' `josagye odds` commands share: their options, the progress bar and the table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from josagye.community.workbook_checking import check_workbook, read_snapshot
from josagye.errors import UserError
from josagye.odds.tables import Odds, OnProgress
from josagye.referee.configuration import Configuration, Edition
from josagye.referee.workbooks import version_in_force
from josagye.settings import Environment
from josagye.store.database import Store
from josagye.store.engines import database_url, sqlite_file

TrialsOption = Annotated[int, typer.Option(help="표의 한 칸마다 돌릴 판 수")]
SeedOption = Annotated[int, typer.Option(help="같은 수를 주면 같은 결과가 나옵니다.")]

_MOST_TRIALS = 1_000_000


def configuration_of(invocation: typer.Context) -> Configuration:
    """Reads the community's settings, which a command that does not need them never opens."""
    read: Callable[[], Configuration] = invocation.obj
    return read()


def checked_trials(trials: int) -> int:
    if not 1 <= trials <= _MOST_TRIALS:
        raise UserError(f"--trials는 1부터 {_MOST_TRIALS:,}까지입니다: {trials}")
    return trials


def edition_from(invocation: typer.Context, sources: Sequence[str] | None) -> Edition:
    """With the workbook in these files, or else with the one that the bot has in force."""
    configuration, now = configuration_of(invocation), datetime.now(UTC)
    if sources:
        today = now.astimezone(configuration.settings.zone).date()
        return check_workbook(configuration, read_snapshot(sources), today).edition
    url = Environment().database_url
    file = sqlite_file(database_url(url))
    if file is None or file.exists():  # opening it would make one
        with Store(url) as store, store.transaction(write=False) as tx:
            if version := version_in_force(tx.records):
                return configuration.edition(tx.records, version)
    raise UserError("봇에 적용된 운영 시트가 없습니다. --workbook 운영.xlsx처럼 파일을 알려 주세요.")


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    errors = Console(stderr=True)  # so that the results alone go into a file or a pipe
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        bar = progress.add_task("돌리는 중", total=None)
        yield lambda played, total: progress.update(bar, completed=played, total=total)


def show(simulate: Callable[[OnProgress], Odds]) -> None:
    with progress_bar() as on_progress:
        odds = simulate(on_progress)
    print_odds(odds)


def print_odds(*tables: Odds) -> None:
    """A column without a header holds a chart's bars."""
    for number, odds in enumerate(tables):
        columns = (
            Column(name, justify="right", overflow="fold") if name else Column(overflow="crop")
            for name in odds.header
        )
        table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in odds.rows:
            table.add_row(*row)
        print(f"\n{odds.title}" if number else odds.title)
        Console(markup=False, highlight=False, emoji=False).print(table)
        print(*odds.notes, sep="\n")
