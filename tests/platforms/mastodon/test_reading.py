import random
from dataclasses import replace
from datetime import timedelta

import pytest

from josagye.messages import Account
from josagye.platforms.base import RateLimited, Unavailable
from tests.standins.mastodon import FAULTS, HOST, STOCK, VARIANTS, Answer, Limit


def crowd(server, count, **options):
    return [server.mention(f"fan{number % 7}", f"[D50] {number}", **options).id for number in range(count)]


def requests_for(link, action):
    before = len(link.server.requests)
    action()
    return len(link.server.requests) - before


def test_a_mention_arrives_as_its_author_wrote_it(each):
    opening = each.server.write("bot", "전투")
    text = '(숨을 고른다.)\n\n<검> & "방패"\n[공격] #전투 https://standin.test/@bot/115000000000000000123?a=1&b=2'
    sent = each.server.mention("Harin", text, parent=opening.id, warning="[D50]", media=[{"id": "1"}])
    (post,) = each.read()
    assert post.author == Account(sent.author.id, "harin", HOST)
    assert post.text == f"[D50]\n\n@bot {text}"
    assert (post.id, post.parent, post.has_media, post.from_bot) == (sent.id, opening.id, True, False)
    assert abs(post.at - sent.at) < timedelta(milliseconds=1)


def test_a_backlog_comes_whole_in_order_and_once(each):
    first = crowd(each.server, 3)
    assert each.read_ids() == first
    backlog = crowd(each.server, 250)
    each.restart()
    assert each.read_ids()[-250:] == backlog
    assert each.read() == []


def test_a_strangers_dm_is_read_though_the_server_hides_or_mislabels_it(each):
    each.server.dm("harin", "[스킬]")
    assert [post.reach for post in each.read()] == ["direct"]


def test_a_dm_with_someone_else_in_it_keeps_no_secret(each):
    each.server.user("doyun")
    each.server.dm("harin", "@doyun [스킬]")
    assert [post.reach for post in each.read()] == ["group"]


@pytest.mark.parametrize(
    ("visibility", "reach"),
    [("public", "public"), ("unlisted", "public"), ("private", "followers"), ("circle", "followers")],
)
def test_reach(link, visibility, reach):
    link.server.mention("harin", "[D50]", visibility)
    assert link.read()[0].reach == reach


def test_namesakes_on_other_servers_are_other_people(link, server):
    local, remote = server.user("kim"), server.user("Kim@Elsewhere.example")
    server.mention("kim", "@kim@elsewhere.example")
    server.mention(remote.handle, "@kim")
    assert [(post.author, post.text) for post in link.read()] == [
        (Account(local.id, "kim", HOST), "@bot @kim@elsewhere.example"),
        (Account(remote.id, "kim@elsewhere.example"), "@bot @kim"),
    ]


def test_a_changed_handle_keeps_its_id(link, server):
    server.mention("harin", "하나")
    server.rename("harin", "rin")
    server.mention("rin", "둘")
    before, after = (post.author for post in link.read())
    assert (before.id, after.handle) == (after.id, "rin")


def test_own_posts_and_other_kinds_are_left_out_and_bots_are_marked(link, server):
    server.notify(server.write("bot", "@bot [공격]"))
    server.user("dicebot", bot=True)
    server.notify(server.mention("dicebot", "[D50]"), kind="favourite")
    assert [(post.author.handle, post.from_bot) for post in link.read()] == [("dicebot", True)]


def test_a_post_delivered_again_has_the_same_id(link, server):
    status = server.mention("harin", "[D50]")
    link.read()
    server.notify(status)
    assert link.read_ids() == [status.id]


@pytest.mark.parametrize(
    "damage",
    [
        {"account": None},
        {"created_at": "어제"},
        {"content": 7},
        {"mentions": [3]},
        {"id": None},
        {"id": "\0"},
    ],
    ids=str,
)
def test_a_malformed_status_is_reported_once_and_blocks_nothing(link, server, damage):
    first, _, last = crowd(server, 3)
    server.notifications[1].json["status"] |= damage
    batch = link.fetch()
    assert [post.id for post in batch.posts] == [first, last]
    assert "1개" in batch.warning
    link.cursor = batch.cursor
    link.restart()
    assert link.fetch().warning == ""


def test_junk_in_the_list_and_a_missing_status_are_skipped(link, server):
    server.mention("harin", "[D50]")
    good = server.notifications[0].json
    junk = [None, 5, [], {}, {"id": "97", "type": "mention", "status": None}, {"id": "96", "type": []}, good]
    server.fail_next("notifications", Answer(200, junk))
    assert link.read_ids() == [good["status"]["id"]]


def test_a_poll_is_one_request_outside_the_paging_limit(link, server):
    crowd(server, 200)
    link.read()
    new = crowd(server, 5)
    server.requests.clear()
    assert link.read_ids() == new
    (request,) = server.requests
    assert request.params == {"types": ["mention", "direct"], "limit": "80", "include_filtered": "true"}
    assert len(server.connections) == 1


def test_a_batch_that_was_not_stored_comes_again(link, server):
    link.read()
    late, prompt = crowd(server, 1, late=True), crowd(server, 1)
    link.fetch()
    assert link.read_ids() == prompt
    server.reveal()
    link.fetch()
    assert link.read_ids() == late
    assert link.read() == []


@pytest.mark.parametrize("restart", [False, True])
def test_a_late_notification_far_behind_the_newest_page_is_swept_up(link, server, restart):
    (late,) = crowd(server, 1, late=True)
    crowd(server, 200)
    link.read()
    server.reveal()
    if restart:
        link.restart()
        assert late in link.read_ids()
    else:
        server.clock_offset += timedelta(minutes=2)
        assert link.read_ids() + link.read_ids() == [late]


def test_sweeps_stop_going_over_what_has_settled(link, server):
    crowd(server, 300)
    link.read()
    server.clock_offset += timedelta(minutes=11)
    assert link.read() + link.read() == []
    link.restart()
    assert requests_for(link, link.read) == 1


def test_neither_a_short_page_nor_an_empty_one_is_the_end(link, server):
    sent = crowd(server, 250)
    for notification in server.notifications[10:245]:
        notification.json["hidden"] = True
    assert link.read_ids() == sent[:10] + sent[245:]


def test_a_server_that_ignores_max_id_does_not_hold_the_reader(link, server):
    sent = crowd(server, 2)
    server.before = lambda request: Answer(200, [item.json for item in reversed(server.notifications)])
    assert link.read_ids() == sent


def test_the_first_start_does_not_page_through_history(link, server):
    server.clock_offset = timedelta(hours=-1)
    crowd(server, 400)
    server.clock_offset = timedelta()
    link.since = server.now()
    new = crowd(server, 2)
    server.requests.clear()
    assert link.read_ids() == new
    assert len(server.requests) == 1


def test_a_backlog_longer_than_the_rate_limit_is_got_through(link, server):
    sent = crowd(server, 500)
    for _ in range(3):
        server.fail_next("notifications", None, None, "rate_limited")
        with pytest.raises(RateLimited):
            link.read()
        sent += crowd(server, 1)
    server.fail_next("notifications", None, None, None, "rate_limited")
    assert link.read_ids() == sent


@pytest.mark.parametrize(
    "fault", [*sorted(set(FAULTS) - {"stall"}), Answer(200, {}), Answer(403, "<p>")], ids=str
)
def test_a_failed_read_is_unavailable_and_loses_nothing(link, server, fault):
    sent = crowd(server, 1)
    server.fail_next("notifications", fault)
    with pytest.raises(Unavailable):
        link.read()
    assert link.read_ids() == sent


def test_reading_as_fast_as_allowed_never_meets_the_limit(link, server):
    server.request_limit = Limit(60, 86_400)
    server.clock_offset = timedelta(seconds=86_410 - server.now().timestamp() % 86_400)
    rests, end = [], server.now() + timedelta(seconds=86_000)
    while server.now() < end:
        rests.append(link.fetch().rest_until)
        server.clock_offset += max(timedelta(), rests[-1] - server.now()) if rests[-1] else timedelta()
    assert rests[:30] == [None] * 30
    assert 40 < len(rests) < 65


@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_lost_through_faults_late_notifications_and_restarts(connect, seed):
    chance, link = random.Random(seed), connect(replace(STOCK, page_size=4))
    server, sent, stored = link.server, set(), set()
    server.before = lambda request: (
        request.route == "notifications" and chance.random() < 0.2 and "error_before"
    )
    for _ in range(25):
        sent.update(crowd(server, chance.choice([0, 1, 9]), late=chance.random() < 0.3))
        chance.choice([server.reveal, link.restart, list, list])()
        try:
            stored.update(link.read_ids() if chance.random() < 0.8 else link.fetch().posts[:0])
        except Unavailable:
            continue
    server.before = lambda request: None
    server.reveal()
    server.clock_offset += timedelta(hours=1)
    for _ in range(3):
        stored.update(link.read_ids())
    assert stored == sent


def test_ancestors_are_nearest_first(each):
    thread = [each.server.write("bot", "전투")]
    for handle in ("harin", "doyun"):
        thread.append(each.server.write(handle, "@bot 역극", parent=thread[-1].id))
    each.server.mention("harin", "[공격]", parent=thread[-1].id)
    assert each.platform.ancestors(each.read()[-1]) == tuple(status.id for status in reversed(thread))


def test_ancestors_reach_past_posts_that_the_bot_may_not_see(link, server):
    opening = aside = server.write("bot", "전투")
    for handle in ("harin", "doyun"):
        aside = server.write(handle, "역극", "private", parent=aside.id)
    server.mention("harin", "[공격]", parent=aside.id)
    assert link.platform.ancestors(link.read()[0]) == (aside.id, opening.id)


def test_ancestors_of_a_post_that_was_deleted_meanwhile(link, server):
    opening = server.write("bot", "전투")
    aside = server.write("doyun", "역극", parent=opening.id)
    move = server.mention("harin", "[공격]", parent=aside.id)
    (post,) = link.read()
    server.delete(move)
    assert link.platform.ancestors(post) == (aside.id, opening.id)
    server.delete(aside)
    assert link.platform.ancestors(post) == (aside.id,)


def test_a_server_without_contexts_says_so_at_once(link, server):
    aside = server.write("doyun", "역극", parent=server.write("bot", "전투").id)
    server.mention("harin", "[공격]", parent=aside.id)
    server.before = lambda request: Answer(404, "<p>") if request.route == "context" else None
    assert link.platform.ancestors(link.read()[0]) == (aside.id,)


def test_followers_only_game_posts_are_not_taken_for_dms(connect):
    link = connect(VARIANTS["longwhile"])
    link.server.mention("harin", "[color:red]간다[/color] [공격]")
    assert [(post.reach, post.text) for post in link.read()] == [("public", "@bot 간다 [공격]")]
