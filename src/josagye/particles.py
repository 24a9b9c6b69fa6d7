"""Korean particles that agree with the word before them.

Written here because es-hangul and pyjosa go wrong after digits, and tossi has been dormant since 2018.
"""

import re
import unicodedata

_RIEUL = 8  # index of ㄹ among a syllable's final consonants
# Signs that are read by their names. 십, 백, 천 and 만 take the same particles as 영.
_READ_AS = dict(zip("0123456789ㄹ", "영일이삼사오육칠팔구을", strict=True))
_ASIDE = re.compile(r"\([^()]*\)\W*$")
_HEARD = 80  # nothing before a word's last letters can matter


def _final_consonant(word: str) -> int:
    """The index of the word's last final consonant as it is read aloud; 0 after a vowel."""
    if "가" <= word[-1:] <= "힣":  # nearly every word, and no pattern need be tried
        return _final_of(word[-1])
    word = unicodedata.normalize("NFC", word[-_HEARD:]).replace("%", "퍼센트")
    words = re.findall(r"[^\W_]+", _ASIDE.sub("", word)) or re.findall(r"[^\W_]+", word)
    if not words:
        return 0
    spoken = unicodedata.normalize("NFKC", words[-1]).lower()
    last = _READ_AS.get(words[-1][-1]) or _READ_AS.get(spoken[-1], words[-1][-1])
    if "가" <= last <= "힣":
        return _final_of(last)
    if "ㄱ" <= last <= "ㅎ":  # every consonant's name ends in one
        return 1
    # Latin letters can only be guessed at; these endings are nearly always read with a final consonant.
    if spoken.endswith("l") or spoken == "r":
        return _RIEUL
    return int(spoken.endswith(("m", "n", "ng", "ck")))


def _final_of(syllable: str) -> int:
    return (ord(syllable) - ord("가")) % 28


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
