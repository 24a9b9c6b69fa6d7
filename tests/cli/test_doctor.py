from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from josagye.cli.startup import open_referee
from josagye.messages import Account
from josagye.referee.records import HOME, ONLY, Home
from tests.standins.mastodon import HOST, MastodonServer
from tests.standins.x import XStandIn
from tests.support.sheets import TEXT
from tests.support.shell import josagye, write
from tests.support.workbooks import xlsx

SETTINGS = 'operators = ["gm"]\nschedule.first_day = 2027-01-04\n'
HANDLES = ("gm", "harin", "gaon", "doyun")


def set_up(environment, roster=TEXT):
    write(".env", "".join(f"{name}={value}\n" for name, value in environment.items())).chmod(0o600)
    write("config/josagye.toml", SETTINGS)
    assert josagye("roster", "import", write("명단.csv", roster)).status == 0


@pytest.fixture
def server():
    with MastodonServer() as server:
        for handle in HANDLES:
            server.user(handle)
        set_up(server.env)
        yield server
        assert server.bot_posts == []
        assert {request.method for request in server.requests} <= {"GET"}


def lines(result, mark):
    """Findings of one level, each with its remedy."""
    return [part for part in f"\n{result.out}".split("\n[") if part.startswith(mark)]


def only_problem():
    result = josagye("doctor")
    assert result.status == 2
    (problem,) = lines(result, "문제")
    return problem


def test_a_sound_set_up(server):
    result = josagye("doctor")
    assert (result.status, lines(result, "문제"), lines(result, "주의")) == (0, [], [])
    assert "4명 가운데 4명" in result.out
    assert server.token not in result.out


def test_on_x():
    with XStandIn(HANDLES) as x:
        set_up(x.environment)
        assert josagye("doctor").status == 0
        josagye("say", "[계정이전/가온/nobody]")
        assert "가온(nobody): 없는 계정" in only_problem()
        x.access = "read"
        assert "쓰기 권한" in josagye("doctor").out
        assert (x.bot_posts(), x.dms_to("gm")) == ([], [])


def test_with_nothing_set_up():
    problem = only_problem()
    assert "MASTODON_ACCESS_TOKEN" in problem and "josagye init" in problem


def test_a_revoked_token(server):
    server.revoked = True
    assert "토큰" in only_problem()


def test_the_platforms_own_findings_count(server):
    server.policy["for_private_mentions"] = "drop"
    assert "알림 정책" in only_problem()


def test_a_server_that_is_down(server):
    server.close()
    assert "다시 실행" in only_problem()


def test_every_unknown_handle_is_named_with_its_remedy(server):
    server.rename("gaon", "gaon2")
    server.rename("gm", "gm2")
    operator, character = lines(josagye("doctor"), "문제")
    assert "운영진(gm)" in operator and "operators" in operator
    assert "가온(gaon)" in character and "[계정이전/가온/" in character


def test_a_new_handle_is_no_problem_once_the_account_is_known(server):
    with open_referee() as referee, referee.context(datetime.now(UTC)) as context:
        context.people.bind("gaon", Account(server.user("gaon").id, "gaon"))
    server.rename("gaon", "gaon2")
    result = josagye("doctor")
    assert result.status == 0
    assert "가온(gaon)" in lines(result, "주의")[0]


def test_two_spellings_of_one_account(server):
    set_up(server.env, TEXT.replace("gaon", f"harin@{HOST}"))
    assert "같은 계정" in only_problem()


def test_a_database_of_another_account(server):
    with open_referee() as referee, referee.context(datetime.now(UTC)) as context:
        context.records.put(HOME, ONLY, Home("someone else", datetime.now(UTC)))
    assert "someone else" in only_problem()


def test_one_fault_does_not_hide_the_next(server, monkeypatch):
    write("config/wording.toml", 'duel.opener = "{{"')
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{write('bad.db', 'not a database ' * 99)}")
    server.scopes = ["read"]
    topics = [problem.partition(":")[0] for problem in lines(josagye("doctor"), "문제")]
    assert topics == ["문제] 문구", "문제] 데이터베이스", "문제] 봇 계정"]


@pytest.mark.parametrize(("setting", "warnings"), [("", 1), ('consumable = "물약"', 0)])
def test_a_consumable_that_is_not_on_the_map(server, setting, warnings):
    write("config/josagye.toml", f'{SETTINGS}\n[map]\nrewards = {{ "물약" = 8 }}\n{setting}')
    assert josagye("doctor").out.count("소모품탐지") == warnings


def test_a_misspelt_alias_is_a_problem_and_stops_the_start(server):
    write("config/josagye.toml", f'{SETTINGS}chat.aliases = {{ "때리기" = "공걱" }}')
    assert "비슷한 명령: 공격" in only_problem()
    result = josagye("run")
    assert (result.status, "비슷한 명령: 공격" in result.err) == (2, True)


@pytest.mark.parametrize("command", ["공격", "상점", "낚시"], ids=["off", "of any workbook", "a keyword"])
def test_an_alias_to_a_command_that_may_yet_come_is_a_warning(server, command):
    write("config/josagye.toml", f'games = []\nchat.aliases = {{ "때리기" = "{command}" }}')
    result = josagye("doctor")
    assert result.status == 0
    assert any("때리기" in line for line in lines(result, "주의"))


def test_with_a_workbook_no_alias_stops_the_start(server):
    write("config/josagye.toml", f'{SETTINGS}chat.aliases = {{ "때리기" = "공걱" }}')
    assert (
        josagye("workbook", "import", write("운영.xlsx", xlsx("키워드\n키워드 | 답변\n낚시 | 월척"))).status
        == 0
    )
    assert josagye("doctor").status == 0


def test_warnings_do_not_fail(server):
    server.clock_offset = timedelta(minutes=5)
    write(
        "config/josagye.toml",
        "[schedule]\nfirst_day = 2020-01-04\nlast_day = 2020-01-17\nrest_days = [2021-01-10]",
    )
    write(".env", Path(".env").read_text() + "CONSOLE_PASWORD=x\n")
    result = josagye("doctor")
    assert result.status == 0
    warnings = "".join(lines(result, "주의"))
    assert all(
        words in warnings
        for words in ("CONSOLE_PASSWORD인가요", "operators", "2020-01-17", "2021-01-10", "주의] 시계")
    )


def test_a_token_is_hidden_even_where_a_message_would_repeat_it(server):
    write("config/josagye.toml", f'timezone = "{server.token}"')
    assert 'timezone = "(가림)"' in only_problem()
