"""A small community on the embedded platform, for tests that read like a chat."""

import tomllib

from josagye.platforms.embedded import BOT, Post
from josagye.rehearsal.script import Rehearsal
from josagye.wiring import FEATURES, configure
from josagye.workbook.reading import character_headers
from tests.support.sheets import read_roster
from tests.support.workbooks import snapshot

HEADER = "이름,계정,진영,힘,판단력,정확도,스킬,체력,대표"
# With strength 5, judgement 3 and accuracy 2, a total is 25 + die, and 10 more from a die of 42.
ROSTER = (
    "하린,harin,기사단,5,3,2",
    "서아,seoa,기사단,5,3,2",
    "도윤,doyun,마법사단,5,3,2",
    "나래,narae,마법사단,5,3,2",
)


class Club(Rehearsal):
    """`settings` is TOML, with the operator `gm`. A row of `roster` replaces the default one of its name.

    `workbook` is text as in workbooks.py. If it has characters, they take the place of the default roster.
    """

    def __init__(self, settings="", roster=(), seed=0, header=HEADER, workbook="", features=FEATURES):
        book = snapshot(workbook) if workbook.strip() else None
        lines = {row.partition(",")[0]: row for row in (*ROSTER, *roster)}
        rows = read_roster("\n".join([header, *lines.values()]).encode()).rows
        super().__init__(
            configure({"operators": ["gm"], **tomllib.loads(settings)}, features),
            [] if book and character_headers(book) else rows,
            seed,
            book,
        )

    def do(self, script):
        """Run script lines. Returns what the bot posted meanwhile."""
        items = (output.item for output in self.run(script.splitlines()))
        return [item for item in items if isinstance(item, Post) and item.author == BOT]

    def load(self, workbook):
        """Import this text in place of the workbook in force. Returns what the bot posted."""
        self.sandbox.import_workbook(snapshot(workbook))
        return self.do("#")

    @property
    def state(self):
        return self.sandbox.state()


def public_text(posts):
    return "\n".join(post.text for post in posts if not post.direct)


def dm_text(posts, handle):
    return "\n".join(post.text for post in posts if post.direct and post.to == (handle,))
