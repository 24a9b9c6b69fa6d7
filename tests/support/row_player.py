"""The least feature that runs rows, so that holdings can be tested apart from the features built on them."""

from josagye.community.ledger import find_posting
from josagye.community.postings import answering
from josagye.community.rows import play
from josagye.community.taking_back import take_back
from josagye.referee.feature import Feature, FeatureDefinition
from josagye.referee.request import CommandSpec, operator_command
from josagye.text import fold
from josagye.workbook.model import Visibility


def _run(request, command):
    """[돌림/키워드], and then a target's name if it takes one."""
    (keyword,) = request.context.workbook.keywords.starting_with(command.args[0])
    target = request.context.people.named(command.args[1]).id if command.args[1:] else None
    with answering(request, command, private=keyword.command.visibility is not Visibility.OPEN) as changes:
        play(changes, keyword.command, changes.run(request.character.id if request.character else "", target))


def _run_for(request, command):
    """[시킴/키워드/하린], as an operator's grant would be."""
    (keyword,) = request.context.workbook.keywords.starting_with(command.args[0])
    with answering(request, command) as changes:
        play(changes, keyword.command, changes.run(request.context.people.named(command.args[1]).id))


def _wear(request, command):
    with answering(request, command) as changes:
        changes.wear(request.me.id, changes.book.items[fold(command.args[0])])


def _take_back(request, command):
    take_back(request.context, find_posting(request.context, int(command.args[0])))


def row_player(*hooks):
    specs = (
        CommandSpec("돌림", _run, repeats=True),
        CommandSpec("걸침", _wear),
        operator_command("시킴", _run_for),
        operator_command("무름", _take_back),
    )
    return FeatureDefinition("row_player", lambda settings, workbook: Feature(specs=specs, hooks=hooks))
