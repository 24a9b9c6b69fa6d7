"""`josagye run` as a real process, with real dice, against the strict stand-in."""

import re

from tests.standins.x_http import KEYS
from tests.standins.x_world import LINK
from tests.support.club import HEADER
from tests.support.process import QUICK, Bot

# Totals run from 6 to 60, so that nobody falls.
ROSTER = f"{HEADER}\n하린,harin,기사단,1,1,1,주사위교환\n도윤,doyun,마법사단,1,1,1,반사"
WHISPER = "아무도-모르게-secret-whisper"


def test_a_duel_with_a_dm_skill(x, tmp_path):
    with Bot(tmp_path, x.environment, f"{QUICK}[duel]\nreaction_seconds = 300", ROSTER).start() as bot:

        def next_post(seconds=4):
            """Moves X's clock past the feeds' grace, or a window, instead of waiting for it."""
            nonlocal posts
            x.skip(seconds)
            bot.wait_until(lambda: len(x.bot_posts()) > posts)
            posts += 1
            return x.bot_posts()[-1].text

        def play(handle, text):
            x.write(handle, text, x.bot_posts()[-1].id)
            return next_post()

        posts = 0
        x.dm("gm", "[전투/하린/도윤]")
        next_post()
        play("harin", "[선공]")
        opener = re.search("다음: (..)", play("doyun", "[선공]"))[1]
        first, second = ("harin", "doyun") if opener == "하린" else ("doyun", "harin")
        attack = int(re.search(r"D50 → (\d+)", play(first, "[D50]"))[1])
        play(first, "비켜. [공격]")
        counter = int(re.search(r"D50 → (\d+)", play(second, "[D50] [반격]"))[1])
        x.dm("harin", f"{WHISPER} [스킬]")
        x.skip(4)
        bot.wait_until(lambda: x.dms_to("harin"))
        assert "주사위교환" in next_post(300)
        play(second, "[도주]")
        state, log = bot.state(), bot.log
        assert bot.stop() == 0

    def total(die):
        return 5 + die + 5 * (die >= 44)

    hp = {who["account"]: who["hp"] for who in state["characters"].values()}
    assert hp == {first: 200 - total(attack), second: 200 - total(counter)}  # each is hit by their own die
    assert state["battles"][0]["winner"] == opener
    assert (x.refusals, len(x.bot_posts())) == ([], 8)
    assert not any(LINK.search(post.text) for post in x.bot_posts())
    secrets = (*KEYS.values(), WHISPER, "secret-whisper", *(dm.text for dm in x.messages))
    assert [secret for secret in secrets if secret in log] == []
