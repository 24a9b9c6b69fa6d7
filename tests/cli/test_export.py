import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.reports.plays import josagye, live


@pytest.fixture(autouse=True)
def night(club, monkeypatch):
    return live(club, monkeypatch)


def test_prints_the_state_and_the_logs_while_the_worker_runs(night):
    code, printed = josagye("export", "--json")
    assert (code, json.loads(printed)) == (0, {"state": night.state})
    assert josagye("export", "--list") == (0, "2027-01-04 전투 duel-1 · 하린, 도윤 (진행 중)\n")
    for choice in ("--battle=DUEL-1", "--battle=도윤", "--day=2027-01-04", "--day=2027. 1. 4.", "--season"):
        (code, public), (_, full) = josagye("export", choice), josagye("export", choice, "--full")
        assert code == 0
        assert "먼저 공격합니다" in public and "체력 200" not in public and "체력 200" in full


def test_saves_files_and_replaces_none_unasked():
    assert josagye("export", "--season", "-o", "기록/시즌.txt")[0] == 0
    assert Path("기록/시즌.txt").read_text("utf-8") == "\ufeff" + josagye("export", "--season")[1]
    assert josagye("export", "--xlsx", "집계")[0] == 0
    assert load_workbook("집계.xlsx")["캐릭터"]["A2"].value == "하린"

    Path("loot.csv").write_text("notes")
    code, printed = josagye("export", "--csv", ".")
    assert (code, "loot.csv" in printed, list(Path().glob("*.csv"))) == (2, True, [Path("loot.csv")])
    assert Path("loot.csv").read_text() == "notes"
    assert josagye("export", "--csv", ".", "--replace")[0] == 0
    assert {file.stem for file in Path().glob("*.csv")} == {"characters", "battles", "cells", "loot"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "하나만 골라"),
        ("--season --json", "하나만 골라"),
        ("--battle duel-7", "없는 게임입니다: duel-7"),
        ("--day 2027-02-30", "2027-02-30"),
        ("--day 어제", "어제"),
        ("--day 2027-01-09", "기록이 없습니다"),
        ("--csv a -o b", "--out 없이"),
        ("--season -o josagye.db/log.txt", "저장할 수 없습니다"),
        ("--season -o josagye.db --replace", "데이터베이스"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    code, printed = josagye("export", *arguments.split())
    assert (code, cause in printed) == (2, True), printed
