"""The list of dice that ends a game's log: all that `josagye verify` needs to check them."""

from josagye.dice.proof import fingerprint
from josagye.referee.commitments import COMMITMENTS
from josagye.referee.context import Context
from josagye.referee.game_runner import find_runner
from josagye.referee.registry import registry_of
from josagye.reports.entries import players_posts
from josagye.reports.lines import DieLine, commitment_line, count_line
from josagye.reports.parts import parts
from josagye.reports.sightings import sight_dice
from josagye.reports.uses import uses
from josagye.store.outbox import Status


def evidence(context: Context, game_id: str) -> list[str]:
    """The same in a full log. It leaves out a secret, or a die, whose post has yet to go up."""
    posts = [row for row in context.tx.outbox.of_game(game_id) if row.lane == game_id]
    coming = [row for row in posts if row.status not in (Status.SENT, Status.DROPPED)]
    open_posts = {post.id for post in players_posts(context, game_id, full=False)}
    dice_log = context.tx.dice_log.of_game(game_id)
    units = [unit for part in parts(registry_of(context)) for unit in part.units]
    runner = find_runner(context, game_id)
    sightings = sight_dice(dice_log, posts, uses(runner, dice_log, posts), units)
    dice: dict[str, list[DieLine]] = {}  # by fingerprint
    count = 0
    for die, seen in zip(dice_log, sightings, strict=True):
        places = tuple((post_id, s.nth) for s in seen if (post_id := posts[s.post].post_id))
        if places or not any(posts[sighting.post] in coming for sighting in seen):
            count += 1
            asked_openly, never_up = die.post_id in open_posts, bool(seen) and not places
            untold = not (seen or runner.game_type.shows_every_die)
            line = DieLine(
                count, die.move, die.sides, die.face, die.post_id, asked_openly, places, never_up, untold
            )
            dice.setdefault(die.fingerprint, []).append(line)

    def is_out(word: str) -> bool:
        return not any(word in row.text for row in coming)

    lines = [count_line(count)]
    for commitment in context.records.get(COMMITMENTS, game_id) or ():
        mark = fingerprint(commitment.secret)
        if commitment.published and is_out(commitment.secret):
            posted = any(commitment.secret in row.text for row in posts if row.post_id)
            lines.append(commitment_line(mark, commitment.secret, posted))
        elif mark in dice or (commitment.committed and is_out(mark)):
            lines.append(commitment_line(mark))
        lines += map(str, dice.pop(mark, ()))
    for mark, strays in dice.items():  # only in a database that has been tampered with
        lines += [commitment_line(mark), *map(str, strays)]
    return lines
