"""The boxes in which cards lie, as large as the room allows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF

from puzzlelab.setgame.cards import MOST_CARDS

_GAP = 0.075
"""The gap between cards, as a share of their long side."""
_SLIMMEST = 0.62
"""The least that a card's short side may be, as a share of its long one."""


@dataclass(frozen=True)
class CardGrid:
    cells: list[tuple[int, int]]
    """The row and column of each place."""
    boxes: list[QRectF]

    def nearest(self, start: int, way: tuple[int, int], places: Iterable[int]) -> int | None:
        """Of the places that lie this way, down and right, the one most nearly straight ahead."""
        (row, column), (down, right) = self.cells[start], way
        ahead = []
        for place in places:
            rows, columns = self.cells[place][0] - row, self.cells[place][1] - column
            if (distance := rows * down + columns * right) > 0:
                ahead.append((abs(rows * right + columns * down), distance, place))
        return min(ahead)[-1] if ahead else None


@dataclass(frozen=True)
class FillOrder:
    """The order in which places fill: down columns of `length`, or along rows of that length."""

    length: int
    by_rows: bool = False
    stoutest: float = 0.76
    """The most that a card's short side may be, as a share of its long one."""

    def cell(self, place: int) -> tuple[int, int]:
        line, along = divmod(place, self.length)
        return (line, along) if self.by_rows else (along, line)

    def extent(self, count: int) -> tuple[int, int]:
        """The rows and columns that so many places take."""
        lines = max(1, math.ceil(count / self.length))
        return (lines, self.length) if self.by_rows else (self.length, lines)


_ONE_ROW = FillOrder(3, by_rows=True)
_MOST_GROWTH = 15
"""The most cards that a game is expected to add: five deals in a row with no set."""


def _in_one_game(count: int, usual: int) -> bool:
    return abs(count - usual) <= _MOST_GROWTH


def as_dealt(count: int, usual: int = 0) -> FillOrder:
    """Three rows, so that three more cards make a new column. Some sizes fit other rows better.

    A table that has grown from its `usual` size keeps the rows that it had.
    """
    if count <= _ONE_ROW.length:
        return _ONE_ROW
    if 0 < usual < count and _in_one_game(count, usual):
        count = usual
    if count > MOST_CARDS:
        return FillOrder(math.ceil(math.sqrt(0.7 * count)))
    return FillOrder(2 if count in (4, 8, 10) else 3)


def _span(cards: int, side: float, gap: float = _GAP) -> float:
    return cards * (side + gap) - gap


def _long_side(shape: QSizeF, rows: int, columns: int, area: QRectF) -> float:
    return min(
        area.width() / _span(columns, shape.width()), area.height() / _span(rows, shape.height())
    )


def _card_shape(pattern: FillOrder, counts: Sequence[int], area: QRectF) -> QSizeF:
    """A card with a long side of 1, lying or standing, whichever makes the cards larger."""

    def short_side(room: float, cards: int, other_room: float, other_cards: int) -> float:
        filling = (room / max(other_room, 1) * _span(other_cards, 1) + _GAP) / cards - _GAP
        return min(max(filling, _SLIMMEST), pattern.stoutest)

    def size(shape: QSizeF) -> float:
        return sum(_long_side(shape, *pattern.extent(count), area) for count in counts)

    rows, columns = pattern.extent(counts[0])
    lying = QSizeF(1, short_side(area.height(), rows, area.width(), columns))
    standing = QSizeF(short_side(area.width(), columns, area.height(), rows), 1)
    return max(lying, standing, key=size)


def place_cards(
    count: int, area: QRectF, pattern: FillOrder | None = None, usual: int | None = None
) -> CardGrid:
    """The cards have the shape that suits the `usual` number, so they never turn as more come."""
    pattern = pattern or as_dealt(count)
    counts = [count]
    if usual and _in_one_game(count, usual) and pattern != _ONE_ROW:
        counts = [usual, usual + pattern.length]
    (rows, columns), (_, usual_columns) = pattern.extent(count), pattern.extent(counts[0])
    shape = _card_shape(pattern, counts, area)
    side = _long_side(shape, rows, columns, area)
    # Cards take whole pixels, to be crisp. What that leaves over goes to the gaps.
    exact, gap = shape * side, _GAP * side
    width, height = max(1, int(exact.width())), max(1, int(exact.height()))
    # Where there is room for a further column beside the usual ones, those stay put.
    left = min(
        area.center().x() - _span(min(columns, usual_columns), exact.width(), gap) / 2,
        area.right() - _span(columns, exact.width(), gap),
    )
    top = area.center().y() - _span(rows, exact.height(), gap) / 2
    cells = [pattern.cell(place) for place in range(count)]
    across, down = exact.width() + gap, exact.height() + gap
    boxes = [
        QRectF(round(left + column * across), round(top + row * down), width, height)
        for row, column in cells
    ]
    return CardGrid(cells, boxes)
