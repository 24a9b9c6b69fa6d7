"""Operators' commands from the terminal and the console. They go through the inbox, as DMs do."""

import json
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from josagye.errors import UserError
from josagye.messages import Incoming
from josagye.referee.mail import TERMINAL
from josagye.referee.referee import Holds, Referee
from josagye.referee.sauvemoi.enrolment import IMPORT
from josagye.roster.sheet import Cells
from josagye.store.inbox import LOCAL, Input
from josagye.store.outbox import Status
from josagye.text import clean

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
    store = referee.store
    with store.transaction() as tx:
        tx.inbox.add(LOCAL, [post])
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        was_writer = store.is_writer
        if alone := store.try_lock():
            try:
                if _answer(referee, post, alone) is None:
                    referee.handle(Input(LOCAL, post), post.at, Holds())
            finally:
                if not was_writer:
                    store.unlock()
        if answer := _answer(referee, post, alone):
            return answer
        time.sleep(0.05)
    raise UserError("봇이 아직 답하지 않습니다. 명령은 접수되었고 한 번만 처리되니 다시 보내지 마세요.")


def _answer(referee: Referee, post: Incoming, alone: bool) -> Answer | None:
    with referee.store.transaction(write=False) as tx:
        row = tx.inbox.get(post.id)
        if not (row and row.handled):
            return None
        caused = tx.outbox.caused_by(post.id)
    answers = [row for row in caused if row.status == Status.LOCAL]
    text = "\n".join(row.text for row in answers).replace("\u200b", "")
    return Answer(text, any(row.refused for row in answers), alone and len(answers) < len(caused))
