import json
from pathlib import Path

import pytest

from tests.support.sheets import HEADER, ROWS, TEXT, xlsx
from tests.support.shell import josagye, write

WITH_HP = TEXT.replace("\n", ",200\n").replace("정확도,200", "정확도,체력")


def bring_in(text):
    return josagye("roster", "import", write("명단.csv", text))


def state():
    return json.loads(josagye("export", "--json").out)["state"]


def test_check_prints_the_characters_and_stores_nothing():
    result = josagye("roster", "check", write("명단.csv", TEXT.replace("5,3,2", "5,3,1")), "--json")
    assert result.status == 0
    expected = {
        "account": "harin",
        "faction": "기사단",
        "strength": 5,
        "accuracy": 1,
        "hp": 200,
        "out": False,
    }
    assert json.loads(result.out)["하린"].items() >= expected.items()
    assert "1점이 남습니다" in result.err
    assert [file.name for file in Path().iterdir()] == ["명단.csv"]


def test_a_sheet_can_be_chosen():
    file = write("명단.xlsx", xlsx({"1기": [HEADER, *ROWS], "2기": [HEADER, *ROWS[1:]]}))
    assert josagye("roster", "import", file).status == 2
    assert josagye("roster", "import", file, "--sheet", "2기").status == 0
    assert list(state()["characters"]) == ["가온", "도윤"]


@pytest.mark.parametrize(("name", "cause"), [("없음.csv", "파일이 없습니다"), (".", "폴더")])
def test_no_such_file(name, cause):
    result = josagye("roster", "check", name)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    "change",
    [
        TEXT.replace("5,3,2", "6,2,2") + "나래,narae,마법사단,0,5,5\n",
        # Sound in itself, but 도윤 stays in the game and would make a third faction.
        TEXT.replace("5,3,2", "6,2,2").replace("도윤,doyun,마법사단", "나래,narae,용병단"),
    ],
)
def test_all_or_nothing(change):
    bring_in(TEXT)
    before = state()
    assert bring_in(change).status == 2
    assert state() == before


def test_importing_again_applies_only_the_cells_that_changed():
    bring_in(WITH_HP)
    for command in ("[수정/하린/체력/120]", "[수정/도윤/힘/5]", "[수정/가온/체력/90]"):
        assert josagye("say", command).status == 0
    played = state()
    assert bring_in(WITH_HP).status == 0
    assert state() == played

    bring_in(WITH_HP.replace("5,3,2,200", "4,4,2,200").replace("4,3,3,200", "4,3,3,0"))
    played["characters"]["하린"] |= {"strength": 4, "judgement": 4}
    played["characters"]["가온"] |= {"hp": 0, "out": True}
    assert state() == played


def test_a_renamed_character_keeps_their_wounds_and_their_duel():
    bring_in(WITH_HP)
    josagye("say", "[수정/하린/체력/120]")
    josagye("say", "[전투/하린/도윤]")
    bring_in(WITH_HP.replace("하린", "J. 스미스!"))
    after = state()
    assert list(after["characters"]) == ["J. 스미스!", "가온", "도윤"]
    assert after["characters"]["J. 스미스!"]["hp"] == 120
    assert after["battles"][0]["fighters"] == ["J. 스미스!", "도윤"]


def test_a_character_left_off_the_sheet_stays():
    bring_in(TEXT)
    assert "가온" in bring_in(TEXT.replace("가온,gaon,기사단,4,3,3\n", "")).out
    assert "가온" in state()["characters"]


@pytest.mark.parametrize("name", ["가_1", "윌 (동생)", "=1+1", "<script>", "???"])
def test_odd_names_work_in_commands(name):
    bring_in(TEXT.replace("하린", name))
    assert name in josagye("say", f"[수정/{name}/체력/7]").out
    assert state()["characters"][name]["hp"] == 7
