"""A whole hunt through `josagye run`, with real dice."""

import re
from dataclasses import replace

from tests.standins.mastodon import STOCK, MastodonServer
from tests.support.process import Bot


def test_a_whole_hunt_with_a_restart_after_the_lobby(tmp_path):
    roomy = replace(STOCK, max_characters=5000)  # so that no luck of the dice splits an answer
    with MastodonServer(roomy, limited=False) as server, Bot(tmp_path, server.env) as bot:

        def say(handle, text, under=None):
            post = server.mention(handle, text, parent=under and under.id)
            (answer,) = bot.wait_until(lambda: server.replies_to(post))
            return answer

        server.user("gm")
        bot.start()
        lobby = say("mina", "[쥐잡기]")
        say("harin", "[참가/심안]", lobby)
        say("doyun", "[참가/도발]", lobby)
        assert bot.stop() == 0
        bot.start()
        latest = say("mina", "[시작]", lobby)
        while turn := re.search(r"다음: (\w+)", latest.text):
            assert turn[1] in latest.to
            # Under table talk that leaves the bot out, so that it must look up the thread.
            talk = server.write("mina", f"@{turn[1]} 힘내요", parent=latest.id)
            latest = say(turn[1], "간다! [공격]", talk)
            assert re.search(r"피해 [\d(]|빗나갑니다", latest.text)
        assert set(latest.to) == {"mina", "harin", "doyun"}
        (hunt,) = bot.state()["hunts"]
        assert hunt["result"] == ("won" if "승리입니다" in latest.text else "lost")
