from datetime import timedelta

from josagye.platforms.base import Quota
from tests.worker.rig import START

RESET = START + timedelta(minutes=5)


def test_one_account_gets_ten_casual_replies_a_minute_and_loses_none(rig):
    for sides in range(1, 16):
        rig.say("kim", f"[D{sides}]")
    assert len(rig.posts) == 10
    assert len(rig.say("lee", "[D50]")) == 1
    rig.wait(60)
    answered = [post.text.split()[0] for post in rig.posts if post.to == ("kim",)]
    assert answered == [f"1D{sides}" for sides in range(1, 16)]


def test_a_flood_from_one_account_is_cut_to_its_newest(rig):
    for sides in range(1, 301):
        rig.platform.mention("kim", f"[D{sides}]")
    rig.wait(15 * 60, step=60)
    assert len(rig.posts) <= 10 + 1 + 100
    assert [post.text.split()[0] for post in rig.posts[-100:]] == [f"1D{n}" for n in range(201, 301)]


def test_near_the_limit_the_duel_goes_first_and_operators_hear_of_it_once(rig):
    rig.duel()
    rig.platform.quota = Quota(300, 25, RESET)
    rig.say("kim", "[D50]")
    rig.say("lee", "[D50]")
    assert "다음: 도윤" in rig.move("harin", "[공격포기]")[-1].text
    assert not any({"kim", "lee"} & set(post.to) for post in rig.posts)
    assert rig.told("gm").count("게시 한도") == 1
    assert [post.to for post in rig.wait(300, step=10)] == [("kim",), ("lee",)]


def test_practice_gives_way_after_casual_dice_and_before_the_season(rig):
    rig.say("seoa", "[대련/나래]")
    rig.platform.quota = Quota(300, 25, RESET)
    (opening,) = rig.say("narae", "[수락]", parent=rig.posts[-1].id)
    rig.platform.quota = Quota(300, 8, RESET)
    assert [post for post in rig.say("seoa", "[선공]", parent=opening.id) if not post.direct] == []
    assert any("하린" in post.text and not post.direct for post in rig.dm("gm", "[전투/하린/도윤]"))


def test_a_player_hears_why_a_dm_did_not_count_though_their_dice_are_held(rig):
    rig.platform.quota = Quota(300, 20, RESET)
    rig.say("seoa", "[D50]")
    rig.dm("seoa", "[고정피해]")
    assert [post.direct for post in rig.posts if post.to == ("seoa",)] == [True]
