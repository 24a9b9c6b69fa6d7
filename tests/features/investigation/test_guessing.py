"""Guessing teaches nothing: a night goes the same whether the locked things exist or not."""

import random
import re

import pytest

from josagye.rehearsal.buttons import buttons_for

# A row that starts with ! is locked for everyone, all night.
HOUSE = """
명단
이름 | 아이디 | 진영 | 소지금
하린 | harin | 탐정 | 4
서아 | seoa | 탐정 | 4

스탯
스탯 | 공개 | 범위
스위치 | 비밀 | 공용

상점
아이템명 | 가격
금열쇠 | 비매품

설정
항목 | 값
하루 조사 횟수 | 6

진입
장소명 | 진입 시 문구 | 조건 | 비용 | 공개 | 현재 진입 가능
현관 | [우편함]과 [액자], [철제 금고]가 있고 [서재]와 [다락방]으로 이어집니다.
서재 | [책상]이 있습니다. | | 소지금: 1
밀실 | [낙서]가 있습니다. | | | 숨김
!다락방 | 비밀 | 금열쇠 >= 1
!지하실 | 비밀 | | | | X
!아지트 | 비밀 | 진영 = "공범" | 소지금: 99 | DM
!보물고 | 비밀 | | 금열쇠: 1 | 숨김

조사
장소명 | 조사 포인트 | 조사 시 문구 | 조건 | 비용 | 공개 | 선착순 | 확률
현관 | 우편함 | 비었습니다.
현관 | 액자 | [비밀 서랍]이 나옵니다. | | | DM
현관 | 비밀 서랍 | 사진입니다. | | | | 1
현관 | 우산꽂이 | 아무도 말해 주지 않은 곳입니다.
!현관 | 철제 금고 | 비밀 | 스위치 = 1
!현관 | 우편물 | 비밀 | 금열쇠 >= 1 | 소지금: 1 | DM
!현관 | 벽난로 | 비밀 | | 소지금: 99 | 숨김
!현관 | 양탄자 | 비밀 | | | | 0
서재 | 책상 | 깨끗합니다.
!서재 | 책장 | 비밀 | | | | | 0
!다락방 | 궤짝 | 비밀
밀실 | 낙서 | 범인은 집사.
"""
WITH_LOCKED, WITHOUT = HOUSE.replace("\n!", "\n"), re.sub(r"\n!.*", "", HOUSE)
LOCKED = ("다락방", "지하실", "아지트", "보물고", "철제 금고", "우편물", "벽난로", "양탄자", "책장", "궤짝")
OPEN = ("현관", "서재", "밀실", "우편함", "액자", "비밀 서랍", "우산꽂이", "책상", "낙서")
SLIPS = ("다락밤", "지하", "철제 금괴", "금고", "우펀물", "책잔", "비밀 서럽", "우산꼬지", "밀싈", "허공")
GUESSES = ("[진입/{}]", "[이동/{}]", "[조사/{}]", "[{}]", "슬쩍 [{}] 쪽을 본다.", "[{} 조사]", "[도움말/{}]")
OTHERS = (
    "[조사]",
    "[조사]",
    "[도움말]",
    "[도움말/조사]",
    "[장소 목록]",
    "[동행/하린]",
    "[동행/서아]",
    "네",
    "[나가기]",
)


def night(seed):
    """Steps as a handle, whether by DM, and a text."""
    chance = random.Random(seed)
    yield from (("harin", False, "[진입/현관]"), ("seoa", True, "[진입/현관]"))
    for _ in range(45):
        name = chance.choice(chance.choice((LOCKED, LOCKED, OPEN, SLIPS)))
        text = chance.choice(OTHERS) if chance.random() < 0.25 else chance.choice(GUESSES).format(name)
        yield chance.choice(("harin", "seoa")), chance.random() < 0.5, text


def play(community, handle, direct, text):
    return community.do(f"{handle}{' dm' * direct}: {text}")


def buttons(community, handle):
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        return buttons_for(context, handle)


def pacing(community):
    """What decides when each post goes out, and whether it may be dropped, under a tight quota."""
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        rows = [context.tx.outbox.by_post(post.id) for post in community.sandbox.bot_posts()]
    return [(row.lane, row.priority, row.asker, row.expires_at, row.refused) for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_locked_things_leave_no_trace(club, seed):
    real, bare = club(workbook=WITH_LOCKED), club(workbook=WITHOUT)
    for step in night(seed):
        heard, expected = (
            [(p.at, p.to, p.direct, p.parent, p.text) for p in play(c, *step)] for c in (real, bare)
        )

        assert heard == expected, step
        assert buttons(real, step[0]) == buttons(bare, step[0]), step
    assert pacing(real) == pacing(bare)
    assert sum("찾을 수 없습니다" in post.text for post in real.sandbox.bot_posts()) > 8


@pytest.mark.parametrize("seed", range(3, 6))
def test_no_help_suggestion_or_button_names_what_was_not_shown(club, seed):
    community, known = club(workbook=WITH_LOCKED), {"harin": "", "seoa": ""}
    for handle, direct, text in night(seed):
        posts = play(community, handle, direct, text)
        for post in posts:
            only_repeats = "찾을 수 없습니다" in post.text or text == "[조사]" or "도움말" in text
            for reader in post.to:
                news = [name for name in (*OPEN, *LOCKED) if name in post.text and name not in known[reader]]
                assert not (only_repeats and news), (text, post.text)
                # A right guess is knowledge too.
                known[reader] += post.text if only_repeats else post.text + text
        offered = " ".join(button.text + button.target for button in buttons(community, handle))

        assert all(name in known[handle] for name in (*OPEN, *LOCKED) if name in offered), offered
        assert "밀실" not in offered


def test_a_locked_place_a_locked_point_and_a_made_up_one_get_one_answer(club):
    community = club(workbook=WITH_LOCKED)
    community.do("harin: [진입/현관]")
    guesses = (
        "[진입/아지트]",
        "[진입/보물고]",
        "[조사/철제 금고]",
        "[벽난로]",
        "[진입/허공]",
        "[조사/허공]",
        "[허공]",
    )

    answers = {(post.direct, post.text) for text in guesses for post in play(community, "harin", False, text)}

    assert answers == {(False, "지금은 찾을 수 없습니다.")}
    assert len({(*row[:3], row[4]) for row in pacing(community)[-len(guesses) :]}) == 1
