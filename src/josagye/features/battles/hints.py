"""A fighter who has tried to declare must hear that it did not count, while there is still time."""

import re

from josagye.chat.commands import MAX_COMMANDS, Command
from josagye.events import reply
from josagye.features.battles.game_type import book_of
from josagye.features.battles.playing import is_where_declarations_go, own_fight
from josagye.features.battles.prompts import kind_of, offered
from josagye.features.battles.rules.moves import USE
from josagye.features.battles.rules.state import Battle, Fighter, Stage
from josagye.referee.questions import ask
from josagye.referee.request import Request
from josagye.text import bare, closest
from josagye.workbook.model import Flow, Workbook

_LIKE_A_COMMAND = re.compile(r"\w[\w ]{0,11}")  # longer or punctuated, brackets hold a character's thoughts
_IN_OTHER_BRACKETS = re.compile(r"[({<]([^(){}<>]{1,40})[)}>]")


def hint_at_action(request: Request) -> bool:
    runner = own_fight(request)
    if not (runner and (battle := runner.state.battle) and is_where_declarations_go(request, runner)):
        return False
    book, is_awaited = book_of(runner), request.me.id in runner.state.awaited
    if not (is_awaited or _may_change(book, battle, battle.fighter(request.me.id))):
        return False
    words = offered(book, battle, battle.fighter(request.me.id))
    verbs = {bare(verb): verb for verb in (word.partition("/")[0] for word in words)}
    unread = [each for each in request.reading.unread[:MAX_COMMANDS] if _LIKE_A_COMMAND.fullmatch(each.verb)]
    items = [each for each in unread if USE in verbs and bare(each.verb) in book.items]
    misbracketed = [
        Command(verbs[bare(verb)], tuple(args))
        for verb, *args in (text.split("/") for text in _IN_OTHER_BRACKETS.findall(request.reading.prose))
        if bare(verb) in verbs
    ]
    # Whoever has declared is free to think in brackets, so only a near miss is answered.
    mistyped = [
        Command(meant, each.args)
        for each in unread
        if not is_awaited and (meant := closest(each.verb, verbs.values()))
    ]
    if not (items or misbracketed or mistyped or (unread and is_awaited)):
        return False
    request.game = runner.id
    if items:
        ask(request, Command(USE, (items[0].verb, *items[0].args)), reply("fight.means_item"))
    elif misbracketed:
        ask(request, misbracketed[-1], reply("question.needs_brackets"))
    elif mistyped:
        ask(request, mistyped[-1], reply("fight.not_changed"))
    else:
        request.answer(reply("fight.not_an_action", text=unread[-1].verb, words=words), refused=True)
    return True


def _may_change(book: Workbook, battle: Battle, fighter: Fighter) -> bool:
    if battle.ended or battle.stage is not Stage.DECLARATIONS or fighter.declared is None:
        return False
    return (
        kind_of(book, battle.kind).flow is not Flow.BY_SIDE or fighter.side == battle.side_order[battle.turn]
    )
