"""Posts say as much as their platform has room for."""

from josagye.chat.fitting import compose_to_fit
from josagye.events import public
from tests.support.club import HEADER, dm_text, public_text
from tests.support.shell import write
from tests.support.wording import default_phrases, voice_with

EXCHANGE = public("duel.exchange", defender="도윤", damage=80, attacker="하린", back=25)
LONG_NAMES = (
    "아이리스 벨,iris,기사단,2,4,4,보호막,10,,",
    "미라 블랙우드,mira,마법사단,3,3,4,,10,,",
    "테오도르 R. 윈터,theo,기사단,5,3,2,,,,테오",
)


def within(length):
    return lambda text: len(text) <= length


def long_named(club, settings=""):
    return club(settings, LONG_NAMES, header=f"{HEADER},애칭")


def test_a_phrase_gives_way_only_if_that_saves_a_post():
    voice = voice_with()
    assert compose_to_fit(voice, [EXCHANGE], within(20)) == "도윤 피해 80, 하린 피해 25"
    assert compose_to_fit(voice, [EXCHANGE], within(100)).endswith("하린이 피해 25를 입습니다.")


def test_an_operators_phrase_gives_way_only_to_their_own_terse_one():
    theirs = 'duel.exchange = "불꽃이 튀고 먼지가 일며 {{ defender|이가 }} {{ damage }}만큼 다칩니다."\n'
    alone = voice_with(write("wording.toml", theirs))
    assert compose_to_fit(alone, [EXCHANGE], within(20)).startswith("불꽃이")
    both = voice_with(write("wording.toml", f'{theirs}terse.duel.exchange = "{{{{ damage }}}}!"'))
    assert compose_to_fit(both, [EXCHANGE], within(20)) == "80!"


def test_every_terse_phrase_stands_for_a_full_one():
    assert {name.removeprefix("terse.") for name in default_phrases()} <= default_phrases().keys()


def test_with_room_a_double_knockout_names_everyone_in_full_and_tells_of_the_badge(club):
    told = public_text(
        long_named(club).do(
            "gm dm: [전투/아이리스 벨/미라 블랙우드]\ndice 40 10 20 30\niris: [선공]\nmira: [선공]\n"
            "iris: [D50] [공격]\nmira: [D50] [반격]\nwait 61"
        )
    )
    assert "…" not in told
    assert "미라 블랙우드가 피해 30을, 아이리스 벨이 피해 45를 입습니다" in told
    assert "마법사단 소속 미라 블랙우드의 승리" in told
    assert "아이리스 벨이 체력 20으로 다시 눈을 뜹니다" in told


def test_a_day_goes_by_nicknames_and_names_who_takes_each_cell(club):
    community = long_named(club, "schedule.first_day = 2027-01-04")
    morning = community.do("clock 2027-01-04 13:00\niris dm: [스킬]")
    assert "1월 5일 12:00까지" in dm_text(morning, "iris")
    community.do("theo dm: [배치/1 테오/2 하린]\nmira dm: [배치/1 도윤]")
    assert "기사단의 테오도르 R. 윈터와" in public_text(community.do("clock 2027-01-04 21:00"))
    community.do("gm dm: [수정/테오/힘/4]")
    told = public_text(community.do("gm dm: [몰수/도윤]"))
    assert "테오의 승리입니다. 1번 칸은 기사단이 차지합니다." in told
    assert "1번 기사단(테오)" in told
    assert "전적은 기사단 2칸, 마법사단 0칸입니다" in told
    assert community.state["battles"][0]["fighters"] == ["테오도르 R. 윈터", "도윤"]


def test_a_hunter_goes_by_nickname_and_answers_to_the_whole_name(club):
    community = long_named(club)
    assert "테오가 심안으로" in public_text(community.do("gm: [쥐잡기]\ntheo: [참가/심안]"))
    assert "테오를 사냥에서" in public_text(community.do("gm: [내보내기/테오도르 R. 윈터]"))
