"""Arguments are told apart by kind, whatever their order and spelling."""

from datetime import UTC, datetime
from itertools import permutations

import pytest

from josagye.chat.commands import BadUsage
from josagye.dice.notation import parse_dice
from josagye.events import Refusal
from josagye.messages import Account, Incoming
from josagye.referee.arguments.characters import CHARACTER, CHARACTERS, FACTION
from josagye.referee.arguments.kinds import TEXT, ListOf, Maybe, Number, OneOf, Parsed, Repeated
from josagye.referee.arguments.quantities import Quantities, Quantity
from josagye.referee.arguments.resolver import read_arguments
from josagye.referee.names import Names, Spellings
from josagye.referee.referee import read_request
from tests.support.club import Club

NOW = datetime(2027, 1, 4, tzinfo=UTC)
THINGS = Names(["사과", "배", "코인", "물약", "물약(2)", "빨간 열쇠", "Box", "소금, 후추", "나래"], Spellings)
ITEM = OneOf(lambda request: THINGS)
GOODS = Quantities(lambda request: THINGS, number_alone="코인")


@pytest.fixture(scope="module")
def read():
    club = Club(roster=("기사단 종자,squire,마법사단,5,3,2",))
    with club.sandbox.referee.context(NOW) as context:
        post = Incoming(id="1", author=Account("1", "harin"), text="", at=NOW, reach="direct")
        request = read_request(context, post)
        yield lambda text, *kinds: plain(read_arguments(request, text.split("/") if text else [], kinds))


def plain(value):
    if isinstance(value, list):
        return [plain(each) for each in value]
    return (value.thing, value.count) if isinstance(value, Quantity) else getattr(value, "name", value)


def refusal(read, text, *kinds):
    with pytest.raises(Refusal) as raised:
        read(text, *kinds)
    return raised.value


@pytest.mark.parametrize("args", list(permutations(["하린, 서아", "사과", "2"])))
def test_order_does_not_matter(read, args):
    assert read("/".join(args), CHARACTERS, GOODS) == [["하린", "서아"], [("사과", 2)]]
    assert read("/".join(args), Number(), ITEM, CHARACTERS) == [2, "사과", ["하린", "서아"]]


@pytest.mark.parametrize(
    "quantity",
    ["/2", "/2개", "*2", "x2", " X 2", "×2", "(2)", " (2개)", ": 2", "：２", " 2", "2개", ", 사과"],
)
def test_spellings_of_a_quantity(read, quantity):
    assert read(f"사과{quantity}", GOODS) == [[("사과", 2)]]


@pytest.mark.parametrize(
    ("text", "goods"),
    [
        ("10", [("코인", 10)]),
        ("1,000코인", [("코인", 1000)]),
        ("사과*2, 배, 열쇠(3)", [("사과", 2), ("배", 1), ("빨간 열쇠", 3)]),
        ("사과/2, 배/3", [("사과", 2), ("배", 3)]),
        ("2/사과/3/배", [("사과", 2), ("배", 3)]),
        ("물약(2)", [("물약(2)", 1)]),
        ("물약(2)*3", [("물약(2)", 3)]),
        ("물약 2", [("물약", 2)]),
        ("box 2", [("Box", 2)]),
        ("소금, 후추/2", [("소금, 후추", 2)]),
    ],
)
def test_baskets(read, text, goods):
    assert read(f"{text}/도윤", GOODS, CHARACTER) == [goods, "도윤"]


@pytest.mark.parametrize("text", ["사과/0", "사과*-1", "사과/1.5", "사과/" + "9" * 50])
def test_a_quantity_is_a_positive_whole_number(read, text):
    assert refusal(read, text, GOODS).name == "argument.bad_number"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("전원", ["하린", "서아", "도윤", "나래", "기사단 종자"]),
        ("기사단", ["하린", "서아"]),
        ("종자", ["기사단 종자"]),
        ("서아, 기사단/@doyun", ["서아", "하린", "도윤"]),
    ],
)
def test_groups(read, text, names):
    assert read(text, CHARACTERS) == [names]


def test_all_bad_names_are_told_at_once(read):
    misses = refusal(read, "사괴*2/하란, 서아, 마법사딘", CHARACTERS, GOODS).facts["misses"]
    assert {miss.text: miss.similar for miss in misses} == {
        "하란": "하린",
        "마법사딘": "마법사단",
        "사괴": "사과",
    }


def test_one_bad_name_is_refused_in_its_own_words(read):
    assert refusal(read, "사과/없는이", CHARACTER, ITEM).name == "people.unknown"
    assert refusal(read, "없는이", CHARACTERS).name == "people.unknown"
    assert refusal(read, "없는곳", FACTION).name == "people.unknown_faction"
    assert refusal(read, "하린/많이", CHARACTER, Number(1, 9)).facts == {
        "text": "많이",
        "least": 1,
        "most": 9,
    }


def test_the_declaration_settles_what_kinds_cannot(read):
    assert read("도윤/하린", CHARACTER, CHARACTER) == ["도윤", "하린"]
    assert read("나래/하린", ITEM, CHARACTER) == read("하린/나래", ITEM, CHARACTER) == ["나래", "하린"]
    assert read("나래", ITEM, Maybe(CHARACTER)) == ["나래", None]


def test_free_text_keeps_its_slashes_and_swallows_no_slip(read):
    assert read("하린/문이 열린다//서아/3", CHARACTERS, TEXT) == [["하린"], "문이 열린다//서아/3"]
    assert read("하린/" + "/".join("가" * 99), CHARACTER, TEXT)[1].count("가") == 99
    assert refusal(read, "하린/서야/문이 열린다", CHARACTERS, TEXT).facts["similar"] == "서아"


def test_kinds_that_a_feature_defines(read):
    assert read("전원/-1d6", Parsed(parse_dice), CHARACTERS)[0] == parse_dice("-1d6")
    sides = Repeated(ListOf(lambda request: THINGS))
    assert read("사과, 배, 배/3/코인", Number(), sides) == [3, [["사과", "배", "배"], ["코인"]]]


@pytest.mark.parametrize("text", ["", "하린", "하린/사과/2/3"])
def test_too_few_or_too_many(read, text):
    with pytest.raises(BadUsage):
        read(text, CHARACTER, GOODS)
