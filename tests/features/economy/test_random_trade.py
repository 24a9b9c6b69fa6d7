"""Random trade, against totals that follow from the prices alone."""

import random
from collections import Counter

import pytest

from josagye.community.holding_records import USES
from josagye.community.ledger import whole_ledger
from tests.support.club import dm_text

PEOPLE = {"harin": "하린", "doyun": "도윤", "seoa": "서아"}
PRICES = {"사과": 2, "배": 3, "철검": 7}
STOCK = 6
# Whatever the shop buys back it pays in full, and a box holds goods of its price: so worth is conserved.
WORKBOOK = f"""
명단
이름 | 아이디 | 소지금 | 소지품
하린 | harin  | 40     | 사과: 3
도윤 | doyun  | 25     | 철검
서아 | seoa   | 0      |

스탯
스탯   | 최대
소지금 | 45

상점
아이템명 | 가격 | 판매가 | 재고    | 하루 횟수 | 부위
사과     | 2    | 2      |         |           |
배       | 3    |        | {STOCK} |           |
철검     | 7    | 7      |         | 2         | 손

랜덤박스
박스명 | 가격 | 아이템 | 수량
상자   | 14   | 사과   | 7
상자   |      | 철검   | 2
"""


def random_command(chance):
    def goods():
        spelling = chance.choice(["{}*{}", "{}: {}", "{}({})", "{} {}개"])
        items = chance.choices(list(PRICES), k=chance.randint(1, 2))
        return ", ".join(spelling.format(item, chance.choice([0, 1, 1, 1, 2, 2, 3, 9])) for item in items)

    handle, name = chance.choice(list(PEOPLE)), chance.choice(list(PEOPLE.values()))
    return chance.choice(
        [
            *[f"{handle}: [구매/{goods()}]"] * 3,
            *[f"{handle}: [양도/{name}/{goods()}]"] * 2,
            f"{handle}: [판매/{goods()}]",
            f"{handle}: [양도/{chance.randint(-2, 25)}/{name}]",
            f"{handle}: [랜덤박스]",
            f"{handle}: [장착/철검]",
            f"gm dm: [거래취소/{name}]",
            f"gm dm: [거래취소/{chance.randint(2, 30)}]",
        ]
    )


def totals(state):
    people = state["characters"].values()
    return sum(who["money"] for who in people), sum((Counter(who["items"]) for who in people), Counter())


def worth(money, items):
    return money + sum(PRICES[item] * count for item, count in items.items())


@pytest.mark.parametrize("seed", range(3))
def test_trade_conserves_and_undoing_it_all_restores_the_start(club, seed):
    chance, community = random.Random(seed), club(workbook=WORKBOOK, seed=seed)
    start = state = community.state
    for _ in range(100):
        before, command = totals(state), random_command(chance)
        community.do(command)
        state = community.state
        assert worth(*totals(state)) == 65 + 3 * 2 + 7, command
        assert "양도" not in command or totals(state) == before, command
        assert totals(state)[1]["배"] <= STOCK, command
        for who in state["characters"].values():
            assert who["money"] >= 0, command
            assert all(count > 0 for count in who["items"].values()), command

    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        postings = [posting for posting, _ in whole_ledger(context)][1:]  # the first is the import
    assert len(postings) >= 15
    for posting in reversed(postings):
        assert "취소했습니다" in dm_text(community.do(f"gm dm: [거래취소/{posting.number}]"), "gm")
    assert community.state["characters"] == start["characters"]
    with community.sandbox.referee.context(community.sandbox.now, write=False) as context:
        assert not context.records.all(USES)
