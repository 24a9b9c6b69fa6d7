import pytest

from josagye.chat.replies import plain_answer
from josagye.dice.notation import looks_like_dice

YES = [
    "네",
    "@josagye 네!!",
    "[네]",
    "ㅇㅇ",
    "넵ㅎㅎ",
    "네, 쓸게요. 감사합니다",
    "체력교환을 사용하겠습니다",
    "OK",
    "예.",
]
NO = [
    "아니요",
    "ㄴㄴ",
    "안 쓸게요ㅠㅠ",
    "네 안 쓸래요",
    "체력교환 사용하지 않겠습니다",
    "사용 안 함",
    "no",
    "취소할게요",
]
NEITHER = [
    "",
    "네?",
    "체력교환",
    "감사합니다",
    "네가 먼저 해",
    "예전에 썼어요",
    "네 근데 잠깐만요",
    "쓸까요",
    "네" * 99,
]


@pytest.mark.parametrize(("texts", "answer"), [(YES, True), (NO, False), (NEITHER, None)])
def test_only_a_plain_answer_is_one(texts, answer):
    assert {text: plain_answer(text, ["체력교환"]) for text in texts} == dict.fromkeys(texts, answer)


def test_an_attempt_at_dice_is_told_from_prose():
    dice = [
        "3d6*5",
        "1d100<=50",
        "1D20+힘",
        "2d6/2",
        "D50 굴림",
        "다이스/3d6<4",
        "주사위",
        "d%",
        "1.5d6",
        "2d*3",
    ]
    prose = [
        "웃음",
        "D-3",
        "D-day",
        "R2D2",
        "3D 안경",
        "D3 구역",
        "color:#3d6",
        "주사위를 던진다",
        "웃으며 [D50]",
    ]
    assert [text for text in dice + prose if looks_like_dice(text)] == dice
