import unicodedata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from josagye.cli.app import app
from josagye.cli.doctor import doctor
from josagye.errors import UserError
from josagye.platforms.choose import open_platform
from josagye.settings import Environment
from josagye.settings.environment import narrator_tokens
from tests.standins.mastodon import MastodonServer
from tests.support.workbooks import write_xlsx

BOT = "MASTODON_BASE_URL=http://127.0.0.1\nMASTODON_ACCESS_TOKEN=bots\n"


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("MASTODON_ACCESS_TOKEN_붉은_여왕=secret", "utf-8-sig"),
        ("mastodon_access_token_붉은여왕 = 'secret'", "cp949"),
        (unicodedata.normalize("NFD", "MASTODON_ACCESS_TOKEN_붉은_여왕=secret"), "utf-8"),
        ("MASTODON_ACCESS_TOKEN_1=붉은 여왕: secret", "utf-16"),
    ],
)
def test_a_hangul_name_is_found_however_it_was_saved(line, encoding):
    Path(".env").write_text(f"{BOT}{line}\nMASTODON_ACCESS_TOKEN_행인=\n", encoding)
    assert list(narrator_tokens().values()) == ["secret"]
    platform = open_platform(Environment())
    assert (platform.has_narrator("붉은 여왕"), platform.has_narrator("행인")) == (True, False)


def test_the_environment_beats_the_file(monkeypatch):
    Path(".env").write_text("MASTODON_ACCESS_TOKEN_GM=old\n")
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN_GM", "new")
    assert narrator_tokens() == {"GM": "new"}


def test_doctor_checks_each_token_and_shows_none(capsys):
    with MastodonServer() as server:
        logins = {
            "해설": server.narrator("voice"),
            "여왕": server.narrator("queen"),
            "총괄": server.narrator("gm"),
        }
        logins["여왕"].scopes = ["read"]
        tokens = {name: login.token for name, login in logins.items()} | {"유령": "한글이 섞인 잘못된 토큰"}
        values = server.env | {f"MASTODON_ACCESS_TOKEN_{name}": token for name, token in tokens.items()}
        Path(".env").write_text("".join(f"{key}={value}\n" for key, value in values.items()), "utf-8")
        Path("config").mkdir()
        Path("config/josagye.toml").write_text('operators = ["gm"]')
        write_xlsx(Path("운영.xlsx"), "1부\n계정 | 간격 | 문구\n해설 | 0 | 문이 열린다.\n행인 | 5 | 누구요?")
        assert CliRunner().invoke(app, ["workbook", "import", "운영.xlsx"]).exit_code == 0
        with pytest.raises(UserError, match="문제가 3건"):
            doctor()
        assert set(tokens.values()) <= set(Environment().secrets())
    report = capsys.readouterr().out
    assert "[정상] 스토리 계정: 해설(@voice)" in report
    assert "[문제] 스토리 계정: 여왕(@queen) 계정의 토큰에 없는 권한: write:statuses" in report
    assert "[문제] 스토리 계정: 유령 계정" in report
    assert "운영진(gm): 총괄 계정과 같은 계정" in report
    assert "읽지 않는 이름" not in report
    assert not any(token in report for token in tokens.values())
    assert report.count("토큰이 없어 봇이 대신 올립니다") == report.count("MASTODON_ACCESS_TOKEN_행인=") == 1
