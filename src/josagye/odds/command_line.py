"""What the features' `josagye odds` commands share: their options, the progress bar and the table."""

from collections.abc import Callable
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table

from josagye.errors import UserError
from josagye.odds.tables import Odds, OnProgress
from josagye.referee.configuration import Configuration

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


def show(simulate: Callable[[OnProgress], Odds]) -> None:
    errors = Console(stderr=True)  # so that the table alone goes into a file or a pipe
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
        bar = progress.add_task("돌리는 중", total=None)
        odds = simulate(lambda played, total: progress.update(bar, completed=played, total=total))
    columns = (Column(name, justify="right", overflow="fold") for name in odds.header)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in odds.rows:
        table.add_row(*row)
    print(odds.title)
    Console(markup=False, highlight=False).print(table)
    print(*odds.notes, sep="\n")
