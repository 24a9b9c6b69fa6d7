from tests.reports.plays import LINEUPS, SEASON


def test_the_map_and_the_recap_go_out_with_their_pictures(club):
    community = club(SEASON)
    community.do(f"{LINEUPS}\ngm dm: [몰수/도윤]")
    map_post, recap = (post for post in community.sandbox.platform.history if post.image)
    assert "맵" in map_post.text and "결산" in recap.text
    assert map_post.image.startswith(b"\x89PNG") and recap.image.startswith(b"\x89PNG")
