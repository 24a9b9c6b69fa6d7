"""A deadline that falls within a pause gets what it had left, an hour at most."""

from tests.support.club import dm_text, public_text

DAYS = "schedule.first_day = 2027-01-04\nmap.cells = 1"
HOMEWORK = "homework = { first_day = 2027-01-04, last_day = 2027-01-06 }"


def credits(community):
    return [who["homework"] for who in community.state["characters"].values()]


def test_a_pause_over_the_bracket_and_the_night(club):
    community = club(DAYS)
    community.do(
        "clock 2027-01-04 17:00\nharin dm: [배치/1 하린]\nclock 2027-01-04 17:40:59\ngm dm: [일시정지]"
    )
    overview = dm_text(community.do("clock 2027-01-04 21:59:58\ngm dm: [현황]"), "gm")
    assert "배치 마감: 22:18까지" in overview
    assert "전투 시작: 22:59까지" in overview

    assert "배치 마감 22:19 · 전투 시작 23:00" in public_text(community.do("gm dm: [재개]"))
    community.do("clock 2027-01-04 22:18\ndoyun dm: [배치/1 도윤]\nclock 2027-01-04 22:59")
    assert community.state["battles"] == []
    community.do("wait 60")
    assert community.state["battles"][0]["fighters"] == ["하린", "도윤"]


def test_a_deadline_beyond_the_pause_stays(club):
    community = club(DAYS)
    posts = community.do("clock 2027-01-04 13:00\ngm dm: [일시정지]\nwait 7200\ngm dm: [재개]\nwait 10800")
    assert "일정:" not in public_text(posts)
    assert "마감되었습니다" in public_text(posts)


def test_homework_counts_for_the_day_on_which_it_was_written(club):
    community = club(HOMEWORK)
    community.do("clock 2027-01-04 23:00\nharin: 첫날의 로그 [과제]\ngm dm: [일시정지]")
    for day in (5, 6):
        posts = community.do(f"clock 2027-01-0{day} 15:00\nharin: 로그 [과제]\nseoa: 로그 [과제]")
        assert public_text(posts).count(f"의 1월 {day}일 과제") == 2
    assert credits(community) == [0, 0, 0, 0]

    assert "1월 6일 16:00" in public_text(community.do("gm dm: [재개]"))
    assert "1월 4일 과제" in public_text(community.do("doyun: 늦은 로그 [과제]"))
    community.do("clock 2027-01-07 01:00")
    assert credits(community) == [3, 2, 1, 0]
