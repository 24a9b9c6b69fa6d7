from hypothesis import given
from hypothesis import strategies as st

from josagye.chat.split import split_text


def within(limit):
    return lambda text: len(text) <= limit


def test_a_text_that_fits_is_left_alone():
    assert split_text("하린의 공격\n다음: 도윤", within(13)) == ["하린의 공격\n다음: 도윤"]


def test_cuts_between_lines_before_words():
    assert split_text("하린의 공격\n도윤의 방어 62", within(12)) == ["하린의 공격", "도윤의 방어 62"]


def test_cuts_between_paragraphs_before_lines():
    assert split_text("첫 문단\n\n둘째의 첫 줄\n둘째의 끝 줄", within(16)) == [
        "첫 문단",
        "둘째의 첫 줄\n둘째의 끝 줄",
    ]


def test_a_long_paragraph_is_cut_between_sentences():
    text = '문이 열린다. "누구세요?" 안은 비어 있었다. 1. 4. 밤의 일이다.'
    assert split_text(text, within(23)) == [
        '문이 열린다. "누구세요?"',
        "안은 비어 있었다.",
        "1. 4. 밤의 일이다.",
    ]


def test_a_line_that_must_be_cut_anyway_costs_no_extra_post():
    assert split_text("공지\n하나 둘 셋 넷 다섯", within(9)) == ["공지\n하나 둘 셋", "넷 다섯"]


def test_a_word_longer_than_a_post_is_cut():
    assert split_text("가" * 7, within(3)) == ["가가가", "가가가", "가"]


def test_an_emoji_is_not_cut_in_two():
    witch = "🧙\u200d♀\ufe0f"
    assert split_text(f"가가가{witch}", within(5)) == ["가가가", witch]


def test_when_nothing_fits_there_is_one_post_and_no_flood():
    assert split_text("하린의 공격", within(0)) == ["하린의 공격"]


def test_a_title_is_not_parted_from_its_first_line():
    text = "▸ 하린의 방어\n▸ 도윤의 공격\n하린 체력 -3"
    assert split_text(text, within(20)) == ["▸ 하린의 방어", "▸ 도윤의 공격\n하린 체력 -3"]


def test_the_work_grows_in_step_with_the_text():
    def letters_weighed(words):
        weighed = []
        split_text("단어 " * words, lambda text: weighed.append(len(text)) or len(text) <= 140)
        return sum(weighed)

    assert letters_weighed(10_000) < 11 * letters_weighed(1_000)


@given(st.text("가나a1 \n", min_size=1, max_size=700).filter(str.strip), st.integers(2, 600))
def test_every_part_fits_and_nothing_is_lost(text, limit):
    def fits(part):  # as X counts
        return sum(1 if letter.isascii() else 2 for letter in part) <= limit

    parts = split_text(text, fits)
    assert all(part.strip() and fits(part) for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
