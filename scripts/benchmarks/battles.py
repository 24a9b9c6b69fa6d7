"""What a workbook's battles cost: a round of a large raid, and simulating duels."""

import json
import os
import subprocess
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, product
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import Figure
from josagye.platforms.embedded import MAX_LENGTH
from josagye.rehearsal.sandbox import Sandbox
from josagye.wiring import configure
from tests.support.process import JOSAGYE

START = datetime(2027, 1, 4, 12, tzinfo=UTC)
NAMES = ["".join(parts) for parts in product("김이박최정", ("하린", "도윤", "서아", "지호"))]
RAIDS, TRIALS = 5, 10_000


def measure_raid():
    rounds = [each for seed in range(RAIDS) for each in _rounds_of_a_raid(seed)]
    posts, costs = zip(*rounds, strict=True)
    yield Figure(
        f"Posts for a round of a {len(NAMES)}-player raid, most of {len(rounds)}", max(posts), "posts", 4
    )
    yield Figure("CPU to settle such a round, median", median(costs), "ms", 50)
    yield Figure("CPU to settle such a round, most", max(costs), "ms")


def measure_odds():
    with TemporaryDirectory() as folder:
        run = partial(subprocess.run, cwd=folder, check=True, stdout=subprocess.PIPE)
        run([*JOSAGYE, "workbook", "new", "duel.xlsx", "--template", "duel"])
        command = f"odds fight 결투 하린 도윤 --workbook duel.xlsx --trials {TRIALS} --json"
        before = os.times()
        printed = run([*JOSAGYE, *command.split()]).stdout
        after = os.times()
    assert json.loads(printed)["trials"] == TRIALS
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    yield Figure(
        f"`odds fight`, {TRIALS:,} trials of the `duel` template: CPU of all processes", cpu, "s", 20
    )
    yield Figure("The wait for that", after.elapsed - before.elapsed, "s")


def _rounds_of_a_raid(seed):
    """Each round's posts, and the milliseconds from reading its last declaration to their receipts."""
    configuration = configure({"operators": ["gm"]})
    template = configuration.templates["raid"]
    roster, *tabs = template.tabs
    rows = [
        row | {"이름": name, "아이디": f"player_{number:02}"}
        for number, (name, row) in enumerate(zip(NAMES, cycle(roster.rows)))
    ]
    players = {row["이름"]: row for row in rows}
    book = replace(template, tabs=(replace(roster, rows=tuple(rows)), *tabs)).snapshot
    with Sandbox(configuration, [], START, seed, workbook=book) as sandbox:
        sandbox.post("gm", "[전투시작/레이드/전원/이무기]", direct=True)
        sandbox.referee.store.durable = True  # as the live worker's
        while not (fight := sandbox.state()["fights"][0])["ended"]:
            sandbox.advance_to(sandbox.now + timedelta(minutes=5))
            *others, (last, text) = (_declaration(players[name], fight) for name in fight["waiting_for"])
            before = len(sandbox.bot_posts())
            for other in others:
                sandbox.reply(*other)
            sandbox.platform.write(last, text, parent=sandbox.thread_tip(last))
            started = time.process_time()
            sandbox.settle()
            cost = (time.process_time() - started) * 1000
            posts, after = sandbox.bot_posts()[before:], sandbox.state()["fights"][0]
            assert after["ended"] or after["round"] == fight["round"] + 1, posts
            assert all(len(post.text) + sum(len(to) + 2 for to in post.to) <= MAX_LENGTH for post in posts)
            yield len(posts), cost


def _declaration(row, fight):
    """Everyone attacks, and every third round uses their skill on whoever is worst off."""
    health = {name: each["stats"]["체력"] for name, each in fight["fighters"].items() if name in NAMES}
    weakest = min((name for name in health if health[name] > 0), key=health.get)
    skill = row["스킬"].partition(",")[0]
    action = "공격" if fight["round"] % 3 != 2 else skill if skill == "강타" else f"{skill}/{weakest}"
    return row["아이디"], f"(숨을 고른다.) [{action}]"
