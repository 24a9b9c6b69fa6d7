"""Operators' commands that add a character or change one."""

from dataclasses import replace

from josagye.chat.commands import Command
from josagye.community.editing import add, change, changed_line, check_roster, value_of
from josagye.community.hooks import Edit, hooks_of, roster_form
from josagye.events import Refusal, private
from josagye.referee.arguments.characters import CHARACTER
from josagye.referee.arguments.kinds import REMARK
from josagye.referee.arguments.resolver import takes
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.registry import registry_of
from josagye.referee.request import Request, operator_command
from josagye.roster.columns import FACTION, HANDLE, BadCell, Column, Value, read_flag
from josagye.text import bare, fold

RETIRED = Column("retired", ("퇴장",), read_flag)


def _read(context: Context, column: Column, text: str) -> Value:
    try:
        value = column.read(text)
        if isinstance(value, int) and fold(text).startswith("+"):
            raise BadCell("더할 값이 아니라 바뀐 뒤의 값을 적어 주세요")
    except BadCell as error:
        raise Refusal("edit.bad_value", value=text[:60], advice=str(error)) from None
    return _faction_meant(context, str(value)) if column.key == FACTION.key and value else value


def _faction_meant(context: Context, text: str) -> str:
    """Where there is no room for another faction, a word of a name will do."""
    people, most = context.people, roster_form(registry_of(context)).most_factions
    known = people.faction_names.find(text) if most and len(people.factions) >= most else None
    return people.faction_name(known) if known else text


def _column(context: Context, title: str) -> Column:
    form = roster_form(registry_of(context))
    offered = (column for hooks in hooks_of(context) for column in hooks.fields(context))
    fields = dict.fromkeys([*offered, RETIRED])
    # A field's own name comes before a header that merely resembles it, as `이름(영문)` does 이름.
    exact = (each for each in (*form.columns, *fields) if bare(title) in map(bare, each.headers))
    if column := next(exact, None) or form.find(title):
        return column
    raise Refusal("edit.no_column", text=title[:40], columns=[c.title for c in (*form.columns, *fields)])


def _edit(request: Request, command: Command) -> None:
    context = request.context
    column = _column(context, command.args[1])
    value = _read(context, column, command.rest(2))
    before = context.people.named(command.args[0])
    line = changed_line(before, column, value_of(context, before, column), value)
    who = change(context, Edit(before, {column.key: value}))
    check_roster(context)
    request.noteworthy = True
    request.whisper(line, *(e for hooks in hooks_of(context) for e in hooks.remarks(context, before, who)))


def _move(request: Request, command: Command) -> None:
    _edit(request, replace(command, args=(command.args[0], HANDLE.title, *command.args[1:])))


@takes(CHARACTER, REMARK)
def _retire(request: Request, who: Character, remark: str | None) -> None:
    change(request.context, Edit(who, {RETIRED.key: True}))
    request.noteworthy = True
    request.say("edit.retired", name=who.name)


def _add(request: Request, command: Command) -> None:
    context = request.context
    asked = [
        column for column in roster_form(registry_of(context)).columns if column.required or column.on_add
    ]
    if any(column.required for column in asked[len(command.args) :]):
        raise Refusal("edit.add_needs", columns=[column.title for column in asked])
    row = {
        column.key: _read(context, column, text) for column, text in zip(asked, command.args, strict=False)
    }
    last = max((other.position for other in context.people.roster), default=-1)
    who = add(context, row, position=last + 1)
    check_roster(context)
    answers = (hooks.added(context, who) for hooks in hooks_of(context))
    plain = private("edit.joined", who=context.people.shown(who))
    request.whisper(next(filter(None, answers), plain))


SPECS = (
    operator_command("수정", _edit, "[수정/하린/애칭/린]", arguments=3),
    operator_command(
        "캐릭터추가", _add, "[캐릭터추가/이안/ian]", "[캐릭터추가/이안/ian/기사단]", arguments=2
    ),
    operator_command("캐릭터퇴장", _retire, "[캐릭터퇴장/서아]", arguments=1),
    operator_command("계정이전", _move, "[계정이전/하린/harin_new]", arguments=2),
)
