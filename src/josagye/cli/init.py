from pathlib import Path
from typing import Annotated

import typer

_NO_GAMES = "없음"

_NEXT_STEPS = """
다음 순서로 진행해 주세요. (scripts/run.py로 실행한다면 josagye 대신 python3 scripts/run.py)
1. {roster} 파일을 엑셀로 열어 예시를 지우고 캐릭터를 적습니다. 쓰던 명단이 있으면 그것을 써도 됩니다.
2. josagye roster import {roster}
3. josagye doctor   빠진 것이 없는지 확인합니다.
4. josagye run      봇을 켭니다.
참가자에게 나눠 줄 규칙서는 josagye rules로 봅니다. 운영 콘솔의 비밀번호는 .env의 CONSOLE_PASSWORD입니다."""


def init(
    games: Annotated[
        str | None, typer.Option(help=f"켤 내장 게임(쉼표로). 모두 끄려면 {_NO_GAMES}.", metavar="게임")
    ] = None,
) -> None:
    """몇 가지를 물어 설정 파일, .env, 명단 양식을 만듭니다."""
    from josagye.cli.setup import drafts, questions
    from josagye.settings import DEFAULT_PATH, ENV_FILE, Environment, read_bytes
    from josagye.settings.files import MAX_TEXT_BYTES
    from josagye.wiring import configure

    names = [name for name in (games or "").replace(",", " ").split() if name != _NO_GAMES]
    configuration = configure({} if games is None else {"games": names})
    features = configuration.in_force
    config = Path(Environment().josagye_config or DEFAULT_PATH)
    roster = config.with_name("roster.csv")
    print("조사계를 준비합니다. 파일은 모든 질문에 답한 뒤에 만듭니다.")
    contents: dict[Path, bytes] = {}
    if not ENV_FILE.exists() or questions.agrees(f"{ENV_FILE} 파일이 이미 있습니다. 봇 계정을 바꿀까요?"):
        contents[ENV_FILE] = drafts.env_draft(questions.ask_account())
    if not config.exists() or questions.agrees(f"{config} 파일이 이미 있습니다. 새로 만들까요?"):
        if config.exists():
            contents[drafts.spare_name(config)] = read_bytes(config, MAX_TEXT_BYTES)
        answers = {"games": configuration.settings.games, **questions.ask_settings(features)}
        contents[config] = drafts.settings_draft(answers, features)
    if not roster.exists():
        contents[roster] = drafts.roster_draft(features)

    print()
    for file, content in contents.items():
        drafts.save(file, content, secret=file == ENV_FILE)
        print(f"저장했습니다: {file}")
    for file in (ENV_FILE, config, roster):
        if file not in contents:
            print(f"그대로 두었습니다: {file}")
    print(_NEXT_STEPS.format(roster=roster))
