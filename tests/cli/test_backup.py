from pathlib import Path

from tests.reports.plays import josagye, live
from tests.standins.mastodon import STOCK, MastodonServer
from tests.standins.mastodon_duel import FIGHTERS, SETTINGS, Duel, OnStandIn
from tests.support.process import Bot


def test_backs_up_while_running_and_restores_elsewhere(club, monkeypatch):
    live(club, monkeypatch)
    assert [josagye("backup")[0] for _ in range(2)] == [0, 0]
    file, _ = Path("backups").iterdir()
    code, printed = josagye("restore", file, "--replace")
    assert (code, "봇을 끈 뒤" in printed) == (2, True)

    state = josagye("export", "--json")
    monkeypatch.setenv("DATABASE_URL", "sqlite:///new.db")
    code, printed = josagye("restore", file)
    assert (code, "[재개]" in printed) == (0, True)
    assert josagye("export", "--json") == state
    assert josagye("restore", file)[0] == 2
    code, printed = josagye("restore", file, "--replace", "--catch-up")
    assert (code, "before-restore-" in printed, "[재개]" in printed) == (0, True, False)


def test_never_writes_over_a_file(club, monkeypatch):
    live(club, monkeypatch)
    Path("mine.gz").write_text("notes")
    code, printed = josagye("backup", "mine.gz")
    assert (code, "이미 있는 파일" in printed, Path("mine.gz").read_text()) == (2, True, "notes")
    code, printed = josagye("backup", "mine.gz/inside.gz")
    assert (code, "저장할 수 없습니다" in printed) == (2, True)


def test_the_wrong_folder_gives_no_empty_backup():
    code, printed = josagye("backup")
    assert (code, "비어 있어" in printed, Path("backups").exists()) == (2, True, False)
    code, printed = josagye("restore", "missing.db.gz")
    assert (code, "열 수 없습니다: missing.db.gz" in printed) == (2, True)


def test_beside_a_real_worker_with_live_dice(tmp_path):
    def back_up(turn, name, die):
        if (turn, name) == (2, "하린"):
            assert josagye("backup", "midway.gz")[0] == 0

    with (
        MastodonServer(STOCK, limited=False) as server,
        Bot(tmp_path, server.env, SETTINGS.format(0), FIGHTERS) as bot,
    ):
        Duel(OnStandIn(server), bot.start()).play(back_up)
        bot.wait_until(lambda: "│ 열쇠" in josagye("export", "--season")[1])
        josagye("export", "--battle", "하린", "-o", "log.txt")
        assert josagye("verify", "log.txt")[1].startswith("검증 통과")
        assert josagye("restore", "midway.gz", "--replace")[0] == 2

        bot.stop()
        posted = len(server.bot_posts)
        server.keys.clear()  # so that the server would not hide a repeat
        assert josagye("restore", "midway.gz", "--replace")[0] == 0
        roll = server.mention("fan", "[D6]")
        bot.start().wait_until(lambda: server.replies_to(roll) and len(server.bot_posts) > posted + 1)
        bot.stop()
        (notice,) = (post for post in server.bot_posts[posted:] if post.parent != roll.id)
        assert "진행을 잠시 멈춥니다" in notice.text
        assert "(진행 중)" in josagye("export", "--list")[1]
