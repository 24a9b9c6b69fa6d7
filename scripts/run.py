"""Run the worker if an account is set, and a demo if none is. With arguments, pass them to `josagye`."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from environment import PROJECT, PYTHON, prepare

# Asked of the program itself, which knows how a .env file is read.
HAS_ACCOUNT = "from josagye.cli.startup import has_account; raise SystemExit(0 if has_account() else 3)"
WORKBOOK = Path("운영.xlsx")
NEXT_STEPS = """
봇 계정이 없어 예시를 보여 드렸습니다. 안내에 나오는 josagye 자리에는 python3 scripts/run.py를 적습니다.
  다른 예시(조사, 전투, 내장 게임): python3 scripts/run.py demo --help
  우리 커뮤의 계정과 시트 연결하기: python3 scripts/run.py init"""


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
    if status := subprocess.call([PYTHON, "-m", "josagye", "demo", "community"]):
        sys.exit(status)
    print(NEXT_STEPS)
    if sys.stdin.isatty() and sys.stdout.isatty() and wants_rehearsal():
        rehearse()


def rehearse():
    """On a workbook of the user's own, so that they can edit a cell and see the result."""
    create = [PYTHON, "-m", "josagye", "workbook", "new", WORKBOOK]
    if not WORKBOOK.exists() and (status := subprocess.call(create)):
        sys.exit(status)
    print(f"{WORKBOOK.resolve()} 파일을 고쳐 저장한 뒤, 브라우저에서 '다시 읽기'를 눌러 보세요.")
    josagye("rehearse", "--web", "--workbook", str(WORKBOOK))


def wants_rehearsal():
    try:
        answer = input(f"{WORKBOOK} 파일로 브라우저에서 직접 해 볼까요? 파일이 없으면 만듭니다. [Y/n] ")
    except (EOFError, KeyboardInterrupt):
        return False
    return answer.strip().lower() in ("", "y", "yes", "네", "예", "ㅛ")


if __name__ == "__main__":
    main()
