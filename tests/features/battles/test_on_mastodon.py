"""Edited posts in a battle's thread, which only the Mastodon stand-in has."""

from tests.features.battles.test_in_chat import workbook
from tests.features.schedule.test_on_mastodon import Stage
from tests.standins.mastodon import MastodonServer


def test_an_edit_counts_only_before_its_post_is_read_and_is_never_a_second_move(tmp_path):
    with MastodonServer(limited=False) as server, Stage(server) as stage:
        stage.load(tmp_path, workbook())
        stage.order("[전투시작/레이드/하린/용]")
        stage.wait(15)
        prompt = [post for post in server.bot_posts if not post.direct][-1]
        move = server.mention("harin", "[넘기기]", parent=prompt.id)
        server.edit(move, "@bot 검을 뽑는다. [공격]")
        stage.wait(15)
        assert "하린의 공격" in stage.timeline[-1] and stage.state["fights"][0]["round"] == 2
        posts = len(server.bot_posts)
        server.edit(move, "@bot 검을 뽑아 든다. [공격]")
        stage.restart()
        stage.wait(120, step=20)
        assert len(server.bot_posts) == posts and stage.state["fights"][0]["round"] == 2
