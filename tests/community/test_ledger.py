import random

import pytest

from josagye.community.changes import Cause
from josagye.community.ledger import entries_of, history, whole_ledger
from josagye.community.postings import posting
from josagye.reports import backup
from tests.support.club import dm_text, public_text

BOOK = """
명단
이름 | 아이디 | 체력 | 소지금 | 소지품
하린 | harin  | 15   | 10     | 사과: 2, 검
도윤 | doyun  |      | 5      |

스탯
스탯 | 최대
체력 | 20

상점
아이템명 | 부위 | 보정
검       | 손   | 체력: 1

상태이상
상태이상 | 지속 | 중첩
취기     | 오늘 | 3

키워드
키워드      | 답변 | 비용      | 효과                       | 하루 횟수 | 선착순
사기        | 가   | 소지금: 3 | 사과: 1                    |           |
먹기        | 나   | 사과: 1   | 체력: 10                   |           |
추락        | 다   |           | 체력: -1D12                |           |
송금/{대상} | 라   | 소지금: 2 | 대상.소지금: 2             |           |
보물        | 마   |           | 소지금: 7                  | 1         | 1
음주        | 바   |           | 부여(자신, 취기)           |           |
분실        | 사   |           | 검: -1                     |           |
변덕        | 아   |           | 소지금: 1; 거절("싫어요.") |           |
"""
SAUVEMOI = """
명단
이름 | 계정  | 진영     | 근력 | 판단력 | 정확도 | HP  | 스킬
하린 | harin | 기사단   | 5    | 3      | 2      | 150 | 반사
도윤 | doyun | 마법사단 | 5    | 3      | 2      |     |

키워드
키워드 | 답변 | 효과
치료   | 가   | 체력: 70
추락   | 나   | 체력: -(근력*4)
"""


def harin(community):
    return community.state["characters"]["하린"]


def look(community):
    return community.sandbox.referee.context(community.sandbox.now, write=False)


def test_a_commands_entries_share_a_number_and_a_refused_one_leaves_none(playing, tmp_path):
    community = playing(BOOK)
    community.do("harin: [돌림/변덕] [돌림/송금/도윤]")
    with look(community) as context:
        latest, first = history(context, "c2")
        assert (first.cause, latest.cause, latest.by) == ("[시트가져오기]", "[돌림/송금/도윤]", "c1")
        entries = [(e.owner, e.name, e.change, e.after) for e in entries_of(context, latest.number)]
        assert entries == [("c1", "소지금", -2, 8), ("c2", "소지금", 2, 7)]
        rows = context.tx.ledger.all()
    backup.save(community.sandbox.referee.store, tmp_path / "backup.gz")
    with backup.opened(tmp_path / "backup.gz") as copy, copy.transaction(write=False) as tx:
        assert tx.ledger.all() == rows


def test_entries_go_with_a_rewind_of_the_records(playing):
    community = playing(BOOK)
    with community.sandbox.referee.context(community.sandbox.now) as context:
        for amount in (1, 2):
            mark = context.records.mark()
            with posting(context, Cause("시험", context.now)) as changes:
                changes.add_money("c1", amount)
            if amount == 1:
                context.records.rewind(mark)
    with look(community) as context:
        assert [entry.change for entry in entries_of(context, 2)] == [2]


def test_taking_back_adds_the_opposite_of_what_really_changed(playing):
    community = playing(BOOK)
    community.do("harin: [돌림/먹기]\ndice 4\nharin: [돌림/추락]\ngm dm: [무름/2]")
    assert (harin(community)["stats"]["체력"], harin(community)["items"]["사과"]) == (15 + 5 - 4 - 5, 2)
    assert "이미 취소" in dm_text(community.do("gm dm: [무름/2]"), "gm")


def test_taking_back_is_refused_if_somebody_would_fall_short(playing):
    community = playing(BOOK)
    community.do("harin: [돌림/송금/도윤]\ndoyun: [돌림/사기]\ndoyun: [돌림/사기]")
    before = community.state
    assert "도윤의 소지금이 모자라" in dm_text(community.do("gm dm: [되돌리기/하린]"), "gm")
    assert community.state == before


def test_undoing_a_players_command_returns_its_uses(playing):
    community = playing(BOOK)
    community.do("harin: [돌림/보물]")
    assert "할 수 없습니다" in public_text(community.do("doyun: [돌림/보물]"))
    assert "하린 소지금 -7 (현재 10코인)" in dm_text(community.do("gm dm: [되돌리기/하린]"), "gm")
    assert "소지금 +7" in public_text(community.do("harin: [돌림/보물]"))


def test_an_operators_grant_is_taken_back_whatever_happened_since_and_can_be_redone(playing):
    community = playing(BOOK)
    community.do("gm dm: [시킴/보물/하린]\nharin: [돌림/사기]\ngm dm: [실행취소]")
    assert harin(community)["money"] == 7
    community.do("gm dm: [실행취소/4]")
    assert harin(community)["money"] == 14


def test_undo_walks_back_past_a_command_that_was_taken_back_by_its_number(playing):
    community = playing(BOOK)
    community.do("harin: [돌림/보물]\ndoyun: [돌림/사기]\nharin: [돌림/사기]\ngm dm: [무름/4]")
    assert "이미 취소" in dm_text(community.do("gm dm: [되돌리기/하린]"), "gm")
    assert harin(community)["money"] == 17
    community.do("gm dm: [되돌리기/하린/더]")
    assert harin(community)["money"] == 10


def test_a_lost_item_comes_back_worn(playing):
    community = playing(BOOK)
    community.do("harin: [걸침/검]\nharin: [돌림/분실]")
    assert harin(community)["stats"]["체력"] == 15
    community.do("gm dm: [되돌리기/하린]")
    assert "검 1개(장착)" in dm_text(community.do("harin dm: [상태]"), "harin")


@pytest.mark.parametrize("seed", range(2))
def test_the_ledger_adds_up_and_undoing_everything_restores_the_start(playing, seed):
    community, chance = playing(BOOK), random.Random(seed)
    start = community.state
    for _ in range(25):
        word = chance.choice(
            ["사기", "먹기", "추락", "송금/도윤", "송금/하린", "보물", "음주", "분실", "변덕"]
        )
        community.do(f"{chance.choice(['harin', 'doyun'])}: [돌림/{word}]\nwait 60")
    with look(community) as context:
        ledger = list(whole_ledger(context))
    money = sum(entry.change for _, entries in ledger for entry in entries if entry.kind == "money")
    assert money == sum(who["money"] for who in community.state["characters"].values())
    assert len(ledger) > 10
    for each, _ in reversed(ledger[1:]):
        community.do(f"gm dm: [무름/{each.number}]")
    assert community.state == start


def test_sauvemois_columns_are_stats_with_its_bounds_and_secrecy(playing):
    community = playing(SAUVEMOI)
    assert "체력" not in public_text(community.do("harin: [돌림/치료]"))
    assert (harin(community)["hp"], harin(community)["stats"]["체력"]) == (200, 200)
    assert "체력 -20 (현재 180)" in dm_text(community.do("harin dm: [돌림/추락]"), "harin")
    community.do("gm dm: [시킴/치료/하린]\nharin: [돌림/추락]\ngm dm: [실행취소]")
    assert harin(community)["hp"] == 160


def test_no_row_changes_sauvemois_stats_during_a_duel(playing):
    community = playing(SAUVEMOI)
    community.do("gm dm: [전투/하린/도윤]")
    assert "게임이 끝난 뒤에" in dm_text(community.do("harin dm: [돌림/치료]"), "harin")
    assert harin(community)["hp"] == 150
