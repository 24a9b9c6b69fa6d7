import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from josagye.platforms.x.text import tag, weight, without_links
from tests.standins.x_world import LINK, weigh
from tests.support.shared import outside_data

# The only cases that are overcounted, as docs/x.md says: X counts an emoji of several code points as one.
JOINED_EMOJI = {
    "Count a mix of single byte single word, and double word unicode characters",
    "Count unicode emoji chars outside the basic multilingual plane with skin tone modifiers",
    "140 family emoji",
    "Emoji with a leading character in the latin range is counted as 2",
    "Unicode 10.0 emoji",
    "Unicode 9.0 emoji",
}


@pytest.mark.parametrize(
    ("group", "size", "overcounted"),
    [
        ("WeightedTweetsCounterTest", 20, set()),
        ("WeightedTweetsWithDiscountedEmojiCounterTest", 22, JOINED_EMOJI),
        ("UnicodeDirectionalMarkerCounterTest", 2, set()),
    ],
)
def test_the_counter_against_twitter_texts_cases(group, size, overcounted):
    cases = yaml.safe_load(outside_data("twitter-text-validate.yml").read_text("utf-8"))["tests"][group]
    excess = {
        case["description"]: weight(case["text"]) - case["expected"]["weightedLength"] for case in cases
    }
    assert len(excess) == size
    assert min(excess.values()) == 0
    assert {name for name, difference in excess.items() if difference} == overcounted


@pytest.mark.parametrize(
    ("text", "expected"),
    [("하린", 4), ("\u1112\u1161", 2), ("ㅋㅋ", 4), ("…", 2), ("[D50] →", 8), ("a·b", 3), ("a.co", 23)],
)
def test_weights(text, expected):
    assert weight(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("타래에 보내 주세요. https://x.com/bot/status/12", "타래에 보내 주세요."),
        ("규칙: https://docs.example.com/a?b=1 참고", "규칙: docs(.)example(.)com/a?b=1 참고"),
        ("J.Kim의 공격", "J.\u200bKim의 공격"),
        ("abc.한국", "abc.\u200b한국"),
        ("J. 스미스는 1.5초 쉽니다. 끝.", "J. 스미스는 1.5초 쉽니다. 끝."),
    ],
)
def test_links_are_taken_out(text, expected):
    assert without_links(text, "bot") == expected


@given(
    st.lists(st.sampled_from(["https://", "http://", "a", "x.com", ".", "kr", "한국", "/", " ", "-", "1"]))
)
def test_no_link_survives_and_the_rest_is_never_undercounted(pieces):
    text = without_links("".join(pieces), "bot")
    assert not LINK.search(text)
    assert weight(text) >= weigh(text)


def test_a_tag_is_short_and_stable_and_tells_parts_apart():
    tags = [tag(key) for key in ("0f" * 16, "0f" * 16, "0f" * 16 + "-1")]
    assert tags[0] == tags[1] != tags[2]
    assert {weight(ending) for ending in tags} == {6}
