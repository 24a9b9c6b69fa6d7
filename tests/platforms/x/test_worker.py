"""The whole referee on X, at X's documented limits, with each open question answered both ways."""

from datetime import datetime

import pytest

from tests.standins.x_http import HANG_UP, Response
from tests.standins.x_world import LINK

DM_ROUND = 100  # seconds in which the DM feed is certainly read again


def to_first_turn(bot):
    bot.say("[전투/하린/도윤]")
    bot.chance.queue += [40, 10]
    for handle in ("harin", "doyun"):
        bot.reply(handle, "[선공]", wait=DM_ROUND)


def hp(bot):
    return [who["hp"] for who in bot.state["characters"].values()]


@pytest.mark.parametrize("third_party_mentions", [True, False])
@pytest.mark.parametrize("self_replies", [True, False])
def test_a_duel_ordered_by_dm_is_played_whatever_x_allows(x, community, third_party_mentions, self_replies):
    x.third_party_mentions, x.self_replies = third_party_mentions, self_replies
    bot = community()
    x.dm("gm", "[전투/하린/도윤]")
    bot.wait(DM_ROUND)
    bot.chance.queue += [40, 10, 5, 30]
    for handle, text in (("harin", "[선공]"), ("doyun", "[선공]"), ("harin", "[D50] [공격]")):
        bot.reply(handle, text, wait=DM_ROUND)
    bot.reply("doyun", "[D50] [방어]", wait=1)
    x.dm("harin", "[스킬]")
    bot.wait(3 * DM_ROUND)
    # The clock's judgement has no post to answer. The dice are swapped: 25+30 against 25+5.
    assert (x.bot_posts()[-1].parent is not None) == self_replies
    assert hp(bot) == [200, 175]
    bot.reply("doyun", "[도주]", wait=DM_ROUND)
    assert bot.state["battles"][0]["winner"] == "하린"
    assert ({"harin", "doyun"} <= x.bot_posts()[-1].reaches) == (third_party_mentions or self_replies)
    assert [detail for _, detail in x.refusals if "Too Many" in detail] == []
    assert [len(x.dms_to(handle)) for handle in ("gm", "harin", "doyun")] == [1, 1, 0]


def test_dice_are_answered_at_once_and_a_declaration_waits_for_the_skill_before_it(x, community):
    bot = community()
    to_first_turn(bot)
    bot.chance.queue += [5]
    bot.reply("harin", "[D50] [공격]", wait=DM_ROUND)
    reads = x.count("dm_events")
    while x.count("dm_events") == reads:
        bot.wait(5)
    bot.chance.queue += [17]
    bot.reply("doyun", "[D50]")
    assert "D50 → 17" in bot.latest
    bot.dm("doyun", "[스킬]")
    bot.reply("doyun", "[방어포기]")
    assert (x.count("dm_events"), hp(bot)) == (reads + 1, [200, 200])
    bot.wait(DM_ROUND)
    assert hp(bot) == [200 - 20, 200 - 10 - 30]


def test_without_dms_nothing_waits_and_operators_enter_skills_and_lineups(x, community):
    x.access = "read-write"
    x.skip_to(datetime.fromisoformat("2027-01-04T13:00+09:00"))
    bot = community("schedule.first_day = 2027-01-04")
    assert "1번 하린" in bot.say("[대리/하린/배치/1 하린]").text
    bot.say("[전투/하린/도윤]")
    bot.chance.queue += [10, 40]
    for handle in ("harin", "doyun"):
        bot.reply(handle, "[선공]")
    assert not bot.say("[대리/도윤/스킬]").refused
    bot.reply("doyun", "[공격포기]")
    assert (hp(bot), bot.state["battles"][0]["waiting_for"]) == ([180, 190], ["하린"])
    assert x.count("dm_events") == 1


def test_a_duel_goes_on_when_dms_stop_being_readable(x, community, caplog):
    bot = community()
    to_first_turn(bot)
    x.access = "read-write"
    bot.reply("harin", "[공격포기]", wait=DM_ROUND)
    assert bot.state["battles"][0]["waiting_for"] == ["도윤"]
    assert "josagye say" in caplog.text


def test_a_dm_from_a_run_without_access_is_not_acted_on_in_the_next(x, community):
    bot, access = community(), x.access
    x.access = "read-write"
    bot.restart()
    x.dm("gm", "[전투/하린/도윤]")
    bot.wait(700, step=100)
    x.access = access
    bot.restart()
    bot.wait(2 * DM_ROUND)
    assert bot.state["battles"] == []
    assert "DM 1개" in x.dms_to("gm")[-1].text


def test_an_edit_rolls_nothing_again(x, community):
    bot = community()
    roll = x.write("harin", "[D50]")
    bot.wait(10)
    x.edit(roll, "[D100]")
    bot.wait(10)
    assert [post.parent for post in x.bot_posts()] == [roll.id]


@pytest.mark.parametrize("trouble", ["credit", "limit", "lost answer", "lost request"])
def test_each_roll_is_answered_once_through_trouble_and_a_restart(x, community, trouble):
    bot = community()
    rolls = [x.write(handle, "[D1]").id for handle in ("harin", "harin", "doyun")]
    if trouble == "credit":
        x.fail("create", Response(402, {"title": "CreditsDepleted"}))
    elif trouble == "limit":
        # It ends in ten minutes: a casual answer is not kept waiting for long.
        x.fail("create", Response(429, {}, {"x-rate-limit-reset": int(x.now().timestamp()) + 600}))
    else:
        x.fail("create", HANG_UP, after_doing_it=trouble == "lost answer")
    bot.wait(5)
    assert x.count("create")
    bot.restart()
    bot.wait(1900, step=100)
    assert sorted(post.parent for post in x.bot_posts()) == rolls


def test_a_dm_in_doubt_goes_to_the_operators_and_is_not_sent_twice(x, community):
    bot = community()
    bot.wait(DM_ROUND)
    x.fail("send_dm", HANG_UP)
    bot.dm("harin", "[상태]")
    bot.wait(2 * DM_ROUND)
    assert x.dms_to("harin") == []
    assert "[재전송/" in x.dms_to("gm")[-1].text
    bot.say("[재전송/전부]")
    assert len(x.dms_to("harin")) == 1


def test_a_declaration_outside_the_thread_is_turned_back_without_a_link(x, community):
    bot = community()
    to_first_turn(bot)
    stray = x.write("harin", "[공격포기]")
    bot.wait(DM_ROUND)
    assert x.bot_posts()[-1].parent == stray.id
    assert "타래" in bot.latest
    assert not LINK.search(bot.latest)


def test_whoever_opts_out_is_neither_answered_nor_named(x, community):
    bot = community()
    x.write("harin", "[수신거부]")
    bot.wait(10)
    x.write("harin", "[D50]")
    bot.say("[전투/하린/도윤]")
    bot.wait(10)
    assert [post.reaches for post in x.bot_posts()] == [{"doyun"}]


def test_a_hunt_is_played_and_each_post_reaches_the_next_player(x, community):
    bot = community()
    x.write("harin", "[쥐잡기]")
    bot.wait(DM_ROUND, step=20)
    for handle, text in (("harin", "[참가/도발]"), ("seoa", "[참가/심안]"), ("harin", "[시작]")):
        bot.reply(handle, text)
    for _ in range(60):
        if (hunt := bot.state["hunts"][0])["result"]:
            break
        (handle,) = hunt["waiting_for"]
        assert handle in x.bot_posts()[-1].reaches
        bot.reply(handle, "[공격]")
    assert hunt["result"] in ("won", "lost")
    assert x.refusals == []
