import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reports.plays import OPENING, josagye, play_turn, report
from tests.support.club import Club

LOG = Path("기록.txt")


@pytest.fixture(scope="module")
def logs():
    with Club() as community:
        empty = report(community)
        community.do(f"{OPENING}\nharin: 🐉1🐉2 똠")
        play_turn(community)
        running = report(community)
        community.do("gm dm: [몰수/도윤]")
        return {"empty": empty, "running": running, "ended": report(community)}


def verify(text, encoding="utf-8"):
    LOG.write_bytes(text.encode(encoding, errors="replace"))
    return josagye("verify", LOG)


def test_needs_no_database_and_no_settings(logs):
    LOG.write_text(logs["ended"], "utf-8")
    Path("config").mkdir()
    Path("config/josagye.toml").write_text("not even TOML")
    command = [sys.executable, "-m", "josagye", "verify", LOG]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("검증 통과: 주사위 4개")
    assert set(Path().iterdir()) == {LOG, Path("config")}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp949"])
def test_survives_notepad(logs, encoding):
    assert verify(logs["ended"].replace("\n", " \r\n"), encoding) == verify(logs["ended"])


def test_a_changed_die_fails_and_is_named(logs):
    code, printed = verify(re.sub(r"의 D50 → \d+", "의 D50 → 51", logs["ended"], count=1))
    assert code == 1
    assert printed.startswith("불일치: duel-1 주사위 3(turn1.attack, D50)")
    assert "통과" not in printed


def test_nothing_to_check_is_no_pass(logs):
    code, printed = verify(logs["running"])
    assert (code, "주사위 4개는 열쇠가 아직 공개되지 않아" in printed) == (2, True)
    for text in ("", "오늘의 일기", logs["empty"]):
        code, printed = verify(text)
        assert (code, "검증할 주사위가 없습니다" in printed) == (2, True)
    assert josagye("verify", "없는 파일.txt") == (2, "파일이 없습니다: 없는 파일.txt\n")
