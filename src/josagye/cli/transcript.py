"""Printing a rehearsal, for people or for programs."""

import json
from collections.abc import Iterable, Sequence
from datetime import tzinfo
from itertools import count
from typing import Any

from rich.console import Console
from rich.text import Text

from josagye.errors import UserError
from josagye.platforms.embedded import BOT, Favourite, Post
from josagye.rehearsal.script import STEPS, Output, Rehearsal


class Transcript:
    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self._console = Console(soft_wrap=True)

    def show(self, outputs: Iterable[Output]) -> None:
        for output in outputs:
            if isinstance(output.item, Post):
                self.post(output.line, output.item)
            elif isinstance(output.item, Favourite):
                self.favourite(output.line, output.item)
            else:
                self.state(output.item)

    def remark(self, text: str) -> None:
        self._console.print(Text(f"\n── {text}", "bold yellow"))

    def post(self, line: int, post: Post) -> None:
        from_bot = post.author == BOT
        header = Text(f"{post.at.astimezone(self._zone):%m-%d %H:%M:%S} ", "dim")
        header.append(
            (post.narrator or "조사계") if from_bot else post.author, "bold cyan" if from_bot else "bold"
        )
        header.append(" (DM)" if post.direct else "", "magenta")
        header.append(" (팔로워 전용)" if post.followers_only else "", "magenta")
        header.append(f" → {', '.join(post.to)}" if from_bot and post.to else "", "dim")
        header.append(" (그림 첨부)" if post.image else "", "dim")
        header.append(f" (CW: {post.warning})" if post.warning else "", "yellow")
        body = "".join(f"\n    {text}" for text in post.text.split("\n"))
        self._console.print(header + Text(body, "cyan" if from_bot else ""))

    def favourite(self, line: int, favourite: Favourite) -> None:
        at = favourite.at.astimezone(self._zone)
        self._console.print(Text(f"{at:%m-%d %H:%M:%S} 조사계 ★ {favourite.post.author}의 글", "dim"))

    def state(self, state: dict[str, Any]) -> None:
        print(json.dumps({"state": state}, ensure_ascii=False), flush=True)


class JsonTranscript(Transcript):
    def remark(self, text: str) -> None:
        pass

    def post(self, line: int, post: Post) -> None:
        if post.author == BOT:
            at = post.at.astimezone(self._zone).isoformat()
            fields = {"line": line, "at": at, "direct": post.direct, "to": post.to, "text": post.text}
            extras = {
                "account": post.narrator,
                "cw": post.warning,
                "followers_only": post.followers_only,
                "picture": bool(post.image),
            }
            fields |= {name: value for name, value in extras.items() if value}
            print(json.dumps(fields, ensure_ascii=False), flush=True)

    def favourite(self, line: int, favourite: Favourite) -> None:
        fields = {
            "line": line,
            "at": favourite.at.astimezone(self._zone).isoformat(),
            "of": favourite.post.author,
        }
        print(json.dumps({"favourite": fields}, ensure_ascii=False), flush=True)


def converse(
    rehearsal: Rehearsal, transcript: Transcript, players: Sequence[str], operators: Sequence[str]
) -> None:
    """Take steps from the keyboard. A mistake costs only its line."""
    transcript.remark(f"한 줄에 하나씩 입력하세요. 끝내려면 quit.\n{STEPS}")
    transcript.remark(f"플레이어: {', '.join(players)} · 운영진: {', '.join(operators)}")
    for number in count(1):
        try:
            if (line := input("> ")).strip() in ("quit", "exit"):
                return
            transcript.show(rehearsal.step(number, line))
        except UserError as error:
            transcript.remark(str(error))
        except (EOFError, KeyboardInterrupt):
            return
