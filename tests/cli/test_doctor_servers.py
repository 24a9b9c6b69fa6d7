"""What `josagye doctor` says on the servers that differ from a recent stock Mastodon."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from tests.cli.test_doctor import HANDLES, SETTINGS, lines, only_problem, set_up
from tests.standins.mastodon import STOCK, VARIANTS, MastodonServer
from tests.support.shell import josagye, write


@pytest.fixture
def on():
    def start(variant):
        server = stack.enter_context(MastodonServer(variant))
        for handle in HANDLES:
            server.user(handle)
        set_up(server.env)
        return server

    with ExitStack() as stack:
        yield start


def warnings():
    return lines(josagye("doctor"), "주의")


@pytest.mark.parametrize(
    ("variant", "setting"), [(VARIANTS["longwhile"], ""), (STOCK, 'visibility = "private"\n')]
)
def test_where_posts_are_followers_only_it_lists_who_would_miss_them(on, variant, setting):
    server = on(variant)
    write("config/josagye.toml", setting + SETTINGS)
    server.followers, server.follow_requests = {"gm", "harin"}, ["gaon"]
    absent, waiting = warnings()
    assert [handle in absent for handle in HANDLES] == [False, False, True, True]
    assert "팔로우 요청: gaon" in waiting
    server.followers, server.follow_requests = set(HANDLES), []
    assert warnings() == []


def test_it_does_not_vouch_for_followers_that_the_token_cannot_see(on):
    on(VARIANTS["longwhile"]).scopes = ["read:accounts", "read:notifications", "read:statuses", "write"]
    assert "read:follows 권한이 없어 팔로우를 다 확인하지 못했습니다" in warnings()[-1]


def test_before_4_3_it_says_what_it_could_not_check(on):
    on(replace(VARIANTS["3.5"], tells_token_info=False))
    scopes, policy = warnings()
    assert "쓰기 권한" in scopes and "확인하지 못했습니다" in scopes
    assert "알림 설정" in policy and "확인하지 못했습니다" in policy


def test_a_read_only_token_is_found_out_before_4_3(on):
    on(VARIANTS["whippy"]).scopes = ["read"]
    assert "write:statuses" in only_problem()


def test_a_player_on_another_server_gets_nothing_from_whippy(on):
    on(VARIANTS["whippy"]).user("gaon@far.example")
    josagye("say", "[계정이전/가온/gaon@far.example]")
    assert "봇의 답을 받지 못합니다: 가온(gaon@far.example)" in only_problem()
