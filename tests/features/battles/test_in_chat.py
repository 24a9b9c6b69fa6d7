"""What the scenarios cannot say: the size of posts, pictures, secrecy, logs and the pages."""

import io
from contextlib import closing

import pytest
from PIL import Image

from josagye.platforms.embedded import BOT
from josagye.rehearsal.auto_player import Stop
from josagye.rehearsal.recording import Recording
from josagye.rehearsal.setup import Setup
from josagye.reports.rulebook import rulebook
from josagye.reports.verify import verify_log
from josagye.wiring import configure
from tests.rehearsal.playing import play_as, refusals
from tests.reports.plays import report
from tests.support.club import dm_text, public_text
from tests.support.workbooks import snapshot
from tests.web.support import Client, console_beside

PAIR = "하린 | harin | 5 | 3\n도윤 | doyun | 4 | 3"
RULES = """
스탯
스탯 | 최대 | 공개
체력 | 60   |
저주 |      | 비밀

전투
전투   | 진행 | 순서      | 라운드 | 선언 | 적 조종 | 전장 | 시작 위치   | 도전
레이드 | 동시 | 힘 + 1D20 | 3      |      |         |      |             |
암투   | 동시 |           | 3      | 비밀 |         |      |             | O
결전   | 진영 |           | 2      |      | 운영진  | 5x4  | A1, A1 / E4 |

행동
행동 | 대상    | 효과                                | 문구                  | 조건      | 사용자 | 전투
공격 | 적      | 피해(대상, 힘*2 + 1D10); 저주: 저주 | {시전자}{이가} 벤다.  |           |        |
폭주 | 적      | 피해(대상, 9)                       |                       | 저주 >= 5 |        |
이동 | 칸      | 옮기기(자신, 칸)                    |                       |           |        | 결전
불꽃 | 적 전원 | 피해(대상, 1D6)                     |                       |           | 적     |

적
적 | 체력
용 | 2000

패턴
적 | 행동 | 대사
용 | 불꽃 | 용이 숨을 들이쉰다.
"""


def workbook(roster=PAIR):
    return f"명단\n이름 | 아이디 | 힘 | 저주\n{roster}\n{RULES}"


def test_a_round_of_twenty_players_takes_at_most_four_posts(club):
    names = [
        f"{surname}{given}" for surname in "김이박최" for given in ("하린", "도윤", "서아", "지호", "나래")
    ]
    handles = [f"player_{number:02}" for number in range(20)]
    community = club(
        workbook=workbook("\n".join(f"{n} | {h} | 5 | 0" for n, h in zip(names, handles, strict=True)))
    )
    community.do("gm dm: [전투시작/레이드/전원/용]")
    posts = community.do("\n".join(f"{handle}: [공격]" for handle in handles))
    assert community.state["fights"][0]["round"] == 2
    assert len(posts) <= 4
    assert all(len(post.text) + sum(len(f"@{to} ") for to in post.to) <= 500 for post in posts)
    assert {to for post in posts for to in post.to} == set(handles)
    assert all(
        f"{name}이 벤다." in public_text(posts) or f"{name}가 벤다." in public_text(posts) for name in names
    )
    assert len(community.sandbox.platform.favourites) == 19


def test_secret_declarations_and_hidden_stats_change_no_public_post(club):
    def seen(curse, secrets):
        community = club(workbook=workbook(f"하린 | harin | 5 | {curse}\n도윤 | doyun | 4 | 3"))
        script = [
            "gm dm: [전투시작/암투/하린/도윤]",
            *secrets,
            "doyun: [상태]",
            "harin dm: [공격]",
            "doyun dm: [공격]",
        ]
        posts = community.do("\n".join(["dice 7 2", *script]))
        assert community.state["fights"][0]["fighters"]["하린"]["stats"]["저주"] == 2 * curse
        assert "저주" not in dm_text(posts, "harin")
        return [(post.to, post.text) for post in posts if not post.direct]

    plain = seen(1, ["harin dm: [넘기기]"])
    assert "도윤 체력 -17" in plain[-1][1]
    assert seen(7, ["harin dm: [폭주]", "gm dm: [되돌리기/하린]", "gm dm: [대리/하린/공격]"]) == plain


def test_a_field_is_drawn_and_told_and_shown_in_the_console(club):
    community = club(workbook=workbook())
    post = next(post for post in community.do("gm dm: [전투시작/결전/하린, 도윤/용]") if post.image)
    assert post.alt_text == "결전 1라운드의 전장. 가로 5칸, 세로 4칸. 하린 A1, 도윤 A1 대 용 E4."
    width, height = Image.open(io.BytesIO(post.image)).size
    assert min(width, height) > 500
    with console_beside(community.sandbox) as console, Client(console.address) as operator:
        operator.log_in()
        page = operator.get("/").text
    assert post.alt_text in page and "대리/fight-1" in page and "[대리/하린/공격/용]" in page


def test_a_log_with_an_undo_verifies_and_the_rulebook_keeps_the_enemies_secret(club):
    community = club(workbook=workbook())
    a_round = "harin: [공격]\ndoyun: [공격]\n"
    community.do(f"gm dm: [전투시작/레이드/하린, 도윤/용]\n{a_round}")
    community.do(f"gm dm: [되돌리기/하린]\ndoyun: [공격]\n{a_round * 2}")
    found = verify_log(report(community))
    # Three rolls for the order, and in each of three rounds two attacks and two burns.
    assert (found.faults, found.caveats, found.checked) == ([], [], 3 + 3 * 4)
    rules = report(community, lambda context: rulebook(community.sandbox.configuration, context.edition))
    assert "[공격/이름] 대상: 적" in rules and "[도전/암투/이름]" in rules
    assert "불꽃" not in rules and "저주" not in rules


def test_a_die_that_no_post_shows_is_still_checked_against_the_secret(club):
    community = club(workbook=workbook().replace("저주: 저주", "저주: 1D1000000"))
    community.do("gm dm: [전투시작/암투/하린/도윤]\nharin dm: [공격]\ndoyun dm: [넘기기]\ngm dm: [몰수/도윤]")
    log, face = report(community), community.state["characters"]["하린"]["stats"]["저주"] - 3
    found = verify_log(log)
    assert found.passed and any("주사위 2의 눈은 글에 적지 않는" in caveat for caveat in found.caveats)
    assert verify_log(log.replace(f"→ {face} ", f"→ {face + 1} ")).faults


@pytest.mark.parametrize(
    ("author", "opening"),
    [("gm", "[모집/결전/용]"), ("harin", "[도전/암투/도윤]")],
    ids=["lobby", "challenge"],
)
def test_stand_ins_play_a_battle_to_its_end(author, opening):
    setup = Setup(configure({"operators": ["gm"]}), [], workbook=snapshot(workbook()))
    with closing(Recording(setup)) as recording:
        recording.post(author, opening, direct=author == "gm")
        play_as(recording, "harin", until=Stop.GAME_OVER)
        (fight,) = recording.sandbox.state()["fights"]
        assert fight["ended"] and fight["round"] > 1 and refusals(recording) == []
        assert {post.author for post in recording.sandbox.platform.history} >= {"doyun", BOT}


def test_more_handles_than_fit_a_post_are_all_mentioned(club):
    handles = [f"a_rather_long_handle_{letter}{other}" for letter in "abc" for other in "abcdefghij"]
    community = club(workbook=workbook("\n".join(f"용사{n}호 | {h} | 5 | 0" for n, h in enumerate(handles))))
    posts = [post for post in community.do("gm dm: [전투시작/암투/전원/용]") if not post.direct]
    assert all(len(post.text) + sum(len(f"@{to} ") for to in post.to) <= 500 for post in posts)
    assert [to for post in posts for to in post.to] == handles * 2  # the opening, and the first round
    assert len(community.state["fights"][0]["waiting_for"]) == 30


def against_the_dragon(club):
    """Harin alone, so that each declaration is settled at once and the next is hers again."""
    community = club(workbook=workbook())
    community.do("gm dm: [전투시작/레이드/하린/용]")
    return community, community.sandbox.thread_tip("harin")


def test_a_redraft_of_a_settled_move_is_not_taken_for_the_next_one(club):
    community, prompt = against_the_dragon(club)
    sandbox = community.sandbox
    sandbox.platform.delete(sandbox.post("harin", "검을 고쳐 쥐고 용에개 달려든다. [공격]", parent=prompt).id)
    sandbox.post("harin", "검을 고쳐 쥐고 용에게 달려든다. [공격]", parent=prompt)
    assert "이미 판정했고" in sandbox.bot_posts()[-1].text
    assert community.state["fights"][0]["round"] == 2
    sandbox.post("harin", "네", parent=sandbox.bot_posts()[-1].id)
    assert community.state["fights"][0]["round"] == 3


@pytest.mark.parametrize(
    "texts",
    [
        ("간다! [공격]", "간다! [공격]"),
        ("검을 고쳐 쥐고 달려든다. [공격]", "숨을 고르며 비늘 틈을 노린다. [공격]"),
    ],
    ids=["short", "different"],
)
def test_another_move_under_an_old_post_counts(club, texts):
    community, prompt = against_the_dragon(club)
    for text in texts:
        community.sandbox.post("harin", text, parent=prompt)
    assert community.state["fights"][0]["round"] == 3


def test_a_deleted_declaration_stands_until_its_redraft_replaces_it(club):
    community = club(workbook=workbook())
    sandbox = community.sandbox
    community.do("gm dm: [전투시작/레이드/하린, 도윤/용]")
    prompt = sandbox.thread_tip("harin")
    sandbox.platform.delete(sandbox.post("harin", "검을 고쳐 쥐고 용을 노려본다. [공격]", parent=prompt).id)
    assert community.state["fights"][0]["waiting_for"] == ["도윤"]
    sandbox.post("harin", "검을 고쳐 쥐고 용을 노려본다. [넘기기]", parent=prompt)
    assert "하린은 차례를 넘깁니다." in public_text(community.do("doyun: [공격]"))


def test_a_move_that_is_deleted_before_its_answer_is_up_is_answered_in_the_thread(club):
    community, prompt = against_the_dragon(club)
    platform = community.sandbox.platform
    send = platform.send

    def delete_first(post):
        if post.reply_to in platform.posts and platform.posts[post.reply_to].author == "harin":
            platform.delete(post.reply_to)
        return send(post)

    platform.send = delete_first
    (answer,) = community.do("harin: [공격]")
    assert answer.parent == prompt and "하린의 공격" in answer.text


@pytest.mark.parametrize("yes", ["[수락]", "네"])
def test_of_two_challenges_a_reply_takes_the_one_that_it_answers(club, yes):
    community = club(workbook=workbook(f"{PAIR}\n서아 | seoa | 3 | 0"))
    (first,) = community.do("harin: [도전/암투/도윤]")
    community.do("seoa: [도전/암투/도윤]")
    community.sandbox.post("doyun", yes, parent=first.id)
    assert community.state["fights"][0]["waiting_for"] == ["하린", "도윤"]


def test_all_who_joined_hear_that_a_start_is_taken_back(club):
    community = club(workbook=workbook())
    community.do("gm dm: [모집/레이드/용]\nharin: [참가]\ndoyun: [참가]\ngm dm: [시작]")
    (notice,) = (post for post in community.do("gm dm: [실행취소]") if not post.direct)
    assert set(notice.to) == {"harin", "doyun"} and "[참가]" in notice.text
