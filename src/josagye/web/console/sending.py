"""From a form to an operator's command in the inbox, at most once."""

import hashlib
import re
import time
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from starlette.exceptions import HTTPException

from josagye.chat.commands import DICE, Reading
from josagye.errors import UserError
from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.game_runner import find_runner
from josagye.referee.ids import GameId
from josagye.referee.referee import Referee
from josagye.referee.terminal import Answer, answer_to, enqueue, local_post
from josagye.store.inbox import LOCAL
from josagye.text import clean
from josagye.web.console.parts import decisions
from josagye.web.console.pending import Pending, Sent
from josagye.web.games import version_of
from josagye.web.site import Site, Visit

PATIENCE_SECONDS = 3.0  # after which the page says that it is waiting, and fetches the answer itself
_BRACKETED = re.compile(r"\[[^\[\]]*\]")  # as when narration names a [게시판]
_STALE = "화면을 띄운 뒤에 상황이 달라져 보내지 않았습니다. 지금의 상황을 보고 다시 눌러 주세요."
_STILL_WAITING = "앞서 보낸 명령이 아직 봇을 기다리고 있어 보내지 않았습니다. 그 답을 먼저 확인해 주세요."


class _AlreadyWaiting(UserError):
    pass


def waiting_commands(context: Context) -> list[Incoming]:
    """Every operator's, from the console or the terminal."""
    return [item.post for item in context.tx.inbox.waiting() if item.feed == LOCAL]


class Sender:
    def __init__(self, referee: Referee, site: Site, clock: Callable[[], datetime]) -> None:
        self._referee = referee
        self._site = site
        self._clock = clock

    def send_form(self, pending: Pending, visit: Visit) -> None:
        try:
            with self._referee.context(self._clock(), write=False) as context:
                text = _command_of(context, visit)
        except UserError as error:
            post = local_post(visit["command"] or f"[{visit['verb']}]", at=self._clock())
            pending.sent[post.id] = Sent(post, visit.fields, Answer(str(error), refused=True))
        else:
            post = local_post(text, at=self._clock())
            self.send(pending, visit, replace(post, reason=clean(visit["reason"]).strip()))

    def send(self, pending: Pending, visit: Visit, post: Incoming) -> None:
        if not visit["once"]:
            raise HTTPException(400)
        # The inbox takes each id once. A form sent twice has one id, and so gets the same answer again.
        form = hashlib.sha256(f"{visit['once']} {post.text}".encode(errors="replace")).hexdigest()[:32]
        post = replace(post, id=f"local-{form}")
        try:
            self.collect_answers(pending)
            with self._referee.context(post.at, write=False) as context:
                _check(context, post, visit["version"])
            enqueue(self._referee, post)
        except UserError as error:
            # Back in its field, a command that is already on its way would be one tap from being doubled.
            typed = {} if isinstance(error, _AlreadyWaiting) else visit.fields
            pending.sent[post.id] = Sent(post, typed, Answer(str(error), refused=True))
            return
        pending.sent[post.id] = Sent(post, visit.fields)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not (answer := answer_to(self._referee, post)) and time.monotonic() < give_up:
            with self._site.letting_others_in():
                time.sleep(0.05)
        pending.sent[post.id] = Sent(post, visit.fields, answer)

    def collect_answers(self, pending: Pending) -> None:
        for key, sent in pending.sent.items():
            if sent.answer is None:
                pending.sent[key] = replace(sent, answer=answer_to(self._referee, sent.post, self._clock()))


def _check(context: Context, post: Incoming, version: str) -> None:
    """`version` is what a button was drawn for. Any command that waits may be about to change that."""
    if context.tx.inbox.get(post.id):
        return
    waiting = waiting_commands(context)
    if any((other.text, other.attachment) == (post.text, post.attachment) for other in waiting):
        raise _AlreadyWaiting(_STILL_WAITING)
    if version and waiting:
        raise UserError(_STILL_WAITING)
    if version and not _is_current(context, version):
        raise UserError(_STALE)


def _is_current(context: Context, version: str) -> bool:
    game_id = version.partition(" ")[0]
    if game_type := context.registry.game_types.get(GameId(game_id).kind):
        known = context.records.get(game_type.record_type, game_id) is not None
        return known and version_of(find_runner(context, game_id)) == version
    return version in decisions(context, [])


def _command_of(context: Context, visit: Visit) -> str:
    text = _filled_in(context, visit) if visit["verb"] else visit["command"].strip()
    reading = context.registry.reader.read(text)
    if visit["for"]:
        return _order_for(visit["for"], reading)
    return text if reading.commands or text.startswith("[") else f"[{text}]"


def _filled_in(context: Context, visit: Visit) -> str:
    """The command of a form with fields. A field stays one argument, unless it asks for several."""
    typed = {name: value.strip() for name, value in visit.fields.items() if name.startswith("field-")}
    for name, value in typed.items():
        marks = unicodedata.normalize("NFKC", value)
        if not name.endswith("-several"):
            if not value or set(marks) & set("[]【】/"):
                raise UserError("모든 칸을 채워 주세요. 칸에는 대괄호와 /를 쓸 수 없습니다.")
        elif not value or set(_BRACKETED.sub("", marks)) & set("[]【】"):
            raise UserError("모든 칸을 채우고, 대괄호는 [이렇게] 짝을 맞춰 주세요.")
    text = f"[{'/'.join([visit['verb'], *typed.values()])}]"
    outermost = context.registry.reader.read(f"[{visit['verb']}]").commands
    if [each.verb for each in context.registry.reader.read(text).commands] != [c.verb for c in outermost]:
        raise UserError("칸에 적은 글이 다른 명령으로 읽혀 보내지 않았습니다. 괄호를 빼고 적어 주세요.")
    return text


def _order_for(name: str, post: Reading) -> str:
    """A player's post may be pasted whole. Nothing in it may be left to run as the operator's own command."""
    moves = [command for command in post.commands if command.verb != DICE]  # a stand-in's move rolls itself
    first, *others = dict.fromkeys(str(command)[1:-1] for command in moves or post.commands) or [post.prose]
    if others:
        raise UserError("명령이 여럿이라 보내지 않았습니다. 하나씩 보내 주세요.")
    return f"[대리/{name}/{first}]"
