"""The map as a picture: a card for each place, and an arrow from the point that opens it."""

from dataclasses import dataclass

from josagye.chat.canvas import Canvas
from josagye.errors import UserError
from josagye.features.investigation.plan.outline import Entry

_WIDTH, _GAP, _MARGIN, _PADDING = 340, 64, 32, 14
_NAME_HEIGHT, _NOTE_HEIGHT = 28, 20
_MOST_PIXELS = 20_000_000
_PAPER, _CARD, _EDGE, _INK, _FAINT = "#f4f1ea", "#ffffff", "#c9c2b4", "#26221c", "#6f685c"
_LOCK, _KEY, _LOST = "#9a5b00", "#1f6f54", "#b3261e"


@dataclass(frozen=True)
class _Card:
    place: Entry
    x: int
    y: int
    above: "_Card | None"

    def middle_of(self, point: str | None) -> int:
        """The height of that point's name, or of the card's own."""
        y = self.y + _PADDING
        for entry in (self.place, *self.place.points) if point else ():
            if entry is not self.place and entry.name == point:
                break
            y += _height(entry)
        return y + _NAME_HEIGHT // 2

    @property
    def bottom(self) -> int:
        return self.y + 2 * _PADDING + sum(map(_height, (self.place, *self.place.points)))


def draw(places: list[Entry]) -> bytes:
    cards = _lay_out(places)
    width, height = (
        max(card.x for card in cards) + _WIDTH + _MARGIN,
        max(card.bottom for card in cards) + _MARGIN,
    )
    if width * height > _MOST_PIXELS:
        raise UserError("장소와 조사 포인트가 너무 많아 한 장에 그릴 수 없습니다. --out 없이 글로 보세요.")
    canvas = Canvas(width, height, _PAPER, _PAPER)
    if not canvas.can_write("장소"):
        raise UserError("한글 글꼴이 없어 그림을 그릴 수 없습니다. 나눔고딕 같은 글꼴을 설치해 주세요.")
    for card in cards:
        _draw_card(canvas, card)
        _draw_arrow(canvas, card)
    return canvas.png()


def _lay_out(places: list[Entry]) -> list[_Card]:
    """A column for each depth. No card starts above the one that leads to it."""
    cards: list[_Card] = []
    column: list[tuple[Entry, _Card | None]] = [(place, None) for place in places]
    x = _MARGIN
    while column:
        y, start = _MARGIN, len(cards)
        for place, above in column:
            cards.append(_Card(place, x, max(y, above.y if above else 0), above))
            y = cards[-1].bottom + _MARGIN // 2
        column = [(place, card) for card in cards[start:] for place in card.place.beyond]
        x += _WIDTH + _GAP
    return cards


def _notes(entry: Entry) -> list[tuple[str, str]]:
    notes = [] if entry.is_reachable else [("아무도 닿을 수 없음", _LOST)]
    groups = (("조건", entry.needs, _LOCK), ("효과", entry.gives, _FAINT), ("여는 곳", entry.unlocks, _KEY))
    return notes + [(f"{label}: {', '.join(values)}", colour) for label, values, colour in groups if values]


def _height(entry: Entry) -> int:
    return _NAME_HEIGHT + _NOTE_HEIGHT * len(_notes(entry)) + 4


def _draw_card(canvas: Canvas, card: _Card) -> None:
    left, right, y = card.x + _PADDING, card.x + _WIDTH - _PADDING, card.y + _PADDING
    canvas.panel(
        (card.x, card.y, card.x + _WIDTH, card.bottom), 10, _CARD, _EDGE if card.place.is_reachable else _LOST
    )
    for entry in (card.place, *card.place.points):
        is_place, middle = entry is card.place, y + _NAME_HEIGHT / 2
        if not is_place:
            canvas.line((left, y - 1, right, y - 1), _PAPER)
        marks = (
            canvas.write(" · ".join(entry.marks), right, middle, 12, _FAINT, "rm", 120) if entry.marks else 0
        )
        canvas.write(entry.name, left, middle, 21 if is_place else 16, _INK, "lm", right - left - marks - 8)
        for position, (note, colour) in enumerate(_notes(entry)):
            height = y + _NAME_HEIGHT + (position + 0.5) * _NOTE_HEIGHT
            canvas.write(note, left + 10, height, 13, colour, "lm", right - left - 10)
        y += _height(entry)


def _draw_arrow(canvas: Canvas, card: _Card) -> None:
    if card.above:
        start, end = card.above.middle_of(card.place.opened_by), card.middle_of(None)
        canvas.emblem(0, card.x - _GAP, start, 6, _KEY)
        canvas.line((card.x - _GAP, start, card.x - 18, end), _KEY, 2)
        for offset in (-6, 0, 6):
            canvas.line((card.x - (10 if offset else 18), end + offset, card.x - 1, end), _KEY, 2)
