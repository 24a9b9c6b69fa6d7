import sys
from typing import Annotated

import typer

from josagye.errors import UserError

_GOOD_LENGTH = 12


def console(
    port: Annotated[int, typer.Option(help="열 포트 번호")] = 8080,
    host: Annotated[str, typer.Option(help="다른 컴퓨터에서도 들어오게 하려면 0.0.0.0")] = "127.0.0.1",
) -> None:
    """브라우저로 보는 운영 콘솔을 엽니다. CONSOLE_PASSWORD가 필요합니다."""
    from josagye.cli.startup import open_referee
    from josagye.settings import Environment
    from josagye.text import clean
    from josagye.web.console.app import console_app
    from josagye.web.console.auth import Auth
    from josagye.web.serve import LOOPBACK_NAMES, address_of, listen, serve

    password = Environment().console_password
    if not clean(password).strip():
        raise UserError(
            "콘솔에는 게임의 모든 비밀이 보이므로 비밀번호가 필요합니다.\n"
            f".env 파일이나 환경 변수에 CONSOLE_PASSWORD를 {_GOOD_LENGTH}자 이상으로 적어 주세요."
        )
    if len(password) < _GOOD_LENGTH:
        print(f"주의: CONSOLE_PASSWORD가 짧습니다. {_GOOD_LENGTH}자 이상을 권합니다.", file=sys.stderr)
    if host not in LOOPBACK_NAMES:
        print("주의: 다른 컴퓨터에서도 들어올 수 있습니다. HTTPS 뒤에서만 여세요.", file=sys.stderr)
    with listen(host, port) as listener, open_referee() as referee:
        app = console_app(referee, Auth(password))
        print(f"운영 콘솔: {address_of(listener)} (끝내려면 Ctrl+C)", flush=True)
        serve(app, listener)
