from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from josagye.errors import UserError

if TYPE_CHECKING:
    from josagye.reports.odds.tables import Odds, OnProgress

app = typer.Typer(
    help="실제 규칙으로 여러 판을 돌려 승률을 잽니다. 예: odds duel 5/3/2 8/1/1, odds hunt",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Trials = Annotated[int, typer.Option(help="표의 한 칸마다 돌릴 판 수")]
Seed = Annotated[int, typer.Option(help="같은 수를 주면 같은 결과가 나옵니다.")]

_MOST_TRIALS = 1_000_000


class Tactic(StrEnum):
    rush = "rush"
    prepared = "prepared"
    teamwork = "teamwork"


@app.command()
def duel(
    first: Annotated[str, typer.Argument(help="힘/판단력/정확도. 예: 5/3/2, 체력까지 적으면 5/3/2/120")],
    second: Annotated[str, typer.Argument(help="상대의 스탯")],
    trials: Trials = 1000,
    seed: Seed = 0,
) -> None:
    """두 스탯이 전투에서 맞붙을 때의 승률입니다."""
    from josagye.cli.startup import read_configuration
    from josagye.features.sauvemoi.settings import SauvemoiSettings
    from josagye.reports.odds.duels import read_build
    from josagye.reports.odds.tables import duel_odds

    draws = SauvemoiSettings.of(read_configuration().settings).duel.tie == "draw"
    _show(partial(duel_odds, read_build(first), read_build(second), draws, _checked(trials), seed))


@app.command()
def hunt(
    players: Annotated[list[int] | None, typer.Option(help="인원. 없으면 1명부터 6명까지")] = None,
    tactic: Annotated[
        Tactic, typer.Option(help="rush: 공격만, prepared: 무기와 스킬, teamwork: 거기에 양도와 덫")
    ] = Tactic.teamwork,
    trials: Trials = 500,
    seed: Seed = 0,
) -> None:
    """쥐잡기의 승률을 인원과 설정별로 보여 줍니다."""
    from josagye.reports.odds.hunts import PARTY_SIZES
    from josagye.reports.odds.tables import hunt_odds

    for size in players or ():
        if size not in PARTY_SIZES:
            raise UserError(f"--players는 {PARTY_SIZES[0]}부터 {PARTY_SIZES[-1]}까지입니다: {size}")
    _show(partial(hunt_odds, sorted(set(players or PARTY_SIZES)), tactic.value, _checked(trials), seed))


def _checked(trials: int) -> int:
    if not 1 <= trials <= _MOST_TRIALS:
        raise UserError(f"--trials는 1부터 {_MOST_TRIALS:,}까지입니다: {trials}")
    return trials


def _show(simulate: "Callable[[OnProgress], Odds]") -> None:
    from rich import box
    from rich.console import Console
    from rich.progress import Progress
    from rich.table import Column, Table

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
