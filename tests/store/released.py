"""Opens the databases in `formats/`, each of which a release wrote."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from josagye.dice.sources import SeededChance
from josagye.referee.referee import Referee
from josagye.referee.sequencer import Sequencer
from josagye.referee.terminal import local_post, submit
from josagye.reports.restore import restore_backup
from josagye.store.database import Store
from josagye.wiring import configure

FORMATS = Path(__file__).with_name("formats")


@contextmanager
def opened(name, database, settings, now, dice=()):
    """A referee on that release's data, restored into `database`. It rolls `dice` first."""
    with closing(sqlite3.connect("old.db")) as old:
        old.executescript((FORMATS / f"{name}.sql").read_text("utf-8"))
    restore_backup(database, Path("old.db"), now, catch_up=True)
    chance = SeededChance(0)
    chance.queue.extend(dice)
    with Store(database) as store:
        yield Referee(store, configure(settings), chance)


def say(referee, command, now):
    answer = submit(referee, local_post(command, at=now))
    assert not answer.refused, f"{command}: {answer.text}"
    Sequencer(referee).run(now, {})


def check_whole(referee, name, now):
    """The state holds all that the release printed. Later ones may add keys."""
    printed = json.loads((FORMATS / f"{name}.json").read_text("utf-8"))
    assert _as_far_as(printed, referee.state(now)) == printed


def _as_far_as(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [_as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new
