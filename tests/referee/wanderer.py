"""Players and an operator who send commands at random, most of them plausible."""

import random

from josagye.referee.game_runner import all_running

SETTINGS = """
schedule.first_day = 2027-01-04
homework.first_day = 2027-01-04
map.cells = 3
"""
FACTIONS = {
    "기사단": {"하린": "harin", "서아": "seoa", "지호": "jiho"},
    "마법사단": {"도윤": "doyun", "나래": "narae", "유나": "yuna"},
}
HANDLES = {name: handle for members in FACTIONS.values() for name, handle in members.items()}
SKILLS = ("체력교환", "체력동조", "고정피해", "주사위교환", "반사", "자가회복", "보호막", "수혈", "정찰")
EDITS = ("체력/0", "체력/15", "체력/150", "힘/10", "힘/1", "보호막/30", "뱃지/O", "뱃지/X", "퇴장/X")


class Wanderer:
    def __init__(self, club, seed):
        self.chance = chance = random.Random(seed)
        roster = [
            f"{name},{handle},{faction},5,3,2,{chance.choice(SKILLS)},{chance.choice([30, 90, 200])}"
            for faction, members in FACTIONS.items()
            for name, handle in members.items()
        ]
        self.club = club(SETTINGS, roster, seed)
        self.club.do("clock 2027-01-04 12:00")

    def open_moves(self):
        """Who is awaited in any game, by handle, and a command that they may send."""
        sandbox = self.club.sandbox
        with sandbox.referee.context(sandbox.now, write=False) as context:
            return [
                (context.people.account_of(player).handle, choice)
                for runner in all_running(context)
                for player in runner.game_type.waiting_for(runner.state)
                for choice in runner.game_type.choices(runner.state, player)
                if choice != "D50"
            ]

    def lineup(self, faction):
        names = self.chance.sample(list(FACTIONS[faction]), self.chance.randint(1, 3))
        return "/".join(f"{cell} {name}" for cell, name in enumerate(names, start=1))

    def players_line(self):
        pick, moves = self.chance.choice, self.open_moves()
        if moves and self.chance.random() < 0.75:
            handle, move = pick(moves)
            return f"{handle}: {'[D50] ' if move in ('공격', '방어', '반격') else ''}[{move}]"
        faction = pick(list(FACTIONS))
        me, other = pick(list(FACTIONS[faction].values())), pick(list(HANDLES))
        return pick(
            [
                *[f"{me} dm: [배치/{self.lineup(faction)}]", f"{me} dm: [스킬]", "wait 61"] * 2,
                f"{me} dm: [스킬/{other}/{pick([5, 20])}]",
                f"{me} dm: [스킬/{other}]",
                f"{me} dm: [교체/{other}]",
                f"{me} dm: [스탯/4/4/2]",
                f"{me}: 로그 [과제]",
                f"{me}: [이의]",
                f"{me}: [대련/{other}]\n{HANDLES[other]}: [수락]",
                f"{me}: [쥐잡기]\n{me}: [참가/도발]\n{HANDLES[other]}: [참가/더블어택]",
                *[f"wait {pick([3, 6, 9]) * 3600}"] * 2,
            ]
        )

    def order(self):
        pick, names = self.chance.choice, [*HANDLES, "이안"]
        one, other, faction = pick(names), pick(names), pick(list(FACTIONS))
        edit, game = pick(EDITS), f"{pick(['duel', 'duel', 'hunt'])}-{pick('123')}"
        move = pick(["선공", "공격", "방어", "반격", "도주", "스킬", "D50", "과제", "시작", f"스킬/{other}"])
        return pick(
            [
                *[f"되돌리기/{one}", f"되돌리기/{one}/더", f"수정/{one}/{edit}", f"대리/{one}/{move}"] * 3,
                *[f"재판정/{one}", f"재판정/{one}/{pick([10, 180])}", f"대타/{one}/{other}"] * 2,
                f"수정/{one}/스킬/{pick(SKILLS)}",
                f"수정/{one}/진영/{faction}",
                f"전투/{one}/{other}",
                *[f"되돌리기/{game}", f"대리/{game}/{move}", pick([f"재판정/{game}", f"전투취소/{game}"])],
                *(f"{verb}/{one}" for verb in ("몰수", "전투취소", "캐릭터퇴장", "과제반려", "과제인정")),
                *(f"{verb}/{one}" for verb in ("해산", "내보내기")),
                f"캐릭터추가/이안/ian/{faction}/4/3/3",
                f"연장/{pick(['배치', '전투', '과제', one])}/{pick(['30', '-30', '지금'])}",
                f"배치승인/{faction}",
                f"배치승인/{faction}/{self.lineup(faction)}",
                f"칸보류/{pick('123')}",
                f"휴전일/{pick(['오늘', '내일'])}",
                f"전리품/{faction}/소모품/{pick(['+1', '-1'])}",
                f"우승/{faction}",
                pick(["일시정지", "재개", "재개", "현황", "공지예약/지금/공지"]),
            ]
        )
