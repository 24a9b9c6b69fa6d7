"""From sources to a workbook that is known to do with these settings. Nothing here touches the database."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from josagye.community.holding_hooks import CommandWarnings, WorkbookWarnings
from josagye.community.hooks import roster_form
from josagye.referee.configuration import Configuration, Edition
from josagye.referee.registry import Registry
from josagye.referee.workbooks import WorkbookContent
from josagye.roster.columns import FACTION, HANDLE, LEADER, NAME, NICKNAME, BadCell
from josagye.roster.form import Cells, Entry, RosterForm
from josagye.settings import Environment
from josagye.text import fold
from josagye.workbook.blank import blank_workbook
from josagye.workbook.google.links import is_link
from josagye.workbook.model import CharacterRow, Workbook
from josagye.workbook.problems import BadWorkbook, Findings, Problem, Where
from josagye.workbook.snapshot import Snapshot
from josagye.workbook.sources import read_sources

if TYPE_CHECKING:
    from josagye.workbook.google.client import Google


@dataclass(frozen=True)
class CheckedWorkbook:
    content: WorkbookContent  # without its pictures
    edition: Edition
    book: Workbook
    warnings: tuple[Problem, ...]  # the features' too


def read_snapshot(sources: Iterable[str], google: "Google | None" = None) -> Snapshot:
    """Of paths and Google Sheets' addresses, in that order. It blocks, and raises UserError."""
    named = list(dict.fromkeys(sources))
    snapshot = read_sources(Path(source) for source in named if not is_link(source))
    if links := list(filter(is_link, named)):
        from josagye.workbook.anywhere import read_anywhere
        from josagye.workbook.google.client import Google

        snapshot += read_anywhere(links, google or Google(Environment()))
    return snapshot


def check_workbook(configuration: Configuration, snapshot: Snapshot, today: date) -> CheckedWorkbook:
    """Raises BadWorkbook."""
    content = WorkbookContent(snapshot.to_json(), today, configuration.games_with(snapshot))
    # The commands that come with any workbook are known beforehand, and the rest once it has been read.
    usual = configuration.registry_with(content.games, blank_workbook())
    edition = configuration.build(content, _reserved_words(usual))
    book = edition.workbook
    assert book
    reserved = _reserved_words(edition.registry)
    if any(book.keywords.starting_with(word) for word in reserved):
        configuration.build(content, reserved)
    findings = Findings(left_alone=list(book.left_alone))
    roster_rows(edition.registry, book, findings)
    if findings.problems:
        findings.warnings[:0] = book.warnings
        raise BadWorkbook(findings)
    return CheckedWorkbook(content, edition, book, (*warnings_of(edition.registry, book), *findings.warnings))


def warnings_of(registry: Registry, book: Workbook) -> list[Problem]:
    """Its own, and the features'."""
    return [
        *book.warnings,
        *(each for hook in registry.hooks(WorkbookWarnings) for each in hook.find(book)),
        *(each for hook in registry.hooks(CommandWarnings) for each in hook.find(book, registry.reader)),
    ]


def roster_rows(registry: Registry, book: Workbook, findings: Findings) -> list[Cells]:
    """The characters as the roster's import takes them, with the games' own checks of their columns."""
    form = roster_form(registry)
    entries = [_entry(form, who, findings) for who in book.characters.values()]
    for part in form.parts:
        findings.warnings += [Problem(Where(""), warning) for warning in part.check(entries)]
    findings.problems += [Problem(Where(""), problem) for entry in entries for problem in entry.problems]
    return [entry.cells for entry in entries]


def _reserved_words(registry: Registry) -> set[str]:
    staffs = {fold(verb) for feature in registry.features for verb in feature.staff_verbs}
    own = (spec for spec in registry.specs if spec.game is None and fold(spec.verb) not in staffs)
    return {word for spec in own for word in (spec.verb, *spec.aliases)}


def _entry(form: RosterForm, who: CharacterRow, findings: Findings) -> Entry:
    entry = Entry(str(who.where), who.name, {}, {NAME.key: who.name, HANDLE.key: who.handle})
    for column, value in ((FACTION, who.faction), (NICKNAME, who.nickname)):
        if column.title in who.cells:
            entry.cells[column.key] = value
            entry.places[column.key] = who.wheres[column.title].column
    games_own = {column.key for part in form.parts for column in part.columns}
    wanted = {*games_own, LEADER.key, *([FACTION.key] if form.most_factions else [])}
    for header, text in who.cells.items():
        found = form.find(header)
        if found and found.key in wanted and found.key not in entry.cells:
            entry.places[found.key] = who.wheres[header].column
            try:
                entry.cells[found.key] = found.read(text) if text or found.required else found.blank
            except BadCell as error:
                problem = Problem(who.wheres[header], f"{error}.", text, header)
                (findings.problems if games_own else findings.warnings).append(problem)
    for column in form.columns:
        if column.required and entry.cells.get(column.key) is None:
            entry.cells.pop(column.key, None)
            if column.key not in entry.places or column.key == FACTION.key:
                where = replace(who.where, column=entry.places.get(column.key, 0))
                findings.problems.append(Problem(where, "켜 둔 게임에 필요한 값입니다.", header=column.title))
    return entry
