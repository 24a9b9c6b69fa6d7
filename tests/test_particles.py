import unicodedata

import pytest
import tossi

from josagye.particles import PARTICLES, attach

SYLLABLES = [chr(code) for code in range(ord("가"), ord("힣") + 1, 13)]  # 13 and the 28 finals are coprime
NUMBERS = [*map(str, range(201)), "1000", "10000", "100000000", "-3", "0.5", "1,000"]
NAMES = ["하린", "서아", "가_1", "가_2", "윌 (동생)", "유나(형)", "J. 스미스!", "「은결」", "제7"]


@pytest.mark.parametrize(("after_consonant", "after_vowel"), PARTICLES.values())
def test_agrees_with_tossi(after_consonant, after_vowel):
    for word in (*SYLLABLES, *NUMBERS, *NAMES):
        assert attach(word, after_consonant, after_vowel) == tossi.postfix(word, after_consonant)


@pytest.mark.parametrize(
    ("word", "particle", "expected"),
    [
        (20, "으로", "으로"),
        (1, "으로", "로"),
        ("30%", "이가", "가"),
        ("Will", "으로", "로"),
        ("Kim", "이가", "이"),
        ("Anna", "이가", "가"),
        ("닥터 R", "으로", "로"),
        ("닥터 R", "이가", "이"),
        ("하린🐉", "이가", "이"),
        ("(하린)", "이가", "이"),
        ("윌 (여우)!", "이가", "이"),
        ("요원３", "이가", "이"),
        ("요원 ㅋ", "은는", "은"),
        ("요원 ㄹ", "으로", "로"),
        (unicodedata.normalize("NFD", "하린"), "을를", "을"),
        ("???", "이가", "가"),
        ("", "이가", "가"),
    ],
)
def test_goes_by_how_the_word_is_read(word, particle, expected):
    assert attach(word, *PARTICLES[particle]) == f"{word}{expected}"
