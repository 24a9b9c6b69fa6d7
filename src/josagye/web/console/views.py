"""What each page of the console shows, read from a context that cannot write."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from josagye.referee.context import Context
from josagye.referee.game_runner import all_running, find_runner
from josagye.referee.journal import CLOCK
from josagye.referee.mail import TERMINAL
from josagye.referee.operators.deliveries import stuck
from josagye.referee.records import CANCELLED, HEALTH, ONLY
from josagye.referee.registry import registry_of
from josagye.rehearsal.auto_player import next_deadline
from josagye.roster.form import RosterForm
from josagye.roster.sheet import Cells
from josagye.store.outbox import Status
from josagye.web.cast import sides
from josagye.web.console import parts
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


def pulse(context: Context) -> Pulse:
    """The worker writes its health as it reads the platform, so silence means that it has stopped."""
    health = context.records.get(HEALTH, ONLY)
    if health is None:
        return Pulse("warn", "봇 실행 전", "아직 봇이 켜진 적이 없습니다. josagye run으로 켭니다.")
    if context.now - health.at > _GRACE + timedelta(seconds=context.settings.worker.poll_seconds):
        advice = "봇이 꺼졌거나 요청 한도 때문에 쉬고 있습니다. 올릴 글은 봇이 돌아오면 올라갑니다."
        return Pulse("bad", "봇 응답 없음", f"{health.problem} {advice}".strip(), health.at)
    if health.problem:
        return Pulse("bad", "연결 문제", health.problem, health.at)
    return Pulse("good", "봇 정상", at=health.at)


def frame(context: Context) -> Values:
    """What every page shows."""
    return {
        "now": context.now,
        "pulse": pulse(context),
        "stuck": stuck(context),
        "paused": context.pause.wanted,
        "hints": parts.hints(context),
    }


def overview(context: Context) -> Values:
    deadline = next_deadline(context)
    faults: list[Exception] = []
    return {
        "has_characters": bool(sides(context)),
        "running": [card_of(runner) for runner in all_running(context)],
        "any_game": parts.any_game(context),
        "game_card": lambda game_id: card_of(find_runner(context, game_id)),
        "facts": parts.gather(context, lambda console: console.facts(context), faults),
        "sections": parts.gather(context, lambda console: console.sections(context), faults),
        "faults": faults,
        "upcoming": deadline and (deadline.due, context.voice.word("deadline", deadline.name)),
        "health": context.records.get(HEALTH, ONLY),
        "queued": len(context.tx.outbox.unsent()),
    }


def characters(context: Context) -> Values:
    return {
        "sides": sides(context),
        "retired": [who for who in context.people.roster if who.retired],
        "cards_of": lambda who: [
            feature.console.character(context, who) for feature in registry_of(context).features
        ],
    }


def journal(context: Context, operators_only: bool) -> Values:
    names = {who.handle: who.name for who in context.people.roster}
    return {
        "entries": context.tx.journal.latest(_LISTED, operators_only),
        "actors": names | {CLOCK: "일정", TERMINAL.handle: "콘솔·터미널"},
        "cancelled": {int(number) for number in context.records.live(CANCELLED)},
        "operators_only": operators_only,
        "listed": _LISTED,
    }


def outbox(context: Context) -> Values:
    posted = (row for row in context.tx.outbox.latest(_LISTED) if row.status in (Status.SENT, Status.DROPPED))
    return {"unsent": context.tx.outbox.unsent(), "posted": list(posted)}


def sheet(form: RosterForm, rows: Sequence[Cells]) -> Values:
    """A roster as it was read. A column that it lacks stays out, as importing leaves that value alone."""
    columns = [column for column in form.columns if any(column.key in row for row in rows)]
    return {
        "titles": [column.title for column in columns],
        "rows": [[_cell(column.show(row.get(column.key))) for column in columns] for row in rows],
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "O" if value else ""
    return "" if value is None else value


def commands(context: Context) -> Values:
    specs = [spec for spec in registry_of(context).specs if spec.topic and spec.who == "operator"]
    return {
        "names": [who.name for who in context.people.roster if not who.retired],
        "manual": [(spec.usage, context.voice.word("help", spec.help_key)) for spec in specs],
    }
