"""The same public commands, dice and times give the same public posts, whatever the hidden state."""

import random

import pytest

from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.features.sauvemoi.rules.skills.kinds import DaySkill
from josagye.reports.logs import season_log
from tests.features.sauvemoi.chatting import SEASON

HANDLE = {"하린": "harin", "서아": "seoa", "은우": "eunwoo", "지호": "jiho"}
HANDLE |= {"도윤": "doyun", "나래": "narae", "시온": "sion", "유나": "yuna"}
NAMES = list(HANDLE)
FACTIONS = {"기사단": NAMES[:4], "마법사단": NAMES[4:]}
DUELS = (("하린", "도윤"), ("서아", "나래"))  # in cells 1 and 2
FIGHTERS = [name for pair in DUELS for name in pair]


class PublicDay:
    """What everyone sees being done. No attack is above 50, so nobody with over 150 HP falls."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.could_reflect = set()
        self.steps = ["clock 2027-01-04 13:00", *self._noise(), "clock 2027-01-04 18:00", *self._noise()]
        self.steps.append("clock 2027-01-04 21:00")
        for pair in DUELS:
            self.steps += self._duel(*pair)

    def _duel(self, first, second):
        rng = self.rng
        yield f"{HANDLE[second]}: [선공]"
        yield f"dice 30 10\n{HANDLE[first]}: [선공]"
        for attacker, defender in ((first, second), (second, first), (first, second)):
            attack, response = rng.sample(range(1, 26), 2)
            word = rng.choice(["공격", "공격", "공격포기"])
            answer = rng.choice(["방어", "방어", "반격", "방어포기"])
            if (word, answer) == ("공격", "방어") and response > attack:
                self.could_reflect.add(defender)
            yield f"dice {attack}\n{HANDLE[attacker]}: [D50] [{word}]"
            yield from self._noise()
            yield f"dice {response}\n{HANDLE[defender]}: [D50]"
            yield f"{HANDLE[defender]}: [{answer}]"
            yield "wait 30"
            yield "wait 31"
        yield "wait 60"

    def _noise(self):
        skill = self.rng.choice(list(SKILLS.values())).name
        text = self.rng.choice(
            ["[스킬]", f"[{skill}]", "[교체/서아]", "[배치/1 하린]", "[상태]", "[2D6]", "[도움말]"]
        )
        yield f"{HANDLE[self.rng.choice(NAMES)]}: {text}"


class World:
    """One hidden state. With `all_hidden`, the fighters' HP, their shields and the later cells differ too."""

    def __init__(self, club, day, seed, all_hidden):
        self.rng = rng = random.Random(seed)
        self.all_hidden = all_hidden
        self.skills = {
            name: rng.choice([s for s in SKILLS if s != "reflect" or name not in day.could_reflect])
            for name in NAMES
        }
        rows = [
            f"{name},{HANDLE[name]},{faction},5,3,2,{self.skills[name]},{self._hp(name)}"
            for faction, names in FACTIONS.items()
            for name in names
        ]
        orbs = rng.randint(0, 8)
        self.club = club(f'{SEASON}map.rewards = {{ "기억구슬" = {orbs}, "소모품" = {8 - orbs} }}', rows)
        chance = self.club.sandbox.chance
        secret = chance.secret
        chance.secret = lambda purpose: secret(f"{purpose}{seed}" if purpose.startswith("map") else purpose)
        self.club.do("clock 2027-01-04 12:00")
        for names in FACTIONS.values():
            later = rng.sample(range(3, 9), rng.randint(0, 2)) if all_hidden else [3 + NAMES.index(names[0])]
            cells = "/".join(f"{cell} {name}" for cell, name in zip([1, 2, *later], names, strict=False))
            self._dm(HANDLE[rng.choice(names)], f"[배치/{cells}]")
        for name in rng.sample(FIGHTERS, 2) if all_hidden else ():
            self._dm("gm", f"[수정/{name}/보호막/{rng.randint(1, 40)}]")

    def play(self, steps):
        for step in steps:
            self.club.do(step)
            for name in self.rng.sample(NAMES, self.rng.randint(0, 2)):
                self._dm(HANDLE[name], self._secret_errand(name))
        return [
            (post.id, post.at, post.to, post.parent, post.text, post.image, post.alt_text)
            for post in self.club.sandbox.bot_posts()
            if not post.direct
        ]

    def _hp(self, name):
        if name in FIGHTERS:
            return self.rng.randint(160, 200) if self.all_hidden else 200
        return self.rng.choice([5, 20, 120, 200])

    def _secret_errand(self, name):
        """Anything but a skill of the battle that would work, since the rules announce those."""
        rng, own = self.rng, self.skills[name]
        platform_calls = ["[상태]", "[배치]", "[D50]", "[공격]", "[교체/없는이름]"]
        platform_calls.append(f"[{rng.choice([skill for skill in SKILLS if skill != own])}]")
        if isinstance(SKILLS[own], DaySkill) and (self.all_hidden or own != "transfusion"):
            targets = [other for other in NAMES if self.all_hidden or other not in FIGHTERS]
            platform_calls += [f"[스킬/{rng.choice(targets)}/5]"] * 6
        return rng.choice(platform_calls)

    def _dm(self, handle, text):
        self.club.sandbox.platform.write(handle, text, direct=True)  # without moving the clock
        self.club.sandbox.settle()


def two_worlds(club, seed, all_hidden):
    day = PublicDay(seed)
    return day.steps, [World(club, day, f"{seed} {side}", all_hidden) for side in "ab"]


@pytest.mark.parametrize("seed", range(5))
def test_a_whole_day_is_the_same_over_other_skills_rewards_and_dms(club, seed):
    steps, worlds = two_worlds(club, seed, all_hidden=False)
    one, other = (world.play([*steps, "clock 2027-01-05 12:00"]) for world in worlds)
    assert one == other
    assert worlds[0].skills != worlds[1].skills
    assert [bool(image and alt) for *_, text, image, alt in one if "의 맵]" in text or "결산]" in text] == [
        True
    ] * 3
    logs = []
    for world in worlds:
        with world.club.sandbox.referee.context(world.club.sandbox.now, write=False) as context:
            logs.append(season_log(context))
    assert logs[0] == logs[1]


@pytest.mark.parametrize("seed", range(5, 12))
def test_hp_shields_and_later_cells_show_in_nothing_before_the_result(club, seed):
    def without_result(posts):
        return [post[:4] if "최종 체력" in post[4] else post for post in posts]

    steps, worlds = two_worlds(club, seed, all_hidden=True)
    # Up to the last declaration of the second duel, whose end reveals the next pair.
    one, other = (world.play(steps[:-3]) for world in worlds)
    assert without_result(one) == without_result(other)
    assert sum("최종 체력" in post[4] for post in one) == 1
    assert worlds[0].club.state["characters"] != worlds[1].club.state["characters"]
