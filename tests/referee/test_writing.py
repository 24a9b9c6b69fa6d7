"""Prose that the bot reads by where it stands."""

from dataclasses import replace

from tests.support.club import public_text


def unheard(platform, handle, parent):
    """A post that does not mention the bot, and so never reaches it."""
    post = replace(next(iter(platform.posts.values())), id="aside", author=handle, to=(), parent=parent)
    platform.posts[post.id] = post
    return post.id


def test_writing_counts_at_any_depth_of_the_thread_and_nowhere_else(club):
    community = club()
    community.do("gm dm: [전투/하린/도윤]\ndice 30 10\nharin: [선공]\ndoyun: [선공]\nwait 540")
    sandbox = community.sandbox
    sandbox.post(
        "harin", "숨을 골랐다.", parent=unheard(sandbox.platform, "seoa", sandbox.thread_tip("harin"))
    )
    assert public_text(community.do("wait 540")) == ""
    sandbox.post("harin", "다른 타래의 잡담.")
    assert "하린의 차례입니다" in public_text(community.do("wait 60"))


def test_a_scene_written_in_the_post_above_stands(club):
    community = club()
    community.do("gm: [D6]")
    sandbox = community.sandbox
    sandbox.post("gm", "[쥐잡기]", parent=unheard(sandbox.platform, "gm", None))
    assert "마스터가 연 장면" in sandbox.platform.history[-1].text
