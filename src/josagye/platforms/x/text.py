"""Text as X weighs it, and as it must be to go up: distinct, and without a link.

The counter is ours because twitter-text-parser does not import on Python 3.12.
"""

import hashlib
import re
import unicodedata

MAX_WEIGHT = 280
LINK_WEIGHT = 23

# © and ® are light by their range, but may be taken for emoji.
_LIGHT = re.compile("[\x00-\xa8\xaa-\xad\xaf-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")
_PATH = r"(?::\d+)?(?:[/?#](?:[!-~]*[A-Za-z0-9/=_#+-])?)?"
_FULL_LINK = re.compile(rf"https?://(?P<host>(?:[\w-]+\.)+[^\W\d_]{{2,}}){_PATH}", re.IGNORECASE)
_ANY_LINK = re.compile(rf"{_FULL_LINK.pattern}|(?<![A-Za-z0-9-])(?:[A-Za-z0-9-]+\.)+[A-Za-z]{{2,}}", re.I)
_LONGEST_LABEL = 63
_DOT_BEFORE_A_LETTER = re.compile(r"(?<=\S)\.(?=[^\W\d_])")
_TAG_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"


def weight(text: str) -> int:
    """Never less than X's count. It is more for a joined emoji, and for what only looks like a domain."""
    text = unicodedata.normalize("NFC", text)
    return _letters(text) + sum(_link(link) - _letters(link[0]) for link in _ANY_LINK.finditer(text))


def without_links(text: str, own_handle: str) -> str:
    """The address of one of the bot's posts goes. Any other can still be read and typed, but not followed."""
    own_post = rf"\s?https://x\.com/{re.escape(own_handle)}/status/\d+"
    text = _FULL_LINK.sub(_spelled_out, re.sub(own_post, "", text))
    # X links a bare `J.Kim` or `abc.한국` too. A zero-width space stops that and leaves the name as it looks.
    return _DOT_BEFORE_A_LETTER.sub(".\u200b", text).strip()


def tag(key: str) -> str:
    """What ends a post, so that X takes it for no repeat and the bot can find it again."""
    digest = hashlib.sha256(key.encode()).digest()
    return " ·" + "".join(_TAG_LETTERS[byte % len(_TAG_LETTERS)] for byte in digest[:4])


def _letters(text: str) -> int:
    return 2 * len(text) - len(_LIGHT.findall(text))


def _link(link: re.Match[str]) -> int:
    if link["host"] is None:  # a link only if its ending is on X's list, which grows
        return max(LINK_WEIGHT, len(link[0]))
    labels = link["host"].split(".")
    sizes = (len(label) if label.isascii() else len(b"xn--" + label.encode("punycode")) for label in labels)
    return LINK_WEIGHT if max(sizes) <= _LONGEST_LABEL else _letters(link[0])


def _spelled_out(link: re.Match[str]) -> str:
    return link[0].partition("://")[2].replace(".", "(.)")
