"""The bot's open questions. A plain yes to one counts as the post that the question offered.

A handler in doubt calls `ask`. A question that follows from a game's state is listed by its feature's
`questions` instead, so that it comes and goes with that state, through any undo.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from josagye.chat.commands import Command, Reading
from josagye.chat.replies import plain_answer
from josagye.events import Event, reply
from josagye.referee.question_type import Question
from josagye.referee.registry import registry_of
from josagye.referee.request import Request
from josagye.store.records import RecordType
from josagye.text import links_in

_STAYS_OPEN = timedelta(minutes=30)


@dataclass(frozen=True)
class Conversation:
    """What stands between the bot and one account."""

    asked: Question | None = None
    declined: tuple[str, ...] = ()  # the keys of questions that a later "네" must not be taken to answer
    quiet_until: dict[str, datetime] = field(default_factory=dict)  # by kind of hint


CONVERSATIONS: RecordType[Conversation] = RecordType("conversation", Conversation, revert="never")


def ask(request: Request, command: Command, *why: Event, lines: Sequence[str] | None = None) -> None:
    """Offer a command instead of guessing it. Any `lines` go along, with the post's links and picture."""
    post = request.post
    question = Question(command, post.at, request.in_the_open, game=request.game)
    if lines is not None:
        words = "\n".join((*lines, *links_in(post.text)))
        question = replace(question, words=words, has_media=post.has_media)
        question = replace(question, settles=command in request.reading.commands)
    _store(request, replace(_conversation(request), asked=question))
    request.answer(*why, reply("question.offer", command=str(command)), refused=True)


def open_questions(request: Request) -> list[Question]:
    """Those that this post could be an answer to."""
    post, conversation = request.post, _conversation(request)
    if post.reach == "group" or (request.in_the_open and not _speaks_to_bot(request)):
        return []
    found = [
        q
        for feature in registry_of(request.context).features
        for find in feature.questions
        for q in find(request)
    ]
    if conversation.asked and post.at < conversation.asked.asked_at + _STAYS_OPEN:
        found.append(conversation.asked)
    # A verb goes with the game or the workbook that gave it.
    verbs = registry_of(request.context).by_verb
    found = [q for q in found if q.command.verb in verbs or q.command.verb in request.game_specs]
    fitting = (q for q in found if q.in_the_open == request.in_the_open and q.asked_at <= post.at)
    standing = {q.command: q for q in fitting if q.taken_up or q.key not in conversation.declined}.values()
    return [q for q in standing if not q.taken_up] or list(standing)


def answer_to(request: Request, questions: list[Question]) -> bool | None:
    subject = (word for question in questions for word in (question.command.verb, *question.subject))
    return plain_answer(request.post.text, subject)


def with_answer_read(request: Request) -> Request:
    """A yes to the one open question becomes its command. Any other plain answer is left with none."""
    commands, registry = request.reading.commands, registry_of(request.context)
    questions = open_questions(request) if request.character or _conversation(request).asked else []
    if not questions or (answer := answer_to(request, questions)) is None:
        return request
    # [사용] by DM is a yes, as the hunt takes it only in its thread. In that thread it stays a move.
    if commands and request.in_the_open:
        return request
    if not answer or len(questions) > 1 or questions[0].taken_up:
        return replace(request, reading=Reading())
    (question,) = questions
    reading = Reading(
        (question.command,), lines=registry.reader.read(question.words).lines, confirmed=question.settles
    )
    post = replace(request.post, text=f"{question.command} {question.words}", has_media=question.has_media)
    return replace(request, post=post, reading=reading)


def decline(request: Request, questions: list[Question]) -> None:
    _store(request, replace(_conversation(request), asked=None, declined=tuple(q.key for q in questions)))


def withdraw_offer(request: Request) -> Question | None:
    """Take back the command that was offered, if any stands, so that no later yes sends it."""
    offered = _conversation(request).asked
    if offered not in open_questions(request):
        return None
    drop_question(request)
    return offered


def drop_question(request: Request) -> None:
    """Whoever sends a command has moved on from what they were asked."""
    if (conversation := _conversation(request)).asked:
        _store(request, replace(conversation, asked=None))


def is_time_for_hint(request: Request, kind: str, every: timedelta) -> bool:
    """True once in a while for each account and kind."""
    conversation, at = _conversation(request), request.post.at
    if at < conversation.quiet_until.get(kind, at):
        return False
    _store(request, replace(conversation, quiet_until=conversation.quiet_until | {kind: at + every}))
    return True


def _speaks_to_bot(request: Request) -> bool:
    """In a thread everyone stays mentioned, and a character's "응." is mostly said to another."""
    parent = request.post.parent
    return parent is None or request.context.tx.outbox.by_post(parent) is not None


def _conversation(request: Request) -> Conversation:
    return request.context.records.get(CONVERSATIONS, request.post.author.id) or Conversation()


def _store(request: Request, conversation: Conversation) -> None:
    kept = conversation if conversation != Conversation() else None
    request.context.records.put(CONVERSATIONS, request.post.author.id, kept)
