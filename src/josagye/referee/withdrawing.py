"""Taking a post out of the outbox before it goes up."""

from josagye.referee.context import Context
from josagye.referee.ids import Lane
from josagye.store.outbox import Status


def withdraw(context: Context, lane: Lane) -> bool:
    """Drops the post that a lane waits for, if no part of it can be up. Returns whether it did.

    Its cue never comes. A refusal does not bring it back, so this is a command's last step.
    """
    outbox = context.tx.outbox
    post = outbox.first_not_up(lane, undecided_too=True)
    if post is None or post.part_of or post.status not in (Status.QUEUED, Status.FAILED):
        return False
    for row in (post, *(part for part in outbox.unsent() if part.part_of == post.seq)):
        outbox.update(row, status=Status.DROPPED)
    return True
