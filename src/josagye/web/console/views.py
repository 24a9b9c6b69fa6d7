"""What each page of the console shows, read from a desk that cannot write."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from josagye.games.sauvemoi.character import MAX_HP
from josagye.referee.desk import Desk
from josagye.referee.journal import CLOCK
from josagye.referee.mail import TERMINAL
from josagye.referee.operators.deliveries import stuck
from josagye.referee.play import all_running, find_play
from josagye.referee.sauvemoi.homework import open_task
from josagye.referee.sauvemoi.loot import ledger, tally
from josagye.referee.sauvemoi.sheets import shown
from josagye.referee.sauvemoi.shelves import latest_map, today
from josagye.referee.state import CANCELLED, HEALTH, ONLY
from josagye.rehearsal.understudy import next_deadline
from josagye.roster.columns import COLUMNS
from josagye.roster.sheet import Cells
from josagye.store.outbox import Status
from josagye.web import season
from josagye.web.games import card_of

Values = dict[str, Any]

_LISTED = 100
_GRACE = timedelta(minutes=2)


@dataclass(frozen=True)
class Pulse:
    tone: Literal["good", "warn", "bad"]
    summary: str
    detail: str = ""
    at: datetime | None = None


def pulse(desk: Desk) -> Pulse:
    """The worker writes its health as it reads the platform, so silence means that it has stopped."""
    health = desk.records.get(HEALTH, ONLY)
    if health is None:
        return Pulse("warn", "봇 실행 전", "아직 봇이 켜진 적이 없습니다. josagye run으로 켭니다.")
    if desk.now - health.at > _GRACE + timedelta(seconds=desk.settings.worker.poll_seconds):
        advice = "봇이 꺼졌거나 요청 한도 때문에 쉬고 있습니다. 올릴 글은 봇이 돌아오면 올라갑니다."
        return Pulse("bad", "봇 응답 없음", f"{health.problem} {advice}".strip(), health.at)
    if health.problem:
        return Pulse("bad", "연결 문제", health.problem, health.at)
    return Pulse("good", "봇 정상", at=health.at)


def frame(desk: Desk) -> Values:
    """What every page shows."""
    return {"now": desk.now, "pulse": pulse(desk), "stuck": stuck(desk), "paused": desk.pause.wanted}


def overview(desk: Desk) -> Values:
    day, deadline = latest_map(desk), next_deadline(desk)
    latest = {who.last_duel for who in desk.people.roster if who.last_duel}
    fought = sorted((find_play(desk, game_id) for game_id in latest), key=lambda play: play.game.number)
    return {
        "sides": season.factions(desk),
        "day": day,
        "phase": day and ("끝남" if day.settled else desk.voice.word("phase", day.phase)),
        "squares": season.squares(desk, day) if day else [],
        "running": [card_of(play) for play in all_running(desk)],
        "ended": [card_of(play) for play in fought if play.game.ended and play.game.day >= today(desk)],
        "upcoming": deadline and (deadline.due, desk.voice.word("deadline", deadline.name)),
        "task": open_task(desk),
        "tally": tally(desk),
        "loot": ledger(desk),
        "health": desk.records.get(HEALTH, ONLY),
        "queued": len(desk.tx.outbox.unsent()),
    }


def characters(desk: Desk) -> Values:
    return {
        "sides": season.factions(desk),
        "retired": [who for who in desk.people.roster if who.retired],
        "skill_name": season.skill_name,
        "today": today(desk),
        "most_hp": MAX_HP,
    }


def journal(desk: Desk, operators_only: bool) -> Values:
    names = {who.handle: who.name for who in desk.people.roster}
    return {
        "entries": desk.tx.journal.latest(_LISTED, operators_only),
        "actors": names | {CLOCK: "일정", TERMINAL.handle: "콘솔·터미널"},
        "cancelled": {int(number) for number in desk.records.live(CANCELLED)},
        "operators_only": operators_only,
        "listed": _LISTED,
    }


def outbox(desk: Desk) -> Values:
    posted = (row for row in desk.tx.outbox.latest(_LISTED) if row.status in (Status.SENT, Status.DROPPED))
    return {"unsent": desk.tx.outbox.unsent(), "posted": list(posted)}


def sheet(rows: Sequence[Cells]) -> Values:
    """A roster as it was read. A column that it lacks stays out, as importing leaves that value alone."""
    columns = [column for column in COLUMNS if any(column.key in row for row in rows)]
    return {
        "titles": [column.title for column in columns],
        "rows": [[_cell(shown(column.key, row.get(column.key))) for column in columns] for row in rows],
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "O" if value else ""
    return "" if value is None else value


def commands(desk: Desk) -> Values:
    specs = [spec for spec in desk.book.specs if spec.topic and spec.who == "operator"]
    return {
        "names": [who.name for who in desk.people.roster if not who.retired],
        "manual": [(spec.usage, desk.voice.word("help", spec.help_key)) for spec in specs],
    }
