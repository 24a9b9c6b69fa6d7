"""Posts that a rehearsal script cannot write."""

from dataclasses import replace
from datetime import datetime, timedelta

OPENING = "gm dm: [전투/하린/도윤]\ndice 30 10\nharin: [선공]\ndoyun: [선공]"  # 하린 attacks first
SEASON = "schedule.first_day = 2027-01-04\n"


def send(community, handle, text, parent=None, direct=False, dated=None, **as_delivered):
    """Returns the bot's answers. `dated` is the platform's date of a post that only now reaches the bot;
    `as_delivered` sets other fields of the Incoming."""
    sandbox, platform = community.sandbox, community.sandbox.platform
    sandbox.advance_to(sandbox.now + timedelta(seconds=1))
    post = platform.write(handle, text, direct, parent and parent.id)
    if dated:
        as_delivered["at"] = datetime.fromisoformat(dated).replace(tzinfo=sandbox.settings.zone)
    read = platform.read

    def deliver(*args):
        batch = read(*args)
        return replace(
            batch, posts=[replace(p, **as_delivered) if p.id == post.id else p for p in batch.posts]
        )

    platform.read = deliver
    sandbox.settle()
    return community.do("#")


def latest_post_of(community, handle):
    return [post for post in community.sandbox.platform.posts.values() if post.author == handle][-1]


def waiting_for(community, battle=-1):
    return community.state["battles"][battle]["waiting_for"]
