"""The journal, with what still stands of each entry and what taking it back would do."""

from dataclasses import dataclass
from typing import Any

from josagye.community.ledger import POSTINGS
from josagye.community.taking_back import stands
from josagye.referee.acts import LOGGED_ACTS
from josagye.referee.context import Context
from josagye.referee.journal import CLOCK
from josagye.referee.mail import TERMINAL
from josagye.referee.operators.revert import REVERT
from josagye.referee.pages.display import Button
from josagye.referee.records import CANCELLED, CHARACTERS
from josagye.referee.workbooks import IN_FORCE
from josagye.store.tables import JournalRow
from josagye.web.console.views import Values

_LISTED = 100


@dataclass(frozen=True)
class Standing:
    undone: bool
    undo: Button | None


def view(context: Context, operators_only: bool) -> Values:
    names = {who.handle: who.name for who in context.people.roster}
    return {
        "entries": context.tx.journal.latest(_LISTED, operators_only),
        "standing_of": lambda entry: _standing(context, entry),
        "actors": names | {CLOCK: "일정", TERMINAL.handle: "콘솔·터미널"},
        "operators_only": operators_only,
        "listed": _LISTED,
    }


def _standing(context: Context, entry: JournalRow) -> Standing:
    changes = entry.changes or []
    if context.records.get(CANCELLED, str(entry.seq)) or any(_is_taken_back(context, c) for c in changes):
        return Standing(undone=True, undo=None)
    if not (entry.by_operator and changes):
        return Standing(undone=False, undo=None)
    verb = entry.command.strip("[]").partition("/")[0]
    question = " ".join([f"{entry.seq}번 {entry.command} 명령을 취소할까요?", *_consequences(changes)])
    label = "다시 적용" if verb == REVERT else "이 명령 취소" if verb.endswith("취소") else f"{verb} 취소"
    return Standing(undone=False, undo=Button(label, f"[{REVERT}/{entry.seq}]", confirm=question))


def _is_taken_back(context: Context, change: dict[str, Any]) -> bool:
    """By [되돌리기] or [거래취소], which leave no mark on the entry."""
    kind, key, records = change["kind"], change["key"], context.records
    if kind == LOGGED_ACTS.kind and change["before"] is None:
        act = records.get(LOGGED_ACTS, key)
        return bool(act and act.undone)
    if kind == POSTINGS.kind and change["before"] is None:
        return not stands(context, records.need(POSTINGS, key))
    if (game_type := context.registry.game_types.get(kind)) and change["before"] and change["after"]:
        record_type = game_type.record_type
        before, after = (record_type.load(change[side], change["version"]) for side in ("before", "after"))
        had, made, has = (
            [(move.at, move.action) for move in game.moves if game_type.can_undo(move.action)]
            for game in (before, after, records.need(record_type, key))
        )
        return any(move not in had and move not in has for move in made)
    return False


def _consequences(changes: list[dict[str, Any]]) -> list[str]:
    said = []
    if added := sum(change["kind"] == CHARACTERS.kind and change["before"] is None for change in changes):
        said.append(f"이때 들어온 캐릭터 {added}명이 명단에서 빠집니다.")
    for earlier in (change["before"] for change in changes if change["kind"] == IN_FORCE.kind):
        said.append(
            f"운영 시트가 {earlier}판으로 돌아갑니다." if earlier else "운영 시트가 없는 상태로 돌아갑니다."
        )
    return [*said, "이미 올라간 글은 지워지지 않습니다."]
