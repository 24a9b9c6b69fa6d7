"""A status's HTML as the text that its author typed."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from josagye.platforms.mastodon.emphasis import ASTERISKS, ends_of, restore_asterisks
from josagye.text import clean

_PARAGRAPHS = frozenset("p blockquote pre ul ol h1 h2 h3 h4 h5 h6".split())
_LINES = frozenset("li div tr dt dd hr".split())
_UNSEEN = frozenset("script style template rt rp".split())  # ruby is a reading aid and would split a command
# Stand for the edges of blocks until neighbouring ones are merged. Parsed HTML holds no NUL.
_LINE_EDGE, _PARAGRAPH_EDGE = "\0l", "\0p"
_EDGES = re.compile(r"(?:\0[lp]\s*)+")


def plain_text(html: str, handles: Mapping[str, str]) -> str:
    """`handles` has the handle of each mentioned account, by its profile's address."""
    pieces: list[str] = []
    # A stack and no recursion: a remote server may nest as deeply as it likes.
    pending: list[LexborNode | str | None] = [LexborHTMLParser(html).body]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node is not None:
            pending.extend(reversed(_parts(node, handles)))
    text = _EDGES.sub(lambda run: "\n\n" if _PARAGRAPH_EDGE in run[0] else "\n", "".join(pieces))
    return clean(restore_asterisks(text)).replace("\xa0", " ").strip()


def _parts(node: LexborNode, handles: Mapping[str, str]) -> list[LexborNode | str]:
    if node.is_text_node:
        return [node.text_content or ""]
    if not node.is_element_node or node.tag in _UNSEEN:
        return []
    classes = (node.attributes.get("class") or "").split()
    if "quote-inline" in classes:
        return []
    if node.tag == "br":
        return ["\n"]
    if node.tag == "a":
        return [_link(node, classes, handles)]
    if node.tag in ASTERISKS:
        opens, closes = ends_of(node.tag)
        return [opens, *node.iter(include_text=True), closes]
    edge = _PARAGRAPH_EDGE if node.tag in _PARAGRAPHS else _LINE_EDGE if node.tag in _LINES else ""
    return [edge, *node.iter(include_text=True), edge]


def _link(node: LexborNode, classes: list[str], handles: Mapping[str, str]) -> str:
    shown, target = node.text(), node.attributes.get("href") or ""
    if shown.startswith("@") and target in handles:
        return f"@{handles[target]}"
    if target and not re.match(r"[/#]|[A-Za-z][\w+.-]*:", target) and not shown.startswith(("@", "#")):
        return f"[{shown}]({unquote(target)})"  # Markdown made a link of a command and the aside after it
    if "mention" in classes or shown.startswith(("@", "#")) or not target.startswith(("http://", "https://")):
        return shown
    # Some servers cut an address short for display, and some let a link have words of its own.
    is_address = "." in shown and shown.rstrip(".…") in target
    return target if is_address or shown.startswith(("http://", "https://")) else f"{shown} {target} "
