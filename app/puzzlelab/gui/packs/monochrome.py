"""The black-and-white deck. A card's colour is its frame: white, chequered or black.

Greys and fine textures do not survive a photocopier, and any pattern inside a symbol would be taken
for its shading. So the symbols are always black on white, and the colour lies outside them.
"""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from puzzlelab.gui.packs.ink import INK
from puzzlelab.gui.setgame.painter import STANDARD, Inks, draw_card
from puzzlelab.gui.widgets.canvas import grown, rounded
from puzzlelab.setgame.cards import BorderedCard, Card

WHITE, CHEQUERED, BLACK = range(3)
BLACK_INK = Inks((INK, INK, INK), STANDARD.names)
_FRAME = 0.14
"""Its width, as a share of the card's short side."""


def draw_frame(painter: QPainter, box: QRectF, colour: int, share: float = _FRAME) -> QRectF:
    """Gives the white window within it."""
    width = share * min(box.width(), box.height())
    rounded(painter, box, 1.5, INK if colour == BLACK else "white", INK, 0.9)
    if colour == CHEQUERED:
        squares = _squares(box.width(), box.height(), width / 2)
        painter.fillPath(squares.translated(box.topLeft()), QColor(INK))
    window = grown(box, -width)
    if colour == BLACK:
        rounded(painter, window, 1.5, "white")
    return window


def draw_monochrome(painter: QPainter, box: QRectF, card: Card) -> None:
    window = grown(draw_frame(painter, box, card.colour), -1)
    inset = 0.88 if isinstance(card, BorderedCard) else 1  # to keep the symbols off their border
    draw_card(painter, window, card, BLACK_INK, "white", inset)


@lru_cache(maxsize=8)
def _squares(width: float, height: float, side: float) -> QPainterPath:
    """Two deep. Odd counts make the four corners alike."""
    columns, rows = (2 * round((length / side - 1) / 2) + 1 for length in (width, height))
    across, down = width / columns, height / rows
    path = QPainterPath()
    for row in range(rows):
        for column in range(row % 2, columns, 2):
            if min(row, column, rows - 1 - row, columns - 1 - column) < 2:
                path.addRect(QRectF(column * across, row * down, across, down))
    return path
