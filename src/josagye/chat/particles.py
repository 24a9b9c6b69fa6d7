"""Korean particles that agree with the word before them.

Written here because es-hangul and pyjosa go wrong after digits, and tossi has been dormant since 2018.
"""

import re

_RIEUL = 8  # index of ㄹ among a syllable's final consonants
_DIGITS = "영일이삼사오육칠팔구"
_ASIDE = re.compile(r"\s*\([^()]*\)\s*$")


def _final_consonant(word: str) -> int:
    """The index of the word's last final consonant as it is read aloud; 0 after a vowel."""
    spoken = re.sub(r"[\W_]+$", "", _ASIDE.sub("", word) or word)
    last = spoken[-1:].lower()
    if last and last in "0123456789":
        last = _DIGITS[int(last)]  # 십, 백, 천 and 만 take the same particles as 영
    if "가" <= last <= "힣":
        return (ord(last) - ord("가")) % 28
    # Latin letters can only be guessed at; these endings are nearly always read with a final consonant.
    if last == "l":
        return _RIEUL
    return int(spoken.lower().endswith(("m", "n", "ng", "ck")))


def attach(word: object, after_consonant: str, after_vowel: str) -> str:
    final = _final_consonant(str(word))
    if final == _RIEUL and after_consonant == "으로":
        final = 0
    return f"{word}{after_consonant if final else after_vowel}"


# Named as a writer would name them, for use in wording: {{ name|이가 }}.
PARTICLES = {
    "이가": ("이", "가"),
    "은는": ("은", "는"),
    "을를": ("을", "를"),
    "과와": ("과", "와"),
    "으로": ("으로", "로"),
}
