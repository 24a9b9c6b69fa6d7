"""Whom the posts that a command brings about count against, and for how long they are worth sending.

It is decided from what the command changed, so that no handler has to remember it. Only a main game's own
progress and operators' commands count against nobody. Whatever follows a change is never given an expiry.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from josagye.events import Event
from josagye.referee.context import Context
from josagye.referee.game_runner import TIMINGS, find_runner, runners_of
from josagye.referee.ids import Lane
from josagye.referee.mail import BOARD, Letter
from josagye.referee.questions import CONVERSATIONS
from josagye.referee.request import Request
from josagye.referee.routing import choose_spec, is_main_game, speaks_as_operator
from josagye.store.outbox import Priority

CASUAL_LIFE = timedelta(minutes=15)
# Longer than a window of the quota: why a player's command did not count, or a word to someone else.
LONG_LIFE = timedelta(hours=4)


def charge(request: Request, mark: int) -> None:
    """Settle all the mail of a post that has been run. `mark` is of the records, from before it ran."""
    if not (request.from_terminal or _is_operators_command(request)):
        context = request.context
        changes = [c for c in context.records.changes(mark) if c.record_type is not CONVERSATIONS]
        moved = {
            c.key
            for c in changes
            if c.record_type is TIMINGS or c.record_type.kind in context.registry.game_types
        }
        context.mail.rewrite(lambda letter: _charged(request, letter, bool(changes), moved))


def charge_to_game(context: Context, game_id: str) -> None:
    """Whatever a side game's clock sends gives way as its thread does."""
    in_play = context.registry.has_game(game_id) and context.records.get(TIMINGS, game_id) is not None
    if in_play and not is_main_game(find_runner(context, game_id)):
        context.mail.rewrite(
            lambda letter: replace(letter, priority=max(letter.priority, Priority.SIDE_GAME))
        )


def alert_at_cost_of(context: Context, asker: str | None, alert: Event) -> None:
    """Tell the operators of trouble that an account could bring about at will."""
    charged: dict[str, Any] = {}
    if asker:
        charged = {"asker": asker, "lane": Lane.of_asker(asker, direct=True), "priority": Priority.PLAYER}
    for operator in context.people.operators:
        context.mail.whisper(operator, [alert], **charged)


def _is_operators_command(request: Request) -> bool:
    commands = request.reading.commands
    return speaks_as_operator(request) and (
        not commands or any(choose_spec(request, command).who == "operator" for command in commands)
    )


def _charged(request: Request, letter: Letter, changed: bool, moved: set[str]) -> Letter:
    asker, direct = request.post.author.id, letter.visibility == "direct"
    if letter.lane == BOARD:
        return letter
    tells_of_its_game = letter.lane == letter.game or (direct and not letter.refused)
    if letter.game and letter.game in moved and tells_of_its_game:
        if is_main_game(find_runner(request.context, letter.game)):
            return letter
        if letter.lane == letter.game:
            return replace(letter, asker=asker)
    if letter.lane == letter.game:  # as when a die is shown again: the game must not wait for that
        reply_to = request.reply_to if request.in_the_open else letter.reply_to
        letter = replace(letter, reply_to=reply_to, follows=False)
    priority = _standing(request, letter, changed)
    matters = request.post.author not in letter.to or (letter.refused and priority < Priority.CASUAL)
    ends = None if changed else request.context.now + (LONG_LIFE if matters else CASUAL_LIFE)
    lane = Lane.of_asker(asker, direct)
    return replace(letter, asker=asker, lane=lane, priority=priority, expires_at=letter.expires_at or ends)


def _standing(request: Request, letter: Letter, changed: bool) -> Priority:
    """The rank that an answer starts from. The budget lowers it once its asker has had a few."""
    if speaks_as_operator(request):
        return Priority.MAIN_GAME
    if request.character is None or (letter.die and not (changed or letter.game)):
        return Priority.CASUAL
    fighting = {runner.id for runner in runners_of(request) if is_main_game(runner)}
    if fighting and (letter.game in fighting or (letter.refused and not request.in_the_open)):
        return Priority.MAIN_GAME
    return Priority.PLAYER if changed or letter.visibility == "direct" else Priority.CASUAL
