"""Operators' commands from the terminal and the console. They go through the inbox, as DMs do."""

import json
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from josagye.errors import UserError
from josagye.messages import Incoming
from josagye.referee.mail import TERMINAL
from josagye.referee.referee import Referee
from josagye.referee.routing import Holds
from josagye.roster.sheet import Cells
from josagye.store.database import STORAGE_TROUBLE, LockLost
from josagye.store.inbox import LOCAL
from josagye.store.outbox import Status
from josagye.text import clean

IMPORT = "명단가져오기"  # the command that carries a roster's rows
_PATIENCE_SECONDS = 20


@dataclass(frozen=True)
class Answer:
    text: str
    refused: bool
    queued: bool = False  # no worker is running, so whatever this posts waits for one


def local_post(text: str, attachment: str = "", at: datetime | None = None) -> Incoming:
    at = at or datetime.now(UTC)
    return Incoming(f"local-{uuid.uuid4().hex}", TERMINAL, at, clean(text), "direct", attachment=attachment)


def roster_post(rows: Sequence[Cells], at: datetime | None = None) -> Incoming:
    return local_post(f"[{IMPORT}]", json.dumps(rows, ensure_ascii=False), at)


def submit(referee: Referee, post: Incoming) -> Answer:
    """Have the worker handle a post, or handle it here if no worker runs. Returns the answer."""
    enqueue(referee, post)
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        if answer := answer_to(referee, post):
            return answer
        time.sleep(0.05)
    raise UserError("봇이 아직 답하지 않습니다. 명령은 접수되었고 한 번만 처리되니 다시 보내지 마세요.")


def enqueue(referee: Referee, post: Incoming) -> None:
    try:
        with referee.store.transaction() as tx:
            tx.inbox.add(LOCAL, [post])
    except STORAGE_TROUBLE:
        raise UserError(
            "데이터베이스에 쓰지 못해 명령이 접수되지 않았습니다. 잠시 뒤에 다시 보내 주세요."
        ) from None


def answer_to(referee: Referee, post: Incoming, now: datetime | None = None) -> Answer | None:
    """None while a worker has yet to reach it. It does not wait."""
    with suppress(LockLost, *STORAGE_TROUBLE):
        return _answer(referee, post, _handle_if_alone(referee, now or post.at))
    return None


def _handle_if_alone(referee: Referee, now: datetime) -> bool:
    """Earlier commands that a stopped worker left behind go first. Posts are left to the worker."""
    store = referee.store
    was_writer = store.is_writer
    if not store.try_lock():
        return False
    try:
        with store.transaction(write=False) as tx:
            waiting = [item for item in tx.inbox.waiting() if item.feed == LOCAL]
        for item in waiting:
            referee.handle(item, now, Holds())
    finally:
        if not was_writer:
            store.unlock()
    return True


def _answer(referee: Referee, post: Incoming, alone: bool) -> Answer | None:
    with referee.store.transaction(write=False) as tx:
        row = tx.inbox.get(post.id)
        if not (row and row.handled):
            return None
        caused = tx.outbox.caused_by(post.id)
    answers = [row for row in caused if row.status == Status.LOCAL]
    text = "\n".join(row.text for row in answers).replace("\u200b", "")
    return Answer(text, any(row.refused for row in answers), alone and len(answers) < len(caused))
