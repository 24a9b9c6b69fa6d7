"""The CPU that a command costs, from reading it to storing its answer's receipt, on a platform in memory."""

import time
from datetime import date, timedelta
from statistics import median, quantiles

from benchmarks import USUAL_ROSTER, Figure, name_of, roster_csv
from josagye.community.hooks import roster_form
from josagye.features.sauvemoi.settings import SauvemoiSettings
from josagye.referee.game_runner import all_running
from josagye.rehearsal.sandbox import Sandbox
from josagye.roster.sheet import read_roster
from josagye.wiring import configure

FIRST_DAY = date(2027, 1, 4)
CONFIGURATION = configure({"operators": ["gm"], "schedule": {"first_day": FIRST_DAY}})
SETTINGS = SauvemoiSettings.of(CONFIGURATION.settings)
SEASON_DAYS, SEASONS, MEASURED_DAYS = 14, 10, 6
FIGHTERS = 2 * SETTINGS.map.cells


def measure():
    with Community(USUAL_ROSTER) as new, Community(10 * USUAL_ROSTER) as old:
        for _ in range(SEASONS * SEASON_DAYS):
            old.play_a_day()
        history = len(old.costs)
        for community in (new, old):
            community.begin_measuring()
        for _ in range(MEASURED_DAYS):  # by turns, so that whatever else the machine does weighs on both
            new.play_a_day()
            old.play_a_day()
    usual, aged = median(new.costs), median(old.costs)
    yield Figure(f"CPU a command, median of {len(new.costs)}", usual, "ms", 5)
    yield Figure("CPU a command, 95th percentile", quantiles(new.costs, n=20)[-1], "ms")
    yield Figure(f"The median after {history:,} commands, with {old.size} characters", aged, "ms")
    yield Figure("That over the usual", aged / usual, "×", 1.3)


class Community(Sandbox):
    def __init__(self, size):
        rows = read_roster(roster_csv(size).encode(), roster_form(configure().registry)).rows
        super().__init__(CONFIGURATION, rows, SETTINGS.moment(FIRST_DAY, SETTINGS.schedule.map))
        self.size, self.days, self.costs = size, 0, []

    def begin_measuring(self):
        """From here on commits are synced to disk as the live worker's are."""
        self.referee.store.durable = True
        self.costs.clear()

    def play_a_day(self):
        """Lineups, sheets asked for, casual dice, and a duel of three turns in each of the eight cells."""
        day, schedule = FIRST_DAY + timedelta(self.days), SETTINGS.schedule
        fighters = [(self.days * FIGHTERS + n) % self.size for n in range(FIGHTERS)]
        self.days += 1
        self.advance_to(SETTINGS.moment(day, schedule.map))
        for leader, side in (("pc0", fighters[::2]), ("pc1", fighters[1::2])):
            lineup = "/".join(f"{cell} {name_of(n)}" for cell, n in enumerate(side, start=1))
            self._command(leader, f"[배치/{lineup}]", direct=True)
        for n in fighters:
            self._command("gm", f"[수정/{name_of(n)}/체력/200]", direct=True)
            self._command(f"pc{n}", "[상태]", direct=True)
            self._command(f"pc{n}", "(몸을 푼다.) [2D6+4]")
        self.advance_to(SETTINGS.moment(day, schedule.battles))
        moves = 0
        while (due := self._moves_due()) is not None:
            for handle, text, parent in due:
                self._command(handle, text, parent=parent)
            moves += len(due)
            if not due:
                self.advance_to(self.next_deadline)
        assert moves == SETTINGS.map.cells * 14, "every duel is to go its whole length"

    def _moves_due(self):
        """The next post in each duel that waits for one; None once the night is over."""
        with self.referee.context(self.now, write=False) as context:
            runners, due = list(all_running(context)), []
            for runner in runners:
                for mover in runner.state.waiting_for[:1]:
                    declaration = "[공격]" if runner.state.phase == "attack" else "[방어]"
                    text = (
                        "[선공]"
                        if runner.state.phase == "initiative"
                        else declaration
                        if mover.die
                        else "[D50]"
                    )
                    handle = context.people.account_of(mover.id).handle
                    due.append((handle, f"(숨을 고른다.) {text}", context.tx.outbox.tip(runner.id).post_id))
        return due if runners else None

    def _command(self, handle, text, direct=False, parent=None):
        self.platform.clock += timedelta(seconds=1)
        self.platform.write(handle, text, direct, parent)
        started = time.process_time()
        self.settle()
        self.costs.append((time.process_time() - started) * 1000)
