"""The counts from which docs/x.md works out the cost of a season. With `-s`, it prints the waits too."""

from collections import Counter
from datetime import datetime

from tests.standins.x_world import BOT


def billed(x):
    def kind(post):
        if post.author != BOT:
            return "mention"
        return "summoned reply" if post.parent and x.posts[post.parent].author != BOT else "other post"

    sent = sum(dm.author == BOT for dm in x.messages)
    return Counter(map(kind, x.posts.values())) + Counter({"DM sent": sent, "DM event": len(x.messages)})


def test_a_full_duel(x, community):
    bot = community()
    bot.say("[전투/하린/도윤]")
    before, opened, waits = billed(x), x.now(), []

    def answered(handle, text):
        post = bot.reply(handle, text, wait=0)
        while x.bot_posts()[-1].parent != post.id:
            bot.wait(5)
        waits.append((text, round((x.bot_posts()[-1].at - post.at).total_seconds())))

    bot.chance.queue += [40, 10, *[30, 20] * 3]
    answered("harin", "[선공]")
    answered("doyun", "[선공]")
    for attacker, defender in (("harin", "doyun"), ("doyun", "harin"), ("harin", "doyun")):
        for handle, text in (
            (attacker, "[D50]"),
            (attacker, "[공격]"),
            (defender, "[D50]"),
            (defender, "[방어]"),
        ):
            answered(handle, text)
        while "판정합니다" in bot.latest:
            bot.wait(5)
    while not bot.state["battles"][0]["ended"]:
        bot.wait(5)
    print(f"\nseconds to each answer: {waits}\nthe duel: {x.now() - opened}")
    assert before["other post"] == 1  # the opening
    assert billed(x) - before == {"mention": 14, "summoned reply": 14, "other post": 4}
    assert x.refusals == []


def test_a_day_apart_from_its_duels(x, community):
    x.skip_to(datetime.fromisoformat("2027-01-04T12:01+09:00"))
    bot = community("schedule.first_day = 2027-01-04")
    before = billed(x)
    x.dm("harin", "[배치/1 하린]")
    x.dm("doyun", "[배치/2 도윤]")
    bot.wait(10 * 3600, step=1200)
    walkovers = sum("상대 없이" in post.text for post in x.bot_posts())
    assert "결산" in bot.latest
    # The map, the bracket and the recap; an answer to each lineup, and each faction's loot.
    assert len(x.bot_posts()) - walkovers == 3
    assert (billed(x) - before)["DM sent"] == 4
    assert [bool(post.media) for post in x.bot_posts() if "1월 4일" in post.text] == [True, True]
