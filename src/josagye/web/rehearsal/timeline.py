"""The posts that one account can see, in runs that share a thread."""

from dataclasses import dataclass
from itertools import groupby

from josagye.platforms.embedded import BOT, Embedded, Post
from josagye.referee.context import Context
from josagye.referee.game_runner import find_runner
from josagye.web.games import title_of

DIRECT = "dm"  # all of an account's DMs make one thread
MINE = "mine"  # announcements, an account's own talk and its own games
ALL = "all"
_SHOWN = 200


@dataclass(frozen=True)
class Run:
    thread: str  # a game's id, DIRECT, or empty for announcements and talk outside any game
    posts: list[Post]


@dataclass(frozen=True)
class Timeline:
    runs: list[Run]
    titles: dict[str, str]  # of the games' threads, newest first
    hidden: int  # earlier posts left out
    new: set[str]
    favourites: set[str]  # the bot's


def timeline(
    context: Context, platform: Embedded, viewer: str, only: str, whole: bool, seen: int
) -> Timeline:
    """`only` is a thread, MINE or ALL. Posts after the first `seen` are new."""
    threads = {post.id: thread_of(context, post) for post in platform.posts.values()}
    posts = [post for post in platform.posts.values() if post.visible_to(viewer)]
    games = dict.fromkeys(threads[post.id] for post in reversed(posts))
    titles = {game: title_of(find_runner(context, game)) for game in games if game not in ("", DIRECT)}
    if only == MINE:
        theirs = {threads[post.id] for post in posts if viewer in (post.author, *post.to)} - {""}
        posts = [p for p in posts if threads[p.id] in theirs or viewer in (p.author, *p.to) or not p.to]
    elif only != ALL:
        posts = [post for post in posts if threads[post.id] == only]
    shown = posts if whole else posts[-_SHOWN:]
    runs = [Run(thread, list(run)) for thread, run in groupby(shown, key=lambda post: threads[post.id])]
    new = {post.id for post in platform.history[seen:]}
    return Timeline(runs, titles, len(posts) - len(shown), new, set(platform.favourites))


def thread_of(context: Context, post: Post) -> str:
    """The referee knows it: from the outbox for its own posts, from the inbox for the rest."""
    if post.direct:
        return DIRECT
    row = context.tx.outbox.by_post(post.id) if post.author == BOT else context.tx.inbox.get(post.id)
    return row.thread or "" if row else ""
