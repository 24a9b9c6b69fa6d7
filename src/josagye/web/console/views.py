"""What each page of the console shows, read from a context that cannot write."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal

from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.game_runner import all_running, find_runner
from josagye.referee.operators.deliveries import stuck
from josagye.referee.pages.display import CharacterCard, Text
from josagye.referee.pauses import on_resuming
from josagye.referee.records import HEALTH, ONLY
from josagye.referee.registry import registry_of
from josagye.rehearsal.auto_player import next_deadline
from josagye.store.outbox import Status
from josagye.web.cast import sides
from josagye.web.console import holdings, parts
from josagye.web.console.sending import waiting_commands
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
        "on_resuming": lambda: _on_resuming(context),
        "waiting": waiting_commands(context),
        "has_workbook": context.workbook is not None,
        "hints": parts.hints(context),
        "guarded": parts.guarded,
    }


def _on_resuming(context: Context) -> list[Text]:
    then, name_of = on_resuming(context), partial(context.voice.word, "deadline")
    return [
        *(f"{name_of(name)}: 곧바로 진행합니다." for name in then.at_once),
        *((f"{name_of(name)}: ", due, "까지 미룹니다.") for name, due in then.postponed),
        *([f"멈춘 {len(then.games)}판이 이어집니다."] if then.games else []),
    ]


def overview(context: Context) -> Values:
    """Games and cards are left for the template to work out, each within its own guard."""
    deadline = next_deadline(context)
    faults: list[Exception] = []
    return {
        "has_characters": bool(sides(context)),
        "running": parts.until_fault(lambda: (runner.id for runner in all_running(context)), faults),
        "any_game": parts.any_game(context),
        "game_card": lambda game_id: card_of(find_runner(context, game_id)),
        "decisions": parts.decisions(context, faults),
        "facts": parts.gather(context, lambda console: console.facts(context), faults),
        "sections": [
            *parts.gather(context, lambda console: console.sections(context), faults),
            *parts.until_fault(partial(holdings.shared_stats, context), faults),
        ],
        "faults": faults,
        "upcoming": deadline and (deadline.due, context.voice.word("deadline", deadline.name)),
        "health": context.records.get(HEALTH, ONLY),
        "workbook_number": context.workbook_number,
        "queued": len(context.tx.outbox.unsent()),
    }


def characters(context: Context) -> Values:
    return {
        "sides": sides(context),
        "retired": [who for who in context.people.roster if who.retired],
        "cards_of": partial(cards_of, context),
    }


def cards_of(context: Context, who: Character) -> tuple[list[CharacterCard], list[Exception]]:
    """The parts of a character's card, and the faults that cost it any others."""
    faults: list[Exception] = []
    cards = parts.gather(context, lambda console: [console.character(context, who)], faults)
    return cards + parts.until_fault(lambda: [holdings.character_card(context, who)], faults), faults


def outbox(context: Context) -> Values:
    posted = (row for row in context.tx.outbox.latest(_LISTED) if row.status in (Status.SENT, Status.DROPPED))
    return {"unsent": context.tx.outbox.unsent(), "posted": list(posted)}


def commands(context: Context) -> Values:
    specs = [spec for spec in registry_of(context).specs if spec.topic and spec.who == "operator"]
    return {
        "names": [who.name for who in context.people.roster if not who.retired],
        "manual": [(spec.usage, context.voice.word("help", spec.help_key)) for spec in specs],
    }
