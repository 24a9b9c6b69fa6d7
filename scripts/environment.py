"""The project's virtual environment, made on first use. Standard library only, so it works on Windows too."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def prepare(requirements):
    """Install the pinned packages and the project, unless this very set is already in."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked the version)
        sys.exit("Python 3.11 이상이 필요합니다: https://www.python.org/downloads/")
    sources = (PROJECT / name for name in ("pyproject.toml", "requirements.txt", requirements))
    wanted = hashlib.sha256(
        os.fsencode(PROJECT) + b"".join(file.read_bytes() for file in sources)
    ).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("필요한 패키지를 설치합니다. 처음 한 번은 몇 분 걸립니다.", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", requirements, "-e", "."], cwd=PROJECT):
        sys.exit("패키지를 설치하지 못했습니다. 인터넷 연결과 위의 메시지를 확인해 주세요.")
    stamp.write_text(wanted)
