"""Workbooks of random battle rules, all of which pass the check."""

from tests.features.battles.fights import action, enemy, item, pattern, stat, status, text_of
from tests.support.workbooks import workbook

STATUSES = ("독", "가시", "광기", "수호")
ACTIONS = ("공격", "연격", "비기", "기도", "술식")
AIMS = ("적", "적", "적 2", "적 전원", "무작위 적", "무작위 적 2", "자신", "아군", "아군 전원", "쓰러진 아군")
WHOM = ("자신", "대상", "대상", "대상", "적 전원", "아군 전원", "무작위 적", "무작위 아군")
AMOUNTS = (
    *("1D6", "힘 + 1D10", "2", "대상.힘 * 1.5", "라운드", "합계(아군.힘) / 3", "독 * 2", "기세", "25"),
    "1D4 + 0 * 비밀",  # the hidden stat is in the sum, but decides nothing
    "6 / (1D6 - 1)",  # one time in six, a fault
)
CONDITIONS = ("체력 < 25", "라운드 > 1", "독 = 0", "인원(적) > 1", "4 / (라운드 - 2) < 9")
TRIGGERS = ("라운드_시작", "라운드_끝", "공격_시", "피격_시", "피격_후", "쓰러질_때")


def random_book(random, secret=1):
    return workbook(random_text(random, secret))


def random_text(random, secret=1):
    """`secret` is what each character has of the hidden stat 비밀, and makes no other difference."""
    pick, has_field = random.choice, random.random() < 0.4

    def maybe(chance, **cells):
        return {header: cell for header, cell in cells.items() if random.random() < chance}

    def effect(deals_damage):
        choices = [
            f"회복({pick(WHOM)}, {pick(AMOUNTS)})",
            f"부여({pick(WHOM)}, {pick(STATUSES)})",
            f"부여({pick(WHOM)}, {pick(STATUSES)}, 1D3)",
            f"해제({pick(WHOM)}, {pick(STATUSES)})",
            f"{pick(('', '대상.'))}{pick(('체력', '힘', '기세', '소지금', '물약', '독'))}: {pick('+-')}1D4",
            f"초기화(자신, {pick(ACTIONS)})",
            "비밀: 1D4",
            "비밀 > 3 → 비밀: -1",
            '"{시전자}{이가} {대상}에게 {1D6}"',
            "1D20 = 1 → 퇴장(대상)",
            *[f"피해({pick(WHOM)}, {pick(AMOUNTS)})"] * (8 * deals_damage),
            *["옮기기(대상, 1D4, 1D4)"] * has_field,
        ]
        return pick(choices)

    def effects(deals_damage=True):
        return "; ".join(effect(deals_damage) for _ in range(random.randint(1, 3)))

    def limits():
        reach = maybe(0.4 * has_field, 사거리=pick((1, 2, "힘")))
        cost = pick(("소지금: 3", "체력: 5", "기세: 1", "독: 1"))
        condition = pick((*CONDITIONS, "대상.체력 > 9", '대상.행동 = ""'))
        return reach | maybe(0.2, 쿨타임=2, 횟수=2, 하루_횟수=3, 비용=cost, 조건=condition)

    def random_action(name):
        prepared = {"준비": f"위력 = {pick(('1D10', '힘 / 3', '1D6 + 0 * 비밀'))}"}
        extras = maybe(0.5, 대응="방어, 반격", 우선순위=random.randint(-1, 2), 문구="{대상} {위력}")
        return action(name, pick(AIMS), 효과=f"피해(대상, 위력); {effects()}", **prepared | extras | limits())

    def random_status(name):
        triggers = {each: effects(each not in ("공격_시", "피격_시")) for each in TRIGGERS}
        triggers["피격_시"] += "; 피해량 = 피해량 * 80%"
        return status(
            name,
            지속=pick((1, 3, "2턴", "다음 차례", "전투 내내", "1시간")),
            중첩=random.randint(1, 3),
            **maybe(0.3, 특성=pick(("행동 불가", "도발", "엄호")), **triggers),
            **maybe(0.4, 보정=pick(("힘: 2", "힘: -힘*50%", "체력: 5", "비밀: 1D4"))),
        )

    rows = [
        action("돌격", 준비="위력 = 1D8", 대응="방어, 반격", 효과="피해(대상, 위력)"),
        *map(random_action, ACTIONS),
        action("방어", "공격자", 효과="위력: -1D6", **limits()),
        action("부활", "쓰러진 아군", 효과="회복(대상, 1D10)"),
        action("반격", "공격자", 효과=effects(), **limits()),
        *[action("이동", "칸", 사거리=2, 효과="옮기기(자신, 칸)")] * has_field,
        *map(random_status, STATUSES),
        stat("체력", **maybe(0.6, 최대="30 + 힘", 변할_때="기세: 1")),
        stat("기세", 범위=pick(("전투", "공용", "개인")), **maybe(0.3, 변할_때="체력: -1")),
        stat("비밀", 공개=pick(("본인", "비밀"))),
        item("물약", 대상=pick(("자신", "아군", "적", "누구나")), 효과=effects().replace("대상", "자신")),
        enemy("용", 체력="20 * 인원(적) + 1D6", 힘=6, **maybe(0.5, 스킬=pick(STATUSES))),
        *(
            pattern("용", name, 확률=random.randint(1, 3), **maybe(0.3, 조건=pick(CONDITIONS), 대사="크앙"))
            for name in (*random.sample(ACTIONS, 3), "방어", "넘기기", *["이동"] * has_field)
        ),
    ]
    kind = {"진행": pick(("차례", "동시", "진영")), "라운드": random.randint(2, 5)}
    kind |= maybe(
        0.4, 선공="1D6", 순서="힘 + 6 / (1D12 - 1)", 순서_갱신=pick(("매 라운드", "교대")), 선언="비밀"
    )
    kind |= maybe(0.3, 공통_상태=pick(STATUSES), 쓰러져도_행동="O", 적_조종="운영진", 기본_행동=pick(ACTIONS))
    kind |= maybe(
        0.3, 패배_조건="합계(아군.체력) < 9", 판정="평균(아군.체력)", 승리_효과="소지금: 4 / (1D4 - 1)"
    )
    kind |= {"전장": "4x4", "시작_위치": "A1, B1 / C2 / D4", "칸_인원": 2} if has_field else {}
    people = [
        f"{name} | p{n} | {20 + n * 4} | {2 + n} | {secret} | 10 | 물약: 2" for n, name in enumerate(NAMES)
    ]
    roster = "\n".join(["명단", "이름 | 아이디 | 체력 | 힘 | 비밀 | 소지금 | 소지품", *people])
    return text_of(*rows, roster=roster, **kind)


NAMES = ("하린", "서아", "도윤", "나래")
SIDES = ("하린 / 도윤", "하린 서아 / 도윤 나래", "하린 서아 도윤 / 용 용", "하린 용 / 서아 도윤 / 나래")
