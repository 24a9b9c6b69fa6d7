import pytest

from josagye.events import Refusal
from josagye.referee.names import Names, Spellings
from tests.support.club import HEADER, dm_text
from tests.support.sheets import read_roster

CAST = (
    Spellings("노아 블랙우드", (), ("noah",)),
    Spellings("미라 블랙우드", ("노아",), ("7",)),
    Spellings("테오도르 R. 윈터", ("테오",), ("theo",)),
    Spellings("윈터", (), ("mira",)),
    Spellings("한유진", personal=True),
    Spellings("남궁서준", personal=True),
    Spellings("김하늘", personal=True),
    Spellings("이하늘", personal=True),
    Spellings("백장미"),
    Spellings("루카 벨", former=True),
    Spellings("아이리스 벨"),
    Spellings("실험체 30"),
)
NAMES = Names(CAST, lambda each: each)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("노아블랙우드", "노아 블랙우드"),
        ("노아", "미라 블랙우드"),
        ("윈터", "윈터"),
        ("테오", "테오도르 R. 윈터"),
        ("테오도르 윈터", "테오도르 R. 윈터"),
        ("@Theo", "테오도르 R. 윈터"),
        ("@7", "미라 블랙우드"),
        ("벨", "아이리스 벨"),
        ("루카", "루카 벨"),
        ("유진", "한유진"),
        ("서준", "남궁서준"),
        *((text, None) for text in ("블랙우드", "R", "30", "7", "", "하늘", "장미", "노아 윈터")),
    ],
)
def test_a_name_is_found_only_where_it_leaves_no_doubt(text, name):
    found = NAMES.find(text)
    assert (found and found.name) == name


def test_every_bad_name_is_reported_at_once():
    with pytest.raises(Refusal) as refusal:
        NAMES.need_all(["테오", "블랙우드", "하늘", "아이리수", "누구"])
    assert [(miss.text, miss.candidates, miss.similar) for miss in refusal.value.facts["misses"]] == [
        ("블랙우드", ("노아 블랙우드", "미라 블랙우드"), None),
        ("하늘", ("김하늘", "이하늘"), None),
        ("아이리수", (), "아이리스 벨"),
        ("누구", (), None),
    ]


def test_names_are_found_in_a_sentence():
    found = NAMES.mentioned_in("노아 블랙우드에게, 아니 한유진이한테 걸어 주세요. 테오도요.  테오요!")
    assert [each.name for each in found] == ["노아 블랙우드", "한유진", "테오도르 R. 윈터"]


def test_a_nickname_comes_from_the_roster_and_can_be_edited(club):
    community = club(roster=['하린,harin,기사단,5,3,2,,,,"린, 리니"'], header=f"{HEADER},애칭")
    assert "하린" in dm_text(community.do("gm dm: [수정/린/애칭/하리]"), "gm")
    community.do("gm dm: [수정/하리/체력/50]")
    assert community.state["characters"]["하린"]["hp"] == 50


def test_a_nickname_that_is_anothers_name_is_warned_of():
    sheet = "이름,계정,진영,힘,판단력,정확도,애칭\n"
    sheet += "하린,a,가,5,3,2,하린\n도윤,b,나,5,3,2,하린\n서아,c,나,5,3,2,-"
    roster = read_roster(sheet.encode())
    assert any("도윤" in warning and "겹쳐" in warning for warning in roster.warnings)
    assert roster.rows[2]["nickname"] is None


def test_a_mistyped_join_gets_a_hint_in_the_lobbys_thread_only(club):
    community = club()
    (lobby,) = community.do("mina: [쥐잡기]")
    assert not community.do("harin: [참과/도발]")
    community.sandbox.post("harin", "[참과/도발]", parent=lobby.id)
    hint = community.sandbox.platform.history[-1]
    assert "[참가/도발]" in hint.text
    community.sandbox.post("harin", "네!", parent=hint.id)
    assert "하린이 도발로 참가합니다" in community.sandbox.platform.history[-1].text
