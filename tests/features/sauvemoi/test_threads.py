"""Where a move counts: threads, links, and posts that are deleted or delivered twice."""

from dataclasses import replace

import pytest

from josagye.messages import Account
from tests.features.sauvemoi.chatting import OPENING, latest_post_of, send, waiting_for
from tests.support.club import dm_text, public_text

AT_ONCE = "duel.reaction_seconds = 0\n"


@pytest.fixture
def duel(club):
    community = club(AT_ONCE)
    community.do(OPENING)
    return community


def opening_post(community):
    return next(post for post in community.sandbox.bot_posts() if not post.direct)


def roll(community, handle, face, parent=None):
    community.do(f"dice {face}")
    (answer,) = send(community, handle, "[D50]", parent)
    assert f"D50 → {face}" in answer.text
    return answer


def test_a_declaration_counts_at_any_depth_under_posts_that_the_bot_never_saw(duel):
    parent = duel.sandbox.bot_posts()[-1]
    for handle in ("doyun", "seoa", "harin", "doyun"):
        parent = duel.sandbox.platform.write(handle, "(서로 노려본다.)", parent=parent.id)
    hidden = {post.id for post in list(duel.sandbox.platform.posts.values())[-4:]}
    read = duel.sandbox.platform.read
    duel.sandbox.platform.read = lambda *args: without(read(*args), hidden)
    send(duel, "harin", "[공격포기]", parent)
    assert waiting_for(duel) == ["도윤"]


def without(batch, ids):
    return replace(batch, posts=[post for post in batch.posts if post.id not in ids])


def test_a_reply_to_the_opening_post_in_turn_2_is_a_post_in_the_thread_and_no_more(duel):
    duel.do("dice 10\nharin: [D50] [공격]\ndoyun: [방어포기]")
    assert "이미 정해졌습니다" in public_text(send(duel, "doyun", "[선공]", opening_post(duel)))
    send(duel, "doyun", "[공격포기]", opening_post(duel))
    assert (duel.state["battles"][0]["turn"], waiting_for(duel)) == (2, ["하린"])
    assert duel.state["characters"]["도윤"]["hp"] == 165


def test_a_declaration_elsewhere_is_pointed_to_the_thread(duel):
    tip = duel.sandbox.bot_posts()[-1]
    (casual,) = send(duel, "harin", "[2D6]")
    (other_duel,) = [post for post in duel.do("gm dm: [전투/서아/나래]") if not post.direct]
    for place in (None, casual, other_duel):
        assert tip.url in public_text(send(duel, "harin", "[공격포기]", place))
    assert waiting_for(duel, 0) == ["하린"]


def test_initiative_is_called_in_the_thread_but_its_die_may_be_any_mention(club):
    community = club()
    community.do("gm dm: [전투/하린/도윤]")
    assert opening_post(community).url in public_text(send(community, "harin", "[선공]"))
    send(community, "harin", "[D50]")
    assert waiting_for(community) == ["도윤"]


def test_the_die_may_be_any_mention_and_the_declaration_a_reply_to_it(duel):
    tip = duel.sandbox.bot_posts()[-1]
    die = roll(duel, "harin", 17)
    assert "D50 → 17" in public_text(send(duel, "harin", "[D50]", tip))
    (judgement,) = send(duel, "harin", "[공격]", die)
    assert "25+17=42" in judgement.text
    assert judgement.parent == tip.id
    assert "doyun" in judgement.to


def test_a_reply_to_another_moves_die_outside_the_thread_does_not_count(duel):
    die = roll(duel, "harin", 17)
    duel.do("harin: [공격]")
    assert "전투 타래" in public_text(send(duel, "doyun", "[방어포기]", die))
    assert waiting_for(duel) == ["도윤"]


def test_a_blind_move_outside_the_thread_binds_its_die_and_declares_nothing(duel):
    duel.do("dice 3")
    assert "전투 타래" in public_text(send(duel, "harin", "[D50] [공격]"))
    assert "25+3=28" in public_text(duel.do("harin: [공격]"))


def test_a_link_to_a_dice_post_must_be_this_moves(duel):
    duel.do("dice 50 49")
    (own_casual,), (anothers,) = send(duel, "harin", "[1D100]"), send(duel, "seoa", "[D50]")
    attack = roll(duel, "harin", 5)
    for wrong in (own_casual.url, anothers.url, f"{attack.url} {anothers.url}"):
        assert "링크가" in public_text(duel.do(f"harin: {wrong} [공격]"))
    assert "25+5=30" in public_text(duel.do(f"harin: [공격] {attack.url}?s=20"))
    roll(duel, "doyun", 2)
    assert "링크가" in public_text(duel.do(f"doyun: [방어] {attack.url}"))
    assert waiting_for(duel) == ["도윤"]


def test_other_links_are_ignored(duel):
    (casual,) = send(duel, "seoa", "[D50]")
    roll(duel, "harin", 5)
    links = f"https://music.example/posts/{casual.id} {opening_post(duel).url} https://log.example/"
    assert "25+5=30" in public_text(duel.do(f"harin: [공격] {links}"))


def test_a_required_link_is_asked_of_a_separate_roll_only(club):
    duel = club(AT_ONCE + "duel.require_link = true")
    duel.do(OPENING)
    die = roll(duel, "harin", 5)
    for attempt in ("[공격]", "[D50] [공격]", "[공격] https://log.example/1"):
        assert "링크를 함께" in public_text(duel.do(f"harin: {attempt}"))
    duel.do(f"harin: [공격] {die.url}\ndice 1 9\ndoyun: [D50] [방어]\ndoyun: [D50]\ndoyun: [공격포기]")
    assert (duel.state["characters"]["도윤"]["hp"], waiting_for(duel)) == (196, ["하린"])


def test_deleting_posts_takes_back_neither_a_die_nor_a_move(duel):
    answer = roll(duel, "harin", 2)
    duel.sandbox.platform.delete(latest_post_of(duel, "harin").id)
    duel.sandbox.platform.delete(answer.id)
    duel.sandbox.reply("harin", "[D50] [공격]")
    assert "25+2=27" in duel.sandbox.bot_posts()[-1].text
    duel.sandbox.platform.delete(latest_post_of(duel, "harin").id)
    duel.sandbox.restart()
    duel.sandbox.reply("doyun", "[방어포기]")
    assert duel.state["characters"]["도윤"]["hp"] == 173


def test_a_post_delivered_again_or_edited_is_handled_once_as_first_read(duel):
    duel.do("dice 10\nharin: [D50] [공격]\ndoyun: [방어포기]")
    first = latest_post_of(duel, "doyun")
    for text in ("[방어포기]", "[D50] [공격]"):
        assert send(duel, "doyun", text, duel.sandbox.bot_posts()[-1], id=first.id) == []
    assert (duel.state["characters"]["도윤"]["hp"], waiting_for(duel)) == (165, ["도윤"])


def test_a_bot_that_quotes_a_command_is_ignored(duel):
    assert send(duel, "echo", "[D50] [공격]", duel.sandbox.bot_posts()[-1], from_bot=True) == []


def test_fighters_are_known_by_account_id_whatever_their_handle(duel):
    tip = duel.sandbox.bot_posts()[-1]
    assert send(duel, "thief", "[공격포기]", tip, author=Account("thief", "harin")) == []
    (judgement,) = send(duel, "harin", "[공격포기]", tip, author=Account("harin", "harin_2"))
    assert judgement.to == ("harin_2", "doyun")


def test_a_reply_to_the_first_part_of_a_split_post_counts(duel):
    duel.sandbox.platform.fits = lambda post: len(post.text) <= 45
    first, _ = duel.do("dice 10\nharin: [D50] [공격]")
    send(duel, "doyun", "[방어포기]", first)
    assert duel.state["characters"]["도윤"]["hp"] == 165


def test_a_skill_sent_in_the_thread_by_dm_is_answered_outside_it(club):
    duel = club(roster=["하린,harin,기사단,5,3,2,고정피해"])
    duel.do(OPENING)
    tip = duel.sandbox.bot_posts()[-1]
    posts = send(duel, "harin", "[스킬]", tip, direct=True)
    assert [post.parent for post in posts if not post.direct] == [tip.id]
    assert "고정피해를 썼습니다" in dm_text(posts, "harin")
