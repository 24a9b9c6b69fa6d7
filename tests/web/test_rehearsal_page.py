import pytest

from josagye.web.rehearsal.app import rehearsal_app
from tests.web.support import Client, served


@pytest.fixture
def recording(new_recording):
    return new_recording()


@pytest.fixture
def app(recording):
    return rehearsal_app(recording)


@pytest.fixture
def client(app):
    with served(app) as address, Client(address) as client:
        yield client


def test_an_account_sees_its_own_dms_and_nobody_elses(client):
    client.post("/post", {**client.hidden("/?as=doyun"), "text": "남몰래 [배치/1 나래]", "direct": "on"})
    for thread in ("mine", "all", "dm"):
        assert "남몰래" in client.get(f"/?as=doyun&thread={thread}").text
        for other in ("harin", "narae", "gm", "spectator"):
            page = client.get(f"/?as={other}&thread={thread}").text
            assert "남몰래" not in page and "1번 나래" not in page


def test_a_thread_shows_one_game(client, recording):
    recording.post("gm", "[전투/하린/도윤] [전투/서아/나래]", direct=True)
    recording.post("harin", "첫째 판")
    recording.post("seoa", "둘째 판")
    pages = {thread: client.get(f"/?as=harin&thread={thread}").text for thread in ("mine", "all", "duel-2")}
    shown = {thread: ("첫째 판" in page, "둘째 판" in page) for thread, page in pages.items()}
    assert shown == {"mine": (True, False), "all": (True, True), "duel-2": (False, True)}


def test_a_double_click_is_one_step(client, recording):
    form = {**client.hidden(), "text": "간다.", "mention": "[D50]"}
    client.post("/post", form)
    client.post("/post", form)
    assert recording.lines[1:] == ["harin: 간다. [D50]"]


def test_the_clock_jumps_rewinds_and_starts_over(client, recording):
    def step(path, **fields):
        client.post(path, {**client.hidden(), **fields})
        return f"{recording.sandbox.now:%d %H:%M}"

    assert step("/clock", moment="2027-01-04T17:30") == "04 17:30"
    assert step("/next") == "04 18:00"
    assert step("/next") == "04 21:00"
    assert step("/rewind") == "04 18:00"
    assert step("/restart", opening="시즌 첫날") == "04 12:00"


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/post", {"text": " \u200b"}, "보낼 글을"),
        ("/post", {"text": "[D50]", "as": "gm dm"}, "명단에 없는 계정"),
        ("/clock", {"moment": "내일"}, "날짜와 시각"),
        ("/clock", {"moment": "2027-01-04T11:00"}, "뒤로 갈 수 없습니다"),
        ("/clock", {"moment": "0001-01-01T00:00"}, "앞으로만"),
        ("/clock", {"moment": "9999-12-31T23:59"}, "60일까지"),
        ("/restart", {}, "골라 주세요"),
        ("/restart", {"opening": "시즌 첫날", "seed": "일곱"}, "정수로"),
        ("/dice", {"faces": "0"}, "1 이상의 수"),
        ("/dice", {"faces": "4\ngm dm: [현황]"}, "1 이상의 수"),
        ("/workbook", {"link": "운영.xlsx"}, "구글 시트의 주소가 아닙니다"),
        ("/workbook", {"template": "없는 것"}, "예시 시트를 골라"),
        ("/reload", {}, "파일을 골라"),
    ],
)
def test_a_bad_step_is_explained_and_not_saved(client, recording, path, fields, cause):
    assert cause in client.post(path, {**client.hidden(), **fields}).text
    assert len(recording.lines) == 1


def test_no_route_answers_to_another_name_or_another_site(client, app, recording):
    form = {**client.hidden(), "text": "[D50]"}
    for route in app.routes:
        posts = "POST" in route.methods
        method, data = ("POST", form) if posts else ("GET", None)
        renamed = client.request(method, route.path, data=data, headers={"Host": "127.0.0.1.example"})
        assert renamed.status_code == 403 and form["token"] not in renamed.text
        if posts:
            assert client.post(route.path, form, headers={"Origin": "http://127.0.0.1:1"}).status_code == 403
            assert client.post(route.path, form | {"token": ""}).status_code == 403
    assert len(recording.lines) == 1
