"""A whole season, and what a night costs in posts."""

import random
import re
from collections import Counter
from datetime import date, timedelta

import pytest

from tests.features.sauvemoi.chatting import SEASON
from tests.features.sauvemoi.company import FACTIONS, HANDLE, HOLDER, KNIGHTS, MAGES, Company, lineup
from tests.support.club import dm_text, public_text

WHOLE_SEASON = f"""{SEASON}
schedule.last_day = 2027-01-17
schedule.rest_days = [2027-01-10]
homework.first_day = 2026-12-28
homework.last_day = 2026-12-31
"""
MAP_DAYS = [date(2027, 1, day) for day in range(4, 18) if day != 10]


def use_the_days_skills(company, scouted, patient):
    for skill in ("reward_sight", "hp_sight", "foe_sight", "item_sight"):
        company.dm(HOLDER[skill], "[스킬]")
    company.dm(HOLDER["shield"], "[스킬/기사가]")
    company.dm(HOLDER["scout"], f"[스킬/{scouted}]")
    company.dm(HOLDER["transfusion"], "[스킬/기사나/5]")
    company.dm(HOLDER["first_aid"], f"[스킬/{patient}]")


@pytest.mark.parametrize("leaders", [True, False])
def test_a_full_night_with_every_skill_stays_within_the_posting_budget(leaders):
    def slowly(duel, name):
        """Every die in a post of its own, and every defence 5 above its attack."""
        company.do("dice 20" if duel.phase == "attack" else "dice 25")
        company.say(name, "[D50]")
        company.say(name, "[공격]" if duel.phase == "attack" else "[방어]")

    with Company(SEASON, leaders, hp={"법사아": 20, "법사나": 150}) as company:
        company.do("clock 2027-01-04 12:00")
        for names in FACTIONS.values():
            company.dm(names[0], lineup(names))
        use_the_days_skills(company, scouted="법사아", patient="법사아")
        company.do("clock 2027-01-04 18:00")
        company.dm(HOLDER["scout"], "[교체/기사마]")
        company.do("clock 2027-01-04 21:00")
        company.fight(slowly)
        posts, battles = company.sandbox.bot_posts(), company.sandbox.state()["battles"]

    assert [battle["ending"] for battle in battles] == ["points"] * 8
    everything = "\n".join(post.text for post in posts)
    signs = (
        "보상감지: |체력감지: |상대감지: |소모품탐지: |정찰: |교체했습니다|의 체력교환!|"
        "의 체력동조!|의 고정피해!|의 주사위교환!|반사!|"
        "보호막 40을 걸었|응급치료로|의 자가회복!|수혈했습니다|결산"
    )
    assert [sign for sign in signs.split("|") if sign not in everything] == []
    threads = Counter(
        post.to for post in posts if post.to and not post.direct and "고정피해!" not in post.text
    )
    print(f"leaders={leaders}: {len(posts)} posts, {sum(post.direct for post in posts)} of them DMs")
    assert len(threads) == 8
    assert max(threads.values()) <= 19
    assert len(posts) < 240


def do_homework(company):
    """The nth player hands in n % 5 of the four tasks, and spends all that it earns."""
    for task in range(4):
        company.do(f"clock {date(2026, 12, 28) + timedelta(days=task)} 23:00")
        for number, name in enumerate(HANDLE):
            if task < number % 5:
                company.say(name, "오늘의 로그 [과제]")
    company.do("clock 2027-01-02 12:00")
    for number, name in enumerate(HANDLE):
        company.dm(name, "[스탯/7/7/6]" if number % 5 == 4 else f"[스탯/{4 + number % 5}/3/3]")


def play_day(company, day, rng):
    def blindly(duel, name):
        usual, others = ("공격", ["공격포기"]) if duel.phase == "attack" else ("방어", ["반격", "방어포기"])
        word = usual if rng.random() < 0.9 else rng.choice(others + ["도주"] * (duel.turn > 1))
        company.say(name, f"[D50] [{word}]" if word in ("공격", "방어", "반격") else f"[{word}]")

    company.do(f"clock {day} 12:00")
    sheets = company.sandbox.state()["characters"]
    fit = {
        faction: [name for name in names if not sheets[name]["out"]] for faction, names in FACTIONS.items()
    }
    for faction, names in fit.items():
        company.dm(FACTIONS[faction][0], lineup(rng.sample(names, max(1, len(names) - rng.randint(0, 2)))))
    use_the_days_skills(
        company, rng.choice(fit["마법사단"]), min(fit["마법사단"], key=lambda n: sheets[n]["hp"])
    )
    company.do(f"clock {day} 18:00")
    company.dm(HOLDER["scout"], f"[교체/{rng.choice(KNIGHTS)}]")
    company.do(f"clock {day} 21:00")
    company.fight(blindly)
    return company.sandbox.state()["map"]


@pytest.fixture(scope="module")
def season():
    rng = random.Random(14)
    with Company(WHOLE_SEASON) as company:
        do_homework(company)
        maps = [play_day(company, day, rng) for day in MAP_DAYS]
        company.do("clock 2027-01-20 12:00")
        return company.script, company.sandbox.bot_posts(), company.sandbox.state(), maps


def test_the_season_runs_from_homework_to_the_final_tally(season):
    _, posts, state, maps = season
    told = public_text(posts)
    assert "내부 오류" not in dm_text(posts, "gm")
    for number, sheet in enumerate(state["characters"].values()):
        assert (sheet["homework"], sheet["strength"]) == (number % 5, min(4 + number % 5, 7))
    for headline in (r"\[1월 (\d+)일의 맵\]", r"\[1월 (\d+)일 결산\]"):
        assert re.findall(headline, told) == [str(day.day) for day in MAP_DAYS]

    # The tally, from the public results alone.
    takers = re.findall(r"(\S+)의 승리입니다", told) + re.findall(r"(\S+)가 상대 없이", told)
    knights, mages = (sum(name in names for name in takers) for names in (KNIGHTS, MAGES))
    assert f"최종 집계: 기사단 {knights}칸, 마법사단 {mages}칸" in public_text(posts[-2:])
    cells = [cell for cells in maps for cell in cells]
    assert knights + mages == sum(bool(cell["fighters"]) for cell in cells)
    for faction in FACTIONS:
        assert state["loot"][faction] == Counter(c["reward"] for c in cells if c["winner"] == faction)

    # The badge and leaving the season, from the same.
    falls = Counter(re.findall(r"(\S+) 0(?=,|$)", "\n".join(re.findall("최종 체력: .*", told)), re.MULTILINE))
    assert {1, 2} == set(falls.values())
    for name, sheet in state["characters"].items():
        assert (sheet["badge_used"], sheet["out"]) == (falls[name] >= 1, falls[name] == 2)


def test_nobody_hears_of_the_badge_before_the_first_revival(season):
    first = next(post for post in season[1] if "뱃지" in post.text)
    assert not first.direct
    assert "최종 체력" in first.text


def test_every_dm_has_one_recipient_and_names_no_account(season):
    messages = [post for post in season[1] if post.direct]
    assert {len(post.to) for post in messages} == {1}
    assert [post.text for post in messages if "@" in post.text or "player" in post.text] == []


def test_the_season_is_the_same_with_a_restart_after_every_step(season):
    script, posts, state, _ = season
    with Company(WHOLE_SEASON) as company:
        for line in script:
            company.do(line, "restart")
        assert [(p.at, p.to, p.parent, p.text) for p in company.sandbox.bot_posts()] == [
            (p.at, p.to, p.parent, p.text) for p in posts
        ]
        assert company.sandbox.state() == state
    print(f"{len(script)} steps, {len(state['battles'])} duels, {len(posts)} posts")
