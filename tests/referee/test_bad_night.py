"""A night on which everything goes wrong, mended by DM alone."""

from tests.support.club import dm_text, public_text

SETTINGS = """
schedule.first_day = 2027-01-04
map = { cells = 2, rewards = { "기억구슬" = 2 } }
"""


def test_a_bad_night_ends_right(club):
    # 하린's strength should have been 8.
    night = club(SETTINGS, ["하린,harin,기사단,3,3,2"])
    night.do("clock 2027-01-04 12:00\nharin dm: [배치/1 하린/2 서아]\nclock 2027-01-04 18:05")

    late = night.do("doyun dm: [배치/1 도윤/2 나래]")
    assert "[배치승인/마법사단]" in dm_text(late, "gm")
    night.do("gm dm: [배치승인/마법사단] 서버 점검 탓\nclock 2027-01-04 21:00")

    night.do("dice 30 10 40 10\nharin: [선공]\ndoyun: [선공]\nharin: [D50] [공격]")
    platform = night.sandbox.platform
    attack = next(
        post for post in platform.posts.values() if "[공격]" in post.text and post.author == "harin"
    )
    platform.delete(attack.id)  # takes nothing back
    night.do("doyun: [D50] [방어]\nwait 60")
    assert night.state["characters"]["도윤"]["hp"] == 200 - ((15 + 40) - (25 + 10))

    dispute = night.do("harin: [이의/제 힘은 8입니다]")
    assert "제 힘은 8입니다" in dm_text(dispute, "gm")
    assert "15+40=55" in dm_text(dispute, "gm")
    assert night.state["battles"][0]["waiting_for"] == ["도윤"]
    correction = night.do("gm dm: [수정/하린/힘/8]\ngm dm: [재판정/하린]")
    assert "40+40=80" in public_text(correction)

    # 나래 never comes, and 도윤's connection drops.
    silence = night.do("seoa: [선공]\nwait 1200")
    assert "[몰수/나래]" in dm_text(silence, "gm")
    night.do("gm dm: [몰수/나래]\ndice 20\ngm dm: [대리/도윤/공격]\nharin: [방어포기]")
    ending = night.do("dice 5\nharin: [D50] [공격]\ngm dm: [대리/도윤/방어포기]\nwait 60")

    state = night.state
    assert state["characters"]["도윤"]["hp"] == 200 - (80 - 35) - (40 + 5)
    assert state["characters"]["하린"]["hp"] == 200 - (25 + 20)
    assert [battle["winner"] for battle in state["battles"]] == ["하린", "서아"]
    assert state["loot"] == {"기사단": {"기억구슬": 2}}
    assert "결산" in public_text(ending)
    assert "서버 점검 탓" in dm_text(night.do("gm dm: [운영기록]"), "gm")
