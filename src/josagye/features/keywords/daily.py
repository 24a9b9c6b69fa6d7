"""What a character comes back for each day: attendance, a fortune, and pay for their posts."""

from dataclasses import dataclass
from datetime import date

from josagye.chat.commands import Command
from josagye.community.holding_records import PAID_POSTS, Use
from josagye.community.postings import answering
from josagye.community.rows import play
from josagye.events import Refusal, reply
from josagye.referee.request import CommandSpec, Request
from josagye.store.records import RecordType

TOPIC = "일상"


@dataclass(frozen=True)
class Fortune:
    """Kept as it was said, since its text may hold dice and its row may be reworded."""

    day: date
    text: str


FORTUNES: RecordType[Fortune] = RecordType("fortune", Fortune, is_live=lambda _: False, revert="never")


def _attend(request: Request, command: Command) -> None:
    with answering(request, command) as changes:
        today = Use(ATTENDANCE.verb, request.me.id, changes.today)
        if changes.used(today):
            raise Refusal("keywords.attended_already")
        changes.use(today)
        changes.lines.append(reply("keywords.attended", name=request.me.name))
        changes.add_money(request.me.id, changes.book.options.attendance_reward or 0)


def _tell_fortune(request: Request, command: Command) -> None:
    records, who = request.context.records, request.me
    with answering(request, command) as changes:
        fortune = records.get(FORTUNES, who.id)
        # A post from before midnight may be read after one from the next day.
        if fortune is None or fortune.day < changes.today:
            assert changes.book.fortune
            play(changes, changes.book.fortune, changes.run(who.id))
            fortune = Fortune(changes.today, changes.lines.pop(0).facts["text"])
            records.put(FORTUNES, who.id, fortune)
        changes.lines.append(reply("keywords.fortune", name=who.name, text=fortune.text))


def _pay_for_posts(request: Request, command: Command) -> None:
    """Posts are paid for once, so deleting some and writing them again earns nothing."""
    posts = request.post.author_posts
    if request.proxy:  # the count is the operator's own
        raise Refusal("keywords.not_by_proxy")
    if posts is None:
        raise Refusal("keywords.no_post_count")
    with answering(request, command) as changes:
        options, paid_for = changes.book.options, Use(f"{PAID_POSTS}/{request.post.author.id}")
        rewards, left = divmod(posts - changes.used(paid_for), options.posts_per_reward)
        if rewards < 1:
            needed = changes.used(paid_for) + options.posts_per_reward - posts
            raise Refusal("keywords.too_few_posts", posts=posts, needed=needed)
        paid = rewards * options.posts_per_reward
        changes.use(paid_for, paid)
        changes.lines.append(reply("keywords.paid_for_posts", paid=paid, left=left))
        changes.add_money(request.me.id, rewards * options.post_reward)


ATTENDANCE = CommandSpec("출석", _attend, TOPIC, who="player")
FORTUNE = CommandSpec("운세", _tell_fortune, TOPIC, who="player")
PAY_FOR_POSTS = CommandSpec("정산", _pay_for_posts, TOPIC, who="player")
