"""Readable logs of a game, a day or the season, for the public or in full."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from josagye.errors import UserError
from josagye.referee.context import Context
from josagye.referee.display_names import player_name
from josagye.referee.game_runner import history
from josagye.referee.registry import registry_of
from josagye.reports import entries
from josagye.reports.evidence import evidence
from josagye.reports.lines import game_line, one_line
from josagye.reports.parts import parts

_PUBLIC_NOTE = "공개된 글만 담았습니다. 주사위는 josagye verify 명령으로 누구나 검증할 수 있습니다."
_FULL_NOTE = "운영진용입니다. DM과 숨은 정보가 들어 있으니 플레이어에게 보이지 마세요."


@dataclass(frozen=True)
class Listed:
    id: str
    day: date
    title: str
    ended: bool


def list_games(context: Context) -> list[Listed]:
    """Of every kind, oldest first."""
    games = [
        (kind, game_type, game)
        for kind, game_type in context.registry.game_types.items()
        for game in history(context, game_type)
    ]
    titles = {kind: title for part in parts(registry_of(context)) for kind, title in part.game_titles.items()}
    listed = []
    for kind, game_type, game in sorted(games, key=lambda item: item[2].opened_at):
        names = ", ".join(player_name(context, player) for player in game_type.members(game.state))
        title = f"{titles.get(kind, '게임')} {game.id}" + (f" · {names}" if names else "")
        listed.append(Listed(game.id, game.day, title, game.ended))
    return listed


def list_days(context: Context) -> list[date]:
    """The game days on which there was a game or an announcement."""
    return sorted({*entries.outside_games(context, full=False), *(game.day for game in list_games(context))})


def battle_log(context: Context, game_id: str, full: bool = False) -> str:
    games = list_games(context)
    game = next((game for game in games if game.id == game_id), None)
    if game is None:
        latest = "".join(f"\n- {game.day} {game.title}" for game in games[-10:])
        raise UserError(f"없는 게임입니다: {game_id}" + (f"\n최근 게임:{latest}" if latest else ""))
    return _document(f"{game.day} {game.id}", full, _game(context, game, full))


def day_log(context: Context, day: date, full: bool = False) -> str:
    if not (lines := _days(context, full, only=day)):
        days = list_days(context)
        known = f" 기록은 {days[0]}부터 {days[-1]}까지 있습니다." if days else ""
        raise UserError(f"{day}의 기록이 없습니다.{known}")
    return _document(str(day), full, lines)


def season_log(context: Context, full: bool = False) -> str:
    return _document("시즌 전체", full, _days(context, full))


def _document(subject: str, full: bool, lines: Sequence[str]) -> str:
    title = f"조사계 기록 · {subject} · {'전체본' if full else '공개본'}"
    body = lines or ["아직 기록이 없습니다."]
    return "\n".join([title, _FULL_NOTE if full else _PUBLIC_NOTE, "", *body]).rstrip() + "\n"


def _days(context: Context, full: bool, only: date | None = None) -> list[str]:
    outside, games = entries.outside_games(context, full), list_games(context)
    lines = []
    for day in [only] if only else sorted({*outside, *(game.day for game in games)}):
        todays = [game for game in games if game.day == day]
        body = [
            *(_day_secrets(context, day) if full else ()),
            *_day(context, outside.get(day, []), todays, full),
        ]
        lines += [f"━━ {day.year}년 {day.month}월 {day.day}일 ━━", "", *body] if body else []
    return lines


def _day(
    context: Context, outside: Iterable[entries.Entry], games: Iterable[Listed], full: bool
) -> list[str]:
    """Games that ran side by side follow one another, each whole, with announcements between them."""
    lines, waiting = [], sorted(outside, key=lambda entry: entry.at)
    for game in games:
        if posts := entries.of_game(context, game.id, full):
            opened = min(post.at for post in posts)
            lines += entries.written(context, (entry for entry in waiting if entry.at <= opened))
            waiting = [entry for entry in waiting if entry.at > opened]
            lines += _game(context, game, full)
    return lines + entries.written(context, waiting)


def _game(context: Context, game: Listed, full: bool) -> list[str]:
    if not (posts := entries.of_game(context, game.id, full)):
        return []  # nobody has seen it open yet
    urls = [row.url for row in context.tx.outbox.of_game(game.id) if row.url and entries.is_public(row)]
    address = [f"타래: {one_line(url)}" for url in urls[:1]]
    return [
        game_line(game.title),
        *address,
        "",
        *entries.written(context, posts),
        *evidence(context, game.id),
        "",
        "",
    ]


def _day_secrets(context: Context, day: date) -> list[str]:
    lines = [
        one_line(line) for part in parts(registry_of(context)) for line in part.day_secrets(context, day)
    ]
    return [*lines, ""] if lines else []
