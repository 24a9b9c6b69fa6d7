import json
import unicodedata

import pytest

from josagye.errors import UserError
from josagye.events import public
from tests.support.shell import write
from tests.support.wording import default_phrases, voice_with

OPENER = public("duel.opener", name="하린")


def voice(content):
    return voice_with(write("wording.toml", content))


def overriding(name, template):
    return voice(f"# 말투\n\n{name} = {json.dumps(template, ensure_ascii=False)}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
def test_an_override_replaces_its_own_phrase_only(encoding):
    changed = voice('[duel]\r\nopener = "{{ name|이가 }} 나섭니다."\r\n'.encode(encoding))
    assert changed.say(OPENER) == "하린이 나섭니다."
    assert changed.word("declaration", "flee") == "도주"


def test_decomposed_hangul_and_a_web_pages_spaces():
    pasted = unicodedata.normalize("NFD", 'duel.opener = "{{ name|이가 }} 나섭니다."').replace(" ", "\xa0")
    assert voice(pasted).say(OPENER) == "하린이 나섭니다."


def test_of_several_templates_the_same_facts_always_pick_the_same():
    varied = overriding("duel.opener", ["가 {{ name }}", "나 {{ name }}"])
    first, again = ([varied.say(public("duel.opener", name=n))[0] for n in range(30)] for _ in range(2))
    assert first == again
    assert set(first) == {"가", "나"}


def test_every_default_can_be_edited():
    edited = (
        f"{json.dumps(name)} = {json.dumps(texts[0] + '!', ensure_ascii=False)}"
        for name, texts in default_phrases().items()
    )
    assert voice("\n".join(edited)).word("declaration", "flee") == "도주!"


@pytest.mark.parametrize(
    ("name", "template", "said"),
    [
        ("duel.opner", "글", "혹시 duel.opener인가요?"),
        ("duel.opener", "", "비워 두지"),
        ("duel.opener", 3, "따옴표"),
        ("duel.opener", "{{ name }", "짝"),
        ("duel.opener", "{% if name %}", "짝"),
        ("duel.opener", "{name}의 차례", "{{ name }}처럼"),
        ("duel.opener", "{{ nmae }}", "쓸 수 없는 값: nmae. 쓸 수 있는 값: name"),
        ("duel.opener", "{% if name %}{{ name|가이 }}{% endif %}", "쓸 수 없는 필터: 가이"),
        ("duel.opener", "{% if name is big %}!{% endif %}", "없는 조건"),
        ("status.sheet", "{{ who.nmae }}", "쓸 수 없는 항목: nmae"),
        ("duel.opener", "{{" + "(" * 500 + "name" + ")" * 500 + "}}", "문법"),
        ("duel.opener", "글" * 2001, "2,000자"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_template_names_itself_and_its_line(name, template, said):
    with pytest.raises(UserError) as error:
        overriding(name, template)
    assert f"- {name} (3번째 줄): " in str(error.value)
    assert said in str(error.value)


def test_all_broken_templates_at_once():
    with pytest.raises(UserError, match=r"(?s)duel.ready \(2번째.*help.상태 \(4번째"):
        voice('[duel]\nready = "{{"\n[help]\n상태 = "{{ hp }}"')


@pytest.mark.parametrize(
    "template",
    [
        "{{ name.__class__ }}",
        "{{ name['__class__'] }}",
        "{{ name|attr('__class__') }}",
        "{{ [name]|join('', '__class__') }}",
        "{{ lipsum }}",
        "{{ range(10) }}",
        "{% include '.env' %}",
        "{% macro again() %}{{ again() }}{% endmacro %}",
        "{{ 'opener'|word('duel') }}",
        "{{ 9 ** 9 }}",
        "{{ name * 9 }}",
        "{{ '%9s' % name }}",
        "{{ name|center(9) }}",
        "{% for a in name %}{% for b in name %}{% for c in name %}{% endfor %}{% endfor %}{% endfor %}",
    ],
)
def test_a_template_cannot_reach_out_or_grow_without_bound(template):
    with pytest.raises(UserError, match=r"duel\.opener"):
        overriding("duel.opener", template)


@pytest.mark.parametrize(
    "template",
    [
        "{{ name|clock }}",
        "{% if not name %}글{% endif %}",
        f"{{% for a in '{'a' * 900}' %}}{'글' * 900}{{% endfor %}}",
    ],
    ids=["fails", "says nothing", "never ends"],
)
def test_an_override_that_trips_in_play_gives_way_to_the_default(template, caplog):
    assert overriding("duel.opener", template).say(OPENER) == voice_with().say(OPENER)
    assert "하린" not in caplog.text


def test_values_stay_text_and_nobody_is_mentioned():
    post = overriding("duel.opener", "@gm {{ name }}").compose([public("duel.opener", name="{{ 7 }}<b>")])
    assert post == "@\u200bgm {{ 7 }}<b>"


def test_the_bots_own_link_stays_a_link_beside_a_defused_handle():
    url = "https://example.social/@josagye/1"
    text = voice_with().compose([public("duel.silence", names=["@doyun"], url=url)])
    assert url in text
    assert "@doyun" not in text
