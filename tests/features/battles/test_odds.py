"""`josagye odds fight`. The battles are small enough for their odds to be worked out by hand."""

import json
from dataclasses import replace
from datetime import UTC
from functools import cache
from pathlib import Path

import pytest

from josagye.community.workbook_checking import check_workbook
from josagye.errors import UserError
from josagye.features.battles.declarations import spell
from josagye.features.battles.odds.command import fight_odds
from josagye.features.battles.odds.lineup import line_up, sides_among
from josagye.features.battles.odds.posts import thread_of
from josagye.features.battles.odds.trials import Matchup
from josagye.features.battles.rules.moves import PASS
from josagye.features.battles.simulated_players import Tactic
from josagye.rehearsal.sandbox import Sandbox
from josagye.wiring import configure
from tests.features.battles.fights import NOW, action, book_of, enemy, pattern
from tests.support.shell import josagye

BEAR = enemy("곰", 체력=9), pattern("곰", "공격")


@cache
def edition_of(template):
    configuration = configure({"operators": ["gm"]})
    return check_workbook(configuration, configuration.templates[template].snapshot, NOW.date()).edition


def odds(book, trials=20):
    return fight_odds(replace(edition_of("duel"), workbook=book), "대련", ["하린", "도윤"], trials, cores=1)


def moves_of(book, sides, fighter, tactic=Tactic.sensible):
    """What that fighter declares in the first trial."""
    matchup = Matchup(book, line_up(book, "대련", sides.split(), NOW).battle, tactic)
    return [move for move in matchup.moves(0)[1:] if matchup.opening.fighter(move.fighter).name == fighter]


def test_a_battle_without_chance_is_counted_exactly():
    # 하린 goes first, and takes six blows of 5 to fell 도윤, who strikes five of 4 meanwhile.
    found = odds(book_of())
    harin, doyun = found["sides"]
    assert (harin["wins"]["count"], doyun["wins"]["count"], found["draws"]["count"]) == (20, 0, 0)
    assert found["rounds"] == {"mean": 6, "counts": {6: 20}, "by_verdict": 0}
    assert harin["damage_taken"] == [{"from": "공격", "per_battle": 20, "hits_per_battle": 5, "per_hit": 4}]
    assert doyun["fighters"] == [{"name": "도윤", "fallen": 1}]
    # The opening, the first round's start, and an answer to each of the eleven blows.
    assert (found["posts"]["mean"], found["posts"]["declarations"]) == (13, 11)


def test_the_margins_hold_the_true_rates():
    # Each blow fells on a coin. If both miss in the one round, the equal 판정 is a draw.
    book = book_of(action("공격", 효과="1D2 = 1 → 피해(대상, 99)"), 라운드=1, 판정="1")
    found = odds(book, trials=600)
    shares = [*(side["wins"] for side in found["sides"]), found["draws"]]
    for share, rate in zip(shares, (1 / 2, 1 / 4, 1 / 4), strict=True):
        assert share["low"] < rate < share["high"] < share["low"] + 0.09
    assert found["rounds"]["by_verdict"] == found["draws"]["count"]


def test_the_seed_decides_the_result_and_the_cores_do_not():
    def result(**options):
        return fight_odds(edition_of("duel"), "결투", ["하린", "도윤"], 250, **options)

    progress = []
    alone = result(cores=1)
    assert result(cores=2, on_progress=lambda *counts: progress.append(counts)) == alone
    assert progress == sorted(set(progress)) and len(progress) > 1 and progress[-1] == (250, 250)
    assert result(cores=1, seed=1)["sides"] != alone["sides"]


@pytest.mark.parametrize(
    ("template", "kind", "sides"),
    [
        ("duel", "결투", "하린 도윤"),
        ("teams", "대항전", "달빛관 별빛관"),
        ("raid", "레이드", "토벌대 이무기"),
        ("grid", "전술전", "달빛관 별빛관"),
    ],
)
def test_the_posts_counted_are_those_that_the_bot_makes(template, kind, sides, monkeypatch):
    edition, configuration = edition_of(template), configure({"operators": ["gm"]})
    lineup = line_up(edition.workbook, kind, sides.split(), NOW)
    matchup = Matchup(edition.workbook, lineup.battle)
    counted = thread_of(matchup, 0, edition.voice, lineup.handles)

    dice = matchup.dice(0)
    monkeypatch.setattr("josagye.referee.commitments.StoredDice.roll", lambda _, *die: dice.roll(*die))
    snapshot = configuration.templates[template].snapshot
    with Sandbox(configuration, [], NOW.astimezone(UTC), workbook=snapshot) as sandbox:
        sandbox.post("gm", f"[전투시작/{kind}/{'/'.join(sides.split())}]", direct=True)
        for move in matchup.moves(0)[1:]:
            handle, text = move.fighter.partition("#")[0], f"[{spell(lineup.battle, move)}]"
            sandbox.post(handle, text, direct=True) if template == "teams" else sandbox.reply(handle, text)
        assert sandbox.state()["fights"][0]["ended"]
        assert counted.posts == len([post for post in sandbox.bot_posts() if not post.direct])


def test_a_sensible_player_heals_only_the_badly_wounded():
    # 하린 has 50, and loses 4 a round after acting: she is at half or less from the eighth round on.
    claw, heal = (
        action("공격", 효과="피해(대상, 4)", 사용자="적"),
        action("치유", "아군", 효과="회복(대상, 1)"),
    )
    book = book_of(claw, heal, *BEAR, 라운드=9)
    assert [move.action for move in moves_of(book, "하린 곰", "하린")] == [PASS] * 7 + ["치유"] * 2
    assert {move.action for move in moves_of(book, "하린 곰", "하린", Tactic.random)} == {"치유"}


def test_a_sensible_player_walks_up_to_a_foe_and_then_stays():
    strike = action("공격", 효과="피해(대상, 1)", 사거리=1)
    walk = action("이동", "칸", 효과="옮기기(자신, 칸)", 사거리=2)
    book = book_of(strike, walk, *BEAR, 전장=7, 시작_위치="1 / 7", 라운드=5)
    declared = [move.cell or move.action for move in moves_of(book, "하린 곰", "하린")]
    assert declared == ["3", "5", "6", "공격", "공격"]


def test_an_action_that_is_always_refused_gives_way_to_another():
    book = book_of(action("기도", 준비='힘 > 0 → 거절("안 됩니다.")', 효과="피해(대상, 99)"))
    assert odds(book)["rounds"]["counts"] == {6: 20}


def test_a_rare_fault_is_named_and_a_stall_ends_the_run():
    rare = book_of(action("공격", 효과="피해(대상, 9900 / (1D100 - 1))"))
    (fault,) = odds(rare, trials=400)["faults"]
    assert "행동" in fault["cell"] and "0으로" in fault["message"] and 0 < fault["trials"] < 15
    with pytest.raises(UserError, match=r"전투가 멈춥니다.*0으로"):
        odds(book_of(순서="1 / (힘 - 5)"))


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("하린,서아 이무기", [["서하린", "윤서아"], ["이무기"]]),
        ("하린, 서아 이무기", [["서하린", "윤서아"], ["이무기"]]),
        ("하린 , @seoa / 이무기", [["서하린", "윤서아"], ["이무기"]]),
        ("하린*2/이무기×2", [["서하린1", "서하린2"], ["이무기1", "이무기2"]]),
        ("토벌대 이무기", [["서하린", "강도윤", "윤서아", "한지호"], ["이무기"]]),
    ],
)
def test_sides_are_read_as_people_type_them(typed, sides):
    battle = line_up(edition_of("raid").workbook, "레이드", sides_among(typed.split()), NOW).battle
    assert [[who.name for who in battle.side(side)] for side in battle.sides] == sides


def on_the_duel(arguments):
    if not Path("운영.xlsx").exists():
        josagye("workbook", "new", "운영.xlsx", "--template", "duel")
    return josagye("odds", "fight", *arguments.split())


def test_the_tables_show_what_the_json_holds():
    arguments = "결투 하린 도윤 --workbook 운영.xlsx --trials 8"
    shown, found = on_the_duel(arguments), json.loads(on_the_duel(f"{arguments} --json").out)
    wins = found["sides"][0]["wins"]
    assert (shown.status, shown.err) == (0, "")
    for part in f"{wins['low']:.1%}~{wins['high']:.1%}", "█", "베기", found["tactic"]["description"]:
        assert part in shown.out


def test_without_a_file_it_takes_the_workbook_in_force():
    assert "--workbook" in on_the_duel("결투 하린 도윤").err
    assert josagye("workbook", "import", "운영.xlsx").status == 0
    assert "결투: 하린 대 도윤" in on_the_duel("결투 하린 도윤 --trials 1").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("결두 하린 도윤", "있는 전투: 결투"),
        ("결투 하란 도윤", "비슷한 이름: 서하린"),
        ("결투 하린", "두 편 이상"),
        ("결투 하린*200 도윤", "200명까지"),
        ("결투 하린 도윤 --trials 0", "--trials는 1부터"),
        ("결투 하린 도윤 --cores 0", "--cores는 1부터"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    result = on_the_duel(f"{arguments} --workbook 운영.xlsx")
    assert (result.status, result.out) == (2, "") and cause in result.err
