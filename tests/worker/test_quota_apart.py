"""On a server where DMs have a quota of their own."""

from datetime import timedelta

import pytest

from josagye.platforms.base import Quota, RateLimited
from tests.worker.rig import START, Rig

RESET = START + timedelta(hours=3)


@pytest.mark.parametrize("counted", [True, False])
def test_dms_go_on_when_the_other_quota_is_spent(counted):
    rig = Rig(quota_counts_dms=counted)
    rig.platform.faults["send"].append(RateLimited("한도", RESET, "all" if counted else "public"))
    assert rig.say("harin", "[D50]") == []
    rig.platform.quota = Quota(300, 0, RESET)
    answers = [post for _ in range(8) for post in rig.dm("doyun", "[상태]") if post.to == ("doyun",)]
    assert len(answers) == (0 if counted else 8)
