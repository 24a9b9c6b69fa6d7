from dataclasses import replace
from datetime import timedelta

import pytest

from josagye.messages import Account
from josagye.platforms.base import ParentGone, RateLimited, Rejected, Unavailable, Undecided, Unsure
from josagye.platforms.mastodon import posting
from josagye.text import defuse
from tests.standins.mastodon import HOST, VARIANTS, Answer, Limit
from tests.standins.mastodon_site import stamp

PNG = b"\x89PNG\r\n\x1a\n picture"


@pytest.mark.parametrize("visibility", ["public", "unlisted", "private", "direct"])
def test_a_reply_has_its_stored_visibility_and_its_handle(each, visibility):
    parent = each.server.dm("harin", "[상태]")
    receipt = each.platform.send(each.draft("님의 차례", visibility, reply_to=parent.id))
    (sent,) = each.server.bot_posts
    assert (sent.text, sent.visibility, sent.parent) == ("@harin 님의 차례", visibility, parent.id)
    assert (receipt.id, receipt.url, receipt.unreached) == (sent.id, sent.url, ())


def test_every_recipient_is_mentioned_and_a_defused_handle_is_not(link, server):
    server.user("seoa")
    link.platform.send(link.draft(defuse("상대는 @seoa"), to=("harin", "kim@elsewhere.example")))
    assert server.bot_posts[0].to == ("harin", "kim@elsewhere.example")


def test_a_dm_that_would_reach_anyone_else_is_not_posted(link, server):
    server.user("doyun")
    with pytest.raises(Rejected, match="받을 사람이 아닌"):
        link.platform.send(link.draft("상대는 @doyun", "direct"))
    assert server.bot_posts == []


def test_a_dm_does_not_go_to_the_new_owner_of_a_handle(link):
    draft = link.draft("비밀", "direct")
    link.server.rename("harin", "rin")
    link.server.user("harin")
    with pytest.raises(Rejected):
        link.platform.send(draft)
    assert link.server.bot_posts == []


def test_a_dm_to_a_bare_handle_looks_it_up_first(link, server):
    harin = server.user("harin")
    link.platform.send(link.draft(visibility="direct", to=[Account("", f"harin@{HOST}")]))
    assert server.requests_to("post")[0].params["allowed_mentions"] == [harin.id]
    with pytest.raises(Rejected, match="찾을 수 없습니다"):
        link.platform.send(link.draft(visibility="direct", to=[Account("", "nobody")]))
    assert len(server.bot_posts) == 1


def test_a_handle_that_the_server_skipped_is_reported(each):
    each.server.user("doyun")
    to = ["harin", Account("", "doyun"), Account("", "nobody"), Account("7", "gone")]
    assert each.platform.send(each.draft(to=to)).unreached == ("nobody", "gone")


@pytest.mark.parametrize("key", ["a1-2", "전투 1"])
def test_the_same_key_makes_one_post(link, key):
    draft = replace(link.draft(), key=key)
    assert link.platform.send(draft) == link.platform.send(draft)
    assert len(link.server.bot_posts) == 1


@pytest.mark.parametrize("link_in_it", ["", "http://a.kr ", f"https://{HOST}/{'x' * 90} "])
def test_the_longest_post_that_fits_is_accepted(each, link_in_it):
    draft, limit = each.draft(), each.server.variant.max_characters
    drafts = (replace(draft, text=link_in_it + "가" * length) for length in range(limit, 0, -1))
    longest = next(filter(each.platform.fits, drafts))
    each.platform.send(longest)
    assert link_in_it or len(each.server.bot_posts[0].text) == limit


def test_a_post_that_is_too_long_is_rejected(each):
    with pytest.raises(Rejected, match="글자 수"):
        each.platform.send(each.draft("가" * each.server.variant.max_characters))


def test_a_deleted_parent(each):
    parent = each.server.mention("harin", "[D50]")
    each.server.delete(parent)
    with pytest.raises(ParentGone):
        each.platform.send(each.draft(reply_to=parent.id))
    assert each.server.bot_posts == []


@pytest.mark.parametrize(
    ("fault", "kind", "is_up"),
    [
        ("lost_request", Unsure, False),
        ("lost_response", Unsure, True),
        ("error_before", Unsure, False),
        ("error_after", Unsure, True),
        ("garbled", Unsure, True),
        (Answer(200, {}), Unsure, False),
        (Answer(200, []), Unsure, False),
        (Answer(520, ""), Unsure, False),
        ("rate_limited", RateLimited, False),
        (Answer(429, "<p>slow down"), RateLimited, False),
        (Answer(403, "<p>blocked by the firewall"), Unsure, False),
        (Answer(404, "<p>no such site"), Unsure, False),
        (Answer(302, "", {"Location": "/api/v1/timelines/public"}), Unsure, False),
        (Answer(422, {"error": "Validation failed: 비밀"}), Rejected, False),
        (
            Answer(403, {"error": "Forbidden: you do not have permission to reply to this status"}),
            ParentGone,
            False,
        ),
    ],
    ids=str,
)
def test_what_a_failure_says_of_the_post(link, server, fault, kind, is_up):
    draft = link.draft("비밀", "direct", reply_to=server.dm("harin", "[상태]").id)
    server.fail_next("post", fault)
    with pytest.raises(kind) as caught:
        link.platform.send(draft)
    assert "비밀" not in str(caught.value)
    assert len(link.platform.find(draft, link.since)) == len(server.bot_posts) == is_up


def test_a_timeout_is_unsure(link, server):
    draft = link.draft()
    link.platform._api._client().request_timeout = 0.2
    server.fail_next("post", "stall")
    with pytest.raises(Unsure):
        link.platform.send(draft)


def test_a_refused_connection_is_unavailable(link, server):
    draft = link.draft()
    server.close()
    with pytest.raises(Unavailable, match="연결할 수 없습니다"):
        link.platform.send(draft)


def test_the_500_for_a_used_key_on_mastodon_4_6_is_unsure(connect):
    link = connect(VARIANTS["4.6"])
    receipt = link.platform.send(draft := link.draft())
    with pytest.raises(Unsure):
        link.platform.send(draft)
    assert link.platform.find(draft, link.since) == [receipt]


def test_the_quota_is_heard_from_posts_only_and_ends_in_a_wait(link, server):
    server.post_limit = Limit(2, 10_800)
    server.clock_offset = timedelta(seconds=10_860 - server.now().timestamp() % 10_800)
    link.read()
    assert link.platform.quota is None
    for left in (1, 0):
        link.platform.send(link.draft())
        link.read()
        assert (link.platform.quota.limit, link.platform.quota.left) == (2, left)
    with pytest.raises(RateLimited) as caught:
        link.platform.send(link.draft())
    assert caught.value.until == link.platform.quota.resets_at
    assert caught.value.until.timestamp() % 10_800 == 0


def test_an_answer_that_was_overtaken_does_not_raise_the_quota(link, server):
    lefts = iter([5, 6])
    server.after = lambda request, answer: (
        request.route == "post" and answer.headers.update({"X-RateLimit-Remaining": next(lefts)})
    )
    server.post_limit = Limit(200, 10_800)
    link.platform.send(link.draft())
    link.platform.send(link.draft())
    assert link.platform.quota.left == 5


@pytest.mark.parametrize("polls", [0, 2])
def test_a_picture_goes_with_its_alt_text(link, server, polls, monkeypatch):
    monkeypatch.setattr(posting, "_MEDIA_WAITS", (0, 0, 0))
    server.media_polls = polls
    link.platform.send(link.draft(image=PNG, alt_text="지도" * 1000))
    assert [picture["description"] for picture in server.bot_posts[0].media] == ["지도" * 750]


@pytest.mark.parametrize(
    "trouble",
    [
        lambda server: server.fail_next("upload", "error_before"),
        lambda server: server.fail_next("upload", "rate_limited"),
        lambda server: server.fail_next("upload", Answer(200, {"id": "purged"})),
        lambda server: setattr(server, "scopes", ["read", "write:statuses"]),
        lambda server: setattr(server, "media_polls", 99),
    ],
)
def test_the_text_stands_alone_when_the_picture_fails(link, server, trouble, monkeypatch):
    monkeypatch.setattr(posting, "_MEDIA_WAITS", (0, 0))
    trouble(server)
    link.platform.send(link.draft("맵", image=PNG))
    assert [(post.text, post.media) for post in server.bot_posts] == [("@harin 맵", [])]


def test_a_post_is_found_whatever_the_server_made_of_its_text(each):
    text = defuse("[color:red]<윌>[/color] & @x #1턴\n\n\n1. 25+43=68 ") + f"https://{HOST}/@bot/{'1' * 40}"
    draft = each.draft(text, to=("harin", Account("", f"harin@{HOST}"), "kim@elsewhere.example"))
    receipt = each.platform.send(draft)
    assert each.platform.find(draft, receipt.at) == [receipt]


def test_other_posts_are_not_taken_for_it(link, server):
    one, other = (server.mention("kim", "[D50]").id for _ in range(2))
    draft = link.draft("D50 → 37", "direct", to=["kim"], reply_to=one)
    for change in (
        {"text": "D50 → 3"},
        {"reply_to": other},
        {"reply_to": None},
        {"visibility": "unlisted"},
        {"to": (link.account("kim@elsewhere.example"),)},
    ):
        link.platform.send(replace(draft, key=str(len(server.bot_posts)), **change))
    assert link.platform.find(draft, link.since) == []


def test_finding_pages_back_as_far_as_the_attempt_and_no_further(link, server):
    draft, since = link.draft("같은 글"), server.now()
    for _ in range(100):
        server.write("bot", "@harin 같은 글", at=since - timedelta(hours=1))
    sent = [server.write("bot", "@harin 같은 글" if n in (0, 50) else "다른 글").id for n in range(100)]
    assert [receipt.id for receipt in link.platform.find(draft, since)] == [sent[0], sent[50]]
    assert len(server.requests_to("own_statuses")) == 3


def test_a_reply_is_found_after_its_parent_was_deleted(link, server):
    parent = server.mention("harin", "[D50]")
    receipt = link.platform.send(draft := link.draft(reply_to=parent.id))
    server.delete(parent)
    assert link.platform.find(draft, link.since) == [receipt]


@pytest.mark.parametrize("no", [Answer(404, {"error": "no"}), Answer(404, "<p>"), Answer(403, {})], ids=str)
def test_where_own_posts_are_not_listed_a_reply_is_looked_for_in_its_thread(link, server, no):
    server.before = lambda request: no if request.route == "own_statuses" else None
    parent = server.mention("harin", "[D50]")
    draft = link.draft("D50 → 37", reply_to=parent.id)
    server.write("doyun", "@harin D50 → 37", parent=parent.id)
    assert link.platform.find(draft, link.since) == []
    receipt = link.platform.send(draft)
    assert link.platform.find(draft, link.since) == [receipt]
    server.delete(parent)
    for threadless in (draft, link.draft()):
        with pytest.raises(Undecided):
            link.platform.find(threadless, link.since)


def test_a_proxy_that_has_lost_the_whole_site_settles_nothing(link, server):
    draft = link.draft(visibility="direct")
    server.before = lambda request: Answer(404, "<p>no such site")
    with pytest.raises(Unavailable):
        link.platform.find(draft, link.since)
    with pytest.raises(Unavailable):
        link.platform.send(replace(draft, to=(Account("", "harin"),)))


def test_a_post_that_is_listed_without_a_date_is_not_taken_for_absent(link, server):
    link.platform.send(draft := link.draft())
    del server.bot_posts[0].json["created_at"]
    server.fail_next("own_statuses", Answer(200, [server.bot_posts[0].json]))
    with pytest.raises(Undecided):
        link.platform.find(draft, link.since)


def test_an_answer_that_lists_no_mentions_accuses_nobody(link, server):
    server.fail_next("post", Answer(200, {"id": "7", "created_at": stamp(server.now())}))
    assert link.platform.send(link.draft(visibility="direct")).unreached == ()


def test_a_429_that_tells_only_when_it_ends(link, server):
    draft, end = link.draft(), (server.now() + timedelta(hours=1)).replace(microsecond=0)
    server.fail_next("post", Answer(429, {}, {"X-RateLimit-Reset": stamp(end)}))
    with pytest.raises(RateLimited) as caught:
        link.platform.send(draft)
    assert caught.value.until == end


def test_a_connection_to_snac2_is_never_used_twice(link, server):
    draft, used = link.draft(), set()

    def as_snac2(request, answer):
        answer.headers["x-creator"] = "snac/2.75"
        used.update(server.connections)

    server.after = as_snac2
    for _ in range(3):
        link.platform.send(draft)
    assert len(used) == 3


def test_snac2_cannot_tell_whether_a_dm_is_up(connect):
    link = connect(VARIANTS["snac2"])
    link.platform.send(draft := link.draft(visibility="direct"))
    with pytest.raises(Undecided):
        link.platform.find(draft, link.since)
