"""The adapter on replies recorded from a real GoToSocial 0.20."""

import json
from datetime import UTC, datetime

import pytest

from josagye.messages import Account, Outgoing, Receipt
from josagye.platforms.base import ParentGone, Rejected
from tests.standins.mastodon import Answer
from tests.support.shared import outside_data

ALICE = Account("01SG89V5G7J10B4ZJ6T47Z9SP9", "alice", "localhost:18443")
WIN = Outgoing("key", "you win", "public", (ALICE,), "01MANH92QXB8EV2JY0V09TK8YR")
REPLY_ID = "01MANH930V67VSXBRMHDDDW2B2"
REPLY_URL = f"https://localhost:18443/@bot/statuses/{REPLY_ID}"
RECEIPT = Receipt(REPLY_ID, datetime(2026, 12, 25, 2, 43, 0, 252_000, UTC), REPLY_URL)


def recorded(name):
    return json.loads(outside_data(f"gotosocial/{name}.json").read_text(encoding="utf-8"))


@pytest.fixture
def replay(link):
    def replay(route, name, status=200):
        link.server.fail_next(route, Answer(status, recorded(name)))

    replay("credentials", "verify_credentials")
    replay("instance", "instance_v2")
    assert link.platform.connect() == "01HTPP9V9F7HAT39E0CQMD5E0Z@localhost:18443"
    link.since = datetime(2026, 12, 25, tzinfo=UTC)
    return replay


@pytest.mark.parametrize("name", ["link_notifications", "edit_notifications", "mention_notifications_min_id"])
def test_mentions_read_as_they_were_typed(link, replay, name):
    replay("notifications", name)
    typed = [(item["status"]["id"], item["status"]["text"]) for item in reversed(recorded(name))]
    posts = link.read()
    assert [(post.id, post.text) for post in posts] == typed
    assert posts[-1].author == ALICE


def test_only_the_dm_is_direct(link, replay):
    replay("notifications", "dm_in_notifications")
    assert [post.reach for post in link.read()] == ["public"] * 9 + ["direct"]


def test_a_favourite_is_no_mention(link, replay):
    replay("notifications", "favourite_notifications")
    assert link.read() == []


def test_the_older_instance_endpoint_says_the_same(link, replay):
    link.server.fail_next("instance", Answer(404, {"error": "Not Found"}))
    replay("instance", "instance_v1")
    assert link.platform.connect().endswith("@localhost:18443")


def test_a_reply_gives_a_receipt_and_is_found_again(link, replay):
    replay("post", "reply_status")
    link.server.fail_next("own_statuses", Answer(200, recorded("context")["descendants"]))
    assert link.platform.send(WIN) == RECEIPT
    assert link.platform.find(WIN, link.since) == [RECEIPT]


def test_an_upload_is_attached(link, replay):
    replay("upload", "media_upload")
    replay("post", "reply_status")
    link.platform.send(Outgoing("key", "맵", "public", image=b"png"))
    assert link.server.requests_to("post")[0].params["media_ids"] == [recorded("media_upload")["id"]]


@pytest.mark.parametrize(
    ("name", "status", "kind"), [("len_501", 400, Rejected), ("reply_to_deleted", 404, ParentGone)]
)
def test_refusals(link, replay, name, status, kind):
    replay("post", name, status)
    with pytest.raises(kind):
        link.platform.send(WIN)
