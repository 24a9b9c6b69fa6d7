"""The little that the bot understands of plain Korean: a yes, a no, and whether somebody is only asking."""

import re
from collections.abc import Iterable

from josagye.text import fold, without_mentions_or_links

_LONGEST_ANSWER = 200  # with its mentions
_MOST_LETTERS = 24
_LONGEST_ASIDE = 60  # anything longer is a piece of writing, and its questions are the character's

_DO = "(?:할게|할께|할래|합니다|하겠습니다|해주세요|해줘|해|함)요?"
_USE = f"(?:쓸게|쓸께|쓸래|씁니다|쓰겠습니다|써주세요|써)요?|(?:사용|발동|수락|제출|진행)(?:{_DO})?|{_DO}"
_AGREE = "네|넵|넹|넴|녜|예|옙|응|웅|ᄋᄋ|그래요?|좋아요?|좋습니다|맞아요?|맞습니다|yes|y|okay|ok|오케이"
_DECLINE = "아니요|아니오|아뇨|아니에요|아닙니다|아니|ᄂᄂ|no|n|싫어요?|(?:취소|거절)(?:" + _DO + ")?|패스"
_NOT = f"안(?:{_USE})|(?:쓰|하)지않(?:겠습니다|습니다|을게요?|아요)|미사용"
_POLITE = "감사합니다|고맙습니다|부탁드립니다|부탁드려요|부탁합니다|부탁해요|그대로|지금|아|[을를은는요]"
_ASKING = re.compile(r"(?:요|까|죠|뭐|뭐야|뭐임)\s*[?？]|[나까가]요[\s.!~]*$|뭐예요|뭔가요|뭐에요")
_HESITATING = re.compile(r"(?<!\w)안\s*(?:쓸|써|쓰|씁|씀|사용|할|함|합)|(?:쓰|하)지\s*[않마말]|취소")
_SECOND_THOUGHTS = re.compile(r"^\W*(?:아\W+)?(?:아니|아뇨|아닙|잠깐|잠시)|말고|취소")
_SPOKEN_OF = re.compile(
    r"[\]】］]\s*[은는을를도이가]?\s*(?:안\s*[하해할합함]|하지는?\s*않|할\s*(?:수\s*없|생각은?\s*없)|따[위윈]"
    r"|(?:가능|할\s*수\s*있|해도\s*[되돼될]|되나|언제부터)[^.!\n]{0,12}(?:[?？]|[나까가]요))"
)


def plain_answer(text: str, subject: Iterable[str] = ()) -> bool | None:
    """True for a post that says yes and nothing more, False for a no. It may repeat words of `subject`."""
    if len(text) > _LONGEST_ANSWER:
        return None
    said = fold(re.sub("[ㅎㅋㅠㅜ]", "", without_mentions_or_links(text)))
    letters = re.sub(r"[\W_]", "", said)
    if "?" in said or len(letters) > _MOST_LETTERS:
        return None
    filler = "|".join((*(re.escape(fold(word)) for word in subject), _POLITE))
    token = re.compile(f"(?P<no>{_NOT}|{_DECLINE})|(?P<yes>{_USE}|{_AGREE})|{filler}")
    found = list(token.finditer(letters))
    kinds = {match.lastgroup for match in found} - {None}
    if not kinds or "".join(match[0] for match in found) != letters:
        return None
    return "no" not in kinds


def has_second_thoughts(prose: str) -> bool:
    """Whether it begins to say no, and goes on: `아니 노아한테요`"""
    return bool(_SECOND_THOUGHTS.search(prose))


def only_speaks_of_command(text: str) -> bool:
    """Whether the words right after a command deny it or ask about it: `[도주]는 안 해`, `[도주] 되나요?`"""
    return bool(_SPOKEN_OF.search(text))


def is_question(prose: str) -> bool:
    """Whether the words around a command ask about it: `오늘 [과제] 뭐예요?`"""
    return len(prose) <= _LONGEST_ASIDE and bool(_ASKING.search(prose))


def is_hesitant(prose: str) -> bool:
    """Whether they ask about it or take it back: `[체력교환] 안 쓸게요`"""
    return is_question(prose) or (len(prose) <= _LONGEST_ASIDE and bool(_HESITATING.search(prose)))
