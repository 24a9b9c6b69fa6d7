import re
import tomllib
import unicodedata
from datetime import date, time
from pathlib import Path

import pytest

from josagye.errors import UserError
from josagye.platforms.choose import credential, open_platform
from josagye.settings import DEFAULT_PATH, Environment
from josagye.settings.schema import Section
from josagye.wiring import configure, load_configuration
from tests.support.shell import write

PROJECT = Path(__file__).parents[1]
CLEAN = """\
# 설정
operators = ["gm"]
[schedule]
first_day = 2027-01-04
map = "11:30"
[map]
rewards = { "기억구슬" = 2, "소모품" = 6 }
"""


def load(content):
    write(DEFAULT_PATH, content)
    return load_configuration().settings


def refusal(content):
    with pytest.raises(UserError) as error:
        load(content)
    return str(error.value)


SAME_SETTINGS = {
    **{
        encoding: CLEAN.replace("\n", "\r\n").encode(encoding)
        for encoding in ("utf-8-sig", "cp949", "utf-16")
    },
    "a phone's quotes": re.sub('"(.*?)"', r"“\1”", CLEAN),
    "spaces from a web page": CLEAN.replace(" ", "\xa0"),
    "bare Hangul keys": re.sub('"([가-힣]+)"', r"\1", CLEAN),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "one operator": CLEAN.replace('["gm"]', '"@GM"'),
    "a Korean date": CLEAN.replace("2027-01-04", '"2027. 1. 4."'),
    "a TOML time": CLEAN.replace('"11:30"', "11:30:00"),
}


@pytest.mark.parametrize("content", SAME_SETTINGS.values(), ids=SAME_SETTINGS)
def test_settings_however_they_were_saved(content):
    settings = load(content)
    assert settings.operators == ("gm",)
    assert (settings.schedule.first_day, settings.schedule.map) == (date(2027, 1, 4), time(11, 30))
    assert settings.map.pool == ["기억구슬"] * 2 + ["소모품"] * 6


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("remind_minute = 5", "remind_minute: 없는 설정입니다. 혹시 remind_minutes인가요?"),
        ("[dule]\ntie = 'draw'", "혹시 duel인가요?"),
        ("tie = 'draw'", "혹시 duel.tie인가요? [duel] 아래"),
        ("[worker]\noperators = ['gm']", "혹시 operators인가요? 첫 [제목]보다 위"),
        ("operators = ['gm', '운영자']", 'operators = "운영자": 계정은'),
        ("timezone = 'asia/seol'", 'timezone = "asia/seol": 없는 시간대입니다. "Asia/Seoul"'),
        ("visibility = 'direct'", 'visibility = "direct": "public", "unlisted", "private" 가운데'),
        ("remind_minutes = 0", "remind_minutes = 0: 0보다 커야"),
        ("remind_minutes = nan", "remind_minutes = NaN: 숫자"),
        ("[duel]\nreaction_seconds = true", "duel.reaction_seconds = true: 숫자"),
        ("[duel]\nrequire_link = '아니요'", 'duel.require_link = "아니요": true 또는 false'),
        ("[schedule]\nfirst_day = 0", "schedule.first_day = 0: 날짜는"),
        ("[schedule]\nmap = '24:00'", 'schedule.map = "24:00": 시각은'),
        ("[schedule]\nbattles = '17:00'", "battles(17:00) 순서"),
        ("[homework]\nfirst_day = 2027-01-02\nlast_day = 2027-01-01", "homework: last_day(2027-01-01)"),
        ("[homework]\ndie = 'D0'", 'homework.die = "D0"'),
        ("[map]\ncells = 25", "map.cells = 25: 24보다 큰"),
        ("[map]\nrewards = { a = 1 }", "합(1)은 칸 수(8)"),
        ("[chat]\nbrackets = ['ab']", 'chat.brackets = "ab"'),
        ("duel = 3", "duel = 3: [제목]"),
        ("\nvisibility = unlisted", "2번째 줄을 읽을 수 없습니다: visibility = unlisted"),
        ("# 설명\noperators = ['gm',\n\n", "2번째 줄을 읽을 수 없습니다: operators"),
        ("[duel]\n[duel]", "두 번"),
    ],
)
def test_a_mistake_names_its_key_and_value(content, said):
    assert said in refusal(content)


def test_a_choice_in_any_case():
    assert load('duel.tie = "Draw"').duel.tie == "draw"


def test_all_mistakes_at_once():
    assert refusal("timezone = 1\nvisibility = 2\nwho = 3").count("\n- ") == 3


@pytest.mark.parametrize("line", ["MASTODON_ACCESS_TOKEN=s3cret", "mastodon_access_token = 's3cret'"])
def test_a_token_in_the_wrong_file_is_not_echoed(line):
    assert "MASTODON_ACCESS_TOKEN" in refusal(line)
    assert "s3cret" not in refusal(line)


def test_a_missing_file_means_defaults_unless_it_was_named_or_misnamed():
    assert load_configuration().settings == configure().settings
    with pytest.raises(UserError, match=r"파일이 없습니다: other\.toml"):
        load_configuration("other.toml")
    write(f"{DEFAULT_PATH}.txt", CLEAN)
    with pytest.raises(UserError, match=r"\.txt를 지워"):
        load_configuration()


def test_the_wording_file_is_found_beside_the_settings():
    wording = write("config/wording.toml", "")
    assert load_configuration().settings.wording == wording
    assert load("wording = 'mine.toml'").wording == Path("config/mine.toml")


def keys():
    for name, value in configure().settings:
        yield from type(value).model_fields if isinstance(value, Section) else [name]


def test_the_manual_has_every_key_and_variable():
    manual = (PROJECT / "docs/settings.md").read_text("utf-8")
    names = [*keys(), *map(str.upper, Environment.model_fields)]
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_the_example_shows_the_defaults_and_its_commented_lines_work():
    example = (PROJECT / "config/josagye.example.toml").read_text("utf-8")
    assert configure(tomllib.loads(example)).settings == configure().settings
    assert load(re.sub(r"(?m)^# (\w+ = )", r"\1", example)).homework.tasks == 10


ENV = "# 봇 계정\nMASTODON_ACCESS_TOKEN=abc-1\nCONSOLE_PASSWORD=p${HOME}#1\n"
SAME_ENV = {
    **{
        code: ENV.replace("\n", "\r\n").encode(code) for code in ("utf-8-sig", "cp949", "utf-16", "utf-16-le")
    },
    "two encodings": "# 메모\n".encode("cp949") + ENV.encode(),
    "a mark before the first name": ENV.partition("\n")[2].encode("utf-8-sig"),
    "export": re.sub(r"(?m)^(?=\w)", "export ", ENV),
    "quotes": re.sub("=(.*)", r' = "\1"  # 메모', ENV),
    "a phone's quotes": re.sub("=(.*)", r"=‘\1’", ENV),
    "pasted with invisible marks": ENV.replace("abc-1", "\u200babc-1\xa0"),
}


@pytest.mark.parametrize("content", SAME_ENV.values(), ids=SAME_ENV)
def test_env_however_it_was_saved(content):
    write(".env", content)
    environment = Environment()
    assert (environment.mastodon_access_token, environment.console_password) == ("abc-1", "p${HOME}#1")
    assert "abc-1" not in repr(environment)


def test_the_environment_outranks_the_file(monkeypatch):
    write(".env", ENV)
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN", "other")
    assert Environment().mastodon_access_token == "other"


@pytest.mark.parametrize("line", ["X_API_KEY: s3cret", "s3cret", 'X_API_KEY="s3cret'])
def test_a_broken_env_line_is_named_and_not_quoted(line):
    write(".env", f"# 메모\n\n\n{line}\n")
    with pytest.raises(UserError, match=r"\.env 4번째 줄") as error:
        Environment()
    assert "s3cret" not in str(error.value)


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("example.social", "https://example.social"),
        ("HTTPS://Example.Social/", "https://example.social"),
        ("https://example.social/@bot/with_replies?x=1", "https://example.social"),
        ("example.social/api/v1", "https://example.social"),
        ("@bot@example.social", "https://example.social"),
        ("http://127.0.0.1:3000/home", "http://127.0.0.1:3000"),
    ],
)
def test_a_server_address_is_mended(written, address):
    assert credential("mastodon_base_url", written) == address


@pytest.mark.parametrize(
    "written",
    [
        "s3cret",
        "https://",
        "ftp://a.example",
        "https:/a.example",
        "a b.example",
        "a.example:x",
        "a:s3cret@b.example",
    ],
)
def test_a_hopeless_address_is_refused_unquoted(written):
    with pytest.raises(UserError, match="MASTODON_BASE_URL") as error:
        open_platform(Environment(mastodon_base_url=written, mastodon_access_token="t"))
    assert "s3cret" not in str(error.value)


def test_a_token_that_cannot_be_sent_is_refused():
    with pytest.raises(UserError, match="MASTODON_ACCESS_TOKEN"):
        open_platform(Environment(mastodon_base_url="http://127.0.0.1", mastodon_access_token="여기에 토큰"))
