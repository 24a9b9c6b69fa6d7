"""[상태]: a character's name and faction, and the lines that each feature adds."""

from collections.abc import Sequence

from josagye.chat.commands import Command
from josagye.community.hooks import StatusReader, hooks_of
from josagye.events import Event, Refusal, private
from josagye.referee.character import Character
from josagye.referee.context import Context
from josagye.referee.request import CommandSpec, Request


def status(context: Context, who: Character, reader: StatusReader) -> list[Event]:
    headings = (hooks.status_heading(context, who, reader) for hooks in hooks_of(context))
    heading = next(filter(None, headings), None) or private("status.heading", who=context.people.shown(who))
    return [
        heading,
        *(line for hooks in hooks_of(context) for line in hooks.status_lines(context, who, reader)),
    ]


def _show_status(request: Request, command: Command) -> None:
    """Always by DM, its refusals too, since whom somebody asks about is a secret of its own."""
    if command.args:
        try:
            request.whisper(*_about_others(request, command.args))
            return
        except Refusal as refusal:
            request.say(refusal.name, **refusal.facts)
        if request.character is None:
            return
    if request.character is None and request.by_operator:
        raise Refusal("post.usage", examples=("[상태/하린]",))
    if request.me.retired:
        raise Refusal("people.not_on_roster")
    request.whisper(*status(request.context, request.me, "self"))


def _about_others(request: Request, names: Sequence[str]) -> list[Event]:
    """Operators see anyone's status. A faction's speakers see what a list of its members shows."""
    context, people = request.context, request.context.people
    as_operator = request.by_operator and not request.proxy
    if not as_operator and request.me.retired:
        raise Refusal("people.not_on_roster")
    faction = None if people.names.candidates(names[0]) else people.faction_names.find(names[0])
    asked = people.members(faction) if faction else list(dict.fromkeys(people.names.need_all(names)))
    if not as_operator:
        me = request.me
        if asked == [me]:
            return status(context, me, "self")
        speaks = me.faction and me in people.speakers(me.faction)
        if not speaks or any(who.faction != me.faction for who in asked):
            raise Refusal("status.not_yours")
    reader: StatusReader = "operator" if as_operator and not faction else "faction"
    return [line for who in asked for line in status(context, who, reader)]


STATUS = CommandSpec("상태", _show_status, "캐릭터", ("[상태]", "[상태/서아]"))
