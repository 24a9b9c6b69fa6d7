"""The known ways in which a secret gets out, one by one."""

import logging
from dataclasses import replace

import pytest

from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.platforms.base import Rejected
from josagye.worker.budget import CASUAL_A_MINUTE
from tests.features.sauvemoi.chatting import OPENING, SEASON, send
from tests.support.club import dm_text, public_text

NOON = "clock 2027-01-04 12:00"


def harin_with(skill, hp=200):
    return f"하린,harin,기사단,5,3,2,{skill},{hp}"


@pytest.mark.parametrize("command", ["[배치/1 @doyun]", "[배치/@doyun]", "[스킬/@doyun]", "[교체/＠doyun]"])
def test_a_dm_that_echoes_a_handle_does_not_mention_it(club, command):
    (answer,) = club(SEASON, [harin_with("정찰")]).do(f"{NOON}\nharin dm: {command}")[1:]
    assert answer.to == ("harin",)
    assert "@doyun" not in answer.text


def test_a_dm_that_fails_is_never_resent_more_widely(club):
    community = club(roster=[harin_with("반사", 137)])
    platform = community.sandbox.platform
    deliver = platform.send

    def refuse_harins_dms(post):
        if post.visibility == "direct" and post.to[0].handle == "harin":
            raise Rejected("DM을 받지 않는 계정입니다")
        return deliver(post)

    platform.send = refuse_harins_dms
    posts = community.do("harin: [상태]\nwait 3600\nrestart")
    assert [post.to for post in posts] == [("gm",)]
    assert "137" not in posts[0].text


def test_the_answer_to_a_deleted_request_is_still_a_dm(club):
    community = club()
    platform = community.sandbox.platform
    read = platform.read

    def delete_once_read(*args):
        batch = read(*args)
        for post in batch.posts:
            platform.delete(post.id)
        return batch

    platform.read = delete_once_read
    community.sandbox.post("harin", "[상태]")
    assert [(post.direct, post.to) for post in community.sandbox.bot_posts()] == [(True, ("harin",))]


@pytest.mark.parametrize("reach", ["public", "followers", "group"])
def test_only_a_dm_to_the_bot_alone_is_private(club, reach):
    community = club(SEASON, [harin_with("보호막", 137)])
    community.do(NOON)
    for command in ("[스킬]", "[배치/1 하린]", "[스탯/8/1/1]"):
        assert "DM으로" in send(community, "harin", command, reach=reach)[0].text
    (status,) = send(community, "harin", "[상태]", reach=reach)
    assert (status.direct, status.to) == (True, ("harin",))
    sheet = community.state["characters"]["하린"]
    assert (sheet["shield"], sheet["strength"], community.state["map"][0]["fighters"]) == (0, 5, [])


def test_in_public_every_skill_command_gets_the_same_answer_from_anyone(club):
    community = club(roster=[harin_with("고정피해"), "서아,seoa,기사단,5,3,2,보호막"])
    community.do(f"seoa dm: [스킬]\n{OPENING}")
    commands = ["[스킬]", "[스킬/도윤/30]", "[교체/서아]", *(f"[{skill.name}]" for skill in SKILLS.values())]
    asked = [("harin", command) for command in commands]
    asked += [(handle, "[보호막]") for handle in ("doyun", "seoa", "stranger")]
    answers = {public_text(community.do(f"wait 20\n{handle}: {command}")) for handle, command in asked}
    assert len(answers) == 1
    assert "DM으로" in answers.pop()


@pytest.mark.parametrize("skill", ["보호막", "응급치료", "수혈"])
def test_healing_an_enemy_gets_one_refusal_whatever_their_state(club, skill):
    enemies = {"도윤": 200, "나래": 5, "시온": 0, "유나": 20}
    rows = [f"{name},enemy{hp},마법사단,5,3,2,보호막,{hp}" for name, hp in enemies.items()]
    community = club(roster=[harin_with(skill), *rows])
    community.do("enemy5 dm: [스킬]\ngm dm: [전투/서아/유나]")
    answers = {dm_text(community.do(f"harin dm: [스킬/{name}/10]"), "harin") for name in enemies}
    assert len(answers) == 1
    assert "자기 진영" in answers.pop()


def test_a_lineups_answer_does_not_depend_on_the_enemys(club):
    def answers(enemy):
        community = club(SEASON)
        community.do(f"{NOON}\ndoyun dm: [배치/{enemy}]")
        own = "harin dm: [배치/1 도윤]\nharin dm: [배치/1 하린]\nharin dm: [배치] [상태]"
        return [post.text for post in community.do(f"{own}\nwait 21600") if post.to != ("gm",)]

    assert answers("1 도윤") == answers("없음")


@pytest.mark.parametrize("skill", ["dice_swap", "hp_swap"])
def test_a_window_does_not_end_early_for_a_holder_who_has_decided(club, skill):
    def times(dm):
        community = club(roster=[harin_with(skill), f"도윤,doyun,마법사단,5,3,2,{skill}"])
        community.do(f"{OPENING}\nharin: [공격포기]\ndoyun: [방어포기]\ndoyun: [공격포기]\nharin: [방어포기]")
        posts = community.do(
            f"harin: [D50] [공격]\ndoyun: [D50] [방어]\nharin dm: {dm}\ndoyun dm: {dm}\nwait 200"
        )
        return [post.at for post in posts if not post.direct]

    assert times("[스킬]") == times("[상태]")


def test_refused_dms_do_not_hold_up_their_authors_public_answers(club):
    community = club()
    community.sandbox.platform.metered = True
    community.do("harin dm: [스킬]\n" * CASUAL_A_MINUTE)
    assert "1D6" in public_text(community.do("harin: [1D6]"))


def test_the_shuffle_comes_from_a_secret_and_not_from_the_date(club):
    def rewards(seed):
        community = club(SEASON, seed=seed)
        community.do(NOON)
        return tuple(cell["reward"] for cell in community.state["map"])

    assert len({rewards(seed) for seed in range(4)}) > 1


@pytest.mark.parametrize("seed", range(3))
def test_asking_for_a_consumable_again_tells_no_more(club, seed):
    community = club(SEASON, [harin_with("소모품탐지"), "서아,seoa,기사단,5,3,2,보호막"], seed)
    community.do(f"{NOON}\nseoa dm: [스킬/하린]")
    pauses = ("wait 1", "restart", "wait 77", "clock 2027-01-04 19:00", "clock 2027-01-05 11:00")
    (answer,) = {dm_text(community.do(f"{pause}\nharin dm: [스킬]")[-1:], "harin") for pause in pauses}
    (cell,) = [cell for cell in community.state["map"] if f"{cell['cell']}번 칸" in answer]
    assert cell["reward"] == "소모품"


def test_taking_back_a_skill_that_has_not_shown_is_not_announced(club):
    community = club(roster=[harin_with("자가회복", 100)])
    community.do(f"{OPENING}\nharin dm: [스킬]")
    assert public_text(community.do("gm dm: [되돌리기/하린]")) == ""
    assert "자가회복" not in public_text(community.do("harin: [공격포기]"))
    assert community.state["characters"]["하린"]["hp"] == 100


def test_an_undo_hands_out_no_fresh_die(club):
    community = club()
    community.do(f"{OPENING}\ndice 2\nharin: [D50] [공격]\ngm dm: [되돌리기/하린]\ndice 50")
    assert "25+2=27" in public_text(community.do("harin: [D50] [공격]"))


def test_a_crash_in_a_skill_tells_neither_the_public_nor_the_log(club, caplog, monkeypatch):
    def crash(camp, cast):
        raise ValueError(cast)

    monkeypatch.setitem(SKILLS, "scout", replace(SKILLS["scout"], use=crash))
    caplog.set_level(logging.DEBUG, "josagye")
    community = club(SEASON, [harin_with("정찰", 137)])
    community.do(f"{NOON}\nharin dm: [배치/7 서아]")
    posts = community.do("harin dm: [스킬/도윤]")
    assert "ValueError" in caplog.text
    assert public_text(posts) == ""
    assert [word for word in ("정찰", "도윤", "서아", "hp=137", "소모품") if word in caplog.text] == []
