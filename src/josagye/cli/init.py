from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from josagye.cli.setup.rules_questions import Rules

_NO_GAMES = "없음"


def init(
    games: Annotated[
        str | None,
        typer.Option(help=f"규칙을 묻지 않고 켤 내장 게임(쉼표로). 모두 끄려면 {_NO_GAMES}.", metavar="게임"),
    ] = None,
) -> None:
    """몇 가지를 물어 설정 파일과 .env, 그리고 운영 시트나 명단 양식을 만듭니다."""
    from josagye.cli.setup import drafts, questions
    from josagye.cli.setup.interview import Interview
    from josagye.cli.setup.rules_questions import WORKBOOK_FILE, Rules, ask_rules
    from josagye.settings import DEFAULT_PATH, ENV_FILE, Environment, read_bytes
    from josagye.settings.files import MAX_TEXT_BYTES
    from josagye.wiring import configure
    from josagye.workbook.templates.xlsx import template_as_xlsx

    names = [name for name in (games or "").replace(",", " ").split() if name != _NO_GAMES]
    configuration = configure({} if games is None else {"games": names}).checked()
    config = Path(Environment().josagye_config or DEFAULT_PATH)
    roster = config.with_name("roster.csv")
    interview, present = Interview(), _present_sources(config)

    def choose_rules() -> Rules:
        if games is None:
            return ask_rules(interview, configuration, present)
        return Rules(configuration.settings.games, present)

    print("조사계를 준비합니다. 파일은 모든 질문에 답한 뒤에 만듭니다.")
    rules = None if config.exists() else choose_rules()
    account = None
    if not ENV_FILE.exists() or interview.agrees(f"{ENV_FILE} 파일이 이미 있습니다. 봇 계정을 바꿀까요?"):
        account = questions.ask_account(interview)
    contents: dict[Path, bytes] = {}
    if config.exists() and interview.agrees(f"{config} 파일이 이미 있습니다. 새로 만들까요?"):
        contents[drafts.spare_name(config)] = read_bytes(config, MAX_TEXT_BYTES)
        rules = choose_rules()

    chosen = rules or Rules(configuration.settings.games, present)
    features = configuration.with_settings(games=chosen.games).in_force
    if account is not None or chosen.key:
        contents[ENV_FILE] = drafts.env_draft(account or {}, chosen.key)
    if chosen.template:
        contents[WORKBOOK_FILE] = template_as_xlsx(chosen.template)
    if rules:
        answers = {"games": rules.games, "workbook.sources": rules.sources or None}
        contents[config] = drafts.settings_draft(
            {**answers, **questions.ask_settings(interview, features)}, features
        )
    if not (chosen.sources or roster.exists()):
        contents[roster] = drafts.roster_draft(features)

    print()
    for file, content in contents.items():
        drafts.save(file, content, secret=file == ENV_FILE)
        print(f"저장했습니다: {file}")
    for file in (ENV_FILE, config, roster):
        if file not in contents and file.exists():
            print(f"그대로 두었습니다: {file}")
    _print_next_steps(chosen, roster)


def _present_sources(config: Path) -> tuple[str, ...]:
    from josagye.errors import UserError
    from josagye.wiring import load_configuration

    try:
        return load_configuration(str(config)).settings.workbook.sources
    except UserError:  # there are no settings, or `doctor` will say what is wrong with them
        return ()


def _print_next_steps(rules: "Rules", roster: Path) -> None:
    steps = [
        *_first_steps(rules, roster),
        "josagye doctor   빠진 것이 없는지 확인합니다.",
        "josagye run      봇을 켭니다."
        + (" 켜 둔 채 시트를 고치면 봇이 따라옵니다." if rules.sources else ""),
    ]
    print("\n다음 순서로 진행해 주세요. (scripts/run.py로 실행한다면 josagye 대신 python3 scripts/run.py)")
    for number, step in enumerate(steps, start=1):
        print(f"{number}. {step}")
    print(
        "참가자에게 나눠 줄 규칙서는 josagye rules로 봅니다. "
        "운영 콘솔의 비밀번호는 .env의 CONSOLE_PASSWORD입니다."
    )


def _first_steps(rules: "Rules", roster: Path) -> list[str]:
    if not rules.sources:
        return [
            f"{roster} 파일을 엑셀로 열어 예시를 지우고 캐릭터를 적습니다. "
            "쓰던 명단이 있으면 그것을 써도 됩니다.",
            f"josagye roster import {roster}",
        ]
    if rules.template:
        return [f"{rules.sources[0]} 파일을 엑셀로 열어, 명단 탭의 예시를 우리 캐릭터로 고치고 저장합니다."]
    if rules.email:
        return [f"구글 시트의 '공유'에서 이 계정을 편집자로 추가합니다: {rules.email}"]
    if rules.is_link_shared:
        return ["구글 시트의 '공유'에서 일반 액세스를 '링크가 있는 모든 사용자'(뷰어)로 바꿉니다."]
    return []
