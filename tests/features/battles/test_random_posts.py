"""What must hold of the posts of every battle, over seeded random workbooks."""

from random import Random

import pytest

from josagye.chat.fitting import compose_to_fit
from josagye.features.battles.field import describe_field
from josagye.features.battles.game_type import FIGHT
from josagye.features.battles.progress import advance, stage_of
from josagye.features.battles.prompts import next_move
from josagye.features.battles.records import Fight, Start
from josagye.features.battles.rules import moves
from josagye.features.battles.rules.state import Stage
from josagye.referee.game_runner import find_runner
from josagye.reports.verify import verify_log
from josagye.wiring import configure
from tests.features.battles.fights import opening
from tests.features.battles.random_workbooks import NAMES, SIDES, random_book, random_text
from tests.features.battles.test_random_battles import MOST_MOVES, SEEDS, NamedDice, legal_move, played
from tests.reports.plays import report
from tests.support.club import dm_text

ROOM = 300  # so that many are told in brief


@pytest.fixture(scope="module")
def voice():
    return configure().voice


def steps(book, seed):
    """The seed's moves as the referee makes them: the fight before, the fight after and the public events."""
    first = opening(book, Random(seed).choice(SIDES))
    fight = Fight(first.version, first.kind, ())
    for move, _, _ in played(seed)[2]:
        before = fight
        fight, events = advance(book, fight, move if fight.battle else Start(first), NamedDice(seed))
        yield before, fight, [event for event in events if event.audience == "everyone"]


def post(voice, book, fight, shown):
    """Its text, even if only a reminder would carry it, and its picture."""
    lines = [FIGHT.heading(fight), *shown, *filter(None, [next_move(book, fight.battle, fight.awaited)])]
    field = book.battles[fight.kind].field
    text = compose_to_fit(voice, lines, lambda text: len(text) <= ROOM)
    return text, field and describe_field(voice, field, fight.battle)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_hidden_stat_changes_no_post_and_a_post_opens_every_move(voice, seed):
    book, other = played(seed)[0], random_book(Random(seed), secret=777)
    for (before, fight, shown), (_, *twin) in zip(steps(book, seed), steps(other, seed), strict=True):
        assert post(voice, book, fight, shown) == post(voice, other, *twin)
        assert shown or stage_of(fight) == stage_of(before)


def test_a_secret_declaration_changes_no_post_until_it_is_settled(voice):
    compared = set()
    for seed in SEEDS:
        book = played(seed)[0]
        for _, fight, _ in steps(book, seed) if book.battles["대련"].secret_declarations else ():
            if not fight.awaited or fight.battle.stage is Stage.TURN:
                continue
            who, seen = fight.awaited[0], []
            for move in moves.Declare(who), legal_move(Random(seed), book, fight.battle, who):
                after, events = advance(book, fight, move, NamedDice(seed))
                if after.battle.fighter(who).declared and after.battle.round == fight.battle.round:
                    shown = [event for event in events if event.audience == "everyone"]
                    seen.append(post(voice, book, after, shown))
            if len(seen) == 2:
                assert seen[0] == seen[1]
                compared.add((fight.battle.stage, stage_of(after) == stage_of(fight)))
    # One that only waits, one that ends a side's turn, and a response.
    assert compared >= {(Stage.DECLARATIONS, True), (Stage.DECLARATIONS, False), (Stage.RESPONSES, True)}


def next_line(community, random):
    """A script's line with a possible move, and how many are awaited. None once the battle is over."""
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        runner = find_runner(context, "fight-1")
        fight = runner.state
        if not fight.awaited:
            return None if fight.is_over else ("gm dm: [마감/fight-1]", 0)
        who = fight.battle.fighter(random.choice(fight.awaited))
        command = random.choice(runner.game_type.choices(fight, who.id))
        if who.enemy:
            return f"gm dm: [대리/{who.name}/{command}]", 0
        where = " dm" if context.workbook.battles["대련"].secret_declarations else ""
        return f"p{NAMES.index(who.name)}{where}: [{command}]", len(fight.awaited)


@pytest.mark.parametrize(
    "seed",
    [32, 46, 49],  # 동시 and 진영 in secret, and 차례
)
def test_in_chat_it_ends_and_neither_secrets_nor_undoing_nor_a_restart_change_a_public_post(club, seed):
    plain, twin = (club(workbook=random_text(Random(seed), secret)) for secret in (1, 777))
    random, sides = Random(seed), "하린, 서아/도윤, 용"
    for community in plain, twin:
        community.do(f"gm dm: [전투시작/대련/{sides}]")
    for _ in range(MOST_MOVES):
        if not (found := next_line(plain, random)):
            break
        line, awaited = found
        plain.do(line)
        if " dm:" in line and awaited > 1:
            twin.do(f"{line.partition(':')[0]}: [넘기기]\ngm dm: [되돌리기/하린/더]\nrestart")
        twin.do(line)
    posts, twins = (
        [(post.to, post.text, post.alt_text) for post in each.sandbox.bot_posts() if not post.direct]
        for each in (plain, twin)
    )
    assert posts == twins
    assert plain.state["fights"][0]["ended"]
    assert "내부 오류" not in dm_text(plain.sandbox.bot_posts(), "gm")
    assert verify_log(report(twin)).faults == []
