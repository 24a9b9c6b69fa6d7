"""What a character has been shown. Only that is ever repeated to them, suggested or put on a button."""

import re
from collections.abc import Iterable
from dataclasses import replace

from josagye.features.investigation.records import SEEN, Description, Seen
from josagye.referee.context import Context
from josagye.text import fold

_BRACKET = re.compile(r"[\[［【]([^\[\]［］【】\n]{1,130})[\]］】]")
_LEADING_VERB = re.compile(r"^\s*(?:조사|진입|이동)\s*[/／]")


def brackets_in(text: str) -> list[str]:
    """The insides, as written."""
    return [inner.strip() for inner in _BRACKET.findall(text) if inner.strip()]


def name_in(bracket: str) -> str:
    """`책상`, from that or from `조사/책상`."""
    return _LEADING_VERB.sub("", bracket).strip()


def seen_by(context: Context, who: str) -> Seen:
    return context.records.get(SEEN, who) or Seen()


def shown_words(context: Context, who: str, place: str, in_the_open: bool) -> set[str]:
    """Folded. With `place` empty, the names of places. What came by DM is not repeated in the open."""
    prefix, words = f"{fold(place)}/", seen_by(context, who).words.items()
    return {
        key.removeprefix(prefix)
        for key, openly in words
        if key.startswith(prefix) and (openly or not in_the_open)
    }


def note_words(context: Context, who: str, place: str, names: Iterable[str], in_the_open: bool) -> None:
    seen = seen_by(context, who)
    keys = (f"{fold(place)}/{fold(name)}" for name in names)
    words = {**seen.words, **{key: in_the_open or seen.words.get(key, False) for key in keys}}
    if words != seen.words:
        context.records.put(SEEN, who, replace(seen, words=words))


def note_text(context: Context, who: str, place: str, text: str, in_the_open: bool) -> None:
    """Its brackets count whether or not they lead anywhere, so that nothing here depends on what exists."""
    names = [name_in(bracket) for bracket in brackets_in(text)]
    for scope in {place, ""}:
        note_words(context, who, scope, names, in_the_open)


def note_arrival(context: Context, who: str, place: str, text: str, in_the_open: bool) -> None:
    note_words(context, who, "", [place], in_the_open)
    note_text(context, who, place, text, in_the_open)
    seen = seen_by(context, who)
    descriptions = {**seen.descriptions, fold(place): Description(text, in_the_open)}
    context.records.put(SEEN, who, replace(seen, descriptions=descriptions))


def rename_place(context: Context, before: str, after: str) -> None:
    """For all who have been there. The old name is kept too, as the import may be taken back."""
    old, new = fold(before), fold(after)
    for who, seen in list(context.records.live(SEEN).items()):
        if description := seen.descriptions.get(old):
            inside = (key for key in seen.words if key.startswith(f"{old}/"))
            words = {new + key.removeprefix(old): seen.words[key] for key in inside}
            descriptions = {**seen.descriptions, new: description}
            context.records.put(SEEN, who, Seen({**seen.words, **words}, descriptions))
