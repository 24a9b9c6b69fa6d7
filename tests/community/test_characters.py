"""Characters without any game, with a feature's own values, and without Sauvemoi's."""

from dataclasses import replace
from datetime import datetime

import pytest

from josagye.community.hooks import CharacterHooks, roster_form
from josagye.dice.sources import SeededChance
from josagye.events import private
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.records import CHARACTERS
from josagye.referee.referee import Referee
from josagye.referee.terminal import local_post, roster_post, submit
from josagye.roster.columns import Column, read_number
from josagye.roster.form import RosterPart
from josagye.roster.sheet import BadRoster, read_roster
from josagye.store.database import Store
from josagye.wiring import FEATURES, configure
from tests.support.club import HEADER, ROSTER

NOW = datetime.fromisoformat("2027-01-04T21:00:00+09:00")
NAMES = "이름,계정\n하린,harin\n이안,ian"
SHEETS = "\n".join([HEADER, *ROSTER])


class Staff:
    def __init__(self, store, features=FEATURES, **settings):
        self.configuration = configure({"operators": ["gm"], **settings}, features)
        self.referee = Referee(store, self.configuration, SeededChance(0))

    def enrol(self, text):
        rows = read_roster(text.encode(), roster_form(self.configuration.registry)).rows
        answer = submit(self.referee, roster_post(rows, NOW))
        assert not answer.refused, answer.text
        return answer.text

    def say(self, command, refused=False):
        answer = submit(self.referee, local_post(command, at=NOW))
        assert answer.refused == refused, answer.text
        return answer.text

    def each(self, key):
        return {name: who.get(key) for name, who in self.referee.state(NOW)["characters"].items()}


@pytest.fixture
def store(tmp_path):
    with Store(f"sqlite:///{tmp_path / 'bot.db'}") as opened:
        yield opened


def test_names_and_handles_are_enough(store):
    staff = Staff(store, games=[])
    staff.enrol(NAMES)
    assert staff.referee.state(NOW)["characters"]["이안"] == {
        "account": "ian",
        "faction": None,
        "leader": False,
        "retired": False,
    }
    assert staff.say("[상태/이안]") == "이안"
    staff.say("[캐릭터추가/서아/seoa] [계정이전/이안/ian2] [캐릭터퇴장/하린]")
    assert staff.each("account") == {"하린": "harin", "이안": "ian2", "서아": "seoa"}
    assert staff.each("retired") == {"하린": True, "이안": False, "서아": False}
    assert "없는 항목" in staff.say("[수정/이안/힘/5]", refused=True)


def test_any_number_of_factions(store):
    staff = Staff(store, games=[])
    staff.enrol("이름,계정,진영\n가온,gaon,봄\n나래,narae,여름\n다인,dain,가을\n라온,raon,")
    staff.say("[진영이름/봄/겨울] [수정/나래/진영/없음]")
    assert staff.each("faction") == {"가온": "겨울", "나래": None, "다인": "가을", "라온": None}
    assert staff.say("[상태/겨울]") == "가온 · 겨울"
    staff.say("[실행취소]")
    assert staff.each("faction")["나래"] == "여름"


def test_sauvemoi_refuses_whoever_has_no_sheet_and_plays_on(store):
    Staff(store, games=[]).enrol(NAMES)
    staff = Staff(store)
    staff.enrol(SHEETS)
    assert (staff.each("hp")["하린"], staff.each("hp")["이안"]) == (200, None)
    for command in ("[전투/하린/이안]", "[수정/이안/체력/10]", "[대리/이안/스탯/5/3/2]"):
        assert "이안은 진영이나 힘·판단력·정확도가 없어" in staff.say(command, refused=True)
    assert "참가하지 않습니다" in staff.say("[상태/이안]")
    staff.say("[수정/이안/진영/기사단] [전투/하린/도윤] [현황]")
    staff.enrol(f"{SHEETS}\n이안,ian,기사단,4,3,3")
    staff.say("[전투/이안/나래]")


def test_sheets_outlast_edits_made_while_sauvemoi_is_off(store):
    staff = Staff(store)
    staff.enrol(SHEETS)
    staff.say("[수정/하린/체력/120]")
    Staff(store, games=[]).say("[수정/하린/이름/하늘]")
    assert staff.each("hp")["하늘"] == 120


class Luck(CharacterHooks):
    roster = RosterPart([Column("luck", ("행운",), lambda text: read_number(text, 1, 9), required=True)])

    def value(self, context, who, key):
        return who.attributes.get("luck", {}).get(key)

    def apply(self, context, who, edit):
        return who.with_attributes("luck", {"luck": edit.values["luck"]}) if "luck" in edit.values else who

    def status_lines(self, context, who, reader):
        return [private("edit.done", name=who.name, column="행운", before=None, after=reader)]

    def state(self, context, who):
        return {"luck": self.value(context, who, "luck")}


def test_a_feature_brings_its_own_column(store):
    luck = FeatureDefinition("luck", lambda settings, workbook: Feature(hooks=(Luck(),)))
    staff = Staff(store, (*FEATURES, luck), games=[])
    with pytest.raises(BadRoster, match="1부터 9까지"):
        staff.enrol("이름,계정,행운\n하린,harin,10")
    staff.enrol("이름,계정,행운\n하린,harin,3")
    assert "하린의 행운: 3 → 7" in staff.say("[수정/하린/행운/7]")
    assert staff.say("[상태/하린]").splitlines() == ["하린", "하린의 행운: 없음 → operator"]
    assert "[캐릭터추가/이름/계정/진영/행운]" in staff.say("[캐릭터추가/이안/ian]", refused=True)
    staff.say("[실행취소]")
    assert staff.each("luck") == {"하린": 3}


def test_a_view_is_built_once_for_each_state_of_a_character():
    stored = {"id": "c1", "name": "하린", "handle": "harin", "faction": "기사단", "hp": 5}
    who, built = CHARACTERS.load(stored, version=1), []

    def view(character):
        built.append(character.name)
        return character.attributes["sauvemoi"]["hp"]

    assert [who.view(view), who.view(view), replace(who, name="하늘").view(view)] == [5, 5, 5]
    assert built == ["하린", "하늘"]
    assert CHARACTERS.load(CHARACTERS.plain(who), CHARACTERS.version) == who
