from dataclasses import dataclass

import pytest

from josagye.errors import UserError
from josagye.store.records import RecordType


@dataclass
class Duel:
    hp: int
    over: bool = False


@dataclass
class LaterDuel:
    health: int
    over: bool
    shield: int = 0


DUELS = RecordType("duel", Duel, is_live=lambda duel: not duel.over)
LATER_DUELS = RecordType(
    "duel", LaterDuel, upgrades=(lambda old: {"health": old["hp"], "over": old["over"]},)
)


@pytest.fixture
def duels(store):
    with store.transaction() as tx:
        tx.records.put(DUELS, "running", Duel(200))
        tx.records.put(DUELS, "ended", Duel(0, over=True))
    return store


def reread(store, record_type=DUELS):
    store.unlock()
    with store.transaction() as tx:
        return tx.records.all(record_type)


def test_history_is_stored_but_only_what_is_in_play_is_live(duels):
    with duels.transaction() as tx:
        assert tx.records.live(DUELS) == {"running": Duel(200)}
        assert tx.records.get(DUELS, "ended") == Duel(0, over=True)
        tx.records.edit(DUELS, "ended").over = False
        tx.records.edit(DUELS, "running").over = True
    with duels.transaction() as tx:
        assert tx.records.live(DUELS) == {"ended": Duel(0)}
    assert reread(duels) == {"running": Duel(200, over=True), "ended": Duel(0)}


@pytest.mark.parametrize(("gone", "kept"), [("running", "ended"), ("ended", "running")])
def test_a_deleted_record_is_gone_at_once(duels, gone, kept):
    with duels.transaction() as tx:
        tx.records.put(DUELS, gone, None)
        assert tx.records.get(DUELS, gone) is None
        assert list(tx.records.all(DUELS)) == [kept]
    assert list(reread(duels)) == [kept]


def test_rewinding_takes_back_only_what_followed_the_mark(duels):
    with duels.transaction() as tx:
        tx.records.edit(DUELS, "running").hp = 150
        mark = tx.records.mark()
        tx.records.edit(DUELS, "running").hp = 100
        tx.records.put(DUELS, "ended", None)
        tx.records.put(DUELS, "new", Duel(1))
        tx.records.rewind(mark)
        assert [(c.key, c.before, c.after) for c in tx.records.changes()] == [
            ("running", Duel(200), Duel(150))
        ]
    assert reread(duels) == {"running": Duel(150), "ended": Duel(0, over=True)}


def test_an_older_record_is_upgraded_and_a_newer_one_refused(duels):
    assert reread(duels, LATER_DUELS) == {"running": LaterDuel(200, False), "ended": LaterDuel(0, True)}
    with duels.transaction() as tx:
        tx.records.edit(LATER_DUELS, "running").shield = 40
    assert reread(duels, LATER_DUELS)["running"] == LaterDuel(200, False, 40)
    with pytest.raises(UserError, match="업데이트"):
        reread(duels)
