"""A game's secrets and its log of dice."""

from dataclasses import dataclass, replace

from josagye.dice.proof import fingerprint
from josagye.events import Event, Refusal, public
from josagye.referee.context import Context
from josagye.store.outbox import Status
from josagye.store.records import RecordType
from josagye.store.tables import OutboxRow


@dataclass(frozen=True)
class Commitment:
    secret: str
    committed: bool = False  # a post holds its fingerprint
    published: bool = False
    seen_up: bool = False  # such a post is known to be up


# A game's secrets, oldest first. Never reverted: what has been published cannot be secret again.
COMMITMENTS: RecordType[tuple[Commitment, ...]] = RecordType(
    "seal", tuple[Commitment, ...], is_live=lambda commitments: not commitments[-1].published, revert="never"
)


class CommitmentNotUp(Refusal):
    """A new die was asked for before the fingerprint of its secret was public."""


def _unpublished(context: Context, game_id: str) -> Commitment:
    commitments = context.records.get(COMMITMENTS, game_id) or ()
    if not commitments or commitments[-1].published:
        commitments = (*commitments, Commitment(context.chance.secret(f"{game_id}#{len(commitments)}")))
        context.records.put(COMMITMENTS, game_id, commitments)
    return commitments[-1]


def disclose(context: Context, game_id: str, ended: bool) -> list[Event]:
    """What the game's next post must show: a running game's fingerprint, or an ended one's secret."""
    commitment = context.records.need(COMMITMENTS, game_id)[-1] if ended else _unpublished(context, game_id)
    mark = fingerprint(commitment.secret)
    shown = commitment.seen_up or (commitment.committed and not _is_lost(context, game_id, mark))
    events = [] if shown else [public("seal.fingerprint", fingerprint=mark)]
    if ended and not commitment.published:
        events.append(public("seal.secret", secret=commitment.secret))
    if events:
        _update(context, game_id, replace(commitment, committed=True, published=ended))
    return events


def fingerprint_is_lost(context: Context, game_id: str) -> bool:
    """Whether the game needs another post, which `disclose` will give the fingerprint."""
    return _is_lost(context, game_id, fingerprint(context.records.need(COMMITMENTS, game_id)[-1].secret))


def lost_secrets(context: Context, game_id: str) -> list[Event]:
    """Those that were published in posts that never went up."""
    commitments = (
        commitment for commitment in context.records.need(COMMITMENTS, game_id) if commitment.published
    )
    return [
        public("seal.secret", secret=s.secret) for s in commitments if _is_lost(context, game_id, s.secret)
    ]


def _update(context: Context, game_id: str, commitment: Commitment) -> None:
    context.records.put(COMMITMENTS, game_id, (*context.records.need(COMMITMENTS, game_id)[:-1], commitment))


def _carriers(context: Context, game_id: str, word: str) -> list[OutboxRow]:
    return [row for row in context.tx.outbox.of_game(game_id) if row.lane == game_id and word in row.text]


def _is_lost(context: Context, game_id: str, word: str) -> bool:
    rows = _carriers(context, game_id, word)
    return bool(rows) and all(row.status in (Status.HELD, Status.FAILED, Status.DROPPED) for row in rows)


def _check_up(context: Context, game_id: str) -> None:
    """A die proves nothing unless its commitment was public before it was asked for."""
    commitment = _unpublished(context, game_id)
    if commitment.seen_up:
        return
    mark = fingerprint(commitment.secret)
    rows = _carriers(context, game_id, mark)
    being_written = any(
        event.facts.get("fingerprint") == mark for letter in context.mail.merged() for event in letter.events
    )
    # No row at all: the community's wording leaves the fingerprint out.
    if not (any(row.post_id for row in rows) if rows else commitment.committed and not being_written):
        stuck = rows and rows[-1].status in (Status.HELD, Status.FAILED)
        raise CommitmentNotUp("delivery.seal_not_up", number=rows[-1].seq if stuck else None)
    _update(context, game_id, replace(commitment, seen_up=True))


@dataclass(frozen=True)
class StoredDice:
    context: Context
    game_id: str
    post_id: str  # of the post that asks
    needs_commitment_up: bool = False  # refuses a new die until then

    def bound(self, name: str, sides: int) -> int | None:
        die = self.context.tx.dice_log.find(self.game_id, name, sides)
        return die.face if die else None

    def roll(self, name: str, sides: int) -> int:
        if face := self.bound(name, sides):
            return face
        if self.needs_commitment_up:
            _check_up(self.context, self.game_id)
        secret = _unpublished(self.context, self.game_id).secret
        face = self.context.chance.face(secret, name, self.post_id, sides)
        self.context.tx.dice_log.add(
            game=self.game_id,
            move=name,
            sides=sides,
            face=face,
            post_id=self.post_id,
            fingerprint=fingerprint(secret),
        )
        return face
