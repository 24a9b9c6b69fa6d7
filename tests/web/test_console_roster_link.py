from tests.standins.google import LINK, GoogleStandIn


def test_a_roster_is_previewed_from_a_link_and_never_from_a_path(operator, monkeypatch):
    with GoogleStandIn() as google:
        headers = ["이름", "아이디", "진영", "힘", "판단력", "정확도"]
        google.sheet.add("명단", [headers, ["이안", "ian", "기사단", 5, 3, 2]])
        monkeypatch.setenv("GOOGLE_BASE_URL", google.url)
        preview = operator.post("/roster", {**operator.hidden(), "link": LINK})
    assert "이대로 가져오기" in preview.text and "이안" in preview.text
    assert "주소가 아닙니다" in operator.post("/roster", {**operator.hidden(), "link": "명단.csv"}).text
