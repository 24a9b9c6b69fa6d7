"""What `josagye init` asks of whose rules the community plays, and of where its workbook is."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path

from josagye.cli.setup.interview import Interview
from josagye.errors import UserError
from josagye.referee.configuration import Configuration
from josagye.settings import Environment
from josagye.text import bare, fold
from josagye.workbook.google.errors import BadKey
from josagye.workbook.google.links import is_link, parse_link
from josagye.workbook.templates.template import Template

WORKBOOK_FILE = Path("운영.xlsx")
_KEY_TOO_EARLY = "서비스 계정의 키는 다음에 묻습니다. 먼저 구글 시트의 주소를 붙여 넣어 주세요."


class Whose(Enum):
    """With the answers that mean each."""

    OWN = ("가", "1", "자체", "자체규칙", "우리규칙")
    BUILT_IN = ("나", "2", "내장", "내장게임")
    BOTH = ("다", "3", "둘다", "모두")


@dataclass(frozen=True)
class Rules:
    games: tuple[str, ...] | None  # as the settings will name them
    sources: tuple[str, ...] = ()  # of the workbook, if there is to be one
    template: Template | None = None  # to write as WORKBOOK_FILE
    key: str = ""  # a service account's, as JSON on one line
    email: str = ""  # of the account that is to read the sheet
    is_link_shared: bool = False


def ask_rules(interview: Interview, configuration: Configuration, present: tuple[str, ...] = ()) -> Rules:
    """`present` are the sources that the settings name so far."""
    whose = _ask_whose(interview, configuration)
    if whose is Whose.BUILT_IN:
        return Rules(None)
    # Naming the games makes a workbook that lacks their columns an error, where it would switch them off.
    built_in = tuple(each.name for each in configuration.definitions if each.is_game)
    games = built_in if whose is Whose.BOTH else ()
    sources = _ask_sources(interview, present)
    if any(map(is_link, sources)):
        key, email = _ask_key(interview)
        return Rules(games, sources, key=key, email=email, is_link_shared=not email)
    if sources != (str(WORKBOOK_FILE),) or WORKBOOK_FILE.exists():
        return Rules(games, sources)
    templates = [
        template
        for template in configuration.templates.values()
        if (configuration.games_with(template.snapshot) == built_in) == (whose is Whose.BOTH)
    ]
    return Rules(games, sources, _ask_template(interview, templates))


def _ask_whose(interview: Interview, configuration: Configuration) -> Whose:
    titles = [each.setup.title for each in configuration.definitions if each.setup.title]
    words = {word: whose for whose in Whose for word in whose.value}
    words |= dict.fromkeys(map(fold, titles), Whose.BUILT_IN)

    def read(answer: str) -> Whose:
        word = bare(answer).rstrip(")번")
        # Scripts written for 0.1 do not expect this question, and none of their answers is its Hangul.
        if interview.is_piped and (word.isascii() or word not in words):
            print("  가, 나, 다로 답하지 않아 내장 게임으로 준비합니다.")
            interview.pass_on(answer)
            return Whose.BUILT_IN
        if word not in words:
            raise UserError("가, 나, 다 가운데 하나로 답해 주세요.")
        return words[word]

    print("\n어떤 규칙으로 운영하나요?")
    print("  가. 우리 커뮤의 규칙: 스탯, 상점, 조사, 전투를 운영 시트에 적습니다")
    print(f"  나. 내장 게임: {', '.join(titles)}")
    print("  다. 둘 다")
    return interview.ask("가, 나, 다 가운데 하나", read)


def _ask_sources(interview: Interview, present: tuple[str, ...]) -> tuple[str, ...]:
    otherwise = "이미 있는 {} 파일을 씁니다" if WORKBOOK_FILE.exists() else "본보기로 {} 파일을 만듭니다"
    if present:  # or Enter would go back to the file that a Google Sheet was once made from
        otherwise = "지금 쓰는 시트를 그대로 씁니다"
    print("\n운영 시트가 있으면 구글 시트의 주소를 붙여 넣거나, 파일을 이 창에 끌어다 놓으세요.")
    source = interview.ask(f"운영 시트 (Enter는 {otherwise.format(WORKBOOK_FILE)})", _source)
    return (source,) if source else present or (str(WORKBOOK_FILE),)


def _source(answer: str) -> str:
    if is_link(answer):
        return parse_link(answer).address
    if not answer:
        return ""
    if not (path := _existing_path(answer)):
        if "private_key" in _whole_paste(answer):
            raise UserError(_KEY_TOO_EARLY)
        raise UserError(f"파일이나 폴더가 없습니다: {answer}. 주소나 파일을 다시 넣어 주세요.")
    if path.suffix.lower() == ".json":
        raise UserError(_KEY_TOO_EARLY)
    with suppress(ValueError):  # so that the folder can be moved with the file in it
        path = path.relative_to(Path.cwd())
    return path.as_posix()


def _existing_path(answer: str) -> Path | None:
    """As typed, or as a terminal spells a file that was dropped on it: quoted, or with backslashes."""
    unquoted = answer.removeprefix("& ").strip("\"'“”‘’")
    for spelling in (answer, unquoted, re.sub(r"\\(.)", r"\1", unquoted)):
        with suppress(OSError, RuntimeError):  # too long for a name, or no such user's home
            if spelling and (path := Path(spelling).expanduser()).exists():
                return path
    return None


def _whole_paste(answer: str) -> str:
    """If a key file's text was pasted, its other lines must answer nothing else."""
    with suppress(EOFError):
        while answer.startswith("{") and not answer.endswith("}") and (line := input().strip()):
            answer += line
    return answer


def _ask_template(interview: Interview, templates: Sequence[Template]) -> Template:
    if len(templates) == 1:
        return templates[0]
    print("\n어느 본보기로 시작할까요? 모두 상점과 전투가 들어 있고, 나중에 마음대로 고칠 수 있습니다.")
    for number, template in enumerate(templates, start=1):
        print(f"  {number}. {template.title}")
    return interview.ask("본보기의 번호 (Enter는 1)", partial(_template, templates))


def _template(templates: Sequence[Template], answer: str) -> Template:
    for number, template in enumerate(templates, start=1):
        if (fold(answer).rstrip(".번") or "1") in (str(number), template.name):
            return template
    raise UserError(f"1부터 {len(templates)}까지의 번호로 답해 주세요.")


def _ask_key(interview: Interview) -> tuple[str, str]:
    """A new key, or none; and the address of the account that will read the sheet, if any will."""
    present = Environment().google_service_account
    otherwise = "지금의 키를 그대로 씁니다" if present else "링크 공유로 읽습니다"
    print("\n구글 서비스 계정의 키 파일(JSON)이 있으면 이 창에 끌어다 놓으세요.")
    return interview.ask(f"키 파일 (Enter는 {otherwise})", partial(_key, present))


def _key(present: str, answer: str) -> tuple[str, str]:
    """The key itself is kept, since the folder of downloads gets emptied."""
    from josagye.workbook.google.key import credentials_of, read_key

    if not (answer or present):
        return "", ""
    answer = str(_existing_path(answer) or _whole_paste(answer))
    try:
        email = credentials_of(answer or present).service_account_email
        return answer and json.dumps(read_key(answer)), email
    except BadKey as error:
        raise UserError(f"{error.cause}. 구글에서 받은 JSON 키 파일을 끌어다 놓아 주세요.") from None
