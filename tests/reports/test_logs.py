from dataclasses import replace
from datetime import date

import pytest

from josagye.errors import UserError
from josagye.platforms.base import Rejected
from josagye.referee.commitments import COMMITMENTS
from josagye.reports.logs import battle_log, day_log, list_days, list_games, season_log
from josagye.reports.verify import verify_log
from tests.reports.plays import LINEUPS, OPENING, READY, SEASON, mover, play_out, play_turn, report

DAY = date(2027, 1, 4)


def secret_of(community):
    return report(community, lambda context: context.records.need(COMMITMENTS, "duel-1")[-1].secret)


def test_a_day_has_every_public_post_once_and_in_order(club):
    community = club(SEASON)
    community.do(f"{LINEUPS}\n{READY}\nseoa: 힘내!\nharin: (숨을 고른다.)")
    play_out(community)
    log = report(community, day_log, DAY)
    posts = [post for post in community.sandbox.platform.posts.values() if not post.direct]
    for post in posts:
        quoted = "".join(f"\n│ {line}" for line in post.text.splitlines())
        author = "조사계" if post.author == "josagye" else f"@{post.author}"
        entries = [entry.rstrip() for entry in log.split("\n\n") if f" · 글 {post.id} · {author}" in entry]
        in_a_game_or_announced = post.author != "seoa"
        assert [entry.endswith(quoted) for entry in entries] == [True] * in_a_game_or_announced
    landmarks = ["의 맵]", "■ 전투 duel-1 · 하린, 도윤", "(숨을 고른다.)", "1턴]", "3턴]", "열쇠", "결산]"]
    assert sorted(landmarks, key=log.index) == landmarks


def test_each_day_has_its_own_games(club):
    community = club(SEASON)
    community.do(f"{LINEUPS}\nclock 2027-01-05 00:30\ngm dm: [몰수/도윤]\nclock 2027-01-05 13:00")
    community.do("gm dm: [전투/서아/나래]")
    first, second = (report(community, day_log, day) for day in report(community, list_days))
    assert "몰수패" in first and "duel-2" not in first
    assert "1월 5일의 맵" in second and "duel-1" not in second
    assert [(game.id, game.ended) for game in report(community, list_games)] == [
        ("duel-1", True),
        ("duel-2", False),
    ]
    assert all(log.split("\n", 3)[3] in report(community) for log in (first, second))


def test_the_public_log_is_the_same_over_different_hidden_state(club):
    def public_logs(rewards, roster, whispers):
        community = club(f"{SEASON}\nrewards = {rewards}", roster)
        # The night is not over, so neither the later cell nor anyone's HP has been revealed.
        community.do(LINEUPS.replace("\nclock", f"\n{whispers}\nclock") + f"\n{READY}")
        play_turn(community)
        community.do(f"{whispers}\nclock 2027-01-04 21:05")
        play_turn(community)
        logs = (battle_log, "duel-1"), (day_log, DAY), (season_log,)
        return [report(community, *log) for log in logs], report(community, full=True)

    plain, plain_full = public_logs('{ "소모품" = 2 }', [], "")
    busy, busy_full = public_logs(
        '{ "기억구슬" = 2 }',
        ["하린,harin,기사단,5,3,2,자가회복,170", "서아,seoa,기사단,5,3,2,보호막"],
        "seoa dm: [보호막/하린]\nharin dm: [상태]\ngm dm: [수정/도윤/체력/155]\ndoyun dm: [이의/비밀 사유]",
    )
    assert plain == busy
    assert all("2턴] " in log and "□ 주사위 6개" in log for log in busy)
    for hidden in ("기억구슬", "보호막 40", "155", "비밀 사유", "자가회복"):
        assert hidden in busy_full and hidden not in plain_full


@pytest.mark.parametrize("reach", ["followers", "group", "direct"])
def test_a_post_that_the_public_could_not_read_stays_out(club, reach):
    community = club()
    community.do(OPENING)
    platform = community.sandbox.platform
    read = platform.read

    def narrowly(*args):
        batch = read(*args)
        return replace(batch, posts=[replace(post, reach=reach) for post in batch.posts])

    platform.read = narrowly
    community.do(f"{mover(community)}: 우리끼리 얘기 [D50]\nharin: 우리끼리 수다")
    assert "우리끼리" not in report(community)
    assert [report(community, full=True).count(f"│ 우리끼리 {word}") for word in ("얘기", "수다")] == [1, 1]
    assert not verify_log(report(community)).faults


def test_a_skill_sent_in_public_by_mistake_is_not_kept_for_ever(club):
    community = club(roster=["하린,harin,기사단,5,3,2,주사위교환"])
    community.do(f"{OPENING}\nharin: [주사위교환]\nharin: [D50] [주사위교환]")
    assert "주사위교환" not in report(community)


def test_a_hunters_skill_is_no_secret(club):
    community = club()
    community.do("harin: [쥐잡기]\nharin: [참가/심안]\nharin: [시작]\nharin: 눈을 감는다. [스킬]")
    assert "눈을 감는다. [스킬]" in report(community, battle_log, "hunt-1")


def test_a_secret_is_kept_until_its_post_is_up(club):
    community = club()
    community.do(OPENING)
    secret = secret_of(community)
    assert secret not in report(community) + report(community, full=True)

    def refuse(post):
        raise Rejected("거절")

    send, community.sandbox.platform.send = community.sandbox.platform.send, refuse
    community.do(f"{mover(community)}: [D50]\ngm dm: [몰수/도윤]")
    log = report(community)
    assert secret not in log and "몰수" not in log and "□ 주사위 2개" in log
    community.sandbox.platform.send = send
    community.do("gm dm: [재전송/전부]")
    assert secret in report(community)
    assert verify_log(report(community)).checked == 3


def test_what_does_not_exist_is_named(club):
    community = club()
    assert "아직 기록이 없습니다" in report(community)
    community.do(OPENING)
    with pytest.raises(UserError, match=r"(?s)duel-9.*duel-1 · 하린, 도윤"):
        report(community, battle_log, "duel-9")
    with pytest.raises(UserError, match=r"2027-03-01.*2027-01-04"):
        report(community, day_log, date(2027, 3, 1))
