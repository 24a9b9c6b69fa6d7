from josagye.features.rat_hunt.game_type import HUNT
from tests.support.club import dm_text, public_text


def test_a_fault_in_one_game_fails_only_its_own_thread(club, monkeypatch):
    community = club()
    (lobby,) = community.do("mina: [쥐잡기]")
    opening = next(post for post in community.do("gm dm: [전투/하린/도윤]") if not post.direct)
    monkeypatch.setattr(type(HUNT), "members", lambda self, state: 1 / 0)
    sandbox = community.sandbox

    def answers(handle, text, parent):
        before = len(sandbox.platform.history)
        sandbox.post(handle, text, parent=parent.id)
        return sandbox.platform.history[before + 1 :]

    assert "하린이 준비를 마쳤습니다" in public_text(answers("harin", "[선공]", opening))
    assert "내부 오류" in dm_text(answers("seoa", "[참가/심안]", lobby), "gm")
