import re
import tomllib

import pytest

from josagye.features.sauvemoi.rules.skills import SKILLS
from josagye.wiring import configure
from tests.support.sheets import TEXT
from tests.support.shell import josagye, write
from tests.support.wording import default_phrases

EVERYTHING_CHANGED = """
timezone = "Asia/Tokyo"
remind_minutes = 7.5
schedule = { first_day = 2027-01-04, last_day = 2027-01-17, rest_days = [2027-01-10], bracket = "19:30" }
homework = { first_day = 2026-12-20, die = "2D6" }
map = { cells = 6, rewards = { "황금열쇠" = 1, "소모품" = 5 } }
hunt = { boss_armour_wears = false, craft_and_give = true, auto_pass = false, lobby_minutes = 45 }
chat = { aliases = { "때리기" = "공격" }, brackets = ["〈〉"] }
[duel]
reaction_seconds = 0
require_link = true
show_hp = "always"
shield_counts = false
tie = "draw"
help_enemies = true
"""


def rulebook(settings=""):
    write("config/josagye.toml", settings)
    result = josagye("rules")
    assert result.status == 0
    return result.out


def test_it_follows_the_settings():
    usual, changed = rulebook(), rulebook(EVERYTHING_CHANGED)
    only_usual = [
        "18:00 배치 마감",
        "8칸",
        "60초",
        "붙이지 않아도",
        "보호막도 더해서",
        "방어력은 막은 만큼 닳",
        "20분",
    ]
    only_changed = [
        *(
            "Asia/Tokyo",
            "7.5분",
            "15분",
            "2027년 1월 4일부터 2027년 1월 17일까지",
            "쉬는 날: 2027년 1월 10일",
        ),
        *("19:30 배치 마감", "주사위(2D6)", "6칸", "링크를 꼭", "턴마다 공개", "무승부", "닳지 않습니다"),
        *("[제작/무기/이름]", "[때리기] = [공격]", "〈〉"),
        *("45분", "마스터에게 알립니다", "적에게도"),
    ]
    assert [words for words in only_usual if words not in usual or words in changed] == []
    assert [words for words in only_changed if words not in changed or words in usual] == []


@pytest.mark.parametrize("settings", ["", EVERYTHING_CHANGED], ids=["usual", "changed"])
def test_it_keeps_the_badge_and_the_rewards_secret(settings):
    assert (
        re.findall("뱃지|배지|badge|부활|되살|소생|포트키|탈락|처음 쓰러|황금열쇠", rulebook(settings)) == []
    )


def test_house_rules_are_marked_and_the_sources_are_not():
    marked = "\n".join(line for line in rulebook().splitlines() if "(하우스 룰)" in line)
    assert all(words in marked for words in ("[선공]을 보냅니다", "[대련/이름]", "동점", "[도발]"))
    assert not any(words in marked for words in ("[도주]", "[반격]", "치명타", "[더블어택]"))


def test_every_skill_has_its_line_in_the_communitys_wording():
    write("config/wording.toml", 'reflect.rule = "되받아칩니다."')
    text = rulebook()
    assert all(f"- {skill.name} ({skill.code}" in text for skill in SKILLS.values())
    assert "되받아칩니다." in text


def test_every_command_in_it_exists():
    reader = configure().registry.reader
    unread = [word for word in re.findall(r"\[([^\]]+)\]", rulebook()) if not reader.parse(word)]
    assert unread == ["3D6*5", "1D100<=50"]  # formulas, which the keywords' scenarios roll


def test_the_default_wording_is_a_wording_file():
    listing = josagye("rules", "--wording").out
    assert tomllib.loads(listing)["duel"]["result"] == default_phrases()["duel.result"][0]
    assert len(re.findall(r'(?m)^(?:\S+|"[^"]+") = ', listing)) == len(default_phrases())
    before = rulebook()
    write("config/wording.toml", listing)
    assert rulebook() == before


@pytest.mark.parametrize(
    "command",
    ["rules", "run", "rehearse", "say [현황]", "export --json", "roster check r.csv", "roster import r.csv"],
)
@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("config/wording.toml", '[duel]\nopener = "{{ name"', "duel.opener (2번째 줄)"),
        ("config/josagye.toml", 'chat.aliases."방어" = "공격"', "이미 다른 명령의 이름"),
    ],
    ids=["wording", "alias"],
)
def test_a_slip_stops_every_command_at_its_start(command, file, content, said):
    write("r.csv", TEXT)
    write(file, content)
    result = josagye(*command.split())
    assert result.status == 2
    assert said in result.err
