import json
from datetime import UTC, datetime

from josagye.cli.transcript import JsonTranscript, Transcript
from josagye.messages import Outgoing
from josagye.platforms.embedded import Embedded
from josagye.rehearsal.script import Output

NOW = datetime(2027, 1, 4, 21, tzinfo=UTC)


def outputs():
    platform = Embedded(NOW)
    platform.favourite(platform.write("harin", "로그").id)
    line = Outgoing("key", "문이 열린다.", "private", image=b"png", warning="유혈", narrator="해설")
    sent = platform.posts[platform.send(line).id]
    return [Output(1, item) for item in (sent, *platform.favourites.values())]


def test_people_see_the_account_the_audience_the_warning_and_the_favourite(capsys):
    Transcript(UTC).show(outputs())
    assert capsys.readouterr().out.splitlines() == [
        "01-04 21:00:00 해설 (팔로워 전용) (그림 첨부) (CW: 유혈)",
        "    문이 열린다.",
        "01-04 21:00:00 조사계 ★ harin의 글",
    ]


def test_programs_see_them_too(capsys):
    JsonTranscript(UTC).show(outputs())
    post, favourite = map(json.loads, capsys.readouterr().out.splitlines())
    assert post.items() >= {"account": "해설", "cw": "유혈", "followers_only": True, "picture": True}.items()
    assert favourite == {"favourite": {"line": 1, "at": NOW.isoformat(), "of": "harin"}}


def test_a_rehearsal_counts_posts_as_mastodon_does():
    platform = Embedded(NOW)
    platform.write("harin", "하나")
    platform.delete(platform.write("harin", "오타").id)
    platform.write("seoa", "남의 글")
    platform.write("harin", "귓속말", direct=True)
    platform.write("harin", "둘")
    assert [post.author_posts for post in platform.read("mentions", None, NOW).posts] == [1, 1, 1, 2]
