"""With `games = []`, nothing that the bot or the command line says comes from a built-in game."""

import ast
import re
from pathlib import Path

import pytest

from josagye import wiring
from josagye.chat.phrasebook import Phrasebook
from josagye.cli.app import app
from josagye.features.battles.feature import BATTLES
from josagye.wiring import load_configuration
from tests.support.shell import josagye, write
from tests.support.workbooks import xlsx

# The program's own description, "…전투를 맡습니다", is of a workbook's battles.
OF_A_GAME = re.compile(
    r".*(?:전투(?!취소|를 맡)|대련|선공|공격|스킬|판단력|정확도|맵|배치|과제|전리품|보호막|뱃지|쥐|사냥"
    r"|duel|hunt|[sS]auvemoi).*"
)
# What players might try, a game's commands and mistakes included.
POSTS = (
    "[D50]",
    "[2D6+",
    "[도움말]",
    "[도움말/기본]",
    "[도움맏]",
    "[상태]",
    "[이의]",
    "네",
    "안녕하세요",
    "상태",
)


@pytest.fixture(autouse=True)
def installed():
    result = josagye("init", "--games", "없음", typed="3\ngm\n")
    assert result.status == 0
    return result.out


def output(command):
    result = josagye(*command.split(" "))
    return result.out + result.err


def test_nothing_in_chat_speaks_of_a_game():
    configuration = load_configuration()
    specs = configuration.registry.specs
    examples = [example for spec in specs for example in spec.usage if spec.verb != "수신거부"]
    commands = [
        f"[{spec.verb}{tail}]" for spec in specs if spec.who == "operator" for tail in ("", "/하린/?/?")
    ]
    script = [
        *(f"{who}: {text}" for who in ("harin", "harin dm", "stranger dm") for text in (*POSTS, "[공격]")),
        *(f"gm dm: {text}" for text in ("[도움말/운영]", "[현황]", *POSTS, *commands, *examples, "[현황]")),
        *(f"harin dm: {text}" for text in examples),
    ]
    write("names.csv", "이름,계정\n하린,harin\n도윤,doyun\n")
    write("script.txt", "\n".join(["dice 37", *script]))
    result = josagye("rehearse", "script.txt", "--roster", "names.csv", "--json")
    assert result.status == 0, result.err
    said = result.out
    assert "D50 → 37" in said
    assert "참조" not in said  # no fault
    assert OF_A_GAME.findall(said) == []


def test_nothing_on_the_command_line_speaks_of_a_game(installed):
    assert "2명" in output("roster import config/roster.csv")
    names = [command.callback.__name__ for command in app.registered_commands]
    commands = [
        *("--help", "doctor", "rules", "rules --wording", "roster check config/roster.csv --json"),
        *("say [현황]", "say [도움말]", "export --json", "export --list", "export --season --full"),
        *("export --csv tallies", "roster import --help", "roster check --help"),
        *(f"{name} --help" for name in names if name != "demo"),  # the demos are of the games
    ]
    said = [
        installed,
        *map(output, commands),
        *(file.read_text("utf-8") for file in Path("tallies").glob("*")),
    ]
    # The wording on offer includes that of a workbook's battles, which are no built-in game.
    of_battles = set(Phrasebook([BATTLES.package]).as_toml().splitlines()) - set(
        Phrasebook().as_toml().splitlines()
    )
    assert set(OF_A_GAME.findall("\n".join(said))) - of_battles == set()


def test_odds_offers_only_what_is_in_force():
    assert re.findall(r"^  ([a-z]+)  ", output("odds --help"), re.MULTILINE) == ["fight"]


def test_a_game_that_is_off_can_still_be_simulated():
    assert josagye("odds", "duel", "5/3/2", "5/3/2", "--trials", "2").status == 0


@pytest.mark.parametrize("package", ["platforms", "worker"])
def test_no_message_outside_the_wording_speaks_of_a_game(package):
    """These come only in trouble, such as X's refusing to show DMs."""
    for file in Path(wiring.__file__).with_name(package).rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
        korean = (text for text in texts if re.search("[가-힣]", text))
        assert OF_A_GAME.findall("\n".join(korean)) == [], file


def test_the_listing_of_phrases_survives_broken_files():
    write("config/wording.toml", "[dice")
    assert "[dice]" in output("rules --wording")
    write("config/josagye.toml", "games = [")
    assert "[duel]" in output("rules --wording")


def test_doctor_leaves_out_a_game_that_the_workbook_switches_off():
    write("config/josagye.toml", 'operators = ["gm"]')
    assert "맵을 열지 않습니다" in output("doctor")
    write("운영.xlsx", xlsx("캐릭터\n이름 | 계정\n하린 | harin"))
    assert josagye("workbook", "import", "운영.xlsx").status == 0
    assert OF_A_GAME.findall(output("doctor")) == []
