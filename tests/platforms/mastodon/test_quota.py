"""The posting quota, which shares its headers with the request throttle."""

from datetime import UTC, datetime, timedelta

import pytest

from josagye.platforms.base import Quota, RateLimited
from josagye.platforms.mastodon.quota import QuotaKeeper
from tests.standins.mastodon import VARIANTS, Limit

NINE = datetime(2027, 1, 4, 12, tzinfo=UTC)  # in Seoul; a window of the quota begins
MIDNIGHT = NINE + timedelta(hours=3)


def heard(*answers):
    """Each answer is (minutes after nine, the figure left, minutes after nine of the reset)."""
    keeper = QuotaKeeper()
    for at, left, reset in answers:
        shown = Quota(300, left, NINE + timedelta(minutes=reset, seconds=0.4))
        keeper.hear(shown, NINE + timedelta(minutes=at), spent=True, is_mastodon=True)
    return keeper.quota and (keeper.quota.left, keeper.quota.resets_at.replace(microsecond=0))


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        pytest.param([(1, 29, 5)], 299, id="the throttle is not the quota"),
        pytest.param([(1, 200, 5), (1, 199, 5), (2, 190, 5)], 297, id="posts are counted meanwhile"),
        pytest.param([(1, 200, 5), (6, 120, 180)], 120, id="the quota corrects the count"),
        pytest.param([(6, 120, 180), (7, 29, 10)], 119, id="and is counted on from"),
        pytest.param([(170, 120, 180), (177, 29, 180)], 119, id="both end at midnight"),
        pytest.param([(170, 9, 180), (177, 8, 180)], 8, id="the quota in its last minutes"),
        pytest.param([(-10, 9, 0), (1, 250, 5)], 299, id="a new window"),
    ],
)
def test_only_the_quota_is_taken_for_the_quota(answers, left):
    assert heard(*answers) == (left, MIDNIGHT)


def test_a_server_that_lifted_the_quota_is_not_held_to_the_stock_one():
    burst = [(1, 280 - sent, 5) for sent in range(100)]
    assert heard(*burst) == (200, MIDNIGHT)
    assert heard(*burst, (6, 290, 10), (6, 289, 10)) is None


@pytest.fixture
def limited(connect):
    """A link with a real server's limits, a minute into a window of the quota."""

    def to(variant):
        link = connect(VARIANTS[variant], limited=True)
        link.server.clock_offset = timedelta(seconds=10_860 - link.server.now().timestamp() % 10_800)
        link.restart()
        return link

    return to


@pytest.mark.parametrize(("variant", "left"), [("stock", 299), ("whippy", 299), ("gotosocial", None)])
def test_a_busy_five_minutes_do_not_look_like_a_spent_quota(limited, variant, left):
    link = limited(variant)
    draft, throttle, shown = link.draft(), link.server.request_limit, []
    while throttle.left(link.server.now()) > 30:
        throttle.take(link.server.now())
    link.server.after = lambda request, answer: shown.append(answer.headers["X-RateLimit-Remaining"])
    link.platform.send(draft)
    assert shown == [29]
    assert (link.platform.quota and link.platform.quota.left) == left


@pytest.mark.parametrize(("variant", "scope"), [("stock", "all"), ("longwhile", "public")])
def test_a_spent_quota_stops_dms_only_where_they_count(limited, variant, scope):
    link = limited(variant)
    link.server.post_limit = Limit(0, 10_800)
    with pytest.raises(RateLimited) as caught:
        link.platform.send(link.draft())
    assert (caught.value.scope, link.platform.quota.left) == (scope, 0)
    assert link.platform.quota_counts_dms == (scope == "all")


def test_longwhiles_dms_have_a_quota_of_their_own(limited):
    link = limited("longwhile")
    link.server.dm_limit = Limit(2, 3600)
    link.platform.send(link.draft())
    link.platform.send(link.draft(visibility="direct"))
    assert link.platform.quota.left == 299
    link.server.post_limit = Limit(0, 10_800)
    link.platform.send(link.draft(visibility="direct"))
    with pytest.raises(RateLimited) as caught:
        link.platform.send(link.draft(visibility="direct"))
    # The headers name the end of the other quota, three hours off.
    assert caught.value.scope == "direct"
    assert caught.value.until < link.server.now() + timedelta(minutes=6)
