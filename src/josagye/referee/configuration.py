"""The settings, with the features and the voice that they give for each version of the workbook."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from josagye.chat.phrasebook import Phrasebook
from josagye.chat.voice import Voice
from josagye.errors import UserError
from josagye.referee.context import Context
from josagye.referee.feature import FeatureDefinition
from josagye.referee.registry import Registry
from josagye.referee.workbooks import CONTENTS, WorkbookContent, WorkbookVersion
from josagye.settings import Settings
from josagye.store.records import Records
from josagye.workbook.blank import blank_workbook
from josagye.workbook.model import Workbook
from josagye.workbook.reading import InForce, character_headers, read_workbook
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.templates.template import Template, find_templates

_EDITIONS_KEPT = 4  # the one in force, and those that running battles opened with


@dataclass(frozen=True)
class Edition:
    """What is in force with one version of the workbook, or with none."""

    settings: Settings  # without the games that the workbook switches off
    registry: Registry
    voice: Voice
    workbook: Workbook | None = None
    pictures: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Configuration:
    settings: Settings
    definitions: Sequence[FeatureDefinition]  # every feature that this copy has, switched on or not

    @property
    def in_force(self) -> list[FeatureDefinition]:
        """By the settings alone. Raises UserError if they name an unknown game."""
        return self._in_force(self.settings)

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return self._phrasebook(self.settings)

    @cached_property
    def voice(self) -> Voice:
        """Raises UserError if the wording file will not do."""
        return Voice(self.phrasebook, self.settings.zone, self.settings.wording)

    @cached_property
    def registry(self) -> Registry:
        """Without a workbook. Raises UserError if the settings name an unknown game or command."""
        return self._registry(self.settings, None)

    @cached_property
    def templates(self) -> Mapping[str, Template]:
        """The workbooks to start from, by name."""
        return find_templates(definition.package for definition in self.definitions)

    def checked(self) -> Self:
        """With the wording and the commands tried, so that a slip in either stops the bot at its start."""
        _ = self.voice, self.registry
        return self

    def refuse_misspelt_aliases(self, has_workbook: bool) -> None:
        """Raises UserError. Not with a workbook: an edit to that must never keep the bot from starting."""
        if self.settings.chat.aliases and not (has_workbook or self.settings.workbook.sources):
            features = [each.build(self.settings, blank_workbook()) for each in self.definitions]
            specs = (spec for feature in features for spec in (*feature.specs, *feature.fallback_specs))
            words = [word for spec in specs for word in (spec.verb, *spec.aliases)]
            self.registry.aliases.refuse_slips(words)

    def with_settings(self, **values: Any) -> Self:
        return replace(self, settings=self.settings.model_copy(update=values))

    def edition(self, records: Records, version: WorkbookVersion | None) -> Edition:
        if version is None:
            return Edition(self.settings, self.registry, self.voice)
        edition = self._editions.get(version.digest) or self.build(records.need(CONTENTS, version.digest))
        self.keep(version.digest, edition)
        return edition

    def keep(self, digest: str, edition: Edition) -> None:
        """Spares building it again. The one that has gone unused for longest makes room."""
        self._editions.pop(digest, None)
        self._editions[digest] = edition
        if len(self._editions) > _EDITIONS_KEPT:
            del self._editions[next(iter(self._editions))]

    def keep_only(self, digests: Collection[str]) -> None:
        for other in self._editions.keys() - digests:
            del self._editions[other]

    def games_with(self, snapshot: Snapshot) -> tuple[str, ...]:
        """Without a `games` key, a game is off if the workbook's characters lack its columns."""
        if self.settings.games is not None:
            return self.settings.games
        headers = character_headers(snapshot)
        games = (each for each in self.definitions if each.is_game)
        return tuple(game.name for game in games if not headers or game.fits_roster(headers))

    def build(self, content: WorkbookContent, reserved: Collection[str] = ()) -> Edition:
        """Raises BadWorkbook, also if a keyword begins with a reserved word.

        A stored version is built with none reserved, so that a later release's commands cannot spoil it.
        """
        snapshot = Snapshot.from_json(content.snapshot)
        headers = character_headers(snapshot)
        parts = [each.in_workbook(headers) for each in self.definitions if each.name in content.games]
        columns = [header for part in parts for header in part.columns]
        stats = [stat for part in parts for stat in part.stats]
        workbook = read_workbook(snapshot, content.imported_on, InForce(reserved, columns, stats))
        settings = self._settings_with(content.games)
        voice = self.voice.with_defaults(self._phrasebook(settings))
        return Edition(settings, self._registry(settings, workbook), voice, workbook, content.pictures)

    def registry_with(self, games: tuple[str, ...], workbook: Workbook) -> Registry:
        return self._registry(self._settings_with(games), workbook)

    def _settings_with(self, games: tuple[str, ...]) -> Settings:
        if self.settings.games is None and set(games) != set(self._games):
            return self.settings.model_copy(update={"games": games})
        return self.settings

    def _in_force(self, settings: Settings) -> list[FeatureDefinition]:
        if unknown := [name for name in settings.games or () if name not in self._games]:
            wrong, right = ", ".join(unknown), ", ".join(self._games)
            raise UserError(f"설정 games에 없는 게임이 있습니다: {wrong} (있는 게임: {right})")
        return [each for each in self.definitions if not each.is_game or settings.plays(each.name)]

    def _registry(self, settings: Settings, workbook: Workbook | None) -> Registry:
        return Registry([each.build(settings, workbook) for each in self._in_force(settings)], settings.chat)

    def _phrasebook(self, settings: Settings) -> Phrasebook:
        used = [each.package for each in self._in_force(settings)]
        return Phrasebook(used, [each.package for each in self.definitions if each.package not in used])

    @cached_property
    def _games(self) -> list[str]:
        return [definition.name for definition in self.definitions if definition.is_game]

    @cached_property
    def _editions(self) -> dict[str, Edition]:
        return {}


def edition_of(context: Context) -> Edition:
    edition = context.edition
    assert isinstance(edition, Edition)
    return edition
