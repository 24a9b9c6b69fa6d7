"""What a writer probably meant, for the mistakes that people commonly make."""

import re

from josagye.text import fold

# Each is tried on a whole unknown name, folded.
_IN_NAMES = (
    (r"그외", "효과에서는 아니면 → 효과로 씁니다."),
    (r"만약.+", "‘만약’ 없이 조건 → 효과로 쓰거나, 만약(조건, 맞을 때, 아닐 때)로 씁니다."),
    (r"(대상|일행|부여자)의?.+", "남의 값은 대상.체력처럼 점으로 잇습니다."),
    (r"이|가|은|는|을|를|과|와|로", "조사는 {이가}, {은는}, {을를}처럼 둘을 붙여 씁니다."),
    (r".+(그리고|또는|and|or).+", "조건은 ‘그리고’, ‘또는’으로 잇고 앞뒤를 띄어 씁니다."),
    (r".+(이상|이하|초과|미만)", "크기는 힘 >= 3처럼 비교합니다."),
    (r"[0-9]+d", "주사위는 D20이나 1D20처럼 씁니다."),
    (r"[0-9]*d[가-힣].*|.*[가-힣]d[0-9]+", "주사위에 이름을 넣으려면 (힘)D6, 1D(방어)처럼 괄호로 감쌉니다."),
    (r"[0-9]+[^0-9]{1,3}|.+x[0-9]+", "숫자에는 단위를 붙이지 않고, 곱셈은 *로 씁니다."),
)
# Each is tried on the start of what could not be read.
_IN_EFFECTS = (
    (r"[-+−]=?[^>]", "더하거나 빼려면 체력: -1처럼 이름 뒤에 쌍점(:)을 찍습니다."),
    (r"[<>≤≥≠!][^→⇒]*$", "조건 뒤에는 힘 >= 3 → 효과처럼 화살표(->)를 씁니다."),
)


def for_unknown_name(key: str) -> str:
    return next((advice for pattern, advice in _IN_NAMES if re.fullmatch(pattern, key[:80])), "")


def for_unreadable_effect(rest: str) -> str:
    rest = re.sub("[-=]>", "→", fold(rest))
    return next((advice for pattern, advice in _IN_EFFECTS if re.match(pattern, rest)), "")
