"""A rehearsal's world. Every method returns once the worker has nothing more to do."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from josagye.community.workbook_checking import check_workbook
from josagye.community.workbook_import import workbook_post
from josagye.dice.sources import SeededChance
from josagye.errors import UserError
from josagye.messages import Account
from josagye.platforms.embedded import BOT, Embedded, Post
from josagye.referee.configuration import Configuration
from josagye.referee.game_runner import GameRunner, all_running
from josagye.referee.records import Home
from josagye.referee.referee import Referee
from josagye.referee.registry import registry_of
from josagye.referee.terminal import roster_post, submit
from josagye.roster.sheet import Cells
from josagye.settings.schema import WorkbookSettings
from josagye.store.database import Store
from josagye.workbook.snapshot import Snapshot
from josagye.worker.platform_calls import PlatformCalls
from josagye.worker.worker import Worker


def _steady(moment: datetime) -> datetime:
    """With a fixed offset, so that adding seconds is right on the night when the clocks change."""
    return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()))


def _offered(runner: GameRunner[Any, Any], players: set[str]) -> set[str]:
    """The verbs that a game would take from these players now."""
    awaited = players.intersection(runner.game_type.waiting_for(runner.state))
    return {
        choice.partition("/")[0]
        for player in awaited
        for choice in runner.game_type.choices(runner.state, player)
    }


class Sandbox:
    def __init__(
        self,
        configuration: Configuration,
        roster: Sequence[Cells],
        start: datetime,
        seed: int = 0,
        database_url: str = "",
        workbook: Snapshot | None = None,
    ) -> None:
        if configuration.settings.workbook.sources:  # a rehearsal watches nothing
            configuration = configuration.with_settings(workbook=WorkbookSettings())
        self.configuration = configuration
        self.settings = configuration.settings
        self.platform = Embedded(_steady(start))
        self.chance = SeededChance(seed)
        self._folder = TemporaryDirectory(prefix="josagye-")
        self._url = database_url or f"sqlite:///{Path(self._folder.name, 'rehearsal.db')}"
        self._home = Home(self.platform.connect(), start)
        self._latest_game: dict[str, str] = {}  # by handle
        self._boot()
        if roster:
            submit(self.referee, roster_post(roster, start))
        try:
            if workbook:
                self.import_workbook(workbook, tell=False)
        except UserError:
            self.close()
            raise
        self.settle()

    @property
    def now(self) -> datetime:
        return self.platform.clock

    @property
    def next_deadline(self) -> datetime | None:
        return self._worker.next_deadline

    def post(self, handle: str, text: str, direct: bool = False, parent: str | None = None) -> Post:
        """One second later, someone writes to the bot."""
        self.advance_to(self.now + timedelta(seconds=1))
        post = self.platform.write(handle, text, direct, parent)
        self.settle()
        return post

    def reply(self, handle: str, text: str, game: str | None = None) -> Post:
        """A mention under the bot's latest post in `game`, or else in that handle's game if there is one."""
        self.advance_to(self.now + timedelta(seconds=1))
        parent = self._tip_of(game, handle) if game else self.thread_tip(handle, text)
        post = self.platform.write(handle, text, parent=parent)
        self.settle()
        return post

    def thread_tip(self, handle: str, text: str = "") -> str | None:
        """Of two games at once, the one that `text` is for; of none, the latest that has ended."""
        with self.referee.context(self.now, write=False) as context:
            people = context.people
            character = next((who for who in people.roster if who.handle == handle and not who.retired), None)
            me = set(people.ids_of(people.player_id(Account(handle, handle), character)))
            runners = list(all_running(context))
            mine = [runner for runner in runners if me.intersection(runner.game_type.members(runner.state))]
            verbs = {command.verb for command in context.registry.reader.read(text).commands}
            kinds = {spec.game for verb in verbs for spec in registry_of(context).by_verb[verb] if spec.game}
            fitting = [runner for runner in mine if runner.game_type.record_type.kind in kinds]
            fitting = (
                fitting
                or [
                    p
                    for p in runners
                    if p.game_type.is_open_to_join(p.state) and kinds == {p.game_type.record_type.kind}
                ]
                or mine
            )
            waiting = [
                runner for runner in fitting if me.intersection(runner.game_type.waiting_for(runner.state))
            ]
            if waiting:
                self._latest_game[handle] = max(
                    waiting, key=lambda runner: len(_offered(runner, me) & verbs)
                ).id
            elif fitting:
                self._latest_game[handle] = fitting[-1].id
            tip = context.tx.outbox.tip(self._latest_game[handle]) if handle in self._latest_game else None
            return tip.post_id if tip else None

    def check_ahead(self, moment: datetime) -> None:
        if moment < self.now:
            raise UserError(
                f"시계는 뒤로 갈 수 없습니다. 지금은 {self.now.astimezone(self.settings.zone):%F %T}입니다."
            )

    def advance_to(self, moment: datetime) -> None:
        """Move the clock forward, stopping at each deadline on the way."""
        self.check_ahead(moment)
        while self.now < moment:
            deadline = None if self.platform.down else self.next_deadline
            self.platform.clock = _steady(min(moment, deadline or moment))
            self.settle()

    def import_workbook(self, snapshot: Snapshot, tell: bool = True) -> None:
        """In place of the one in force, as when a watched sheet changes. Raises UserError."""
        checked = check_workbook(self.configuration, snapshot, self.now.astimezone(self.settings.zone).date())
        answer = submit(self.referee, workbook_post(self.referee, checked, self.now, tell))
        if answer.refused:
            raise UserError(answer.text)
        self.settle()

    def restart(self) -> None:
        """Drop everything held in memory and reopen the database."""
        self.referee.store.close()
        self._boot()
        self.settle()

    def set_down(self, down: bool) -> None:
        """Stop the bot, or start it again. People go on posting meanwhile."""
        self.platform.down = down
        self.restart()

    def settle(self) -> None:
        if not self.platform.down:
            self._worker.read_soon()
            while self._worker.turn() or self._platform_calls.under_way:
                pass

    def state(self) -> dict[str, Any]:
        return self.referee.state(self.now)

    def bot_posts(self) -> list[Post]:
        return [post for post in self.platform.posts.values() if post.author == BOT]

    def close(self) -> None:
        self.referee.store.close()
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _tip_of(self, game: str, handle: str) -> str | None:
        with self.referee.context(self.now, write=False) as context:
            if (tip := context.tx.outbox.tip(game)) is None:
                raise UserError(f"{game}의 타래가 없습니다. 열려 있는 판의 이름을 적어 주세요.")
        self._latest_game[handle] = game
        return tip.post_id

    def _boot(self) -> None:
        store = Store(self._url, durable=False)
        store.try_lock()
        self.referee = Referee(store, self.configuration, self.chance)
        self._platform_calls = PlatformCalls()
        self._worker = Worker(self.referee, self.platform, self._platform_calls, self._home)
