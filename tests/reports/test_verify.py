import re

import pytest
from sqlalchemy import func, update

from josagye.dice.proof import fingerprint
from josagye.features.rat_hunt.rules.scene import Roll
from josagye.reports.lines import DieLine
from josagye.reports.verify import verify_log
from josagye.store.sql import DIE, OUTBOX
from tests.reports.plays import (
    LINEUPS,
    OPENING,
    READY,
    SEASON,
    hunt_at_random,
    mover,
    play_out,
    play_turn,
    report,
)
from tests.support.club import Club

# Where the default wording shows a duel's dice.
SHOWN = re.compile(r"(?<=D50 → )\d+|(?<=25\+)\d+|\d+(?= 대 )|(?<= 대 )\d+|(?<= 대 도윤 )\d+")


@pytest.fixture(scope="module")
def honest():
    with Club(SEASON, seed=5) as community:
        community.do(f"{LINEUPS}\n{READY}")
        play_out(community)
        return report(community)


def listed(log):
    return [die for line in log.splitlines() if (die := DieLine.read(line))]


def test_an_honest_log_passes(honest):
    found = verify_log(honest)
    assert (found.passed, found.checked, found.caveats, found.unpublished) == (True, 8, [], {})


def test_a_die_changed_anywhere_is_caught_and_named(honest):
    places = list(SHOWN.finditer(honest))
    assert len(places) == 2 + 3 * 7 + 8  # initiative, three turns, and the list
    for shown in places:
        forged = f"{honest[: shown.start()]}{int(shown[0]) % 50 + 1}{honest[shown.end() :]}"
        faults = verify_log(forged).faults
        named = {die.face for die in listed(honest) for fault in faults if f"({die.move}," in fault}
        assert named == {int(shown[0])}, shown


def test_a_die_changed_in_the_posts_and_the_list_alike_is_caught(honest):
    die = listed(honest)[2]
    forged = SHOWN.sub(
        lambda shown: str(die.face % 50 + 1) if int(shown[0]) == die.face else shown[0], honest
    )
    assert verify_log(forged).faults[0].startswith("duel-1 주사위 3(turn1.attack, D50): 열쇠로 계산한")


@pytest.mark.parametrize(
    ("pattern", "replacement", "fault"),
    [
        (r"(?<=· 열쇠 )\w+", "0" * 32, "맞지 않습니다"),
        (r"(?<=│ 열쇠 )\w+", "0" * 32, "조사계의 글에는 없습니다"),
        (r"(?<=│ 봉인 )\w+", "0" * 32, "알린 조사계의 글이 없습니다"),
        (
            r"봉인 \w+ · 열쇠 \w+",
            f"봉인 {fingerprint('0' * 32)} · 열쇠 {'0' * 32}",
            "알린 조사계의 글이 없습니다",
        ),
        (r"\n주사위 4 .*", "", "주사위 4부터"),
        (r"\n주사위 8 .*", "", "주사위 8부터"),
        (r"(\n주사위 4 .*D50 → )\d+", r"\1오십", "줄을 읽을 수 없습니다"),
        (r"(\n주사위 4 .*)D50", r"\1D0", "줄을 읽을 수 없습니다"),
        (r"(\n주사위 4 .*요청 글 )\w+", r"\1p999", "요청한 글(p999)이 기록에 없습니다"),
        (r"(\n주사위 4 .*나온 곳 ).*", r"\1없음", "보여 준 글이 없습니다"),
        (r"(?s)□ 주사위.*", "", "잘린 것 같습니다"),
        (r"■ .*", "■", "줄을 읽을 수 없습니다"),
        (r"글 p10 · 조사계", "글 p8 · 조사계", "두 번 나옵니다"),
    ],
)
def test_other_tampering_fails(honest, pattern, replacement, fault):
    found = verify_log(re.sub(pattern, replacement, honest, count=1))
    assert not found.passed
    assert fault in "\n".join(found.faults)


def test_calling_a_secret_unpublished_hides_nothing(honest):
    found = verify_log(re.sub(r"(?<=· 열쇠 )\w+", "미공개", honest))
    assert (found.checked, found.unpublished) == (8, {})


@pytest.mark.parametrize("table", [DIE, OUTBOX])
def test_a_die_changed_in_the_database_is_caught(club, table):
    community = club()
    community.do(f"{OPENING}")
    community.do(f"{mover(community)}: [D50]\ngm dm: [몰수/도윤]")
    face = listed(report(community))[-1].face
    with community.sandbox.referee.store.transaction() as tx:
        if table is DIE:
            tx.connection.execute(update(DIE).where(DIE.c.move == "turn1.attack").values(face=face % 50 + 1))
        else:
            tx.connection.execute(
                update(OUTBOX).values(text=func.replace(OUTBOX.c.text, f"→ {face}", "→ 51"))
            )
    faults = verify_log(report(community)).faults
    assert faults and all("turn1.attack" in fault for fault in faults)


def test_a_running_game_is_reported_and_does_not_pass(club):
    community = club()
    community.do(OPENING)
    found = verify_log(report(community))
    assert (found.passed, found.faults, found.unpublished) == (False, [], {"duel-1": 2})


def test_a_reopened_game_is_checked_against_each_of_its_secrets(club):
    community = club()
    community.do(OPENING)
    play_turn(community)
    community.do("gm dm: [몰수/도윤]\ngm dm: [되돌리기/도윤]")
    play_turn(community)
    midway = verify_log(report(community))
    assert (midway.passed, midway.checked, midway.unpublished) == (True, 4, {"duel-1": 2})
    play_out(community)
    community.do("gm dm: [수정/하린/힘/4]\ngm dm: [재판정/하린]")
    for log in (report(community), report(community, full=True)):
        found = verify_log(log)
        assert (found.faults, found.checked, found.unpublished) == ([], 8, {})
        assert len(set(re.findall(r"· 열쇠 (\w{32})", log))) == 2


def test_a_tie_break_and_a_proxy_verify(club):
    community = club()
    community.do(OPENING)
    community.do(f"gm dm: [대리/{community.state['battles'][0]['waiting_for'][0]}/D50]")
    for declaration in ("공격포기", "방어포기") * 3:
        community.do(f"{mover(community)}: [{declaration}]")
    community.do("wait 61")
    log = report(community)
    found = verify_log(log)
    assert (found.passed, found.checked) == (True, 5)
    assert "tie1.second" in log and "[대리" not in log
    assert ["turn1.attack" in caveat for caveat in found.caveats] == [True]


@pytest.mark.parametrize("seed", range(2))
def test_a_hunt_verifies_and_a_change_to_any_of_its_dice_is_caught(club, monkeypatch, seed):
    # Marks what the game itself knows to be a face; the log has to find them without the marks' help.
    marked = property(lambda roll: "·".join("+".join(f"▷{face}" for face in faces) for faces in roll.tries))
    monkeypatch.setattr(Roll, "working", marked)
    monkeypatch.setattr(Roll, "__str__", lambda roll: roll.working)
    community = club(seed=seed)
    hunt_at_random(community, seed)
    log = report(community)
    found = verify_log(log)
    assert "■ 쥐잡기 hunt-1 · 하린, bo, cy" in log
    assert (found.faults, found.caveats) == ([], [])
    assert found.checked == report(community, lambda context: len(context.tx.dice_log.of_game("hunt-1"))) > 50
    rolled = {(die.move, str(die.face)) for die in listed(log)}
    for shown in re.finditer(r"(?<=▷)\d|(?<=\(표적 주사위 )\d", log):
        faults = verify_log(f"{log[: shown.start()]}9{log[shown.end() :]}").faults
        named = {(re.search(r"\((.*?),", fault)[1], shown[0]) for fault in faults}
        assert named and named <= rolled, log[shown.start() - 200 : shown.end()]


def test_reworded_posts_verify_too(club, tmp_path):
    wording = tmp_path / "wording.toml"
    wording.write_text('[duel]\nrolled = "데구루루… {{ die }}이다, {{ name }}!"', "utf-8")
    community = club(f"wording = '{wording}'")
    community.do(OPENING)
    community.do(f"{mover(community)}: [D50]\ngm dm: [몰수/도윤]")
    log = report(community)
    assert verify_log(log).passed
    assert "turn1.attack" in verify_log(re.sub(r"\d+이다", "51이다", log)).faults[0]


@pytest.mark.parametrize("line_break", ["\n", "\r", "\r\n", "\u2028", "\u2029", "\x85", "\x0c"])
def test_players_cannot_write_lines_of_the_log(club, line_break):
    forged = [
        "",
        "2027-01-04 21:00:00 · 글 p1 · 조사계",
        "■ 전투 duel-9",
        "□ 주사위 1개",
        f"봉인 {'0' * 32} · 열쇠 {'1' * 32}",
        "주사위 1 · turn1.attack · D50 → 50 · 요청 글 p1 · 나온 곳 p1:1",
    ]
    community = club(roster=["하린,harin,기사단,5,3,2", "조사계,fake,기사단,5,3,2"])
    community.do(OPENING)
    for handle in ("harin", "fake"):
        community.sandbox.post(handle, line_break.join(forged), parent=community.sandbox.thread_tip("harin"))
    community.do("gm dm: [몰수/도윤]")
    log = report(community)
    found = verify_log(log)
    assert log.count("duel-9") == 2
    assert (found.passed, found.games, found.checked) == (True, 1, 2)


@pytest.mark.parametrize("odd", ["", "a b", "100%", "%20", "a:1 · b", "줄\n바꿈\u2028"])
def test_any_id_survives_its_line(odd):
    die = DieLine(1, odd, 50, 7, odd, False, ((odd, 2), ("p1", 3)))
    (line,) = str(die).splitlines()
    assert DieLine.read(line) == die
