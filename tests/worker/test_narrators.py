"""Narrators, warnings, pictures and favourites, from the mail to the Mastodon stand-in."""

from datetime import timedelta

import pytest

from josagye.events import public
from josagye.messages import Account, Incoming
from josagye.store.outbox import Status
from josagye.store.pictures import stored_picture
from tests.standins.mastodon import MastodonServer
from tests.standins.mastodon_bot import Community

PNG = b"\x89PNG a picture"


class Stage(Community):
    def __init__(self, server):
        self.logins = {"해설": server.narrator("voice"), "붉은_여왕": server.narrator("queen")}
        super().__init__(server, narrators={name: login.token for name, login in self.logins.items()})

    def mail(self):
        return self.referee.context(self.server.now())

    def tell(self, *lines, lane="story", **envelope):
        with self.mail() as context:
            for narrator, text in lines:
                line = public("delivery.warning", text=text)
                context.mail.publish(line, lane=lane, narrator=narrator, **envelope)

    @property
    def timeline(self):
        return [(post.author.handle, post.text) for post in self.server.statuses.values() if not post.direct]

    @property
    def alerts(self):
        return [post.text for post in self.server.bot_posts if post.to == ("gm",) and "계정" in post.text]


@pytest.fixture
def stage():
    with MastodonServer() as server, Stage(server) as stage:
        yield stage


def test_a_story_of_three_accounts_stays_whole_and_in_order_through_faults_and_restarts(stage):
    names, handles = ("해설", "붉은 여왕", None), ("voice", "queen", "bot")
    stage.tell(*((names[number % 3], f"{number}번째 줄") for number in range(30)), warning="유혈")
    stage.server.fail_next("post", *("lost_response", None, "lost_request", "error_after", None) * 6)
    for _ in range(40):
        stage.wait(15, step=15)
        for login in (stage.server, *stage.logins.values()):
            login.keys.clear()  # only looking can keep a line from doubling
        if len(stage.timeline) == 30:
            break
        stage.restart()
    stage.wait(60, step=30)
    assert stage.timeline == [(handles[number % 3], f"{number}번째 줄") for number in range(30)]


def test_a_spent_quota_holds_only_that_account_and_its_lane(stage):
    stage.logins["해설"].post_limit.most = 1
    stage.tell(("해설", "하나"), ("해설", "둘"), (None, "셋"))
    stage.tell(("붉은 여왕", "다른 이야기"), (None, "공지"), lane="other")
    stage.wait(10)
    assert {text for _, text in stage.timeline} == {"하나", "다른 이야기", "공지"}
    stage.wait(3 * 3600, step=3600)
    assert stage.timeline[-2:] == [("voice", "둘"), ("bot", "셋")]


def test_the_bot_posts_for_a_bad_token_or_none_and_operators_hear_once_of_the_bad_one(stage):
    stage.logins["해설"].revoked = True
    stage.tell(("해설", "하나"), ("붉은 여왕", "둘"), ("해설", "셋"), ("행인", "넷"))
    stage.wait(10)
    assert stage.timeline == [("bot", "하나"), ("queen", "둘"), ("bot", "셋"), ("bot", "넷")]
    (alert,) = stage.alerts
    assert "해설 계정" in alert
    assert stage.logins["해설"].token not in alert


def test_a_line_in_doubt_is_held_and_not_posted_again_by_the_bot_when_its_token_is_gone(stage):
    stage.server.after = lambda request, _: setattr(stage.logins["해설"], "revoked", request.route == "post")
    stage.server.fail_next("post", "lost_response")
    stage.tell(("해설", "하나"))
    stage.wait(60, step=20)
    assert stage.timeline == [("voice", "하나")]
    with stage.mail() as context:
        assert [row.text for row in context.tx.outbox.with_status(Status.HELD)] == ["하나"]


def test_a_narrators_post_is_no_command(stage):
    ignored, answered = (stage.server.mention(handle, "[1D6]") for handle in ("voice", "harin"))
    stage.wait(10)
    assert (len(stage.server.replies_to(ignored)), len(stage.server.replies_to(answered))) == (0, 1)


def test_every_part_of_a_long_line_keeps_its_account_warning_and_audience(stage):
    with stage.mail() as context:
        picture = stored_picture(context.tx.pictures.add(PNG))
    paragraphs = [
        "가" * 200,
        f"{'나' * 200}\n{'다' * 95}",
    ]  # 498 in all, so only the warning makes it too long
    stage.tell(("해설", "\n\n".join(paragraphs)), warning="유혈 주의", followers_only=True, picture=picture)
    stage.wait(10)
    assert stage.timeline == [("voice", paragraph) for paragraph in paragraphs]
    first, second = (post for post in stage.server.statuses.values() if not post.direct)
    assert {(post.visibility, post.json["spoiler_text"]) for post in (first, second)} == {
        ("private", "유혈 주의")
    }
    assert (len(first.media), len(second.media), second.parent) == (1, 0, first.id)
    assert stage.server.requests_to("upload")[0].params["file"] == PNG


def favourite(stage, status):
    with stage.mail() as context:
        context.mail.favourite(Incoming(status.id, Account(status.author.id, "harin"), status.at, ""))


def test_a_favourite_costs_no_post_and_a_deleted_post_holds_up_no_other(stage):
    gone, kept = (stage.server.write("harin", text) for text in ("지운 글", "남긴 글"))
    stage.server.delete(gone)
    before = len(stage.server.bot_posts)
    favourite(stage, gone)
    favourite(stage, kept)
    stage.wait(40, step=40)
    stage.wait(40, step=40)
    assert (stage.server.favourites, len(stage.server.bot_posts)) == ([kept.id], before)


def test_a_token_that_may_not_favourite_stops_nothing_and_alerts_nobody(stage):
    stage.server.scopes = ["read", "write:statuses"]
    before = len(stage.server.bot_posts)
    favourite(stage, stage.server.write("harin", "로그"))
    stage.tell((None, "공지"))
    stage.wait(10)
    assert [post.text for post in stage.server.bot_posts[before:]] == ["공지"]
    with stage.mail() as context:
        assert context.tx.outbox.unsent_and_favourites() == ([], [])
        assert context.tx.outbox.with_status(Status.DROPPED) == []


def test_a_favourite_that_the_server_never_takes_expires(stage):
    stage.server.before = lambda request: "rate_limited" if request.route == "favourite" else None
    favourite(stage, stage.server.write("harin", "로그"))
    stage.wait(int(timedelta(minutes=20).total_seconds()), step=600)
    stage.wait(600, step=600)
    assert len(stage.server.requests_to("favourite")) == 1
    with stage.mail() as context:
        assert context.tx.outbox.unsent_and_favourites() == ([], [])


def test_a_mention_brings_its_authors_count_of_posts(stage):
    for text in ("하나", "둘"):
        stage.server.write("harin", text)
    stage.server.dm("harin", "귓속말은 세지 않습니다")
    asking = stage.server.mention("harin", "[1D6]")
    posts = stage.platform.read("notifications", None, asking.at).posts
    assert [post.author_posts for post in posts] == [2, 3]
