"""A turn's judgement is one post on X and a result at most two, with the longest names and figures."""

from itertools import product

import pytest

from josagye.chat.split import split_text
from josagye.platforms.x.text import MAX_WEIGHT, tag, weight, without_links

ONE, OTHER = "알렉산드리아나스", "크리스토페르센느"
# The 24th cell has the longest heading.
SEASON = """
schedule.first_day = 2027-01-04
map.cells = 24
duel.show_hp = "always"
duel.reaction_seconds = {window}
"""


def fits(text):
    return weight(without_links(text, "bot") + tag("key")) <= MAX_WEIGHT


def parts(post):
    return split_text(post.text, fits)


@pytest.fixture
def club(club):
    """Words its posts for X and leaves them whole, so that their parts can be counted."""

    def on_x(*args, **kwargs):
        community = club(*args, **kwargs)
        community.sandbox.referee.fits = lambda post: post.visibility == "direct" or fits(post.text)
        community.sandbox.platform.fits = lambda post: True
        return community

    return on_x


def opened(club, window, skill, hp, names=(ONE, OTHER)):
    """A duel in which `one` attacks first. A die of 50 makes a total of 40+50+10=100."""
    one, other = names
    rows = (f"{one},one,기사단,8,2,2,{skill},{hp}", f"{other},other,마법사단,8,2,2,{skill},{hp}")
    community = club(SEASON.format(window=window), rows)
    posts = community.do(
        f"clock 2027-01-04 12:00\none dm: [배치/24 {one}]\nother dm: [배치/24 {other}]\n"
        "clock 2027-01-04 21:00\ndice 40 40 50 10\none: [선공]\nother: [선공]"
    )
    return community, [post for post in posts if "24번 칸" in post.text and not post.direct]


def turn(community, window, attacker, defender, answer, dice="50 50"):
    skills = f"{attacker} dm: [스킬]\n{defender} dm: [스킬]"
    declaration = f"{defender}: [D50] [{answer}]"
    ending = f"{declaration}\n{skills}\nwait {window}" if window else f"{skills}\n{declaration}"
    posts = community.do(f"dice {dice}\n{attacker}: [D50] [공격]\n{ending}")
    return [post for post in posts if not post.direct]


def assert_posts_at_most(most, posts):
    assert posts
    assert [(weight(post.text), post.text) for post in posts if len(parts(post)) > most] == []


@pytest.mark.parametrize(
    ("window", "skill", "answer"),
    [
        *product((60, 0), ("주사위교환", "자가회복"), ("반격", "방어")),
        (60, "반사", "방어"),
        (0, "반사", "방어"),
    ],
)
def test_every_post_up_to_a_judgement_is_one_post(club, window, skill, answer):
    community, opening = opened(club, window, skill, hp=199)
    posts = turn(community, window, "one", "other", answer, "49 50" if skill == "반사" else "50 50")
    assert posts[-1].text.count(skill) == (1 if skill == "반사" else 2)
    assert posts[-1].text.count("치명타") == 2
    assert community.state["battles"][0]["turn"] == 2
    assert_posts_at_most(1, opening + posts)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (("단테 크로우", "한유진"), "한유진이 피해 100을, 단테 크로우가 피해 100을 입습니다"),
        (("테오도르 아우구스트 윈터", "세실리아 마리아 로웰"), "세실리아 피해 100, 테오도르 피해 100"),
        ((ONE, OTHER), f"{OTHER} 피해 100, {ONE} 피해 100"),
        ((ONE * 2, OTHER * 2), "크리… 피해 100, 알렉… 피해 100"),
    ],
)
def test_a_counter_says_who_took_what_and_names_are_cut_only_to_save_a_post(club, names, said):
    community, _ = opened(club, 60, "", hp=200, names=names)
    assert said in turn(community, 60, "one", "other", "반격")[-1].text


@pytest.mark.parametrize("sizes", [(3, 3), (4, 4), (3, 8), (8, 3)])
def test_shorter_names_fit_too(club, sizes):
    community, _ = opened(club, 0, "자가회복", hp=199, names=(ONE[: sizes[0]], OTHER[: sizes[1]]))
    assert_posts_at_most(1, turn(community, 0, "one", "other", "반격"))


@pytest.mark.parametrize(("window", "size"), [(60, 8), (0, 8), (0, 3)])
@pytest.mark.parametrize(("skill", "hp"), [("주사위교환", 100), ("자가회복", 70)])
def test_a_double_knockout_decided_by_dice_is_at_most_two_posts(club, window, size, skill, hp):
    community, _ = opened(club, window, skill, hp, names=(ONE[:size], OTHER[:size]))
    posts = turn(community, window, "one", "other", "반격", "50 50 40 10")
    assert community.state["battles"][0]["ending"] == "double_knockout"
    assert_posts_at_most(2, [post for post in posts if "24번 칸" in post.text])


@pytest.mark.parametrize("window", [60, 0])
def test_a_win_on_points_is_at_most_two_posts(club, window):
    community, _ = opened(club, window, "체력교환", hp=200)
    for attacker, defender in (("one", "other"), ("other", "one")):
        community.do(f"dice 50 50\n{attacker}: [D50] [공격]\n{defender}: [D50] [방어]\nwait {window}")
    posts = turn(community, window, "one", "other", "반격", "50 50 40 10") + community.do("wait 60")
    assert community.state["battles"][0]["ending"] == "points"
    assert_posts_at_most(2, [post for post in posts if "24번 칸" in post.text and not post.direct])


@pytest.mark.parametrize(("hunters", "most"), [(3, 3), (6, 4)])
def test_in_a_hunt_only_the_rats_turn_and_the_rounds_summary_run_over(club, hunters, most):
    skills = ("트루데미지", "더블어택", "심안", "도발", "부위파괴", "손장난")[:hunters]
    community = club(roster=[f"{'가나다라마바'[n]}{ONE[1:]},p{n},기사단,5,3,2" for n in range(hunters)])
    joining = (f"p{n}: [참가/{skill}]" for n, skill in enumerate(skills))
    assert_posts_at_most(1, community.do("\n".join(["p0: [쥐잡기]", *joining])))
    posts = community.do("p0: [시작]")
    while waiting := community.state["hunts"][0]["waiting_for"]:
        posts += community.do(f"{waiting[0]}: [공격]")
        assert parts(posts[-1])[0].splitlines()[0] == posts[-1].text.splitlines()[0]
    assert_posts_at_most(most, posts)
