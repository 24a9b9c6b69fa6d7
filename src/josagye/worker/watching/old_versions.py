"""Dropping the versions of the workbook that nothing will ask for. One dropped too soon is built again."""

from josagye.referee.configuration import Configuration
from josagye.referee.context import Context
from josagye.referee.game_runner import all_running
from josagye.referee.workbooks import version_in_force


class OldVersions:
    """A battle keeps the version that it opened with: the one in force at the look before, or after."""

    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self._in_force: set[str] = set()  # at the last look
        self._by_game: dict[str, set[str]] = {}  # empty for a game from before the start, which may need any
        self._kept: set[str] | None = None

    def have_grown(self) -> None:
        """A version has been built, whether or not it was taken."""
        self._kept = None

    def drop(self, context: Context) -> bool:
        """At each look. Returns whether there may be memory to give back."""
        version = version_in_force(context.records)
        before, self._in_force = self._in_force, {version.digest if version else ""}
        lately = before and before | self._in_force
        self._by_game = {game.id: self._by_game.get(game.id, lately) for game in all_running(context)}
        needed = self._in_force.union(*self._by_game.values())
        if needed == self._kept or not all(self._by_game.values()):
            return False
        self._configuration.keep_only(needed)
        self._kept = needed
        return True
