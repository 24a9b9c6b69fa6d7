"""A busy night, played by people who go only by what the bot has posted.

Each person is a generator that yields whenever they must wait. What they write, and their posts' ids, from
which dice derive, depend on the seed and the bot's answers, and not on timing.
"""

import random
import re
from itertools import count

DUELS, ONLOOKERS, TRADERS, STRANGERS = 16, 12, 8, 40
POSTS_BETWEEN_OPENINGS = 15
SKILLS = ("고정피해", "주사위교환", "자가회복", "반사")
NAMES = {f"pc{n}": f"기사{n}호" for n in range(2 * DUELS + ONLOOKERS + TRADERS)}
SKILL_OF = {handle: SKILLS[n // 2 % 4 - n % 2] for n, handle in enumerate(NAMES)}
ROSTER = "이름,계정,진영,힘,판단력,정확도,스킬\n" + "\n".join(
    f"{name},{handle},{'기사단' if n % 2 else '마법사단'},5,3,2,{SKILL_OF[handle]}"
    for n, (handle, name) in enumerate(NAMES.items())
)
TRADING = list(NAMES)[-TRADERS:]
WORKBOOK = """
스탯
스탯 | 기본
소지금 | 100

상점
아이템명 | 가격
사과 | 5

랜덤박스
박스명 | 가격 | 아이템 | 확률
상자 | 3 | 금구슬 | 1
상자 | | 은구슬 | 2
상자 | | 쇠구슬 | 3
"""


class Crowd:
    def __init__(self, server, seed, is_late=lambda: False):
        self.server, self.is_late = server, is_late
        self.commands = []
        self._opened = 0
        for handle in ("gm", *NAMES):
            server.user(handle)
        handles = list(NAMES)
        parts = [
            *((self._duel, (n, handles[2 * n], handles[2 * n + 1])) for n in range(DUELS)),
            *((self._chat, (handle, True)) for handle in handles[2 * DUELS : -TRADERS]),
            *((self._trade, pair) for pair in zip(TRADING[::2], TRADING[1::2], strict=True)),
            *((self._chat, (f"stranger{n}", False)) for n in range(STRANGERS)),
        ]
        self.people = [
            part(random.Random(f"{seed}/{n}"), map(f"{n}x{{}}".format, count()), *arguments)
            for n, (part, arguments) in enumerate(parts)
        ]
        self._seen = []

    def step(self):
        """Everyone who can act does. Returns whether anyone has more to do."""
        if (posts := self.server.bot_posts) != self._seen or not self.commands:
            self._seen = posts
            self.people = [person for person in self.people if next(person, "done") != "done"]
        return bool(self.people)

    def _ask(self, ids, handle, text, visibility="unlisted", parent=None):
        options = {"parent": parent, "status_id": next(ids), "late": self.is_late()}
        asked = self.server.mention(handle, text, visibility, **options)
        self.commands.append(asked)
        while not any(post.parent == asked.id for post in self._seen):
            yield

    def _chat(self, chance, ids, handle, on_roster):
        turn = chance.randrange(DUELS)
        for _ in range(5):
            while self._opened < turn:  # so that the evening stays busy throughout
                yield
            secretly = on_roster or chance.random() < 0.2
            text = chance.choice(["[D50]", "[2D6+4]", "(굴린다.) [1D100]", *["[상태]"] * 3 * on_roster])
            yield from self._ask(ids, handle, text, "direct" if secretly else "unlisted")
            turn = min(turn + 1, DUELS)

    def _trade(self, chance, ids, *pair):
        """Each in turn buys 2 apples, gives the other an apple and 7 coins, and draws twice."""
        turn = chance.randrange(DUELS // 2)
        for me, other in (pair, pair[::-1]):
            gifts = (f"[양도/사과/{NAMES[other]}]", f"[양도/7코인/{NAMES[other]}]")
            for text in ("[구매/사과/2]", gifts[0], "[랜덤박스]", gifts[1], "[랜덤박스]"):
                while self._opened < turn:
                    yield
                told = self._notices_to(other)
                yield from self._ask(ids, me, text)
                while text in gifts and self._notices_to(other) == told:
                    yield
                turn = min(turn + 1, DUELS)

    def _notices_to(self, handle):
        return sum(post.direct and post.to == (handle,) for post in self._seen)

    def _duel(self, chance, ids, number, *fighters):
        def thread():
            return [post for post in self._seen if not post.direct and set(post.to) == set(fighters)]

        def move(handle, text):
            return self._ask(ids, handle, text, parent=thread()[-1].id)

        # Duels are numbered, and their secrets seeded, as they open: so these come in order and never late.
        while self._opened < number or len(self._seen) < number * POSTS_BETWEEN_OPENINGS:
            yield
        self._opened += 1
        opening = "[전투/{}/{}]".format(*map(NAMES.get, fighters))
        self.commands.append(self.server.dm("gm", opening, status_id=next(ids)))
        while not thread():
            yield
        for handle in fighters:
            yield from move(handle, "(자세를 잡는다.) [선공]")
        unused = set(fighters)
        while "열쇠" not in thread()[-1].text:
            if not (prompt := re.search(r"다음: (\S+) (.*)", thread()[-1].text)):
                yield  # a window
                continue
            mover = next(handle for handle in fighters if NAMES[handle] == prompt[1])
            defending, skill = "[방어]" in prompt[2], SKILL_OF[mover] if mover in unused else None
            declaration = chance.choice(["[방어]", "[반격]"]) if defending else "[공격]"
            if skill != "고정피해" and not (skill and defending):
                if chance.random() < 0.4:
                    yield from move(mover, f"[D50] {declaration}")
                    continue
                skill = None
            yield from move(mover, "[D50]")
            if skill:
                unused.remove(mover)
                posts = len(thread())
                yield from self._ask(ids, mover, f"[{skill}]", "direct")
                while skill == "고정피해" and len(thread()) == posts:
                    yield
            yield from move(mover, f"간다. {declaration}")
