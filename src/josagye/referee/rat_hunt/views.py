"""Hunts as players, operators and exports see them."""

from collections.abc import Iterator
from typing import Any

from josagye.chat.commands import Command
from josagye.games.core import Event, Refusal, to_operators
from josagye.games.rat_hunt.hunt import status
from josagye.games.rat_hunt.state import Boss, Hunter
from josagye.referee.desk import Desk
from josagye.referee.play import history, running
from josagye.referee.rat_hunt.places import seat
from josagye.referee.rat_hunt.shelves import HUNTS, HuntGame
from josagye.referee.rat_hunt.table import TABLE
from josagye.referee.rat_hunt.words import TOPIC
from josagye.referee.request import Request, Spec


def _show_status(request: Request, command: Command) -> None:
    mine = [play for play in running(request.desk, TABLE) if seat(request, play) in TABLE.members(play.state)]
    if not mine:
        raise Refusal("hunt.not_in_party")
    play = max(
        mine, key=lambda play: (play.id == request.thread, play.state.hunter(seat(request, play)) is not None)
    )
    request.game = play.id
    request.answer(TABLE.heading(play.state), status(play.state), prompt=TABLE.prompt(play.state))


def overview(desk: Desk) -> Iterator[Event]:
    for play in running(desk, TABLE):
        yield to_operators("hunt.overview", game=play.id, hunt=play.state, since=play.pace.up_at)


def snapshot(desk: Desk) -> dict[str, Any]:
    return {"hunts": [_hunt(desk, game) for game in history(desk, TABLE)]}


def _hunt(desk: Desk, game: HuntGame) -> dict[str, Any]:
    hunt = game.state
    handles = {player: desk.people.account_of(player).handle for player in TABLE.members(hunt)}
    return {
        "id": game.id,
        "day": str(game.day),
        "master": handles[hunt.master.id],
        "description": hunt.description,
        "round": hunt.round,
        "ended": game.ended,
        "result": hunt.result,
        "ending": hunt.ending,
        "waiting_for": [handles[player] for player in TABLE.waiting_for(hunt)],
        "boss": _boss(hunt.boss) if hunt.round else None,
        "players": {handles[hunter.id]: _hunter(hunter) for hunter in hunt.hunters},
    }


def _boss(boss: Boss) -> dict[str, Any]:
    keys = ("hp", "max_hp", "might", "agility", "defence", "guard")
    return {key: getattr(boss, key) for key in keys} | {"immunity": boss.immunity or 0}


def _hunter(hunter: Hunter) -> dict[str, Any]:
    keys = "name skill uses might agility craft hp max_hp weapon armour gear stunned".split()
    return {key: getattr(hunter, key) for key in keys}


SPECS = (Spec("상태", _show_status, TOPIC, order="game", game=HUNTS.kind),)
