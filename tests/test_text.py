import unicodedata
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from josagye.text import bare, clean, closest, decode, defuse, links_in, parse_date, parse_handle


@pytest.mark.parametrize("typed", ["공격", " 공 격!", "공\u200b격…", unicodedata.normalize("NFD", "공격")])
def test_spelling_makes_no_difference(typed):
    assert bare(typed) == "공격"


def test_an_emoji_stays_whole_and_its_joiners_make_no_difference():
    assert clean("하\u200d린\ufe0f 👩\u200d🔬❤\ufe0f\u200d") == "하린 👩\u200d🔬❤\ufe0f"
    assert bare("❤\ufe0f") == bare("❤")


def test_names_of_punctuation_alone_stay_apart():
    assert (bare("???"), bare("!")) == ("???", "!")


@given(st.text(alphabet="@＠a\u200b 가"))
def test_no_at_sign_survives_defusing(text):
    safe = defuse(text)
    assert all(safe[i + 1] == "\u200b" for i, char in enumerate(safe) if char in "@＠")
    assert defuse(safe) == safe


def test_a_typo_is_near_and_another_word_is_not():
    assert [closest(word, ["방어", "도주"]) for word in ("방오", "웃음")] == ["방어", None]


def test_a_link_ends_before_the_full_stop():
    assert links_in("여기 https://a.example/@b/1. 끝") == ["https://a.example/@b/1"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_decode(encoding):
    text = "가가가가가가 똠,글\n"  # in UTF-16, 가 and 글 have a zero where ASCII does not
    assert decode(text.encode(encoding)) == text


def test_marks_and_padding_are_not_text():
    assert decode("\ufeff\ufeff하린\n\x1a\0\0".encode()) == "하린\n"


@pytest.mark.parametrize(
    ("written", "handle"),
    [
        (" ＠Harin ", "harin"),
        ("@harin@Example.social", "harin@example.social"),
        ("https://example.social/@harin/", "harin@example.social"),
        ("example.social/users/harin", "harin@example.social"),
        ("https://example.social/deck/@harin@other.social/123", "harin@other.social"),
        ("https://mobile.twitter.com/harin?s=20", "harin"),
        ("https://x.com/i/user/123", None),
        ("https://docs.example.com/document/d/1", None),
        ("harin/seoa", None),
        ("harin seoa", None),
        ("하린", None),
        ("", None),
    ],
)
def test_handles(written, handle):
    assert parse_handle(written) == handle


@pytest.mark.parametrize("written", ["2027-01-04", "2027. 1. 4.", "2027/1/4", "2027년 1월 4일", "20270104"])
def test_dates(written):
    assert parse_date(written) == date(2027, 1, 4)


@pytest.mark.parametrize("written", ["01/04/2027", "27-01-04", "2027-02-30", "2027-01-00", "1월 4일", "0"])
def test_unclear_dates_are_not_guessed(written):
    assert parse_date(written) is None
