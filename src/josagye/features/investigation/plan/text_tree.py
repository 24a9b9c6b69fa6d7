"""The map as text."""

from collections.abc import Iterator

from josagye.features.investigation.plan.outline import Entry


def text_tree(places: list[Entry]) -> str:
    lines = []
    # Not recursive, since a corridor may have more rooms than Python has frames.
    waiting = [(place, "", "", True) for place in reversed(places)]
    while waiting:
        entry, branch, indent, is_place = waiting.pop()
        name = f"〈{entry.name}〉" if is_place else entry.name
        lines.append(branch + " · ".join([name, *notes(entry)]))
        below = [(point, False) for point in entry.points] + [(place, True) for place in entry.beyond]
        for position, (each, is_place) in enumerate(reversed(below)):
            fork, rail = ("├─ ", "│  ") if position else ("└─ ", "   ")
            waiting.append((each, indent + fork, indent + rail, is_place))
    return "\n".join(lines)


def notes(entry: Entry) -> Iterator[str]:
    yield from entry.marks
    if not entry.is_reachable:
        yield "닿을 수 없음"
    for label, values in (("조건", entry.needs), ("효과", entry.gives), ("여는 곳", entry.unlocks)):
        if values:
            yield f"{label}: {', '.join(values)}"
