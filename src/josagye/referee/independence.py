"""Which posts get the same answer whatever was written before them, and so need not wait for a full read."""

from josagye.messages import Incoming
from josagye.referee.context import Context
from josagye.referee.questions import open_questions
from josagye.referee.referee import read_request
from josagye.referee.routing import choose_spec


def depends_on_nothing(context: Context, post: Incoming) -> bool:
    """Only if every command says so of itself. A purchase, say, depends on anyone's earlier one."""
    if post.from_bot or context.people.has_opted_out(post.author):  # an earlier post may make it count
        return False
    request = read_request(context, post)
    commands = request.reading.commands
    # Any command ends the question that its author was asked, whose answer may be on its way.
    if not commands or request.reading.unread or request.thread or open_questions(request):
        return False
    return all(choose_spec(request, command).independent(request, command) for command in commands)
