"""Stories that are taken back, rows that are left in the sheet, and cells as staff write them."""

import pytest

from josagye.workbook.problems import BadWorkbook
from tests.support.club import dm_text, public_text
from tests.support.workbooks import workbook

PEOPLE = "명단\n이름 | 아이디 | 소지금\n서하린 | harin | 0\n강도윤 | doyun | 0\n이도윤 | lee | 0\n\n"
STORY = "밤\n간격 | 문구\n0 | 하나\n60 | 둘\n60 | 셋\n\n"


def schedule(*rows):
    return f"{PEOPLE}예약\n날짜 | 시간 | 문구 | 범위 | 대상 | 효과\n" + "\n".join(rows)


def test_taking_a_start_back_stops_the_story_and_taking_that_back_goes_on(club):
    community = club(workbook=STORY)

    posts = community.do("gm dm: [스진/밤]\ngm dm: [실행취소]\nwait 300")
    assert public_text(posts) == "하나"
    assert "[스진/밤/2]" in dm_text(posts, "gm")

    number = dm_text(posts, "gm").rpartition("(기록 ")[2].removesuffix("번)")
    assert public_text(community.do(f"gm dm: [실행취소/{number}]\nwait 300")) == "둘\n셋"


def test_taking_a_stop_back_goes_on_once(club):
    community = club(workbook=STORY)

    posts = community.do("gm dm: [스진/밤]\ngm dm: [스진 중지]\nrestart\ngm dm: [실행취소]\nwait 300")

    assert public_text(posts) == "하나\n둘\n셋"


def test_a_story_that_is_over_is_not_said_to_be_taken_back(club):
    posts = club(workbook=STORY).do("gm dm: [스진/밤]\nwait 300\ngm dm: [실행취소]")

    assert "이미 끝났거나" in posts[-1].text


def test_a_story_for_followers_stays_so_when_it_is_taken_up_again(club):
    community = club(workbook=STORY + schedule("01/04 | 21:10 | [스진/밤] | 팔로워"))

    posts = community.do(
        "clock 2027-01-04 21:00\nwait 610\ngm dm: [스진 중지]\ngm dm: [스진/밤/2]\nwait 300\ngm dm: [스진/밤]"
    )

    lines = [(post.text, post.followers_only) for post in posts if not post.direct]
    assert lines == [("하나", True), ("둘", True), ("셋", True), ("하나", False)]


def test_a_line_mentions_its_handles_and_keeps_its_sentence_whole(club):
    community = club(workbook="밤\n간격 | 문구\n0 | @harin 일어나세요.\n0 | 범인은 바로 @doyun")

    first, second = (post for post in community.do("gm dm: [스진/밤]\nwait 5") if not post.direct)

    assert (first.to, first.text, second.to) == (("harin",), "일어나세요.", ("doyun",))
    assert second.text.replace("\u200b", "") == "범인은 바로 @doyun"


@pytest.mark.parametrize(
    ("in_august", "next_january", "is_told"),
    [
        ("01/05 | 09:00 | 고친 글", "", True),
        ("01/05 | 09:00 | 새해의 글", "새해의 글", False),
        ("2028-01-05 | 09:00 | 고친 글", "고친 글", False),
    ],
)
def test_a_date_without_a_year_comes_once_unless_it_is_meant_anew(club, in_august, next_january, is_told):
    community = club(workbook=schedule("01/05 | 09:00 | 첫 글"))
    assert public_text(community.do("clock 2027-01-04 21:00\nclock 2027-02-01 12:00")) == "첫 글"
    community.load(schedule("01/05 | 09:00 | 고친 글"))
    community.do("clock 2027-08-01 12:00")

    told = dm_text(community.load(schedule(in_august)), "gm")

    assert ("다시 올리지 않습니다: 예약 탭 A2" in told) == is_told
    assert ("예약이 없습니다" in dm_text(community.do("gm dm: [예약목록]"), "gm")) == is_told
    assert "다시 올리지" not in dm_text(community.load(STORY + schedule(in_august)), "gm")
    assert public_text(community.do("clock 2028-01-06 12:00")) == next_january


def test_a_given_name_will_do_for_a_target_unless_two_have_it():
    assert workbook(schedule("매일 | 09:00 | 글 | 디엠 | 하린")).schedule[0].targets == ("harin",)
    with pytest.raises(BadWorkbook, match="도윤"):
        workbook(schedule("매일 | 09:00 | 글 | 디엠 | 도윤"))


@pytest.mark.parametrize(
    ("text", "targets", "warns"),
    [
        ("범인은 @doyun", "하린", True),
        ("@harin 범인은 @doyun 입니다.", "", True),
        ("@harin @doyun 모이세요.", "", False),
        ("모이세요. @harin @doyun", "", False),
    ],
)
def test_a_dm_that_would_reach_whom_it_speaks_of_is_warned_of(text, targets, warns):
    book = workbook(schedule(f"매일 | 09:00 | {text} | 디엠 | {targets}"))

    assert any("아이디에게도 갑니다: doyun" in str(each) for each in book.warnings) == warns


def test_a_pause_may_have_minutes_and_seconds():
    (story,) = workbook("밤\n간격 | 문구\n1분 30초 | 하나\n1시간 1분 | 둘").stories.values()

    assert [line.pause for line in story.lines] == [90, 3660]
    with pytest.raises(BadWorkbook):
        workbook("밤\n간격 | 문구\n0 | 하나\n1시간 30 | 둘")
