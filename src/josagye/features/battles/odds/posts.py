"""How many posts a battle takes, from wording a few trials as the bot would."""

from collections.abc import Sequence
from dataclasses import dataclass

from josagye.chat.fitting import compose_to_fit
from josagye.chat.split import Fits, split_text
from josagye.chat.voice import Voice
from josagye.events import public
from josagye.features.battles.game_type import FIGHT
from josagye.features.battles.odds.trials import Matchup
from josagye.features.battles.progress import advance
from josagye.features.battles.prompts import next_move
from josagye.features.battles.records import Fight, Seat
from josagye.messages import Account, mentioned_later

POST_LENGTH = 500


@dataclass(frozen=True)
class Thread:
    posts: int  # the bot's public ones
    declarations: int  # the players' own


def thread_of(matchup: Matchup, number: int, voice: Voice, handles: Sequence[str]) -> Thread:
    book, opening, moves = matchup.book, matchup.opening, matchup.moves(number)
    names = [[who.name for who in opening.side(side)] for side in opening.sides]
    fight = Fight(
        opening.version, opening.kind, tuple(tuple(map(Seat, each)) for each in names), battle=opening
    )
    letters = [[FIGHT.heading(fight), public("fight.opened", kind=fight.kind, sides=names)]]
    dice = matchup.dice(number)
    for move in moves:
        heading = FIGHT.heading(fight)
        fight, events = advance(book, fight, move, dice)
        assert fight.battle
        if shown := [event for event in events if event.audience == "everyone"]:
            prompt = next_move(book, fight.battle, fight.awaited)
            letters.append([heading, *shown, *([prompt] if prompt else [])])
    mentioned = tuple(Account("", handle) for handle in handles)
    rooms = _room_beside(mentioned), _room_beside(mentioned_later(mentioned, "unlisted"))
    posts = sum(len(split_text(compose_to_fit(voice, lines, *rooms), *rooms)) for lines in letters)
    return Thread(posts, len(moves) - 1)


def _room_beside(mentioned: Sequence[Account]) -> Fits:
    room = POST_LENGTH - sum(len(f"@{account.handle} ") for account in mentioned)
    return lambda text: len(text) <= room
