"""Posts as people write them, through the real referee."""

import random
import re

import pytest

from josagye.chat.commands import MAX_COMMANDS, MAX_POST_LENGTH
from josagye.errors import UserError
from tests.support.club import dm_text, public_text

AWKWARD = ["가_1,ga,기사단,5,3,2", "윌 (동생),will,마법사단,5,3,2", "J. 스미스!,smith,기사단,5,3,2"]
OPENING = "gm dm: [전투/하린/도윤]\ndice 40 12\nharin: [선공]\ndoyun: [선공]"


@pytest.fixture
def duel(club):
    """하린 is to attack, with a 30."""
    community = club()
    community.do(f"{OPENING}\ndice 30\nharin: [D50]")
    return community


@pytest.mark.parametrize(
    "text", [r"(숨을 고른다.)\n\n[공격]", "공격!", "【도윤에게 공격】", "[공격] [공격/도윤]"]
)
def test_an_attack_counts_once(duel, text):
    assert public_text(duel.do(f"harin: {text}")).count("25+30=55") == 1
    assert duel.state["battles"][0]["waiting_for"] == ["도윤"]


def test_prose_and_bystanders_get_no_reply(duel):
    before = duel.state
    for line in ("도주할 생각은 없다", "[웃음]", "[color:red]", "[공격적인 눈빛]"):
        assert duel.do(f"harin: {line}") == []
    for bystander in ("seoa", "stranger"):
        assert duel.do(f"{bystander}: [공격]\n{bystander}: [방오]") == []
    assert duel.state == before


def test_a_near_miss_gets_a_suggestion_and_two_declarations_a_question(duel):
    duel.do("harin: [공격]\ndice 10\ndoyun: [D50]")
    before = duel.state
    assert "혹시 [방어]" in public_text(duel.do("doyun: [방오]"))
    assert duel.do("harin: [방오]") == []  # it is not her move
    assert "[방어] [도주] 가운데" in public_text(duel.do("doyun: [방어] [도주]"))
    assert duel.state == before


@pytest.mark.parametrize(
    ("text", "faces", "answer"),
    [
        ("[웃음] 간다 [1d100]", "77", "1D100 → 77"),
        ("［１Ｄ５０］", "50", "1D50 → 50"),
        ("[ 2d6 + 1 ]", "3 4", "2D6+1 → (3+4)+1 = 8"),
        ("[1D20]", "20", "1D20 → 20"),
        ("[D50 도윤]", "9", "1D50 → 9"),
    ],
)
def test_anyone_rolls_dice_as_written(club, text, faces, answer):
    assert public_text(club().do(f"dice {faces}\nstranger: {text}")) == answer


def test_past_a_limit_there_is_one_refusal_and_no_roll(club):
    community = club()
    refusals = {
        "[9999999d6]": "100개까지",
        "[0d6]": "1개부터",
        "[d0]": "1면부터",
        "[d10001]": "10000면까지",
        "[" + "d6+" * 5000 + "1]": "너무 길",
        "[d6]" * (MAX_COMMANDS + 1): f"{MAX_COMMANDS}개까지",
        "[d6]" + "가" * MAX_POST_LENGTH: f"{MAX_POST_LENGTH}자까지",
    }
    for number, (text, reason) in enumerate(refusals.items()):
        (answer,) = community.do(f"stranger{number}: {text}")
        assert reason in answer.text
        assert "→" not in answer.text


def test_the_limits_themselves_are_allowed(club):
    post = ("[d6]" * MAX_COMMANDS).ljust(MAX_POST_LENGTH, "가")
    assert public_text(club().do(f"stranger: {post}")).count("1D6 → ") == MAX_COMMANDS


def test_awkward_names_work_everywhere(club):
    community = club("[schedule]\nfirst_day = 2027-01-04", AWKWARD)
    lineup = community.do("clock 2027-01-04 12:00\nga dm: [배치/1 가_1/2 J. 스미스!]")
    assert "1번 가_1, 2번 J. 스미스!" in dm_text(lineup, "ga")
    community.do("gm dm: [수정/윌 (동생)/체력/120]\ngm dm: [전투/J. 스미스!/윌 (동생)]\ndice 40 12 30")
    posts = community.do(
        "smith: [선공]\nwill: [선공]\nsmith: [D50] [윌 (동생)에게 공격]\ngm dm: [몰수/윌(동생)]"
    )
    assert "을 공격합니다. 25+30=55" in public_text(posts)
    assert community.state["battles"][0]["winner"] == "J. 스미스!"
    assert community.state["characters"]["윌 (동생)"]["hp"] == 120
    assert "가_1이 윌 (동생)에게" in public_text(community.do("ga: [대련 윌 (동생)]"))


def test_aliases_and_brackets_come_from_the_settings(club):
    community = club('[chat]\nbrackets = ["〈〉"]\naliases = { "일격" = "공격", "굴림" = "[D50]" }')
    assert "25+30=55" in public_text(community.do(f"{OPENING}\ndice 30\nharin: 〈굴림〉 [일격]"))


def test_an_alias_cannot_hide_a_command(club):
    with pytest.raises(UserError, match="이미 다른"):
        club('[chat]\naliases = { "방어" = "공격" }').do("stranger: [D50]")


ODDITIES = [
    *("", " ", "0", "-1", "1", "3", "２", "²", "½", "٣", "1e9", "nan", "9" * 30, "9" * 5000, "+2", "1.5"),
    *(
        "하린",
        "도윤",
        "서아",
        "가_1",
        "윌 (동생)",
        "기사단",
        "harin",
        "@gm",
        "전부",
        "더",
        "체력",
        "이름",
        "스킬",
    ),
    *("1 하린", "99 도윤", "24:00", "20:30", "9999-12-31", "0001-01-01", "2027-02-30", "13/40"),
    *("{{ 7*7 }}", "%s", "'; --", "\\", "[", "]", "🐉", "가" * 300, "D50", "d0", "공격"),
]


def _fuzzed(chance, examples):
    parts = chance.choice(examples).strip("[]").split("/")
    for _ in range(chance.choice([0, 0, 1, 1, 2, 3])):
        at = chance.randint(1, len(parts))
        parts[at : at + chance.randint(0, 1)] = [chance.choice(ODDITIES)] * chance.choice([0, 1, 1, 1])
    return f"[{chance.choice('//// ').join(parts)}]"


@pytest.mark.parametrize("seed", range(3))
def test_no_post_causes_an_internal_error(club, seed, caplog):
    skilled = ["하린,harin,기사단,5,3,2,주사위교환", "서아,seoa,기사단,5,3,2,보호막", *AWKWARD]
    community = club("[schedule]\nfirst_day = 2027-01-04\n[homework]\nfirst_day = 2027-01-04", skilled, seed)
    community.do("clock 2027-01-04 17:00\ngm dm: [전투/하린/도윤]")
    specs = [spec for spec in community.sandbox.referee.registry.specs if spec.verb != "수신거부"]
    chance, answered = random.Random(seed), 0
    for _ in range(400):
        spec = chance.choice(specs)
        fitting = ["gm dm"] if spec.who == "operator" else ["harin dm"] if spec.secret else ["harin", "doyun"]
        author = chance.choice([*fitting * 8, "gm", "seoa dm", "will", "stranger"])
        extra = _fuzzed(chance, chance.choice(specs).usage) if chance.random() < 0.2 else ""
        line = f"{author}: {_fuzzed(chance, spec.usage)} {extra}"
        posts = community.do(f"{line}\nwait {chance.choice([0, 7, 61])}")
        assert not any(re.search("내부 오류|봇에 문제가", post.text) for post in posts), line[:200]
        answered += bool(posts)
    assert answered > 200
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
