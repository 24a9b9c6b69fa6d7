from typing import Annotated

import typer

from josagye.cli.workbook import WorkbookOption, read_checked, watched_sources


def rules(
    wording: Annotated[
        bool, typer.Option("--wording", help="규칙서 대신 봇의 기본 문구를 출력합니다. 운영진만 보세요.")
    ] = False,
    workbook: WorkbookOption = None,
) -> None:
    """지금 설정대로 참가자용 규칙서를 출력합니다."""
    if wording:
        from josagye.errors import UserError
        from josagye.settings import Environment
        from josagye.wiring import configure, load_configuration

        try:  # the wording file is not read: this is needed most while it is broken
            phrasebook = load_configuration(Environment().josagye_config).phrasebook
        except UserError:
            phrasebook = configure().phrasebook
        print(phrasebook.as_toml())
        return
    from josagye.cli.startup import read_configuration
    from josagye.reports.rulebook import rulebook

    configuration, workbook = read_configuration(), workbook or watched_sources()
    print(rulebook(configuration, read_checked(configuration, workbook).edition if workbook else None))
