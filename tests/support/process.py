"""`josagye run` as a real process, in a folder of its own."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

from josagye.settings import Environment
from tests.support.club import HEADER, ROSTER

PROJECT = Path(__file__).parents[2]
JOSAGYE = (sys.executable, "-m", "josagye")
QUICK = 'operators = ["gm"]\n[worker]\npoll_seconds = 0.2\n'
FOUR_CHARACTERS = "\n".join([HEADER, *ROSTER])
STARTED = "일을 시작합니다"
PATIENCE = 90


def wait_until(condition, timeout=PATIENCE, explain=str):
    """Returns the condition's first true value."""
    give_up = time.monotonic() + timeout
    while not (found := condition()):
        assert time.monotonic() < give_up, f"still waiting after {timeout} s\n{explain()}"
        time.sleep(0.02)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Bot:
    """Can be started again after a stop or a kill. Two in one folder share the database.

    `settings` is TOML and `roster` is CSV, imported at once; None leaves the folder's as they are.
    `worker` is the command line that `start` runs, for a test that wires up its own.
    """

    def __init__(self, folder, env, settings=QUICK, roster=None, worker=(*JOSAGYE, "run")):
        self.folder, self.worker, self.process = Path(folder), worker, None
        self.folder.mkdir(parents=True, exist_ok=True)
        self._log = self.folder / f"worker-{id(self)}.log"
        self._log.touch()
        inherited = {k: v for k, v in os.environ.items() if k.lower() not in Environment.model_fields}
        ours = {
            "JOSAGYE_CONFIG": "settings.toml",
            "PYTHONPATH": os.pathsep.join([str(PROJECT / "src"), str(PROJECT)]),
            "NO_PROXY": "*",
            "no_proxy": "*",
        }
        self.env = inherited | ours | env
        if settings is not None:
            (self.folder / "settings.toml").write_text(settings, encoding="utf-8")
        if roster is not None:
            (self.folder / "roster.csv").write_text(roster, encoding="utf-8")
            self.output_of("roster", "import", "roster.csv")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        """Everything that the worker has printed, over all its starts."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self, wait=True):
        """With `wait`, returns once the worker holds the lock and has reached the server."""
        assert not self.running
        starts = self.log.count(STARTED)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.worker, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        if wait:
            self.wait_until(lambda: self.log.count(STARTED) > starts)
        return self

    def wait_until(self, condition, timeout=PATIENCE):
        """Fails at once, with the log, if the worker ends first."""

        def checked():
            running, found = self.running, condition()
            assert found or running, f"the worker has ended\n{self.log}"
            return found

        return wait_until(checked, timeout, lambda: self.log)

    def wait_for_exit(self, timeout=PATIENCE):
        return self.process.wait(timeout)

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self.wait_for_exit()

    def kill(self):
        if self.running:
            self.process.kill()
            self.process.wait()

    def command(self, *arguments):
        """Another `josagye` command, in the same folder and environment."""
        options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
        return subprocess.run([*JOSAGYE, *arguments], cwd=self.folder, env=self.env, check=False, **options)

    def output_of(self, *arguments):
        done = self.command(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def state(self):
        return json.loads(self.output_of("export", "--json"))["state"]
