"""A game's secrets and its ledger of dice."""

from dataclasses import dataclass, replace

from josagye.dice.proof import fingerprint
from josagye.games.core import Event, Refusal, public
from josagye.referee.desk import Desk
from josagye.store.outbox import Status
from josagye.store.records import Shelf
from josagye.store.tables import OutboxRow


@dataclass(frozen=True)
class Seal:
    secret: str
    committed: bool = False  # a post holds its fingerprint
    published: bool = False
    seen_up: bool = False  # such a post is known to be up


# A game's secrets, oldest first. Never reverted: what has been published cannot be secret again.
SEALS: Shelf[tuple[Seal, ...]] = Shelf(
    "seal", tuple[Seal, ...], is_live=lambda seals: not seals[-1].published, revert="never"
)


def _unpublished(desk: Desk, game_id: str) -> Seal:
    seals = desk.records.get(SEALS, game_id) or ()
    if not seals or seals[-1].published:
        seals = (*seals, Seal(desk.chance.secret(f"{game_id}#{len(seals)}")))
        desk.records.put(SEALS, game_id, seals)
    return seals[-1]


def disclose(desk: Desk, game_id: str, ended: bool) -> list[Event]:
    """What the game's next post must show: a running game's fingerprint, or an ended one's secret."""
    seal = desk.records.need(SEALS, game_id)[-1] if ended else _unpublished(desk, game_id)
    mark = fingerprint(seal.secret)
    shown = seal.seen_up or (seal.committed and not _is_lost(desk, game_id, mark))
    events = [] if shown else [public("seal.fingerprint", fingerprint=mark)]
    if ended and not seal.published:
        events.append(public("seal.secret", secret=seal.secret))
    if events:
        _update(desk, game_id, replace(seal, committed=True, published=ended))
    return events


def fingerprint_is_lost(desk: Desk, game_id: str) -> bool:
    """Whether the game needs another post, which `disclose` will give the fingerprint."""
    return _is_lost(desk, game_id, fingerprint(desk.records.need(SEALS, game_id)[-1].secret))


def lost_secrets(desk: Desk, game_id: str) -> list[Event]:
    """Those that were published in posts that never went up."""
    seals = (seal for seal in desk.records.need(SEALS, game_id) if seal.published)
    return [public("seal.secret", secret=s.secret) for s in seals if _is_lost(desk, game_id, s.secret)]


def _update(desk: Desk, game_id: str, seal: Seal) -> None:
    desk.records.put(SEALS, game_id, (*desk.records.need(SEALS, game_id)[:-1], seal))


def _carriers(desk: Desk, game_id: str, word: str) -> list[OutboxRow]:
    return [row for row in desk.tx.outbox.of_game(game_id) if row.lane == game_id and word in row.text]


def _is_lost(desk: Desk, game_id: str, word: str) -> bool:
    rows = _carriers(desk, game_id, word)
    return bool(rows) and all(row.status in (Status.HELD, Status.FAILED, Status.DROPPED) for row in rows)


def _check_up(desk: Desk, game_id: str) -> None:
    """A die proves nothing unless its seal was public before it was asked for."""
    seal = _unpublished(desk, game_id)
    if seal.seen_up:
        return
    mark = fingerprint(seal.secret)
    rows = _carriers(desk, game_id, mark)
    being_written = any(
        event.facts.get("fingerprint") == mark for letter in desk.mail.merged() for event in letter.events
    )
    # No row at all: the community's wording leaves the fingerprint out.
    if not (any(row.post_id for row in rows) if rows else seal.committed and not being_written):
        stuck = rows and rows[-1].status in (Status.HELD, Status.FAILED)
        raise Refusal("delivery.seal_not_up", number=rows[-1].seq if stuck else None)
    _update(desk, game_id, replace(seal, seen_up=True))


@dataclass(frozen=True)
class LedgerDice:
    desk: Desk
    game_id: str
    post_id: str  # of the post that asks
    needs_seal_up: bool = False  # refuses a new die until then

    def bound(self, name: str, sides: int) -> int | None:
        die = self.desk.tx.ledger.find(self.game_id, name, sides)
        return die.face if die else None

    def roll(self, name: str, sides: int) -> int:
        if face := self.bound(name, sides):
            return face
        if self.needs_seal_up:
            _check_up(self.desk, self.game_id)
        secret = _unpublished(self.desk, self.game_id).secret
        face = self.desk.chance.face(secret, name, self.post_id, sides)
        self.desk.tx.ledger.add(
            game=self.game_id,
            move=name,
            sides=sides,
            face=face,
            post_id=self.post_id,
            fingerprint=fingerprint(secret),
        )
        return face
