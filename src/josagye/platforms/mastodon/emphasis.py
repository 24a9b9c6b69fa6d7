"""Asterisks that mean "times", on servers that take a pair of them for emphasis.

There `[3d6*5] [3d6*5]` is served as `[3d6<em>5] [3d6</em>5]`, which would read as two rolls of 3D65.
"""

import re

ASTERISKS = {"em": 1, "strong": 2}  # how many on each side, by the tag that they become
# Stand for the two ends of an emphasis until the text around them is known. Parsed HTML holds no NUL.
_OPENS, _CLOSES = "\0<", "\0>"
_END = re.compile(r"(\0[<>]\d)")
_OPERANDS = re.compile(r"[\w)]\0[\w(-]|\d *\0 *\d")
_NEAR = 8  # characters on each side of an end that can tell what it is
_TIMES = re.compile(r"(?<=[\d)])\*(?=[\w(-])|(?<=\w)\*(?=[\d(])")


def ends_of(tag: str) -> tuple[str, str]:
    return f"{_OPENS}{ASTERISKS[tag]}", f"{_CLOSES}{ASTERISKS[tag]}"


def restore_asterisks(marked: str) -> str:
    """An emphasis with an end between two operands gets both ends back. Any other is only styling."""
    pieces = _END.split(marked)
    plain = "".join(pieces[::2])
    opened: list[tuple[int, bool]] = []
    position = 0
    for index in range(1, len(pieces), 2):
        position += len(pieces[index - 1])
        around = f"{plain[max(0, position - _NEAR) : position]}\0{plain[position : position + _NEAR]}"
        multiplies = _OPERANDS.search(around) is not None
        if pieces[index].startswith(_OPENS):
            opened.append((index, multiplies))
        else:
            start, began_so = opened.pop()
            pieces[start] = pieces[index] = "*" * int(pieces[index][-1]) if multiplies or began_so else ""
    return "".join(pieces)


def shield_asterisks(text: str) -> str:
    """For the bot's own arithmetic. The full-width sign is no markup, and reads back alike."""
    return _TIMES.sub("＊", text)
