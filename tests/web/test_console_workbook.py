import re
from contextlib import ExitStack

import pytest

from josagye.community.watching.records import Trouble, update_watch
from josagye.settings.schema import WorkbookSettings
from josagye.workbook.images import loading
from tests.standins.google import LINK, SHEET_ID, GoogleStandIn
from tests.support.workbooks import write_xlsx, xlsx
from tests.web.support import Client, console_beside, hidden_fields, send, worker_away

BOOK = "명단\n이름 | 아이디 | 소지금\n하린 | harin | {}\n서아 | seoa | 5"


@pytest.fixture
def community(club):
    return club(workbook=BOOK.format(100))


@pytest.fixture
def operator(community):
    with ExitStack() as stack:
        console = stack.enter_context(console_beside(community.sandbox))
        stack.enter_context(worker_away(community.sandbox))
        operator = stack.enter_context(Client(console.address))
        operator.log_in()
        yield operator


def upload(operator, data):
    return operator.post("/workbook", operator.hidden(), files={"file": ("운영.xlsx", data)})


def apply(operator, preview):
    form = preview.text.partition('action="/workbook/import"')[2].partition("</form>")[0]
    return operator.post("/workbook/import", hidden_fields(form))


def money(community):
    return community.state["characters"]["하린"]["money"]


def test_a_link_is_previewed_and_applied_once(operator, community, monkeypatch):
    with GoogleStandIn() as google:
        google.sheet.add("명단", [["이름", "아이디", "소지금"], ["하린", "harin", 120], ["서아", "seoa", 5]])
        monkeypatch.setenv("GOOGLE_BASE_URL", google.url)
        preview = operator.post("/workbook", {**operator.hidden(), "link": LINK})
    assert "<del>100</del> → <ins>120</ins>" in preview.text and money(community) == 100
    assert all("2판을 적용했습니다" in apply(operator, preview).text for _ in range(2))
    assert money(community) == 120 and SHEET_ID not in operator.get("/journal").text


def test_the_page_shows_the_watch_and_warns_of_an_upload_beside_it(community):
    sandbox = community.sandbox
    sandbox.configuration = sandbox.configuration.with_settings(workbook=WorkbookSettings(sources=(LINK,)))
    with sandbox.referee.context(sandbox.now) as context:
        update_watch(context, reading=Trouble("공유해 주세요."), problems=("상점 탭 B2 <b>",))
    with console_beside(sandbox) as console, worker_away(sandbox), Client(console.address) as operator:
        operator.log_in()
        page = operator.get("/workbook").text
        assert all(words in page for words in ("구글 시트(1Stan…)", "공유해 주세요.", "B2 &lt;b&gt;"))
        assert SHEET_ID not in page
        assert "읽기를 기다리는 중" in send(operator, command="[새로고침]", back="/workbook")
        assert "지켜보는 운영 시트는 따로 있습니다" in upload(operator, xlsx(BOOK.format(120))).text


def test_the_pictures_of_a_preview_are_stored_when_it_is_applied(operator, community, monkeypatch):
    monkeypatch.setattr(loading, "load_picture", lambda picture: b"as previewed")
    keywords = "\n\n키워드\n키워드 | 답변 | 이미지\n지도 | 여기 | https://example.invalid/map.png"
    preview = upload(operator, xlsx(BOOK.format(100) + keywords))
    monkeypatch.setattr(loading, "load_picture", lambda picture: b"changed since")
    apply(operator, preview)
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        [digest] = context.edition.pictures.values()
        assert context.tx.pictures.get(digest) == b"as previewed"


def test_a_path_is_not_read_as_a_link(operator, tmp_path):
    path = write_xlsx(tmp_path / "운영.xlsx", BOOK.format(7))
    response = operator.post("/workbook", {**operator.hidden(), "link": str(path)})
    assert response.status_code == 422 and "구글 시트의 주소가 아닙니다" in response.text


@pytest.mark.parametrize("data", [b"", "이름,아이디".encode(), xlsx(BOOK.format(7))[:300]], ids=len)
def test_what_is_no_workbook_is_refused_in_words(operator, data):
    response = upload(operator, data)
    assert (
        response.status_code == 422 and "고칠 곳" in response.text and "이대로 적용하기" not in response.text
    )


def test_only_what_a_preview_showed_is_applied(operator, community):
    earlier, later = (upload(operator, xlsx(BOOK.format(amount))) for amount in (7, 8))
    assert "다른 운영 시트를 미리 보았습니다" in apply(operator, earlier).text
    with Client(operator.address) as colleague:
        colleague.log_in()
        apply(colleague, upload(colleague, xlsx(BOOK.format(9))))
    assert "판이 바뀌어" in apply(operator, later).text
    assert money(community) == 9


def test_a_card_has_everything_that_the_workbook_gives_a_character(operator, community):
    stats = "스탯\n스탯 | 기본 | 최대 | 공개\n체력 | 12 | 20 |\n이성 | 3 | 9 |\n의심 | 2 | | 비밀"
    more = f"\n\n{stats}\n\n상점\n아이템명 | 가격\n사과 | 5\n\n진입\n장소명 | 진입 시 문구\n도서관 | 조용하다"
    apply(operator, upload(operator, xlsx(BOOK.format(1200) + more)))
    send(operator, command="[지급/하린/사과/2]")
    send(operator, command="[대리/하린/진입/도서관]")
    card = operator.get("/characters").text.partition("@harin")[2].partition("</li>")[0]
    text = " ".join(re.sub("<[^>]*>", " ", card).split())
    assert text == "장부 체력 12 /20 소지금 1,200코인 이성 3/9 장소 도서관 가방 사과 2개 의심 2"


def test_the_ledger_is_read_by_character_and_by_page(operator, community):
    for amount in range(1, 32):
        send(operator, command=f"[수정/하린/소지금/{amount}]")
    [of_seoa] = re.findall(r'href="(/ledger\?who=[^"]*)" aria-label="서아', operator.get("/characters").text)
    newest = operator.get("/ledger").text
    [older] = re.findall(r'href="([^"]*)">이전 거래', newest)

    def numbers(page):
        return [int(number) for number in re.findall(r"거래 (\d+)번 ·", page)]

    assert numbers(newest) == list(range(32, 2, -1))
    assert numbers(operator.get(older.replace("&amp;", "&")).text) == [2, 1]
    assert numbers(operator.get(of_seoa).text) == [1]
    assert numbers(operator.get("/ledger?who=nobody&before=" + "9" * 30).text) == numbers(newest)
