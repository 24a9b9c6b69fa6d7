"""Connecting, looking people up, the clock and the checkup."""

from datetime import UTC, datetime, timedelta

import pytest

from josagye.errors import UserError
from josagye.messages import Account
from josagye.platforms.base import Unauthorized, Unavailable
from josagye.platforms.mastodon import Mastodon
from tests.standins.mastodon import HOST, Answer


def findings(link, level):
    return [finding.what for finding in link.platform.checkup() if finding.level == level]


def test_the_accounts_name_outlives_a_change_of_handle(each):
    name = each.platform.connect()
    each.server.rename("bot", "referee")
    assert each.platform.connect() == name == f"{each.server.bot.id}@{HOST}"


@pytest.mark.parametrize("ending", ["/", "/@bot", "/settings/applications/3?x=1", " \n"])
def test_the_address_of_any_page_will_do(server, ending):
    assert Mastodon(server.url + ending, server.token).connect().endswith(HOST)


@pytest.mark.parametrize(
    "address", ["", "https://", "ftp://a.example", "서버 주소", "https://a.example:x", "http://["]
)
def test_what_is_no_address_is_refused_before_any_request(address):
    with pytest.raises(UserError, match="MASTODON_BASE_URL"):
        Mastodon(address, "token")


@pytest.mark.parametrize("token", ["여기에 토큰", "abc def", "abc\ndef"])
def test_what_is_no_token_is_refused_without_being_shown(token):
    with pytest.raises(Unauthorized, match="MASTODON_ACCESS_TOKEN") as caught:
        Mastodon("http://127.0.0.1", token)
    assert token not in str(caught.value)


@pytest.mark.parametrize(
    "answer", [Answer(404, "<p>"), Answer(301, "", {"Location": "/x"}), Answer(200, {})], ids=str
)
def test_a_site_that_is_not_mastodon_is_said_to_be_so(link, answer):
    link.server.fail_next("credentials", answer)
    with pytest.raises(UserError, match="MASTODON_BASE_URL"):
        link.platform.connect()


@pytest.mark.parametrize("route", ["credentials", "instance"])
def test_a_server_that_is_down_is_waited_for(link, route):
    link.server.fail_next(route, "error_before")
    with pytest.raises(Unavailable):
        link.platform.connect()


def test_a_server_that_says_nothing_of_itself_gets_500_characters(link):
    link.server.fail_next("instance", *[Answer(404, {"error": "no"})] * 2)
    link.platform.connect()
    assert [link.platform.fits(link.draft("가" * length, to=())) for length in (500, 501)] == [True, False]


@pytest.mark.parametrize(
    ("change", "cause"), [({"revoked": True}, "취소되었습니다"), ({"scopes": ["follow"]}, "권한이 없습니다")]
)
def test_a_token_that_no_longer_works_is_said_clearly(link, server, change, cause):
    draft = link.draft()
    vars(server).update(change)
    for action in (link.platform.connect, link.read, lambda: link.platform.send(draft)):
        with pytest.raises(Unauthorized, match=cause) as caught:
            action()
        assert server.token not in str(caught.value)


def test_a_suspended_account_stops_the_worker(link):
    link.server.fail_next("notifications", Answer(403, {"error": "Your login is currently disabled"}))
    with pytest.raises(Unauthorized, match="정지"):
        link.read()


def test_lookup(each):
    harin = Account(each.server.user("Harin").id, "harin", HOST)
    assert each.platform.lookup("harin") == each.platform.lookup(f"harin@{HOST}") == harin
    assert each.platform.lookup("hari") is None  # which a search would complete to harin


def test_an_account_that_the_server_has_not_met_is_fetched(link, server):
    server.unmet.add("kim@elsewhere.example")
    server.scopes = ["read:accounts"]
    assert link.platform.lookup("kim@elsewhere.example") is None
    server.scopes = ["read"]
    assert link.platform.lookup("kim@elsewhere.example").handle == "kim@elsewhere.example"


def test_a_failed_lookup_is_not_a_missing_account(link):
    link.server.fail_next("lookup", "error_before")
    with pytest.raises(Unavailable):
        link.platform.lookup("harin")


@pytest.mark.parametrize("seconds", [3600, -3600])
def test_a_wrong_clock_is_corrected_until_it_is_right_again(server, seconds):
    server.clock_offset = timedelta(seconds=seconds)
    platform = Mastodon(server.url, server.token)
    platform.connect()
    assert abs(platform.now() - server.now()) < timedelta(seconds=30)
    server.clock_offset = timedelta(seconds=1.5)
    platform.lookup("bot")
    assert abs(platform.now() - datetime.now(UTC)) < timedelta(seconds=0.4)


def test_a_sound_account_passes_the_checkup_which_posts_nothing(each):
    assert findings(each, "problem") == []
    unchecked = findings(each, "warning")
    assert all("확인하지 못했습니다" in what for what in unchecked)
    assert bool(unchecked) != each.server.variant.filters_dms  # only from 4.3 on does a server tell all
    assert {request.method for request in each.server.requests} == {"GET"}


@pytest.mark.parametrize("rule", ["for_private_mentions", "for_not_following", "for_something_new"])
def test_any_policy_that_drops_mentions_is_a_problem(link, rule, caplog):
    link.server.policy[rule] = "drop"
    (problem,) = findings(link, "problem")
    link.restart()
    assert "알림 정책" in problem
    assert problem in caplog.text


def test_missing_scopes_and_a_missing_bot_flag_are_named(link, server):
    server.scopes, server.bot.bot = ["read"], False
    link.restart()
    assert findings(link, "problem") == ["토큰에 없는 권한: write:statuses"]
    media, favourites, flag = findings(link, "warning")
    assert "write:favourites" in favourites
    assert "write:media" in media
    assert "봇 계정이라는 표시" in flag
