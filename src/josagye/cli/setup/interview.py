"""Questions at the terminal. A bad answer is asked for again."""

import sys
from collections.abc import Callable
from getpass import getpass
from typing import TypeVar

from josagye.errors import UserError
from josagye.roster.columns import BadCell, read_flag
from josagye.text import clean

T = TypeVar("T")


class Interview:
    def __init__(self) -> None:
        self.is_piped = not sys.stdin.isatty()
        self._passed_on: str | None = None

    def ask(self, question: str, read: Callable[[str], T], secret: bool = False) -> T:
        """Asks again for as long as `read` raises UserError."""
        while True:
            try:
                answer = self._answer_to(question, secret)
            except EOFError:
                raise UserError("\n답을 다 받기 전에 입력이 끝나 아무 파일도 만들지 않았습니다.") from None
            if self.is_piped:
                print()  # a terminal would have echoed the Enter
            try:
                return read(clean(answer).strip())
            except UserError as error:
                print(f"  {error}")

    def agrees(self, question: str) -> bool:
        return self.ask(f"{question} (예/아니요, Enter는 아니요)", _yes_or_no)

    def pass_on(self, answer: str) -> None:
        """Makes it the answer to the next question."""
        self._passed_on = answer

    def _answer_to(self, question: str, secret: bool) -> str:
        if (answer := self._passed_on) is not None:
            self._passed_on = None
            print(f"{question}: ", end="")
            return answer
        if secret and not self.is_piped:
            return getpass(f"{question} (붙여 넣어도 보이지 않습니다): ")
        return input(f"{question}: ")


def _yes_or_no(answer: str) -> bool:
    try:
        return bool(answer) and read_flag(answer)
    except BadCell:
        raise UserError("예 또는 아니요로 답해 주세요.") from None
