"""Run the worker if an account is set, and the demo if none is. With arguments, pass them to `josagye`."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from environment import PROJECT, PYTHON, prepare

# Asked of the program itself, which knows how a .env file is read.
HAS_ACCOUNT = "from josagye.cli.startup import has_account; raise SystemExit(0 if has_account() else 3)"


def josagye(*arguments):
    """Hands this process over, so that a signal reaches the worker."""
    command = [str(PYTHON), "-m", "josagye", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches both processes there
    sys.exit(subprocess.call(command))


def main():
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", line_buffering=True)
    prepare("requirements.txt")
    if sys.argv[1:]:
        josagye(*sys.argv[1:])
    if not Path(".env").exists():
        os.chdir(PROJECT)
    if subprocess.call([PYTHON, "-c", HAS_ACCOUNT], stderr=subprocess.DEVNULL) != 3:
        josagye("run")
    if status := subprocess.call([PYTHON, "-m", "josagye", "demo"]):
        sys.exit(status)
    print("\n봇 계정이 없어 예시를 보여 드렸습니다. 계정을 연결하려면: python3 scripts/run.py init")
    if sys.stdin.isatty() and sys.stdout.isatty() and wants_rehearsal():
        josagye("rehearse", "--web")


def wants_rehearsal():
    try:
        return input("브라우저에서 직접 예행연습을 해 볼까요? [Y/n] ").strip().lower() in (
            "",
            "y",
            "yes",
            "네",
            "예",
            "ㅛ",
        )
    except (EOFError, KeyboardInterrupt):
        return False


if __name__ == "__main__":
    main()
