import os
from datetime import date
from pathlib import Path

import pytest

from josagye.cli.setup.drafts import roster_draft, settings_draft
from josagye.settings import Environment
from josagye.wiring import configure, load_configuration
from tests.support.shell import josagye, write

EXAMPLES = Path(__file__).parents[2] / "config"
ACCOUNT = ["1", "example.social/home", "tok-123"]
SEASON = ["@GM, sub@other.social", "2027. 1. 4.", "2027-01-17", "2027-01-10, 2027-01-11", "2026-12-20", ""]


def init(*answers):
    return josagye("init", typed="".join(f"{answer}\n" for answer in answers))


def files():
    return {file.as_posix(): file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def test_the_answers_end_up_in_the_files():
    result = init(*ACCOUNT, *SEASON)
    assert result.status == 0
    assert files().keys() == {".env", "config/josagye.toml", "config/roster.csv"}
    assert load_configuration().settings == type(configure().settings)(
        operators=["gm", "sub@other.social"],
        schedule={
            "first_day": date(2027, 1, 4),
            "last_day": date(2027, 1, 17),
            "rest_days": [date(2027, 1, 10), date(2027, 1, 11)],
        },
        homework={"first_day": date(2026, 12, 20)},
    )
    environment = Environment()
    assert (environment.mastodon_base_url, environment.mastodon_access_token) == (
        "https://example.social",
        "tok-123",
    )
    assert len(environment.console_password) >= 20
    assert "tok-123" not in result.out and environment.console_password not in result.out
    assert "josagye doctor" in result.out


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_only_its_owner_can_read_the_env_file():
    write(".env", "").chmod(0o644)
    init("예", *ACCOUNT, *SEASON)
    assert Path(".env").stat().st_mode & 0o777 == 0o600


def test_the_roster_template_opens_in_excel_and_imports():
    assert init(*[""] * 6).status == 0
    assert load_configuration().settings == configure().settings
    assert files()["config/roster.csv"].startswith("\ufeff이름,".encode())  # unmarked, Excel assumes CP949
    result = josagye("roster", "import", "config/roster.csv")
    assert (result.status, result.err) == (0, "")


def test_a_bad_answer_is_asked_again():
    result = init(
        *("4", "X", "키", "k", "s#'\\$1", "t", "u"),
        *("운영자", "gm", "1월 4일", "2027-01-04", "2026-01-17", "2027-01-17", "2027-02-01", "", ""),
    )
    assert result.status == 0
    assert all(
        words in result.out for words in ("1, 2, 3", "X_API_KEY", "운영자", "연도부터", "앞설 수", "기간 밖")
    )
    assert (Environment().x_api_key, Environment().x_api_secret) == ("k", "s#'\\$1")
    assert load_configuration().settings.schedule.last_day == date(2027, 1, 17)


@pytest.mark.parametrize("count", [0, 2, 8])
def test_input_that_ends_early_writes_nothing(count):
    result = init(*[*ACCOUNT, *SEASON][:count])
    assert (result.status, files()) == (2, {})
    assert "입력이 끝나" in result.err


def test_existing_files_stay_unless_asked():
    for name in (".env", "config/josagye.toml", "config/roster.csv"):
        write(name, "# 내 것\n")
    before = files()
    assert init("", "글쎄", "아니요").status == 0
    assert files() == before


def test_starting_over_loses_neither_the_database_nor_the_old_settings():
    write(
        ".env",
        "# 메모\nexport X_API_KEY=old\nDATABASE_URL=sqlite:///mine.db\nCONSOLE_PASSWORD=mine\n".encode(
            "cp949"
        ),
    )
    write("config/josagye.toml", "remind_minutes = 3")
    write("config/josagye.toml.bak", "older")
    assert init("y", *ACCOUNT, "예", *SEASON).status == 0
    environment = Environment()
    assert (environment.database_url, environment.console_password) == ("sqlite:///mine.db", "mine")
    assert (environment.x_api_key, environment.mastodon_access_token) == ("", "tok-123")
    assert (files()["config/josagye.toml.bak"], files()["config/josagye.toml.bak1"]) == (
        b"older",
        b"remind_minutes = 3",
    )


def test_the_settings_go_where_the_environment_says(monkeypatch):
    monkeypatch.setenv("JOSAGYE_CONFIG", "2기/설정.toml")
    init("3", "gm", "", "")
    assert load_configuration("2기/설정.toml").settings.operators == ("gm",)


def test_a_folder_that_cannot_be_made():
    write("config", "")
    result = init("3", "", "", "")
    assert result.status == 2
    assert "파일을 쓸 수 없습니다" in result.err


def test_the_examples_are_the_templates_and_load():
    features = configure().in_force
    drafts = {"josagye.toml": settings_draft({}, features), "roster.csv": roster_draft(features)}
    for name in ("josagye.toml", "wording.toml", "roster.csv"):
        example = (EXAMPLES / name.replace(".", ".example.")).read_bytes()
        assert example == drafts.get(name, example), f"the example of {name} must be what its templates give"
        write(f"config/{name}", example)
    assert "캐릭터 4명" in josagye("roster", "check", "config/roster.csv").out
