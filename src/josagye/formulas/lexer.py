"""Cuts a cell into the grammar's terminals.

Lark's own lexers cannot: names hold spaces and may begin with a digit, a quoted text may hold quotes
within its braces, and only an arrow further on tells `눈 = 3 → …` from `눈 = 3`.
"""

import re
from collections.abc import Iterator

from lark import Token

from josagye.formulas.limits import MAX_DEPTH
from josagye.formulas.problems import BadSyntax, quoted

# One character for one, so that positions stay true and quoted texts can be cut from the original.
PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–—‐⇒➔➡⟶*/\r\u2028", "----→→→→×÷\n\n"
)
PLAIN_FORMS |= {ord("＊"): ord("×"), ord("／"): ord("÷")}

_GAP = r"[^\S\n]*"
_KEYWORD = r"(?:그리고|또는|아니면)(?!\w)"
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+"
_WORD_ENDS = rf"(?!{_GAP}(?!그리고|또는|아니면)\w)"
_TOKEN = re.compile(
    rf"""{_GAP}(?:
      (?P<keyword>{_KEYWORD}|(?<=[0-9%])(?:그리고|또는))
    | (?P<dice>(?P<count>{_NUMBER})?{_GAP}[dD]{_GAP}(?:(?P<sides>{_NUMBER}){_WORD_ENDS}|(?=\()))
    | (?P<thousands>[0-9]{{1,3}}(?:,[0-9]{{3}})++(?:\.[0-9]+)?+{_WORD_ENDS})
    | (?P<NUMBER>{_NUMBER}(?:{_GAP}%|{_WORD_ENDS}))
    | (?P<WORD>\w+(?:[^\S\n]+(?!{_KEYWORD})\w+)*)
    | (?P<bracketed>\[[^\[\]\n]*[^\[\]\s]{_GAP}\])
    | (?P<sign>--?>|=>|[<>!=]=|<>|\S|\n)
    )""",
    re.VERBOSE,
)
_SIGNS = {
    **dict.fromkeys(("→", "->", "-->", "=>"), ("_ARROW", "→")),
    **dict.fromkeys(("=", "=="), ("EQUALS", "=")),
    **dict.fromkeys(("≠", "<>", "!="), ("COMPARE", "≠")),
    **dict.fromkeys(("≤", "≦", "<="), ("COMPARE", "≤")),
    **dict.fromkeys(("≥", "≧", ">="), ("COMPARE", "≥")),
    **{sign: ("COMPARE", sign) for sign in "<>"},
    **{sign: ("PLUS_MINUS", sign) for sign in "+-"},
    **{sign: ("TIMES_DIVIDE", sign) for sign in "×÷"},
    **{sign: ("_BREAK", sign) for sign in ";\n"},
    "(": ("_OPEN", "("),
    ")": ("_CLOSE", ")"),
    ",": ("_COMMA", ","),
    ":": ("_COLON", ":"),
    ".": ("_DOT", "."),
    "그리고": ("_AND", "그리고"),
    "또는": ("_OR", "또는"),
    "아니면": ("_ELSE", "아니면"),
}
# Phones change quotes as they please, so where the proper closing one is missing another will do.
_CLOSING_QUOTES = {'"': ('"', "”“"), "“": ("”", '"“'), "”": ("”", '"'), "'": ("'", "’"), "‘": ("’", "'")}
_ENDS_A_LINE = ("NUMBER", "WORD", "STRING", "_CLOSE")  # after anything else, it goes on below
_STRAY = {
    "%": "%는 30%처럼 숫자 바로 뒤에만 씁니다.",
    "&": "‘그리고’를 써 주세요.",
    "|": "‘또는’을 써 주세요.",
    "!": "아님(…)이나 !=를 써 주세요. 글이라면 큰따옴표로 감쌉니다.",
    "~": "범위는 1 <= 눈 <= 5처럼, 무작위 수는 1D6처럼 씁니다.",
    "{": "중괄호는 글 안에서만 씁니다. 식에서는 이름만 적어 주세요.",
    "[": "대괄호 안에 이름을 적고 ]로 닫아 주세요.",
}


def tokenize(source: str) -> Iterator[Token]:
    """The lines that are not empty, with a break between them and a mark before each guarded one."""
    line: list[Token] = []
    separator: list[Token] = []
    guarded = False
    for token in (*_tokens(source), Token("_BREAK", ";")):
        if token.type != "_BREAK":
            line.append(token)
            guarded = guarded or token.type == "_ARROW"
        elif line:
            comma = line[-1].type == "_COMMA"
            if token == ";" or line[-1].type in _ENDS_A_LINE or (comma and not guarded):
                yield from separator
                if guarded:
                    yield Token("_GUARDED", "→")
                yield from line[:-1] if comma else line
                line, separator, guarded = [], [token], False


def _tokens(source: str) -> Iterator[Token]:
    plain = source.translate(PLAIN_FORMS).rstrip()
    position = depth = 0
    while found := _TOKEN.match(plain, position):
        group = found.lastgroup or ""
        text, start, position = found[group], found.start(group), found.end()
        if group in ("NUMBER", "WORD"):
            yield Token(group, text, start)
        elif group == "dice":
            if found["count"]:
                yield Token("NUMBER", found["count"], start)
            yield Token("_D", "D", start)
            if found["sides"]:
                yield Token("NUMBER", found["sides"], start)
        elif group == "thousands":
            if depth and ",0" not in text:  # 최소(50,100) has two arguments; nobody writes 000 for one
                text = text.partition(",")[0]
                position = start + len(text)
            yield Token("NUMBER", text, start)
        elif group == "bracketed":
            yield Token("WORD", source[start + 1 : position - 1].strip(), start)
        elif text in _CLOSING_QUOTES:
            position = _end_of_quote(plain, start)
            yield Token("STRING", source[start + 1 : position - 1], start)
        elif text not in _SIGNS:
            advice = '글은 "큰따옴표"로, 기호가 든 이름은 [대괄호]로 감싸 주세요.'
            raise BadSyntax(f"식에 쓸 수 없는 기호 {quoted(source[start])}입니다.", _STRAY.get(text, advice))
        elif text != "\n" or not depth:
            depth += (text == "(") - (text == ")")
            if depth > MAX_DEPTH:
                raise BadSyntax(f"괄호는 {MAX_DEPTH}겹까지 쓸 수 있습니다.", "식을 나누어 주세요.")
            if depth < 0:
                raise BadSyntax("여는 괄호 없이 닫는 괄호가 있습니다.", "괄호의 짝을 맞춰 주세요.")
            yield Token(*_SIGNS[text], start)
    if depth:
        raise BadSyntax("괄호가 닫히지 않았습니다.", "괄호의 짝을 맞춰 주세요.")


def _end_of_quote(plain: str, start: int) -> int:
    for closing in _CLOSING_QUOTES[plain[start]]:
        braces = 0
        if all(plain.find(quote, start + 1) < 0 for quote in closing):
            continue
        for position in range(start + 1, len(plain)):
            character = plain[position]
            if character in closing and not braces:
                return position + 1
            braces = max(0, braces + (character == "{") - (character == "}"))
    unclosed = "중괄호가" if plain.count("{", start) > plain.count("}", start) else "따옴표가"
    # An unclosed quote pairs off with the next line's, so the cell's last one is seldom at fault.
    odd_lines = (line for line in plain.splitlines() if line.count('"') % 2)
    culprit = next(odd_lines, plain[start:]) if plain[start] == '"' else plain[start:]
    raise BadSyntax(f"{quoted(culprit)}에서 {unclosed} 닫히지 않았습니다.", "짝을 맞춰 주세요.")
