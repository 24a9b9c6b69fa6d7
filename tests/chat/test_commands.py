import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from josagye.chat.commands import MAX_POST_LENGTH, Reader
from josagye.dice.notation import BadDice, parse_dice
from josagye.text import bare

VERBS = "D50 공격 공격포기 방어 도주 대련 이의 배치 전투 전투취소 help".split()
LOOSE = {"대련", "이의", "전투", "전투취소"}
NAMES = ["도윤", "가_1", "윌 (동생)", "J. 스미스!", "노을"]


def read(text, brackets=(), **aliases):
    reader = Reader({verb: verb for verb in VERBS} | aliases, LOOSE, brackets)
    return reader.read(text, lambda word: bare(word) in map(bare, NAMES))


def commands(text, **options):
    return [str(command) for command in read(text, **options).commands]


@pytest.mark.parametrize(
    "text",
    [
        "[공격]",
        "비켜. (지팡이를 겨눈다.) [공격]",
        "(숨을 고른다.)\n\n[공격]",
        "[ 공 격 ]",
        "[공격" + " " * 100 + "!]",
        "［공격］",
        "【공격】",
        "[공격】",
        "[[공격]]",
        "[\u200b공\u3164격\ufeff]",
        "[공격!!]",
        "[공격…]~",
        "[공격/]",
        unicodedata.normalize("NFD", "[공격]"),
        ":] 웃으며 [공격] [",
        "[웃으며 [공격]]",
        "공격",
        "@josagye@example.org 공격! @doyun https://example.org/@josagye/1",
    ],
)
def test_an_attack_however_it_is_written(text):
    assert commands(text) == ["[공격]"]


@pytest.mark.parametrize("name", [*NAMES, "@doyun", "@doyun@example.org"])
@pytest.mark.parametrize(
    "form", ["{verb}/{name}", "{verb} {name}", "{verb} -> {name}", "{verb}({name})", "{name}에게 {verb}"]
)
def test_naming_the_opponent_makes_no_difference(form, name):
    for verb in ("공격", "공격포기", "공격 포기"):
        (command,) = read(f"[{form.format(verb=verb, name=name)}]").commands
        assert (command.verb, command.args) == (bare(verb), (name,))
    for dice in ("D50", "2D6+1"):
        assert commands(f"[{form.format(verb=dice, name=name)}]") == [f"[{dice}]"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[웃음] 간다 [1d100]", ["[1D100]"]),
        ("［１Ｄ５０］", ["[1D50]"]),
        ("[ 2d6 + 1 ]", ["[2D6+1]"]),
        ("d50", ["[D50]"]),
        ("[HeLp]", ["[help]"]),
        ("[D50][공격]", ["[D50]", "[공격]"]),
        ("[공격도윤]", ["[공격/도윤]"]),
        ("[노을 공격]", ["[공격/노을]"]),
        ("[노을을 공격]", ["[공격/노을]"]),
        ("[공격/포기]", ["[공격포기]"]),
        ("[공격/포기/도윤]", ["[공격포기/도윤]"]),
        ("[전투 취소 도윤]", ["[전투취소/도윤]"]),
        ("[전투／윌 (동생) / J. 스미스!]", ["[전투/윌 (동생)/J. 스미스!]"]),
        ("[대련: 가_1]", ["[대련/가_1]"]),
        ("[배치/1 하린/2 도윤]", ["[배치/1 하린/2 도윤]"]),
        ("[이의/제 [공격]이 3/4만 들어갔어요]", ["[이의/제 [공격]이 3/4만 들어갔어요]"]),
    ],
)
def test_reads(text, expected):
    assert commands(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "도주할 생각은 없다",
        "공격 준비",
        "D50 굴릴게요",
        "[웃음] 공격",
        "[웃음]",
        "[color:red]",
        "[공격적인 눈빛]",
        "[도윤의 공격]",
        "[공격",
        "[2d6/2]",
        "[D5/0]",
        "[]",
        "",
    ],
)
def test_prose_is_no_command(text):
    assert commands(text) == []


def test_keeps_the_prose_and_the_unknown_brackets():
    reading = read("@josagye 오타라서 [전투취소/도윤] [방오/도윤] https://example.org/1")
    assert (reading.prose, reading.unknown) == ("오타라서 방오/도윤", ("방오",))


def test_aliases_work_wherever_their_verb_does():
    assert commands("[ATK 도윤] [굴림] [굴림 도윤]", atk="공격", 굴림="D50") == [
        "[공격/도윤]",
        "[D50]",
        "[D50]",
    ]


def test_added_brackets_close_only_themselves():
    assert commands("<공격> (D50)") == []
    text = "<공격> (D50) [방어->도윤] [이의/1) 늦음] [대련/윌 (동생)]"
    expected = ["[공격]", "[D50]", "[방어/도윤]", "[이의/1) 늦음]", "[대련/윌 (동생)]"]
    assert commands(text, brackets=["<>", "()"]) == expected


@pytest.mark.parametrize("unit", ["[", "]", "[]", "[[a]", "[공격 가]", "[d1 d1 d1 d1]", "[/", "@a", "d6+"])
def test_the_work_grows_no_faster_than_the_post(unit):
    def calls(length):
        made = []
        text = "[" + unit * (length // len(unit)) + "]"
        sys.setprofile(lambda *_: made.append(None))
        try:
            read(text)
        finally:
            sys.setprofile(None)
        return len(made)

    assert calls(MAX_POST_LENGTH) < 11 * calls(MAX_POST_LENGTH // 10)


def test_the_roster_is_searched_a_bounded_number_of_times():
    asked = []
    reader = Reader({"공격": "공격"})
    reading = reader.read("".join(f"[공격 {n}]" for n in range(3000)) + "[공격/도윤]", asked.append)
    assert [str(command) for command in reading.commands] == ["[공격/도윤]"]
    assert len(asked) <= 500


PIECES = [*VERBS, *NAMES, *"[[[]]]【】//  d05+-!(@\n", "에게"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_whatever_is_read_is_a_known_verb_or_real_dice(text):
    for command in read(f"[{text}]").commands:
        assert command.verb in VERBS
        if command.verb == "D50":
            (notation,) = command.args
            try:
                assert parse_dice(notation)
            except BadDice as refusal:
                assert refusal.limit
