"""A small world for the formula language: two allies, two foes, and scripted dice."""

from collections import defaultdict
from datetime import date, time

from josagye.formulas import (
    Declared,
    Kind,
    Names,
    Run,
    Secrecy,
    Type,
    Weekday,
    Whom,
    parse_effects,
    parse_formula,
    parse_text,
)

STATS = ("힘", "민첩", "행운", "방어")
ITEMS = ("낡은 열쇠", "약초", "2층 열쇠", "D급 포션", "검(+1)")


def names(**macros):
    return Names(
        [
            *(Declared(name, Kind.STAT) for name in STATS),
            *(Declared(name, Kind.ITEM) for name in ITEMS),
            Declared("체력", Kind.STAT, bounded=True),
            Declared("Max HP", Kind.STAT),
            Declared("전투력", Kind.STAT, computed=True),
            Declared("광기", Kind.STAT, secrecy=Secrecy.SECRET),
            Declared("이성", Kind.STAT, secrecy=Secrecy.OWNER),
            Declared("레버", Kind.STAT, shared=True),
            Declared("직업", Kind.COLUMN, Type.TEXT),
            Declared("독", Kind.STATUS),
            Declared("방어", Kind.STATUS),
            Declared("축복", Kind.STATUS, timed=True),
        ],
        macros={name: parse_effects(effects) for name, effects in macros.items()},
        places=["1층 복도", "101"],
        actions=["공격"],
        battles=["레이드"],
        enemies=["용", "쥐"],
        aliases={"코인": "소지금"},
    )


NAMES = names()


class World:
    def __init__(self, *faces, names=NAMES):
        self.names = names
        self.faces = list(faces)
        self.rolled = []  # the sides of each die
        self.said = []
        self.performed = []
        self.sides = {
            Whom.PARTY: ["하린", "서아"],
            Whom.ALLIES: ["하린", "서아"],
            Whom.FOES: ["도윤", "나래"],
        }
        today = {"오늘": date(2027, 1, 9), "시각": time(7, 30, 59), "요일": Weekday.SATURDAY}
        self.held = {
            who: defaultdict(int, 이름=who, 진영="기사단", 직업="의사", 장소="", 행동="", **today)
            for who in ("하린", "서아", "도윤", "나래")
        }
        self.held["하린"].update(
            {"힘": 5, "행운": 2, "방어": 8, "체력": 40, "최대 체력": 50, "소지금": 20, "낡은 열쇠": 1}
        )
        self.held["서아"].update(체력=15)
        self.held["도윤"].update({"힘": 7, "민첩": 3, "체력": 25, "상태.방어": 2})

    @staticmethod
    def _key(name):
        return {Kind.MAXIMUM: "최대 ", Kind.STATUS: "상태."}.get(name.kind, "") + name.name

    def read(self, who, name, run):
        return self.held[who][self._key(name)]

    def add(self, who, name, amount, run):
        self.set(who, name, self.read(who, name, run) + amount, run)

    def set(self, who, name, value, run):
        assert type(value) is int
        self.held[who][self._key(name)] = max(0, value)

    def members(self, group, run):
        return self.sides[group]

    def roll(self, sides):
        self.rolled.append(sides)
        face = self.faces.pop(0) if self.faces else sides
        assert 1 <= face <= sides > 1
        return face

    def say(self, channel, text, run):
        self.said.append((channel, text))

    def perform(self, verb, whom, arguments, run):
        self.performed.append((verb, list(whom), list(arguments)))

    def run(self, **options):
        return Run(self, self.names, "하린", target="도윤", giver="나래", **options)

    def value(self, source, **options):
        return self.run(**options).value(parse_formula(source))

    def fill(self, source, **options):
        return self.run(**options).fill(parse_text(source))

    def do(self, source, **options):
        run = self.run(**options)
        run.perform(parse_effects(source))
        return run
