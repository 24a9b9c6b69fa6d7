"""Hunts as players, operators and exports see them."""

from collections.abc import Iterator
from typing import Any

from josagye.chat.commands import Command
from josagye.events import Event, Refusal, to_operators
from josagye.features.rat_hunt.game_type import HUNT
from josagye.features.rat_hunt.places import seat
from josagye.features.rat_hunt.records import HUNTS, HuntGame
from josagye.features.rat_hunt.rules.hunt import status
from josagye.features.rat_hunt.rules.state import Boss, Hunter
from josagye.features.rat_hunt.words import TOPIC
from josagye.referee.context import Context
from josagye.referee.game_runner import history, running
from josagye.referee.request import CommandSpec, Request


def _show_status(request: Request, command: Command) -> None:
    mine = [
        runner
        for runner in running(request.context, HUNT)
        if seat(request, runner) in HUNT.members(runner.state)
    ]
    if not mine:
        raise Refusal("hunt.not_in_party")
    runner = max(
        mine,
        key=lambda runner: (
            runner.id == request.thread,
            runner.state.hunter(seat(request, runner)) is not None,
        ),
    )
    request.game = runner.id
    request.answer(HUNT.heading(runner.state), status(runner.state), prompt=HUNT.prompt(runner.state))


def overview(context: Context) -> Iterator[Event]:
    for runner in running(context, HUNT):
        yield to_operators("hunt.overview", game=runner.id, hunt=runner.state, since=runner.timing.up_at)


def snapshot(context: Context) -> dict[str, Any]:
    return {"hunts": [_hunt(context, game) for game in history(context, HUNT)]}


def _hunt(context: Context, game: HuntGame) -> dict[str, Any]:
    hunt = game.state
    handles = {player: context.people.account_of(player).handle for player in HUNT.members(hunt)}
    return {
        "id": game.id,
        "day": str(game.day),
        "master": handles[hunt.master.id],
        "description": hunt.description,
        "round": hunt.round,
        "ended": game.ended,
        "result": hunt.result,
        "ending": hunt.ending,
        "waiting_for": [handles[player] for player in HUNT.waiting_for(hunt)],
        "boss": _boss(hunt.boss) if hunt.round else None,
        "players": {handles[hunter.id]: _hunter(hunter) for hunter in hunt.hunters},
    }


def _boss(boss: Boss) -> dict[str, Any]:
    keys = ("hp", "max_hp", "might", "agility", "defence", "guard")
    return {key: getattr(boss, key) for key in keys} | {"immunity": boss.immunity or 0}


def _hunter(hunter: Hunter) -> dict[str, Any]:
    keys = "name skill uses might agility craft hp max_hp weapon armour gear stunned".split()
    return {key: getattr(hunter, key) for key in keys}


SPECS = (CommandSpec("상태", _show_status, TOPIC, waits_for="game", game=HUNTS.kind),)
