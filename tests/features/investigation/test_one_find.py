"""Two players who examine a once-only point in the same second get one item between them."""

import signal

from tests.standins.mastodon import MastodonServer
from tests.support.club import dm_text
from tests.support.postgres import database  # noqa: F401
from tests.support.process import Bot
from tests.support.workbooks import write_folder

VAULT = """
명단
이름 | 아이디
하린 | harin
서아 | seoa

진입
장소명 | 진입 시 문구
금고실 | [금고]가 있습니다.

금고실
조사 포인트 | 조사 시 문구 | 획득 아이템 | 선착순
금고 | 왕관을 찾았습니다. | 왕관 | 1
"""


def test_through_a_kill_of_the_worker(tmp_path, database):  # noqa: F811
    with (
        MastodonServer(limited=False) as server,
        Bot(tmp_path, server.env | {"DATABASE_URL": database}) as bot,
    ):
        for handle in ("gm", "harin", "seoa"):
            server.user(handle)
        bot.output_of("workbook", "import", write_folder(tmp_path / "운영", VAULT).name)
        bot.start()
        entries = [server.mention(handle, "[진입/금고실]") for handle in ("harin", "seoa")]
        bot.wait_until(lambda: all(map(server.replies_to, entries)))

        # The worker dies with the first answer up and no receipt. Only its successor sees the second post.
        server.after = lambda request, _: request.route == "post" and bot.kill()
        at = server.now()
        grabs = [
            server.mention("harin", "[금고]", at=at),
            server.dm("seoa", "[조사/금고]", at=at, late=True),
        ]
        assert bot.wait_for_exit() == -signal.SIGKILL
        server.after = lambda request, _: None
        server.reveal()
        bot.start(wait=False)
        bot.wait_until(lambda: all(map(server.replies_to, grabs)))
        bot.stop()

        (first,), (second,) = map(server.replies_to, grabs)
        assert "왕관 +1" in first.text
        assert "찾을 수 없습니다" in second.text
        characters = bot.state()["characters"]
        assert (characters["하린"]["items"], characters["서아"]["items"]) == ({"왕관": 1}, {})


def test_with_one_worker_the_earlier_post_wins(club):
    community = club(workbook=VAULT)
    community.do("harin dm: [진입/금고실]\nseoa dm: [진입/금고실]")

    grabs = [community.sandbox.platform.write(handle, "[금고]", True, None) for handle in ("seoa", "harin")]
    posts = community.do("wait 1")

    assert grabs[0].at == grabs[1].at
    assert "왕관 +1" in dm_text(posts, "seoa")
    assert dm_text(posts, "harin") == "지금은 찾을 수 없습니다."
