"""Each way in which Google fails has its own error, and none gives a secret away."""

import gzip
import json
import logging
import time
import traceback
from pathlib import Path

import pytest

from josagye.settings import Environment
from josagye.workbook.anywhere import read_anywhere
from josagye.workbook.google import errors
from josagye.workbook.google.client import Google
from josagye.workbook.google.links import parse_link
from tests.standins.google import EMAIL, LINK, SHEET_ID, SIGNATURE, key_json
from tests.standins.loopback import Reply

SHEET = parse_link(LINK)
STEPS = [(True, "/token"), (True, "fields="), (True, "FORMULA"), (False, "format="), (False, SIGNATURE)]


@pytest.fixture
def fails(server, caplog):
    caplog.set_level(logging.DEBUG)

    def fails(kind, google, link=LINK):
        with pytest.raises(errors.SheetError) as caught:
            read_anywhere([link], google)
        told = "".join(traceback.format_exception(caught.value)) + caplog.text
        key_line = json.loads(key_json())["private_key"].splitlines()[1]
        assert [each for each in (SHEET_ID, SIGNATURE, key_line, *server.tokens) if each in told] == []
        assert type(caught.value) is kind
        return caught.value

    return fails


@pytest.mark.parametrize(
    ("switches", "account", "kind", "cure"),
    [
        ({"role": None, "link_shared": False}, True, errors.NotShared, EMAIL),
        ({"api_enabled": False}, True, errors.ApiDisabled, "'사용'"),
        ({"converted": False}, True, errors.Unconverted, "Google Sheets로 저장"),
        ({"now": lambda: time.time() + 7200}, True, errors.WrongClock, "시계"),
        ({"link_shared": False}, False, errors.SignInPage, "링크가 있는 모든 사용자"),
        ({"trouble": "sign-in"}, False, errors.SignInPage, "로그인 화면"),
        ({"trouble": Reply(401)}, False, errors.NotShared, "링크가 있는 모든 사용자"),
        (
            {"trouble": Reply(302, headers={"Location": "https://sso.example/"})},
            False,
            errors.SignInPage,
            "공유",
        ),
        ({"trouble": Reply(200, b"PK\x03\x04")}, False, errors.NeedsMending, "손상"),
    ],
)
def test_what_staff_must_mend(server, client, fails, switches, account, kind, cure):
    vars(server).update(switches)
    message = str(fails(kind, client(account)))
    assert message.startswith("구글 시트(1Stan…): ") and cure in message


@pytest.mark.parametrize("account", [True, False])
def test_a_sheet_that_does_not_exist(client, fails, account):
    fails(errors.NoSuchSheet, client(account), SHEET.address[:-3])


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        (f"https://docs.google.com/document/d/{SHEET_ID}/edit", errors.WrongLink),
        ("https://docs.google.com/spreadsheets/d/e/2PACX-1vT/pubhtml", errors.WrongLink),
        (f"https://docs.google.com.example/spreadsheets/d/{SHEET_ID}", errors.WrongLink),
        (f"https://drive.google.com/file/d/{SHEET_ID}/view", errors.Unconverted),
    ],
)
def test_a_wrong_link_is_told_without_asking_google(server, client, fails, link, kind):
    fails(kind, client(), link)
    assert not server.requests


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda key: key[:900], "JSON이 아닙니다"),
        (lambda key: key[1:], "파일이 없거나"),
        (lambda key: key[:300] + key[500:], "손상"),
        (lambda key: key.replace("service_account", "authorized_user"), "다른 인증 파일"),
        (lambda key: '{"installed": {}}', "client_email"),
        (lambda key: key_json("deleted"), "거절"),
    ],
)
def test_a_bad_key(client, fails, spoil, cause):
    assert cause in str(fails(errors.BadKey, client(key=spoil(key_json()))))


def test_a_replaced_key_file_is_taken(client, fails):
    Path("key.json").write_text(key_json("deleted"))
    google = client(key="key.json")
    fails(errors.BadKey, google)
    Path("key.json").write_text(key_json())
    assert google.read(SHEET)[0].name == "상점"


def test_a_viewer_reads_but_cannot_write(server, client):
    server.role = "viewer"
    with pytest.raises(errors.ReadOnly, match=EMAIL):
        client().write_own_tabs(SHEET, [["이름"]], [])
    assert [grid.name for grid in client().read(SHEET)] == ["상점"]


@pytest.mark.parametrize(("account", "step"), STEPS)
@pytest.mark.parametrize("trouble", ["429", "503", "cut", Reply(200, b"{}"), Reply(200, b"[\xff")])
def test_passing_trouble_at_any_step_is_not_retried(server, client, fails, account, step, trouble):
    server.trouble, server.trouble_at = trouble, step
    fails(errors.OverQuota if trouble == "429" else errors.Unreachable, client(account))
    assert server.requests.count(server.requests[-1]) == 1


@pytest.mark.parametrize("step", ["/token", "fields="])
def test_a_page_in_place_of_the_api_blames_neither_key_nor_sharing(server, client, fails, step):
    server.trouble, server.trouble_at = "sign-in", step
    fails(errors.Unreachable, client())


@pytest.mark.parametrize(("account", "step"), STEPS[::2])
@pytest.mark.parametrize("trouble", ["hang", "trickle"])
def test_an_endless_answer_is_given_up(server, client, fails, account, step, trouble):
    server.trouble, server.trouble_at = trouble, step
    assert "제시간에" in str(fails(errors.Unreachable, client(account, seconds=0.3)))


@pytest.mark.parametrize("location", ["/again", "https://[", "https://docs.google.com:port/"])
def test_redirects_that_lead_nowhere(server, client, fails, location):
    server.trouble = Reply(307, headers={"Location": location})
    fails(errors.Unreachable, client(account=False))


def test_size_is_counted_unpacked(server, client, fails):
    server.trouble = Reply(200, gzip.compress(bytes(21 * 2**20), 1), {"Content-Encoding": "gzip"})
    fails(errors.TooLarge, client(account=False))


def test_the_quota_returns_after_the_advised_wait(server, client, fails):
    server.quota, google = 6, client()
    google.read(SHEET)
    error = fails(errors.OverQuota, google)
    assert [error.wait(failures) for failures in (1, 2, 3, 5, 5000)] == [60, 120, 240, 900, 900]
    server.now = lambda: time.time() + error.wait(1)
    assert google.read(SHEET)[0].name == "상점"


def test_googles_own_advice_is_followed(server, client, fails):
    server.trouble = Reply(429, headers={"Retry-After": "200"})
    assert fails(errors.OverQuota, client()).wait(1) == 200


def test_a_bad_emulator_address():
    with pytest.raises(errors.NeedsMending, match="GOOGLE_BASE_URL"):
        Google(Environment(google_base_url="127.0.0.1:8080"))
