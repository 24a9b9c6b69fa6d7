"""Rows and stories on the Mastodon stand-in: envelopes, failures, the quota, and kills of the real worker."""

import sys

import pytest
from PIL import Image

from josagye.community.workbook_checking import check_workbook, read_snapshot
from josagye.community.workbook_import import workbook_post
from josagye.referee.terminal import submit
from tests.standins.mastodon import MastodonServer
from tests.standins.mastodon_bot import Community
from tests.standins.mastodon_routes import error
from tests.support.process import Bot, wait_until
from tests.support.workbooks import write_folder, write_xlsx

STORY = "밤\n간격 | 문구\n0 | 하나\n10 | 둘\n10 | 셋"
# The real command, but it is sure sooner that a request cut short by a kill will never land.
IMPATIENT = (
    "import runpy; from josagye.platforms.base import Platform; Platform.settle_seconds = 0.3; "
    "runpy.run_module('josagye', run_name='__main__')"
)


class Stage(Community):
    def load(self, folder, text):
        now = self.server.now()
        snapshot = read_snapshot([str(write_folder(folder, text))])
        checked = check_workbook(self.referee.configuration, snapshot, now.date())
        submit(self.referee, workbook_post(self.referee, checked, now))

    def order(self, text):
        self.server.dm("gm", text)
        self.wait(5)

    @property
    def timeline(self):
        return [post.text for post in self.server.bot_posts if not post.direct]

    @property
    def told(self):
        return "\n".join(post.text for post in self.server.bot_posts if post.to == ("gm",))


@pytest.fixture
def stage():
    with (
        MastodonServer() as server,
        Stage(server, narrators={"해설": server.narrator("voice").token}) as stage,
    ):
        yield stage


def soon(stage):
    return f"{stage.server.now().astimezone(stage.referee.settings.zone):%H}:02"


def refuse_once(server, text):
    def before(request):
        if request.params.get("status") == text:
            server.before = lambda request: None
            return error(422, "Validation failed")
        return None

    server.before = before


def test_a_row_has_its_account_readers_warning_and_picture(stage, tmp_path):
    Image.new("RGB", (4, 4)).save(write_folder(tmp_path / "sheet", "") / "달.png")
    header = "예약\n날짜 | 시간 | 문구 | 계정 | 범위 | CW | 이미지"
    stage.load(
        tmp_path / "sheet", f"{header}\n매일 | {soon(stage)} | @harin 붉은 달 | 해설 | 팔로워 | 유혈 | 달.png"
    )
    stage.wait(180, step=30)
    (post,) = (post for post in stage.server.statuses.values() if post.author.handle == "voice")
    assert (post.text, post.to, post.visibility) == ("@harin 붉은 달", ("harin",), "private")
    assert (post.json["spoiler_text"], len(post.media)) == ("유혈", 1)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("[재전송/전부]", ["하나", "둘", "셋"]), ("[전송포기/전부]", ["하나", "셋"]), ("[스진 중지]", ["하나"])],
)
def test_a_story_waits_at_a_failed_line_for_the_operators(stage, tmp_path, answer, expected):
    stage.load(tmp_path / "sheet", STORY)
    refuse_once(stage.server, "둘")
    stage.order("[스진/밤]")
    stage.wait(120, step=20)
    assert stage.timeline == ["하나"]
    assert "보내지 못했습니다" in stage.told
    stage.order(answer)
    stage.wait(60, step=20)
    stage.order("[재전송/전부]")
    assert stage.timeline == expected


def test_rows_and_lines_leave_the_last_posts_to_the_games(stage, tmp_path):
    stage.load(tmp_path / "sheet", f"{STORY}\n\n예약\n날짜 | 시간 | 문구\n매일 | {soon(stage)} | 종")
    for _ in range(288):
        stage.server.post_limit.take(stage.server.now())
    stage.order("[스진]")  # whose answer shows the bot what is left
    stage.order("[스진/밤]")
    stage.wait(180, step=30)
    assert stage.timeline == []
    stage.order("[전투/하린/도윤]")
    assert len(stage.timeline) == 1
    stage.order("[스진 중지]")
    assert "[스진/밤/1]" in stage.told
    stage.wait(3 * 3600, step=1800)
    assert (stage.timeline.count("종"), stage.timeline.count("하나")) == (1, 0)


def test_thirty_lines_from_three_accounts_survive_kills(tmp_path):
    names, handles = ("해설", "여왕", ""), ("voice", "queen", "bot")
    lines = [f"0 | {number}번째 줄 | {names[number % 3]}" for number in range(30)]
    write_xlsx(tmp_path / "운영.xlsx", "\n".join(["밤", "간격 | 문구 | 계정", *lines]))
    with MastodonServer(limited=False) as server:
        server.user("gm")
        logins = {name: server.narrator(handle) for name, handle in zip(names[:2], handles, strict=False)}
        env = server.env | {f"MASTODON_ACCESS_TOKEN_{name}": login.token for name, login in logins.items()}
        with Bot(tmp_path, env, worker=(sys.executable, "-c", IMPATIENT, "run")) as bot:
            # Before the server has the line, and after it has it but before the bot can know.
            kills = {"4번째 줄": "before", "12번째 줄": "after"}

            def kill_if_planned(moment, request):
                if kills.get(request.params.get("status")) != moment:
                    return None
                del kills[request.params["status"]]
                bot.kill()
                return "lost_request"

            def timeline():
                with server.changed:
                    return [
                        (post.author.handle, post.text)
                        for post in server.statuses.values()
                        if not post.direct
                    ]

            def start_again():
                wait_until(lambda: not bot.running, explain=lambda: bot.log)
                for login in (server, *logins.values()):
                    login.keys.clear()  # so that the server would not hide a repeat
                bot.start(wait=False)

            server.before = lambda request: kill_if_planned("before", request)
            server.after = lambda request, answer: kill_if_planned("after", request)
            bot.output_of("workbook", "import", "운영.xlsx")
            bot.start()
            server.dm("gm", "[스진/밤]")
            for _ in range(2):
                start_again()
            bot.wait_until(lambda: len(timeline()) >= 20)
            bot.kill()  # wherever it happens to be
            start_again()
            bot.wait_until(lambda: ("bot", "29번째 줄") in timeline())
            assert not kills
            assert timeline() == [(handles[number % 3], f"{number}번째 줄") for number in range(30)]
