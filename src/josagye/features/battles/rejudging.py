"""Judging a battle again with the same dice and declarations, as if its sheets had been right all along."""

from collections.abc import Sequence
from dataclasses import replace

from josagye.chat.commands import BadUsage, Command
from josagye.community.holdings import Holdings
from josagye.events import Refusal, private, public
from josagye.features.battles.corrections import fight_command, whole_number
from josagye.features.battles.declarations import fighter_names
from josagye.features.battles.finding import fight_by_id, fight_meant
from josagye.features.battles.game_type import FIGHT, book_of, runner_of
from josagye.features.battles.outlasting import belongings_of
from josagye.features.battles.records import FightMove, FightRunner, Start, fights_of
from josagye.features.battles.rules.event_names import Refused
from josagye.features.battles.rules.moves import SetStat
from josagye.features.battles.rules.queries import maximum_of
from josagye.features.battles.rules.state import Battle, Fighter
from josagye.referee.context import Context
from josagye.referee.corrections import rewrite
from josagye.referee.game_type import Move
from josagye.referee.request import Request
from josagye.referee.targets import title
from josagye.text import bare, fold
from josagye.workbook.model import Extent, Workbook

_MOST_RETOLD = 3  # moves; a whole raid told again would take the quota


def _rejudge(request: Request, command: Command) -> None:
    context = request.context
    runner = _fight_meant(context, command.args[0])
    if runner.state.battle is None:
        raise Refusal(Refused.NOT_BEGUN)
    FIGHT.check_correction(context, runner.game)
    moves = _from_corrected_sheets(runner, command.args)
    steps = rewrite(runner, runner.game.opening, moves, needs_commitment_up=True)
    told = [event for step in [step for step in steps if step.shown][-_MOST_RETOLD:] for event in step.shown]
    passed_over = sum(not step.move.played for step in steps)
    told = [event for event in told if event.name != "fight.board"]
    recap = () if runner.game.ended else runner.game_type.recap(runner.state)
    runner.publish([public("fight.rejudged"), *told, *recap], new_cue=True)
    runner.set_timing(just_undone=False)
    request.game, request.noteworthy = runner.id, True
    done = private("fight.rejudge_done", ended=runner.game.ended, passed_over=passed_over)
    request.whisper(title(runner), done, *(FIGHT.outcome(runner.state) if runner.game.ended else ()))


def _fight_meant(context: Context, name: str) -> FightRunner:
    if named := fight_by_id(context, name):
        return named
    who = context.people.find(name)
    latest = next(fights_of(context, who.id), None) if who else None
    return runner_of(context, latest) if latest else fight_meant(context, name)


def _from_corrected_sheets(runner: FightRunner, args: Sequence[str]) -> list[Move[FightMove]]:
    """Operators' edits of characters' lasting stats move to the start. Those of 체력 stay where they were."""
    book, moves, now = book_of(runner), list(runner.game.moves), runner.state.battle
    at, first = next((at, move.action) for at, move in enumerate(moves) if isinstance(move.action, Start))
    battle = first.battle.copy()
    assert now
    for fighter in (each for each in battle.fighters if not each.enemy):
        if runner.game.ended:
            _take_later_edits(Holdings(runner.context, book=book), fighter, now.fighter(fighter.id))
        for move in list(moves):
            edit = move.action
            if isinstance(edit, SetStat) and edit.fighter == fighter.id and _is_on_the_sheet(book, edit.name):
                # `entered` stays, so that the edit still reaches the ledger.
                fighter.stats = {**fighter.stats, book.stats[fold(edit.name)].name: edit.value}
                moves.remove(move)
    _set_starting_health(runner, battle, args[1:] if bare(args[0]) == runner.id else args)
    moves[at] = replace(moves[at], action=Start(battle))
    return moves


def _is_on_the_sheet(book: Workbook, name: str) -> bool:
    stat = book.stats.get(fold(name))
    return stat is not None and stat.extent is Extent.PERSONAL and stat.name != book.health


def _take_later_edits(holdings: Holdings, opening: Fighter, ended: Fighter) -> None:
    """Of the stats that neither the battle nor its rewards changed, and so only an edit can have."""
    rewarded = ended.rewarded.stats if ended.rewarded else ended.stats
    edited = {
        name: value
        for name, value in belongings_of(holdings, opening.id).stats.items()
        if _is_on_the_sheet(holdings.book, name)
        and ended.entered.stats[name] == ended.stats[name] == rewarded[name]
    }
    opening.stats = {**opening.stats, **edited}
    opening.entered = replace(opening.entered, stats={**opening.entered.stats, **edited})


def _set_starting_health(runner: FightRunner, battle: Battle, args: Sequence[str]) -> None:
    if len(args) < 2:
        return
    book, fighter = book_of(runner), fighter_names(runner.context.people, battle).need(args[0])
    if fighter.enemy or len(args) > 2:
        raise BadUsage
    most = maximum_of(book, battle, fighter.id, book.health)
    health = whole_number(args[1], 1, most) if most else whole_number(args[1], 1)
    fighter.stats = {**fighter.stats, book.health: health}


SPEC = fight_command("재판정", _rejudge, "[재판정/하린]", "[재판정/하린/30]")
