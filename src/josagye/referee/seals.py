"""A game's secrets and its ledger of dice."""

from dataclasses import dataclass, replace

from josagye.dice.proof import fingerprint
from josagye.games.core import Event, public
from josagye.referee.desk import Desk
from josagye.store.records import Shelf


@dataclass(frozen=True)
class Seal:
    secret: str
    committed: bool = False  # its fingerprint is public
    published: bool = False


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
    events = [] if seal.committed else [public("seal.fingerprint", fingerprint=fingerprint(seal.secret))]
    if ended and not seal.published:
        events.append(public("seal.secret", secret=seal.secret))
    if events:
        earlier = desk.records.need(SEALS, game_id)[:-1]
        desk.records.put(SEALS, game_id, (*earlier, replace(seal, committed=True, published=ended)))
    return events


@dataclass(frozen=True)
class LedgerDice:
    desk: Desk
    game_id: str
    post_id: str  # of the post that asks

    def bound(self, name: str, sides: int) -> int | None:
        die = self.desk.tx.ledger.find(self.game_id, name, sides)
        return die.face if die else None

    def roll(self, name: str, sides: int) -> int:
        if face := self.bound(name, sides):
            return face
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
