"""What players are told of the workbook's battles, in the help and in the rulebook.

Neither shows a formula, an enemy or an action of enemies, since staff may mean those to be found out.
"""

from importlib.resources import files
from typing import Any

from josagye.chat.commands import Command
from josagye.events import Event, reply
from josagye.features.battles.game_type import book_of
from josagye.features.battles.playing import TOPIC, declare, own_fight
from josagye.features.battles.prompts import actions_of, is_theirs, usage
from josagye.features.battles.records import KIND
from josagye.features.battles.rules.moves import PASS
from josagye.referee.reporting import Reports, RulebookSection, RulebookSources
from josagye.referee.request import CommandSpec, Request
from josagye.workbook.model import Action, User, Workbook

_MOST_EXAMPLES = 12


def _described(action: Action) -> Event:
    aim = action.targeting
    return reply(
        "fight.action",
        usage=usage(action),
        group=aim.group.value,
        most=aim.most,
        is_random=aim.is_random,
        cooldown=action.cooldown,
        uses=action.uses,
        daily_limit=action.daily_limit,
        responses=action.responses,
        is_skill=action.user is User.SKILLED,
        battles=action.battles,
    )


def _players_actions(book: Workbook) -> list[Action]:
    return [action for action in book.actions.values() if action.user is not User.ENEMIES]


def _list_actions(request: Request, command: Command) -> None:
    """In a fight, the author's own in that fight."""
    runner, book = own_fight(request), request.context.workbook
    assert book
    actions = _players_actions(book)
    if runner and runner.state.battle and not runner.game.ended:
        me = runner.state.battle.fighter(request.me.id)
        actions = [each for each in actions_of(book_of(runner), runner.state.kind) if is_theirs(each, me)]
    request.answer(reply("fight.actions", count=len(actions)), *map(_described, actions))


def specs(book: Workbook) -> list[CommandSpec]:
    words = [f"[{usage(action)}]" for action in _players_actions(book)[:_MOST_EXAMPLES]]
    return [
        CommandSpec("행동목록", _list_actions, TOPIC, ("[행동목록]", *words), game=KIND),
        # Listed for the help. In a fight, `specs_in_play` has it.
        CommandSpec(PASS, declare, TOPIC, game=KIND, claims=lambda request, command: False),
    ]


def _values(sources: RulebookSources) -> dict[str, Any]:
    book = sources.workbook
    assert book
    return {
        "kinds": list(book.battles.values()),
        "health": book.health,
        "actions": [sources.voice.say(_described(action)) for action in _players_actions(book)],
    }


def reports(book: Workbook) -> Reports:
    rulebook = RulebookSection(files(__package__) / "rulebook.md.jinja", _values) if book.battles else None
    return Reports(rulebook=rulebook, game_titles={KIND: "전투"}, units=("라운드",))
