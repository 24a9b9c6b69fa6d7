from pathlib import Path

from tests.reports.plays import josagye, live


def test_backs_up_while_running_and_restores_elsewhere(club, monkeypatch):
    live(club, monkeypatch)
    assert [josagye("backup")[0] for _ in range(2)] == [0, 0]
    file, _ = Path("backups").iterdir()
    code, printed = josagye("restore", file, "--replace")
    assert (code, "봇을 끈 뒤" in printed) == (2, True)

    state = josagye("export", "--json")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///new.db")
    code, printed = josagye("restore", file)
    assert (code, "[재개]" in printed) == (0, True)
    assert josagye("export", "--json") == state
    assert josagye("restore", file)[0] == 2
    code, printed = josagye("restore", file, "--replace", "--catch-up")
    assert (code, "before-restore-" in printed, "[재개]" in printed) == (0, True, False)


def test_never_writes_over_a_file(club, monkeypatch):
    live(club, monkeypatch)
    Path("mine.gz").write_text("notes")
    code, printed = josagye("backup", "mine.gz")
    assert (code, "이미 있는 파일" in printed, Path("mine.gz").read_text()) == (2, True, "notes")
    code, printed = josagye("backup", "mine.gz/inside.gz")
    assert (code, "저장할 수 없습니다" in printed) == (2, True)


def test_the_wrong_folder_gives_no_empty_backup():
    code, printed = josagye("backup")
    assert (code, "비어 있어" in printed, Path("backups").exists()) == (2, True, False)
    code, printed = josagye("restore", "missing.db.gz")
    assert (code, "열 수 없습니다: missing.db.gz" in printed) == (2, True)
