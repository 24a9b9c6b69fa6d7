import random

import pytest

from josagye.platforms.embedded import BOT
from josagye.rehearsal.moves import moves_for
from josagye.rehearsal.understudy import Stop, Understudy
from josagye.settings import Settings


def awaited(take, handle):
    with take.desk() as desk:
        return [move for move in moves_for(desk, handle) if move.awaited]


def refusals(take):
    with take.desk() as desk:
        return [row.text for row in desk.tx.outbox.latest(1000) if row.refused]


def play_as(take, you, until):
    """Presses awaited buttons at random and leaves the rest to the understudy. Returns where it stopped."""
    chooser, stops = random.Random(take.setup.seed), []
    while until not in stops:
        assert len(stops) < 100 and Stop.NOTHING_LEFT not in stops
        stops.append(Understudy(take, you).play_on())
        if stops[-1] is Stop.YOUR_MOVE:
            move = chooser.choice(
                [move for move in awaited(take, you) if move.label not in ("도주", "공격포기")]
            )
            take.post(you, move.text, move.direct)
    return stops


@pytest.mark.parametrize(("you", "seed"), [("harin", 1), ("yuna", 2)])
def test_a_day_is_played_around_you_and_nothing_is_refused(new_take, you, seed):
    take = new_take(seed)
    stops = play_as(take, you, until=Stop.DAY_OVER)
    assert [battle["ended"] for battle in take.stage.state()["battles"]] == [True] * 4
    assert refusals(take) == []
    assert sum(post.author == you for post in take.stage.platform.history) == stops.count(Stop.YOUR_MOVE)
    assert 1 <= stops.count(Stop.YOUR_WINDOW) <= 4  # one for each of three turns, and one before the result


def test_an_operator_watches_one_day_at_a_time(new_take):
    take = new_take()
    assert Understudy(take, "gm").play_on() is Stop.DAY_OVER
    assert (take.stage.now.day, sum(take.stage.state()["tally"].values())) == (4, 4)


def test_it_waits_for_your_lineup(new_take):
    take = new_take()
    start = take.stage.now
    assert Understudy(take, "harin").play_on() is Stop.YOUR_MOVE
    assert take.stage.now == start


def test_others_join_your_hunt_and_play_it_out(new_take):
    take = new_take(4, Settings())
    take.post("harin", "[쥐잡기]")
    play_as(take, "harin", until=Stop.GAME_OVER)
    [hunt] = take.stage.state()["hunts"]
    assert hunt["result"] in ("won", "lost") and len(hunt["players"]) >= 2
    assert refusals(take) == []


@pytest.mark.parametrize("pastime", ["[쥐잡기]", "[대련/도윤]"])
def test_a_lineup_that_you_owe_does_not_hold_up_your_game(new_take, pastime):
    take = new_take(4)
    take.post("harin", pastime)
    for _ in range(3):  # join, start and attack; or be ready, then roll and declare
        assert Understudy(take, "harin").play_on() is Stop.YOUR_MOVE
        assert not any(move.direct for move in awaited(take, "harin"))
        take.post("harin", awaited(take, "harin")[0].text)
    assert any(post.author not in ("harin", BOT) for post in take.stage.platform.history)


def test_a_challenge_is_accepted(new_take):
    take = new_take(settings=Settings())
    take.post("harin", "[대련/도윤]")
    assert Understudy(take, "harin").play_on() is Stop.YOUR_MOVE
    assert [move.text for move in awaited(take, "harin")] == ["[선공]"]


def test_nothing_moves_during_a_pause(new_take):
    take = new_take(settings=Settings(operators=["gm"]))
    take.post("gm", "[전투/하린/도윤] [일시정지]", direct=True)
    assert Understudy(take, "gm").play_on() is Stop.NOTHING_LEFT
    assert len(take.lines) == 2


def test_a_declarations_button_brings_a_die_only_until_one_is_rolled(new_take):
    take = new_take(settings=Settings(operators=["gm"]))
    take.post("gm", "[전투/하린/도윤]", direct=True)
    take.stage.chance.queue.extend([40, 12])
    take.post("harin", "[선공]")
    take.post("doyun", "[선공]")
    assert [move.text for move in awaited(take, "harin")] == ["[D50]", "[D50] [공격]", "[공격포기]"]
    take.post("harin", "[D50]")
    assert [move.text for move in awaited(take, "harin")] == ["[공격]", "[공격포기]"]
    assert awaited(take, "doyun") == []
