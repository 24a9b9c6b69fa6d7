"""Playing a battle from a workbook's text, with scripted dice."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

import pytest
from pydantic import TypeAdapter

from josagye.events import Refusal
from josagye.features.battles.rules import queries
from josagye.features.battles.rules.moves import Begin, Declare
from josagye.features.battles.rules.opening import Entrant, open_battle
from josagye.features.battles.rules.state import Battle
from josagye.features.battles.rules.step import step
from tests.support.workbooks import workbook

NOW = datetime(2027, 1, 5, 21, tzinfo=ZoneInfo("Asia/Seoul"))
STORED = TypeAdapter(Battle)

ROSTER = """
명단
이름 | 아이디 | 체력 | 힘 | 민첩 | 소지금
하린 | harin  | 50   | 5  | 4    | 10
서아 | seoa   | 40   | 3  | 8    | 10
도윤 | doyun  | 30   | 4  | 6    | 10
나래 | narae  | 20   | 2  | 6    | 10
"""
HIT = {"행동": "공격", "대상": "적", "효과": "피해(대상, 힘)"}


def tab(name, *rows):
    headers = list(dict.fromkeys(header for row in rows for header in row))
    lines = [headers, *([str(row.get(header, "")) for header in headers] for row in rows)]
    return "\n".join([name, *(" | ".join(line) for line in lines)]) if rows else ""


def row(first, name, cells):
    """An underscore in a header is a space."""
    return {first: name} | {header.replace("_", " "): cell for header, cell in cells.items()}


def action(name, 대상="적", **cells):
    return row("행동", name, {"대상": 대상, **cells})


def status(name, **cells):
    return row("상태이상", name, {"지속": "전투 내내", **cells})


def enemy(name, **cells):
    return row("적", name, cells)


def pattern(name, 행동, **cells):
    return row("적", name, {"행동": 행동, **cells})


def stat(name, **cells):
    return row("스탯", name, {"공개": "공개", **cells})


def item(name, **cells):
    return row("아이템명", name, {"가격": 1, **cells})


_read = cache(workbook)
_TABS = {"행동": "행동", "상태이상": "상태이상", "스탯": "스탯", "아이템명": "상점"}


def book_of(*rows, **kind):
    return _read(text_of(*rows, **kind))


def text_of(*rows, roster=ROSTER, **kind):
    """Each row goes to its tab. The one kind of battle is 대련, and 공격 deals 힘 unless it is given."""
    tabs = {"전투": [row("전투", "대련", {"진행": "차례", **kind})]}
    for each in rows if any(each.get("행동") == "공격" and "대상" in each for each in rows) else (HIT, *rows):
        first = next(iter(each))
        tabs.setdefault(_TABS.get(first, "패턴" if "행동" in each else "적"), []).append(each)
    return "\n\n".join([roster.strip(), *(tab(name, *each) for name, each in tabs.items())])


def opening(book, sides, **entrants):
    known = {each.name: Entrant.of_row(book, each) for each in book.characters.values()} | entrants
    named = [[known.get(name, name) for name in side.split()] for side in sides.split("/")]
    return open_battle(book, 7, "대련", named, NOW)


class Script:
    """Faces in the order in which they are first asked for."""

    def __init__(self):
        self.faces, self.rolled = [], {}

    def roll(self, name, sides):
        if (name, sides) not in self.rolled:
            assert self.faces, f"no face for {name} (D{sides})"
            assert self.faces[0] <= sides
            self.rolled[name, sides] = self.faces.pop(0)
        return self.rolled[name, sides]


class Fight:
    """Every move must use up its dice, and the battle is stored and read again after it."""

    def __init__(self, *rows, sides="하린 / 도윤", dice=(), roster=ROSTER, entrants=None, **kind):
        self.book, self.dice = book_of(*rows, roster=roster, **kind), Script()
        self.battle = opening(self.book, sides, **entrants or {})
        self.play(Begin(), *dice)

    def play(self, move, *faces):
        self.dice.faces += faces
        before = STORED.dump_json(self.battle)
        after, self.events = step(self.book, self.battle, move, self.dice)
        assert STORED.dump_json(self.battle) == before
        assert not self.dice.faces
        self.battle = STORED.validate_json(STORED.dump_json(after))
        assert self.battle == after
        return self

    def do(self, who, action="넘기기", *targets, dice=(), **more):
        return self.play(Declare(self.id(who), action, tuple(map(self.id, targets)), **more), *dice)

    def passes(self, *names):
        for name in names:
            self.do(name)
        return self

    def refuses(self, who, *arguments, **more):
        """The refusal's name, without `battle.`."""
        with pytest.raises(Refusal) as caught:
            self.do(who, *arguments, **more) if isinstance(who, str) else self.play(who)
        return caught.value.name.removeprefix("battle.")

    def id(self, name):
        return self[name].id

    def __getitem__(self, name):
        return next(who for who in self.battle.fighters if who.name == name)

    def stat(self, name, stat="체력"):
        return queries.stats_of(self.book, self.battle, self.id(name))[stat]

    def health(self, *names):
        return [self.stat(name) for name in names]

    def statuses(self, name):
        return {held.name: held.stacks for held in self[name].statuses}

    def options(self, name):
        return {
            each.item or each.action: each for each in queries.options(self.book, self.battle, self.id(name))
        }

    def cell(self, name):
        return queries.cell_of(self.book, self.battle, self.id(name))

    def told(self, name, fact, audience="everyone"):
        """That fact of the last move's events of that name."""
        events = (each for each in self.events if each.name == f"battle.{name}" and each.audience == audience)
        return [event.facts[fact] for event in events]

    @property
    def awaited(self):
        return [self.battle.fighter(each).name for each in queries.awaited(self.book, self.battle)]

    @property
    def order(self):
        return [self.battle.fighter(each).name for each in self.battle.order]

    @property
    def result(self):
        assert self.battle.ended
        return self.battle.outcome.reason, [who.name for who in self.battle.winners]
