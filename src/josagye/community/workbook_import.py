"""Importing a workbook: an operator's input through the inbox, taken whole or not at all."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from josagye.chat.commands import Command
from josagye.community.change_line import OPERATORS, net_changes
from josagye.community.changes import Cause, Changes
from josagye.community.enrolment import IMPORTED, import_rows
from josagye.community.holding_hooks import OnImport
from josagye.community.holding_records import FROM_SHEET
from josagye.community.ledger import Entry
from josagye.community.postings import posting
from josagye.community.row_identities import recognise_rows
from josagye.community.workbook_cells import apply_cells, settle_defaults
from josagye.community.workbook_checking import CheckedWorkbook, roster_rows
from josagye.community.workbook_pictures import fetch_pictures
from josagye.errors import UserError
from josagye.events import Event, Refusal, private
from josagye.formulas import Fault
from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.records import ONLY
from josagye.referee.referee import Referee
from josagye.referee.registry import registry_of
from josagye.referee.request import CommandSpec, Request
from josagye.referee.terminal import local_post
from josagye.referee.workbooks import (
    CONTENTS,
    IMPORT_WORKBOOK,
    IN_FORCE,
    TOLD_IMPORT,
    VERSIONS,
    WorkbookContent,
    WorkbookVersion,
    version_in_force,
)
from josagye.workbook.problems import Findings


def workbook_post(
    referee: Referee, checked: CheckedWorkbook, at: datetime, tell: bool = False, preview: bool = False
) -> Incoming:
    """For `terminal.submit`, or with `preview` for `Referee.preview`. It blocks while it fetches pictures.

    With `tell` every operator gets the answer by DM, and any of them can take the import back.
    """

    def keep(picture: bytes) -> str:
        if preview:
            return hashlib.sha256(picture).hexdigest()
        with referee.store.transaction() as tx:
            return tx.pictures.add(picture)

    return post_with_pictures(referee, checked, fetch_pictures(checked.book, keep), at, tell)


def post_with_pictures(
    referee: Referee, checked: CheckedWorkbook, digests: Mapping[str, str], at: datetime, tell: bool = False
) -> Incoming:
    """For a caller that has run `fetch_pictures` itself. They must be stored before this is submitted."""
    content = replace(checked.content, pictures=digests)
    referee.configuration.keep(content.digest(), replace(checked.edition, pictures=content.pictures))
    attachment = CONTENTS.adapter.dump_json(content).decode()
    return local_post(TOLD_IMPORT if tell else f"[{IMPORT_WORKBOOK}]", attachment, at)


def _import(request: Request, command: Command) -> None:
    context = request.context
    if not request.post.attachment:
        raise Refusal("workbook.needs_file")
    heading = _put_in_force(context, CONTENTS.adapter.validate_json(request.post.attachment))
    try:
        with _with_its_features(context):
            lines = [heading, *_apply(context, Cause(str(command), request.post.at, despite_games=True))]
    except Fault as fault:
        raise Refusal("workbook.refused", why=fault.message) from None
    except UserError as error:  # the worker's settings are not those with which it was checked
        raise Refusal("workbook.refused", why=str(error)) from None
    if context.settings.games is None and (off := _games_off(context)):
        lines.append(private("workbook.games_off", games=off))
    request.whisper(*lines)
    if str(command) == TOLD_IMPORT and context.records.changes():
        context.mail.deliver(
            replace(line, audience="operators") for line in [*lines, private("workbook.undo")]
        )


def _put_in_force(context: Context, content: WorkbookContent) -> Event:
    records, digest = context.records, content.digest()
    version = version_in_force(records)
    earlier = records.need(CONTENTS, version.digest) if version else None
    if version is None or version.digest != digest:
        version = WorkbookVersion(context.next_number(VERSIONS.kind), digest)
        records.put(CONTENTS, digest, content)
        records.put(VERSIONS, str(version.number), version)
        records.put(IN_FORCE, ONLY, version.number)
    old, new = (
        [(tab["name"], tab["rows"]) for tab in (c.snapshot["tabs"] if c else ())] for c in (earlier, content)
    )
    names = {name for name, _ in new}
    return private(
        "workbook.imported",
        version=version.number,
        first=earlier is None,
        changed=list(dict.fromkeys(name for name, rows in new if (name, rows) not in old)),
        gone=[name for name, _ in old if name not in names],
    )


def _games_off(context: Context) -> list[str]:
    """Those that the new version has switched off, among the ones that characters take part in."""
    played = {name for who in context.people.roster for name in who.attributes}
    return sorted(name for name in played if not context.edition.settings.plays(name))


@contextmanager
def _with_its_features(context: Context) -> Iterator[None]:
    """The characters are imported by the games of the new version. The post itself ends under the old."""
    before, edition = (context.settings, context.registry), context.edition
    context.settings, context.registry = edition.settings, edition.registry
    try:
        yield
    finally:
        context.settings, context.registry = before


def _apply(context: Context, cause: Cause) -> list[Event]:
    book = context.workbook
    assert book
    known = set(context.records.live(FROM_SHEET)) | set(context.people.characters)
    rows = roster_rows(registry_of(context), book, Findings())
    lines = import_rows(context, rows) if rows else []
    with posting(context, cause) as changes:
        # The import has put the sheet's characters first, in the sheet's order.
        for who, row in zip(context.people.roster, book.characters.values(), strict=False):
            assert context.records.need(IMPORTED, who.id)["handle"] == row.handle
            apply_cells(changes, who.id, row)
        for who in context.people.roster:
            settle_defaults(changes, who.id)
        lines += _balances(changes, known)
    lines += [line for hook in context.registry.hooks(OnImport) for line in hook.run(context)]
    return [*lines, *(private("workbook.warning", text=str(each)) for each in recognise_rows(context, book))]


def _balances(changes: Changes, known: set[str]) -> Iterator[Event]:
    """A line for each character who was there before. A new one holds just what their row says."""
    by_owner: dict[str, list[Entry]] = {}
    for entry in changes.entries:
        if entry.owner in known:
            by_owner.setdefault(entry.owner, []).append(entry)
    for entries in by_owner.values():
        if changed := net_changes(changes, entries, OPERATORS):
            yield private("row.changed", sums=[], changes=changed)


SPECS = (CommandSpec(IMPORT_WORKBOOK, _import, who="operator", secret=True),)
