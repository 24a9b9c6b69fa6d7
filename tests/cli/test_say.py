from tests.reports.plays import josagye


def test_a_players_move_is_pointed_to_the_proxy():
    code, printed = josagye("say", "[공격]")
    assert code == 2
    assert "[대리/이름/명령]" in printed
