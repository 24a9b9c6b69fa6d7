"""`josagye odds fight`."""

import json
from datetime import datetime, time
from typing import Annotated

import typer

from josagye.errors import UserError
from josagye.events import Refusal
from josagye.features.battles.odds.display import tables_of
from josagye.features.battles.odds.findings import Findings, findings_of
from josagye.features.battles.odds.lineup import line_up, sides_among
from josagye.features.battles.odds.posts import thread_of
from josagye.features.battles.odds.trials import Matchup, Tally
from josagye.features.battles.simulated_players import Tactic
from josagye.odds.command_line import SeedOption, checked_trials, edition_from, print_odds, progress_bar
from josagye.odds.parallel import MOST_CORES, in_batches
from josagye.odds.tables import OnProgress
from josagye.referee.configuration import Edition
from josagye.referee.reporting import OddsCommand

_WORDED_TRIALS = 20  # wording a trial costs many times what playing it does
_EVENING = time(21)  # what 시각 reads, so that a seed's result holds all day


def fight(
    invocation: typer.Context,
    kind: Annotated[str, typer.Argument(help="전투 탭에 적은 전투의 이름", metavar="KIND")],
    sides: Annotated[
        list[str],
        typer.Argument(
            help='둘 이상의 편. 캐릭터, 진영, 전원, 적을 쉼표로 잇습니다: 하린,도윤 "용,쥐*3"',
            metavar="SIDE...",
        ),
    ],
    workbook: Annotated[
        list[str] | None, typer.Option(help="운영 시트. 없으면 봇에 적용되어 있는 시트를 씁니다.")
    ] = None,
    trials: Annotated[int, typer.Option(help="돌릴 판 수")] = 2000,
    tactic: Annotated[
        Tactic, typer.Option(help="sensible: 주로 공격하고 다치면 회복, random: 아무 행동이나")
    ] = Tactic.sensible,
    seed: SeedOption = 0,
    cores: Annotated[int | None, typer.Option(help="쓸 코어 수. 없으면 모두")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="결과를 JSON으로 출력합니다.")] = False,
) -> None:
    """운영 시트에 적은 전투의 승률, 라운드 수, 행동별 피해, 드는 글의 수를 보여 줍니다."""
    if cores is not None and not 1 <= cores <= MOST_CORES:
        raise UserError(f"--cores는 1부터 {MOST_CORES}까지입니다: {cores}")
    sides = sides_among(sides)
    trials, edition = checked_trials(trials), edition_from(invocation, workbook)
    with progress_bar() as on_progress:
        found = fight_odds(edition, kind, sides, trials, tactic, seed, cores, on_progress)
    if as_json:
        print(json.dumps(found, ensure_ascii=False))
    else:
        labels = (
            sides if len(set(sides)) == len(sides) else [f"{n}편 {each}" for n, each in enumerate(sides, 1)]
        )
        print_odds(*tables_of(found, labels))


def fight_odds(
    edition: Edition,
    kind: str,
    sides: list[str],
    trials: int,
    tactic: Tactic = Tactic.sensible,
    seed: int = 0,
    cores: int | None = None,
    on_progress: OnProgress = lambda played, total: None,
) -> Findings:
    book, zone = edition.workbook, edition.settings.zone
    if not (book and book.battles):
        raise UserError("운영 시트에 전투가 없습니다. ‘전투’와 ‘진행’ 열이 있는 탭을 만들어 주세요.")
    try:
        lineup = line_up(book, kind, sides, datetime.combine(datetime.now(zone).date(), _EVENING, zone))
    except Refusal as refusal:
        raise UserError(edition.voice.say(refusal.event)) from None
    matchup, tally = Matchup(book, lineup.battle, tactic, seed), Tally()
    for batch in in_batches(matchup.tally, trials, cores):
        tally.add(batch)
        on_progress(tally.trials, trials)
    worded = range(min(trials, _WORDED_TRIALS))
    return findings_of(matchup, tally, [thread_of(matchup, n, edition.voice, lineup.handles) for n in worded])


COMMANDS = (OddsCommand(fight, "fight 결투 하린 도윤"),)
