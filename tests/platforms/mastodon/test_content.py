import html
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from josagye.platforms.mastodon.content import plain_text
from josagye.text import clean
from tests.standins.mastodon_site import STOCK, Site

KIM = {"https://far.example/@kim": "kim@far.example"}


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("", ""),
        ("<p>(숨을 고른다.)</p><p>[공격]</p>", "(숨을 고른다.)\n\n[공격]"),
        ("<p>하나<br>둘<br/><br />셋</p>\n<p>넷</p>", "하나\n둘\n\n셋\n\n넷"),
        ("<p>&lt;b&gt; &amp;amp; &#91;D50&#x5d;&nbsp;&quot;</p>", '<b> &amp; [D50] "'),
        ("<p>[<b>공</b><i>격</i>]</p>", "[공격]"),
        ("<ul><li>D</li><li>50</li></ul><blockquote>인용</blockquote>끝", "D\n50\n\n인용\n\n끝"),
        ("<p>[<ruby>공격<rp>(</rp><rt>어택</rt><rp>)</rp></ruby>]</p>", "[공격]"),
        ('<p class="quote-inline">RE: <a href="https://a.example/1">[도주]</a></p><p>공격</p>', "공격"),
        ('<p>공격<span class="quote-inline"><br>RE: https://a.example/1</span></p>', "공격"),
        ("<!-- [도주] --><script>[도주]</script><style>[도주]</style>[방어]", "[방어]"),
        (
            '<a class="u-url mention" href="https://far.example/@kim">@<span>kim</span></a>',
            "@kim@far.example",
        ),
        ('<a class="mention" href="https://other.example/@lee">@lee</a>', "@lee"),
        ('<a href="https://far.example/@kim">https://far.example/@kim</a>', "https://far.example/@kim"),
        ('<a class="mention hashtag" href="https://a.example/tags/x">#<span>과제</span></a>', "#과제"),
        ('<a href="https://a.example/long/path">a.example/lo…</a>', "https://a.example/long/path"),
        ('<a href="https://a.example/1">[공격]</a>끝', "[공격] https://a.example/1 끝"),
        ('<a href="https://a.example/d50">d50</a>', "d50 https://a.example/d50"),
        ('<a href="javascript:x()">[공격]</a><a>!</a><a href>?</a>', "[공격]!?"),
        ("<p>[공\u200b격\0]</p>", "[공격]"),
        pytest.param("<p>\ud800[공격]</p>", "[공격]", id="lone surrogate"),
        (unicodedata.normalize("NFD", "<p>[공격]"), "[공격]"),
        pytest.param("<span>" * 5000 + "[공격]", "[공격]", id="deep"),
    ],
)
def test_plain_text(content, text):
    assert plain_text(content, KIM) == text


WORDS = st.sampled_from(
    "[공격] ［１Ｄ５０］ 가_1 <b> </p> &amp; & \"' #태그 @bot @kim@far.example @nobody 😀 "
    "https://a.example/@bot/115000000000000000123?a=1&b=2 http://a.kr".split()
)
LINES = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)


@given(LINES, st.lists(st.tuples(st.sampled_from(["\n", "\n\n"]), LINES).map("".join), max_size=4))
def test_what_a_server_renders_reads_back_as_typed(first, rest):
    site, typed = Site(STOCK), first + "".join(rest)
    site.user("kim@far.example")
    assert plain_text(site.render(typed), KIM) == typed


@given(st.text())
def test_escaped_text_is_never_markup(typed):
    read = plain_text(f"<p>{html.escape(typed)}</p>", {})
    assert read.split() == clean(typed).split()


SOUP = st.sampled_from(
    '<p> </p> <a </a> > < href= class= "mention" "quote-inline" \'https://far.example/@kim\' <br> '
    "<li> <table> <td> <svg> <template> <frameset> <!-- --> <![CDATA[ "
    "&#0; &#xD800; &#x202e; &amp &# <plaintext> @ \0 l p".split()
)


@given(st.lists(SOUP | st.text(max_size=3), max_size=40), st.sampled_from(["", " "]))
def test_any_soup_gives_clean_text_and_keeps_what_stood_before_it(pieces, glue):
    text = plain_text("<p>[공격]</p>" + glue.join(pieces), KIM)
    assert text == clean(text)
    assert text.startswith("[공격]")
