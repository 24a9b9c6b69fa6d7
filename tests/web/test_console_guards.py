import pytest

from tests.web.support import PASSWORD, Client, form_of

EDIT = {"command": "[수정/서아/체력/1]"}


def journal_length(community):
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        return len(context.tx.journal.latest(1000))


def closed_routes(console):
    routes = [(method, route.path) for route in console.app.routes for method in route.methods]
    return [(method, path) for method, path in routes if path != "/login"]


@pytest.mark.parametrize("cookie", ["", "made-up"])
def test_no_route_gives_or_changes_anything_before_login(console, visitor, duel, cookie):
    form, before = {**visitor.hidden("/login"), "once": "1", **EDIT}, journal_length(duel)
    visitor.cookies["josagye_session"] = cookie
    assert len(closed_routes(console)) > 20
    for method, path in [*closed_routes(console), ("GET", "/nowhere"), ("GET", "/login/"), ("PUT", "/")]:
        response = visitor.request(
            method, path, data=form if method == "POST" else None, allow_redirects=False
        )
        assert (response.status_code, response.content) == (303, b""), path
        assert response.headers["location"].startswith("/login")
    assert journal_length(duel) == before
    assert not any(secret in visitor.get("/login").text for secret in ("doyun", "도윤", "반사", PASSWORD))


def test_every_route_answers_an_operator_and_is_never_cached(console, operator):
    for method, path in closed_routes(console):
        if method == "GET":
            response = operator.get(path, allow_redirects=False)
            assert (response.status_code, response.headers["cache-control"]) == (200, "no-store"), path
            policy = response.headers["content-security-policy"]
            assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
            assert "unsafe" not in policy


@pytest.mark.parametrize("token", ["", "wrong", "틀림"])
def test_every_form_needs_its_sessions_token(console, operator, duel, token):
    before = journal_length(duel)
    for method, path in [*closed_routes(console), ("POST", "/login")]:
        if method == "POST" and path != "/logout":
            form = {"token": token, "once": "1", "password": PASSWORD, **EDIT}
            assert operator.post(path, form).status_code == 403, path
    assert journal_length(duel) == before


def test_one_sessions_token_is_no_good_in_another(console, operator):
    with Client(console.address) as other:
        other.log_in()
        assert operator.post("/command", {**other.hidden(), **EDIT}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_form_from_another_site_is_refused_even_with_the_token(operator, duel, headers):
    assert operator.post("/command", {**operator.hidden(), **EDIT}, headers=headers).status_code == 403
    assert duel.state["characters"]["서아"]["hp"] == 200


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_session_cookie_is_kept_from_scripts_and_other_sites(visitor, scheme):
    cookie = visitor.log_in(allow_redirects=False, headers={"X-Forwarded-Proto": scheme}).headers[
        "set-cookie"
    ]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie
    assert ("Secure" in cookie) == (scheme == "https")


def test_guessing_is_throttled_whatever_address_a_header_claims(visitor):
    answers = [visitor.log_in("guess", headers={"X-Forwarded-For": f"127.0.0.{n}"}) for n in range(2, 7)]
    assert [answer.status_code for answer in answers] == [401, 401, 401, 401, 429]
    assert visitor.log_in().status_code == 429


def test_logging_out_ends_the_session_on_the_server(operator):
    key, undo = operator.cookies["josagye_session"], form_of(operator.get("/").text, "하린의 공격 되돌리기")
    operator.post("/logout", operator.hidden())
    operator.cookies["josagye_session"] = key
    assert "처리되지 않았습니다" in operator.post("/command", undo).text


def test_what_is_too_large_or_unreadable_is_refused_in_words(operator):
    too_large = operator.post("/roster", operator.hidden(), files={"file": ("big.csv", b"a" * 6_000_000)})
    assert too_large.status_code == 413 and "5MB" in too_large.text
    assert operator.post("/login", {"password": "a" * 200_000}).status_code == 413
    assert operator.post("/command", iter([b"no length"])).status_code == 411
    broken = operator.post(
        "/roster",
        b"--x\r\n: no name\r\n\r\n\r\n--x--",
        headers={"Content-Type": "multipart/form-data; boundary=x"},
    )
    assert broken.status_code == 400 and "읽지 못했습니다" in broken.text
