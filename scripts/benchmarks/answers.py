"""How long players wait: `josagye run` beside the baseline, each on a loopback server of its own."""

import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import USUAL_ROSTER, Figure, megabytes_of, roster_csv
from tests.standins.mastodon import MastodonServer
from tests.support.process import JOSAGYE, Bot

LATENCY = 0.05
BURSTS, ROLLS, ACCOUNTS = 3, 100, 25
SINGLES = 31
BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))


def measure():
    with (
        _running((*JOSAGYE, "run"), roster_csv(USUAL_ROSTER)) as (ours, bot),
        _running(BASELINE) as (bare, _),
    ):
        bot.wait_until(lambda: len(ours.requests_to("lookup")) > USUAL_ROSTER)
        bursts = [[f"burst{b}_{n % ACCOUNTS}" for n in range(ROLLS)] for b in range(BURSTS)]
        yield from _compare(f"{ROLLS} rolls from {ACCOUNTS} accounts", ours, bare, bursts, most=0.1)
        # After the bursts, so that each read brings a full page, as it does in a running season.
        yield from _compare("One mention", ours, bare, [[f"single{n}"] for n in range(SINGLES)], most=1.3)
        time.sleep(5)
        yield Figure("Memory of the idle worker, after all that", megabytes_of(bot.process), "MB", 120)


def _compare(what, ours, bare, rounds, most):
    """By turns, so that whatever else the machine does weighs on both."""
    times = [(_seconds_to_answer(ours, handles), _seconds_to_answer(bare, handles)) for handles in rounds]
    worker, baseline = map(median, zip(*times, strict=True))
    yield Figure(f"{what}: the baseline", baseline, "s")
    yield Figure(f"{what}: josagye", worker, "s")
    yield Figure(f"{what}: josagye over the baseline", worker / baseline, "×", most)


def _seconds_to_answer(server, handles):
    """From the first mention until the server has saved the last answer."""
    time.sleep(4 * LATENCY)
    before = len(server.statuses)
    with server.changed:
        rolls = [server.mention(handle, "(주사위를 굴린다.) [D50]") for handle in handles]
    server.wait_for(lambda: len(server.statuses) >= before + 2 * len(rolls))
    answers = server.bot_posts[-len(rolls) :]
    assert {answer.parent for answer in answers} == {roll.id for roll in rolls}
    return (answers[-1].at - rolls[0].at).total_seconds()


@contextmanager
def _running(command, roster=None):
    with (
        TemporaryDirectory() as folder,
        MastodonServer(latency=LATENCY, limited=False) as server,
        Bot(folder, server.env, 'operators = ["gm"]', roster, command) as bot,
    ):
        for handle in ("gm", *(f"pc{n}" for n in range(USUAL_ROSTER))):
            server.user(handle)
        bot.start(wait=False).wait_until(lambda: server.subscribers)
        _seconds_to_answer(server, ["warmup"])
        yield server, bot
