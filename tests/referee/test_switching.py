"""Games that are switched off, in mid-play or from the start."""

import re
from datetime import timedelta

import pytest

from josagye.events import public
from josagye.messages import Receipt
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.records import PAUSE
from josagye.referee.request import CommandSpec
from josagye.reports.rulebook import rulebook
from josagye.wiring import FEATURES, configure
from tests.support.club import Club, dm_text, public_text
from tests.support.shell import write

RELEASED_VERBS = set(
    """
    D50 계정이전 고정피해 공격 공격포기 공지예약 과제 과제반려 과제인정 교체 나가기 내보내기 넘기기
    대련 대리 대타 더블어택 도발 도움말 도주 되돌리기 명단가져오기 몰수 반격 반사 방어 방어포기 배치
    배치승인 보상 보상감지 보호막 부위파괴 사용 상대감지 상태 선공 소모품탐지 손장난 수락 수신거부
    수신재개 수정 수혈 스킬 스탯 시작 실행취소 심안 양도 연장 우승 운영기록 응급치료 이의 일시정지
    자가회복 재개 재전송 재판정 전리품 전송포기 전투 전투취소 정찰 제작 주사위교환 쥐잡기 참가 체력감지
    체력교환 체력동조 칸보류 캐릭터추가 캐릭터퇴장 트루데미지 해산 현황 휴전일
    """.split()
)
DUEL = "gm dm: [전투/하린/도윤]\ndice 40 10\nharin: [선공]\ndoyun: [선공]"


@pytest.fixture
def club():
    opened = []
    yield lambda *arguments: opened.append(Club(*arguments)) or opened[-1]
    for community in opened:
        community.sandbox.close()


def switch(community, games):
    """Restarts the bot with these games. Returns what it posts on starting."""
    sandbox = community.sandbox
    before = len(sandbox.bot_posts())
    sandbox.configuration = sandbox.configuration.with_settings(games=games)
    sandbox.restart()
    return sandbox.bot_posts()[before:]


def test_a_running_duel_stands_still_and_goes_on(club):
    community = club()
    thread = [post for post in community.do(DUEL) if not post.direct][-1]
    state, sandbox = community.state, community.sandbox

    assert "duel-1" in dm_text(switch(community, ()), "gm")
    assert switch(community, ()) == []
    told = len(sandbox.bot_posts())
    sandbox.advance_to(sandbox.now + timedelta(days=2))
    sandbox.post("harin", "[공격]", parent=thread.id)
    assert sandbox.bot_posts()[told:] == []
    for text in ("[D50]", "[이의/왜 멈췄나요]"):
        sandbox.post("harin", text, parent=thread.id)
    for text in ("[현황]", "[운영기록]", "[되돌리기/하린]", "[일시정지]", "[재개]"):
        sandbox.post("gm", text, direct=True)
    assert "참조" not in "".join(post.text for post in sandbox.bot_posts())

    (resumed,) = switch(community, None)
    assert "이어 갑니다" in resumed.text
    assert "다음: 하린" in resumed.text
    assert community.state == state
    assert "25+30=55" in public_text(community.do("dice 30\nharin: [D50] [공격]"))


def test_a_command_of_a_game_that_is_off_waits_to_be_taken_back(club):
    community = club()
    number = re.search(r"기록 (\d+)번", dm_text(community.do("gm dm: [전리품/기사단/소모품/+2]"), "gm"))[1]
    switch(community, ("rat_hunt",))
    assert "꺼져 있는 게임" in dm_text(community.do(f"gm dm: [실행취소/{number}]"), "gm")
    switch(community, None)
    assert "취소했습니다" in dm_text(community.do(f"gm dm: [실행취소/{number}]"), "gm")


def test_the_players_of_a_game_that_is_off_are_not_deleted(club):
    community = club()
    community.do(DUEL)
    switch(community, ())
    assert "캐릭터를 지우지 않았습니다" in dm_text(community.do("gm dm: [실행취소/1]"), "gm")
    switch(community, None)
    assert len(community.state["characters"]) == 4


def test_a_post_that_goes_up_while_its_feature_is_off_is_heard_of_later(club):
    heard = []

    def build(settings, workbook):
        return Feature(on_posted={"bell": lambda context, cue, receipt: heard.append((cue, receipt))})

    community = club("games = []")
    sandbox = community.sandbox
    receipt = Receipt("7", sandbox.now)
    with sandbox.referee.context(sandbox.now) as context:
        context.registry.posted(context, "bell#3", receipt)
    sandbox.configuration = configure(features=[*FEATURES, FeatureDefinition("bells", build)])
    sandbox.restart()
    sandbox.restart()
    assert heard == [("bell#3", receipt)]


def test_an_alias_to_a_command_that_is_off_is_answered(club):
    community = club('games = []\nchat.aliases = { "때리기" = "공격", "굴림" = "D50", "설명" = "도움맏" }')
    assert "[때리기] 명령은 지금 쓸 수 없습니다" in dm_text(community.do("harin dm: [때리기]"), "harin")
    assert "→ 30" in dm_text(community.do("dice 30\nharin dm: [굴림]"), "harin")
    assert "적어도 됩니다: [굴림] = [D50]" in rulebook(community.sandbox.configuration)
    findings = list(community.sandbox.configuration.registry.aliases.findings())
    assert [finding.level for finding in findings] == ["warning", "warning"]
    assert findings[1].remedy == "비슷한 명령: 도움말"


def test_an_alias_wins_over_a_command_that_a_new_feature_brings():
    newcomer = FeatureDefinition("bells", lambda *_: Feature(specs=[CommandSpec("때리기", nothing)]))
    registry = configure({"chat": {"aliases": {"때리기": "공격"}}}, [*FEATURES, newcomer]).registry
    assert [command.verb for command in registry.reader.read("[때리기]").commands] == ["공격"]


def test_an_alias_may_have_the_name_of_any_command_that_the_first_release_lacked():
    verbs = {spec.verb for spec in configure().registry.specs}
    assert verbs >= RELEASED_VERBS
    newer = verbs - RELEASED_VERBS
    assert {"진영이름", "쥐설정", "랜덤"} <= newer
    reader = configure({"chat": {"aliases": dict.fromkeys(newer, "현황")}}).registry.reader
    assert {command.verb for verb in newer for command in reader.read(f"[{verb}]").commands} == {"현황"}


def test_overrides_of_a_game_that_is_off_still_load(tmp_path):
    overrides = '[duel]\nopener = "{{ name }}!"\n[edit]\nadded = "{{ who.stats.strength }}"'
    file = write(tmp_path / "wording.toml", overrides)
    assert configure({"games": [], "wording": file}).voice.say(public("duel.opener", name="하린")) == "하린!"


def nothing(*arguments):
    pass


@pytest.mark.parametrize(
    ("feature", "clash"),
    [
        (Feature(specs=[CommandSpec("도움말", nothing)]), "verbs.*도움말"),
        (Feature(specs=[CommandSpec("공격", nothing, game="duel")]), "verbs.*공격"),
        (Feature(specs=[CommandSpec("그만", nothing, aliases=("stop",))]), "verbs.*stop"),
        (Feature(record_types=[PAUSE]), "record kinds.*pause"),
        (Feature(on_posted={"map": nothing}), "cues.*map"),
    ],
)
def test_what_two_features_claim_is_refused_at_start(feature, clash):
    intruder = FeatureDefinition("intruder", lambda settings, workbook: feature)
    with pytest.raises(ValueError, match=clash):
        configure(features=[*FEATURES, intruder]).checked()
