"""Games for the tests of logs and backups. Their dice derive from the seed, so that they can be verified."""

import io
import random
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from unittest.mock import patch

import pytest

from josagye.cli import main
from josagye.referee.game_runner import find_runner
from josagye.rehearsal import script
from josagye.reports.logs import season_log

SEASON = "[schedule]\nfirst_day = 2027-01-04\n[map]\ncells = 2"
LINEUPS = (
    "clock 2027-01-04 12:00\nharin dm: [배치/1 하린/2 서아]\ndoyun dm: [배치/1 도윤]\nclock 2027-01-04 21:00"
)
READY = "harin: [선공]\ndoyun: [선공]"
OPENING = f"gm dm: [전투/하린/도윤]\n{READY}"


def mover(community):
    state = community.state
    return state["characters"][state["battles"][-1]["waiting_for"][0]]["account"]


def play_turn(community):
    community.do(f"{mover(community)}: [D50]\n{mover(community)}: 간다. [공격]")
    community.do(f"{mover(community)}: [D50] [방어]\nwait 61")


def play_out(community):
    while not (battle := community.state["battles"][-1])["ended"]:
        play_turn(community) if battle["waiting_for"] else community.do("wait 61")


def report(community, write=season_log, *args, **options):
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        return write(context, *args, **options)


def hunt_at_random(community, seed):
    """Three hunters, two of them strangers to the roster. Now and then one stays silent or is undone."""
    chance = random.Random(seed)
    community.do(
        "harin: [쥐잡기/D6 → 6, 열쇠 1 2 3]\nharin: [참가/손장난]\nbo: [참가/더블어택]\ncy: [참가/부위파괴]"
    )
    community.do("harin: [시작]")
    while not (hunt := community.state["hunts"][-1])["result"]:
        (handle,) = hunt["waiting_for"]
        luck, choices = chance.random(), report(community, _choices)
        move = "공격" if luck < 0.4 else chance.choice(choices)
        community.do("wait 1201" if luck > 0.9 else f"{handle}: [{move}]")
        if luck < 0.08:
            community.do("gm dm: [되돌리기/bo]")


def _choices(context):
    runner = find_runner(context, "hunt-1")
    return runner.game_type.choices(runner.state, *runner.game_type.waiting_for(runner.state))


def josagye(*arguments):
    """The command line, in this process. Returns its exit code, and what it printed on both streams."""
    printed = io.StringIO()
    with (
        patch("sys.argv", ["josagye", *map(str, arguments)]),
        redirect_stdout(printed),
        redirect_stderr(printed),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return ended.value.code, printed.getvalue()


def live(club, monkeypatch, url="sqlite:///josagye.db"):
    """A community whose worker holds the database that the command line finds."""
    monkeypatch.setattr(script, "Sandbox", partial(script.Sandbox, database_url=url))
    community = club(SEASON)
    community.do(f"{LINEUPS}\n{READY}")
    return community
