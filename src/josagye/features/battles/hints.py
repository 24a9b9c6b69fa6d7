"""An awaited fighter who has tried to declare must hear that it did not count, while there is still time."""

import re

from josagye.chat.commands import MAX_COMMANDS, Command
from josagye.events import reply
from josagye.features.battles.game_type import book_of
from josagye.features.battles.playing import is_where_declarations_go, own_fight
from josagye.features.battles.prompts import offered
from josagye.features.battles.rules.moves import USE
from josagye.referee.questions import ask
from josagye.referee.request import Request
from josagye.text import bare

_LIKE_A_COMMAND = re.compile(r"\w[\w ]{0,11}")  # longer or punctuated, brackets hold a character's thoughts
_IN_OTHER_BRACKETS = re.compile(r"[({<]([^(){}<>]{1,40})[)}>]")


def hint_at_action(request: Request) -> bool:
    runner = own_fight(request)
    if not (runner and (battle := runner.state.battle) and request.me.id in runner.state.awaited):
        return False
    if not is_where_declarations_go(request, runner):
        return False
    book = book_of(runner)
    words = offered(book, battle, battle.fighter(request.me.id))
    verbs = {bare(verb): verb for verb in (word.partition("/")[0] for word in words)}
    unread = [each for each in request.reading.unread[:MAX_COMMANDS] if _LIKE_A_COMMAND.fullmatch(each.verb)]
    items = [each for each in unread if USE in verbs and bare(each.verb) in book.items]
    misbracketed = [
        Command(verbs[bare(verb)], tuple(args))
        for verb, *args in (text.split("/") for text in _IN_OTHER_BRACKETS.findall(request.reading.prose))
        if bare(verb) in verbs
    ]
    if not (items or misbracketed or unread):
        return False
    request.game = runner.id
    if items:
        ask(request, Command(USE, (items[0].verb, *items[0].args)), reply("fight.means_item"))
    elif misbracketed:
        ask(request, misbracketed[-1], reply("question.needs_brackets"))
    else:
        request.answer(reply("fight.not_an_action", text=unread[-1].verb, words=words), refused=True)
    return True
