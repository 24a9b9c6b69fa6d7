"""Which fight and which fighter an operator means."""

from collections.abc import Sequence
from dataclasses import dataclass

from josagye.events import Refusal
from josagye.features.battles.declarations import fighter_names
from josagye.features.battles.game_type import FIGHT, runner_of
from josagye.features.battles.playing import battle_of
from josagye.features.battles.records import FIGHTS, FightRunner, running_fight_of
from josagye.features.battles.rules.state import Fighter
from josagye.referee.context import Context
from josagye.referee.game_runner import running
from josagye.text import bare


@dataclass(frozen=True)
class Meant:
    runner: FightRunner
    fighter: Fighter
    rest: Sequence[str]  # the arguments after the name


def fight_by_id(context: Context, text: str) -> FightRunner | None:
    game = context.records.get(FIGHTS, bare(text))
    return runner_of(context, game) if game else None


def fights_with(context: Context, name: str) -> list[FightRunner]:
    """Those under way with this id, this character, or an enemy so called."""
    if named := fight_by_id(context, name):
        return [named]
    who = context.people.find(name)
    against = [
        runner
        for runner in running(context, FIGHT)
        for each in (runner.state.battle.fighters if runner.state.battle else ())
        if each.enemy and bare(name) in (bare(each.name), bare(each.enemy))
    ]
    if against and not (who and bare(who.name) == bare(name)):
        return list({runner.id: runner for runner in against}.values())
    game = running_fight_of(context, who.id) if who else None
    return [runner_of(context, game)] if game and game.state.battle else []


def fight_meant(context: Context, name: str) -> FightRunner:
    runners = fights_with(context, name)
    if not runners:
        raise Refusal("fight.not_fighting", name=name[:40])
    if len(runners) > 1:
        raise Refusal("fight.which_fight", name=name[:40], games=[runner.id for runner in runners])
    return runners[0]


def fighter_meant(context: Context, args: Sequence[str]) -> Meant:
    """From a name, which may follow a fight's id. Raises Refusal."""
    runner = fight_meant(context, args[0])
    battle = battle_of(runner)
    name, *rest = args[1:] or ("",) if bare(args[0]) == runner.id else args
    if not name:
        raise Refusal("fight.name_a_fighter", game=runner.id, names=[each.name for each in battle.fighters])
    return Meant(runner, fighter_names(context.people, battle).need(name), rest)
