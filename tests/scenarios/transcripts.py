"""Everything that users can see of each scenario, kept beside it, so that no change to it goes unnoticed.

The checks in a scenario say what is right. A transcript only says what was so: after a change that is meant,
run the scenarios with RENEW_TRANSCRIPTS=1 and read the difference.
"""

import os
import re

from sqlalchemy import select

from josagye.store.sql import DIE


def transcript(community):
    """Every post, with its time, audience and parent, and then the name of every game's die."""
    lines = []
    for post in community.sandbox.platform.history:
        audience = f"{'dm ' if post.direct else ''}{','.join(post.to)}"
        lines.append(f"{post.id} {post.at:%m-%d %H:%M:%S} {post.author} > {audience} ^{post.parent or ''}")
        lines += [f"  {line}" for line in post.text.splitlines()]
    with community.sandbox.referee.store.transaction(write=False) as tx:
        dice = tx.connection.execute(select(DIE).order_by(DIE.c.seq)).all()
    lines += [f"die {die.game} {die.move} D{die.sides}={die.face}" for die in dice]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def check_transcript(scenario_file, title, community):
    file = scenario_file.with_suffix(".transcript")
    parts = re.split(r"^## ", file.read_text("utf-8") if file.exists() else "", flags=re.MULTILINE)[1:]
    kept = dict(part.split("\n", 1) for part in parts)
    if os.environ.get("RENEW_TRANSCRIPTS"):
        kept[title] = transcript(community)
        titles = re.findall(r"^## (.*)", scenario_file.read_text("utf-8"), flags=re.MULTILINE)
        file.write_text("".join(f"## {each}\n{kept[each]}" for each in titles if each in kept), "utf-8")
    assert transcript(community) == kept.get(title), "if this change is meant, see transcripts.py"
