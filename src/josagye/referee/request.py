"""One post as the referee sees it, and the definition of a command."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from josagye.chat.commands import Command, Reading
from josagye.events import Event, Refusal, private, reply
from josagye.messages import Account, Incoming
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.ids import Lane
from josagye.referee.mail import TERMINAL, Letter


@dataclass
class Request:
    context: Context
    post: Incoming
    reading: Reading
    player: Account  # the author, or whoever an operator acts for
    character: Character | None
    by_operator: bool
    thread: str | None  # the game in whose thread the post stands
    proxy: bool = False
    game: str | None = None  # the game that it turned out to concern
    moved: set[str] = field(default_factory=set)  # the games in which it has already counted
    noteworthy: bool = False  # the present command is journalled even if it changes no record
    game_specs: dict[str, "CommandSpec"] = field(default_factory=dict)  # see `Feature.specs_in_play`
    dice_drawn: Iterator[int] = field(default_factory=count)  # numbers its casual dice

    @property
    def me(self) -> Character:
        """The author's character as it is now, after this post's earlier commands."""
        if self.character is None:
            raise Refusal("people.not_on_roster")
        return self.context.people.characters[self.character.id]

    @property
    def player_ids(self) -> set[str]:
        people = self.context.people
        return set(people.ids_of(people.player_id(self.player, self.character)))

    @property
    def in_the_open(self) -> bool:
        return self.post.reach in ("public", "followers")

    @property
    def from_terminal(self) -> bool:
        return self.post.author == TERMINAL

    @property
    def reply_to(self) -> str:
        return self.post.reply_target or self.post.id

    def say(self, name: str, /, **facts: Any) -> None:
        """Answer the author alone."""
        self.whisper(private(name, **facts))

    def reply(self, name: str, /, **facts: Any) -> None:
        """Answer where the post was made."""
        self.answer(reply(name, **facts))

    def whisper(self, *events: Event) -> None:
        self.context.mail.whisper(self.post.author, events, reply_to=self.reply_to, game=self.game)

    def answer(self, *events: Event, also_to: Account | None = None, **envelope: Any) -> None:
        """Answer where the post was made, and never before more people than could read it.

        Its events are made with `reply`. The mail refuses a private one if the answer goes out in the open.
        """
        author, visibility = self.post.author, self.context.settings.visibility
        in_public = self.post.reach == "public" or (self.in_the_open and (self.game or also_to))
        envelope |= {"reply_to": self.reply_to, "thread": self.thread, "game": self.game}
        if in_public:
            to = (author, also_to) if also_to else (author,)
            quiet = "unlisted" if visibility == "public" else visibility
            shown = tuple(
                replace(e, audience="everyone") if e.audience == "where_asked" else e for e in events
            )
            self.context.mail.add("answer", Letter(shown, quiet, Lane.of_answers(author.id), to, **envelope))
        else:
            self.context.mail.whisper(author, events, **envelope)


Handler = Callable[[Request, Command], None]


@dataclass(frozen=True)
class CommandSpec:
    """A command. `[도움말]` is built from these, with the wording `help.<verb>`, or `help.<game>.<verb>`."""

    verb: str
    run: Handler
    topic: str = ""  # where the help lists it; nowhere if empty
    examples: tuple[str, ...] = ()  # `[verb]` if empty
    who: Literal["anyone", "player", "operator"] = "anyone"
    secret: bool = False  # by DM only, as every operator's command is
    # What it waits for: nothing; its games' earlier posts; every inbox and the day's deadlines; both.
    waits_for: Literal["free", "game", "day", "strict"] = "free"
    game: str | None = None  # the kind of game in whose thread it is played
    exclusive: bool = False  # a post may hold only one such command, and one that `prepares`
    aliases: tuple[str, ...] = ()
    loose: bool = False  # its first argument may follow a space instead of a slash
    arguments: int = 0  # how many it needs at least
    prepares: bool = False  # runs before the post's other commands, wherever it stands
    repeats: bool = False  # written twice in a post, it runs twice
    # For a verb that other features have too: whether this use of it is this feature's. See routing.py.
    claims: Callable[["Request", Command], bool] | None = None
    # Whether no earlier post of anyone's could change its answer. Then it is taken straight from a stream.
    independent: Callable[["Request", Command], bool] = field(default=lambda request, command: False)

    @property
    def usage(self) -> tuple[str, ...]:
        return self.examples or (f"[{self.verb}]",)

    @property
    def help_key(self) -> str:
        return f"{self.game}.{self.verb}" if self.game else self.verb


def operator_command(
    verb: str, run: Handler, *examples: str, arguments: int = 0, aliases: tuple[str, ...] = ()
) -> CommandSpec:
    """An operator's command."""
    return CommandSpec(
        verb, run, "운영", examples, "operator", True, aliases=aliases, loose=True, arguments=arguments
    )
