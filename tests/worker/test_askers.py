"""Every answer counts against its asker, and only answers that report no change expire."""

from datetime import timedelta

import pytest

from josagye.platforms.base import Quota
from josagye.store.outbox import Outbox
from tests.worker.rig import START

RESET = START + timedelta(hours=3)


def flood(rig, handle, texts, direct, parent=None):
    for text in texts:
        rig.platform.write(handle, text, direct, parent)
    for incoming in super(type(rig.platform), rig.platform).read("", None, START).posts[-len(texts) :]:
        rig.platform.deliver(incoming)
    rig.worker.read_soon()
    rig.settle()


@pytest.mark.parametrize(
    ("handle", "texts", "direct"),
    [
        ("kim", ["[수신재개]"], False),
        ("kim", ["[수신거부]", "[수신재개]"], True),
        ("seoa", ["[상태]"], True),
        ("seoa", ["[2D6]"], True),
        ("seoa", ["[대련/나래]"], False),
        ("gm", ["[2D6]"], True),
        ("harin", ["[이의/또]"], True),
        ("harin", ["[D50]"], False),
        ("harin", ["[방어]"], False),
        ("harin", ["[D50] [수신거부] [수신재개]"], False),
        ("kim", ["[쥐잡기]", "[해산]"], False),
    ],
    ids=str,
)
def test_no_command_spends_what_a_duel_needs(rig, handle, texts, direct):
    rig.duel()
    rig.platform.quota = Quota(300, 45, RESET)
    flood(rig, handle, texts * (48 // len(texts)), direct, parent=None if direct else rig.tip)
    rig.wait(300, step=60)
    assert rig.platform.quota.left >= 15  # five posts for each of its three turns
    rig.move("harin", "[공격포기]")
    assert rig.battle["waiting_for"] == ["도윤"]


def test_one_account_leaves_half_of_the_quota_to_the_others(rig):
    rig.platform.quota = Quota(300, 170, RESET)
    flood(rig, "kim", ["[2D6]"] * 60, direct=False)
    rig.wait(420, step=60)
    assert rig.platform.quota.left == 170 - 30  # a tenth of the quota is anyone's share
    assert len(rig.say("lee", "[2D6]")) == 1


def test_a_fighter_hears_why_a_move_did_not_count_when_nothing_is_spare(rig):
    rig.duel()
    rig.platform.quota = Quota(300, 20, RESET)
    assert [post.to for post in rig.move("doyun", "[방어]")] == [("doyun",)]


def test_stale_dice_are_dropped_but_word_of_a_change_waits_for_days(rig):
    rig.platform.quota = Quota(300, 3, START + timedelta(days=2))
    rig.say("kim", "[2D6]")
    rig.dm("seoa", "[상태]")
    rig.dm("lee", "[수신거부]")
    rig.restart(away=2 * 24 * 3600)
    assert [post.to for post in rig.posts if post.to != ("gm",)] == [("lee",)]


def test_word_of_a_change_outlasts_a_flood_from_the_same_account(rig):
    rig.platform.quota = Quota(300, 3, RESET)
    flood(rig, "lee", ["[수신거부]", "[수신재개]", *["[2D6]"] * 120], direct=True)
    rig.restart(away=3 * 3600)
    assert len([post for post in rig.posts if post.to == ("lee",)]) == 2


def test_fresh_answers_go_first(rig):
    rig.platform.quota = Quota(300, 25, START + timedelta(minutes=10))
    rig.say("kim", "[D4]")
    rig.say("lee", "[D6]")
    rig.wait(540, step=60)
    rig.say("kim", "[D20]")
    assert rig.wait(60, step=60)[0].text.startswith("1D20")


def test_an_idle_turn_does_not_read_the_queue(rig, monkeypatch):
    rig.platform.quota = Quota(300, 25, RESET)
    flood(rig, "kim", ["[2D6]"] * 20, direct=False)
    reads, unsent = [], Outbox.unsent
    monkeypatch.setattr(Outbox, "unsent", lambda self: reads.append(self) or unsent(self))
    rig.wait(50)
    assert reads == []
