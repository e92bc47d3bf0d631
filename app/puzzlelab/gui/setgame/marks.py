"""The marks on cards. Each means one thing, in every view and both themes."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from puzzlelab.common.wording import Phrase, phrase, tr
from puzzlelab.gui.setgame.painter import corner_radius
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.theme import DARK, LIGHT, colours, faded, font


@dataclass(frozen=True)
class CardMark:
    """A ring always comes with a sign, so that its colour is never all that tells it."""

    meaning: Phrase
    sign: str
    ring: str = ""
    """The ring's colour. With none, the card is faded instead."""
    line: Qt.PenStyle = Qt.PenStyle.SolidLine


# Cards are white in both themes, so their marks do not change with the theme.
_SET_COLOUR = "#0f9488"
PICKED = CardMark(phrase("picked"), "●", DARK.accent)
ON_TABLE = replace(PICKED, meaning=phrase("on your table"))
IN_SET = CardMark(phrase("in this set"), "✓", _SET_COLOUR)
THIRD = CardMark(phrase("the third card of a pair"), "3", _SET_COLOUR, Qt.PenStyle.DotLine)
HINTED = CardMark(phrase("hint"), "?", "#b8449a")
WRONG = CardMark(phrase("not a set"), "!", LIGHT.bad)
COMPLETES = CardMark(phrase("would complete a set"), "✕")
REFUSED = CardMark(COMPLETES.meaning, "✕", LIGHT.bad)

_STROKES: dict[str, list[list[tuple[float, float]]]] = {
    "✓": [[(-0.22, 0.02), (-0.06, 0.18), (0.23, -0.16)]],
    "✕": [[(-0.17, -0.17), (0.17, 0.17)], [(-0.17, 0.17), (0.17, -0.17)]],
    "●": [[(0, 0), (0.001, 0)]],
}
"""Signs that not every font has, as lines in a badge of side 1."""


def badge_side(box: QRectF) -> float:
    return max(13, 1.1 * corner_radius(box) + 9)


def _pen(colour: str | QColor, width: float) -> QPen:
    style, cap = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap
    return QPen(QColor(colour), width, style, cap, Qt.PenJoinStyle.RoundJoin)


def _draw_sign(painter: QPainter, badge: QRectF, sign: str, colour: str) -> None:
    side = badge.width()
    if sign not in _STROKES:
        write(painter, badge, sign, colour, 0.7 * side, bold=True)
        return
    painter.setPen(_pen(colour, side * {"●": 0.36, "✕": 0.08}.get(sign, 0.13)))
    for stroke in _STROKES[sign]:
        painter.drawPolyline([badge.center() + QPointF(x, y) * side for x, y in stroke])


def draw_mark(painter: QPainter, box: QRectF, mark: CardMark, card: QRectF | None = None) -> None:
    """Draw a mark round one card or, given the box of one `card` for its size, round several."""
    radius, side = corner_radius(card or box), badge_side(card or box)
    if not mark.ring:
        rounded(painter, box, radius, faded(colours().felt, 0.68))
        corner = QRectF(box.right() - 0.85 * side, box.top() - 0.15 * side, side, side)
        _draw_sign(painter, corner, mark.sign, colours().text)
        return
    rounded(painter, box, radius, None, mark.ring, max(2.5, radius / 2.4), mark.line)
    badge = QRectF(box.right() - 0.78 * side, box.top() - 0.22 * side, side, side)
    rounded(painter, badge, side / 2, mark.ring)
    _draw_sign(painter, badge, mark.sign, "white")


def draw_new(painter: QPainter, box: QRectF) -> None:
    """Draw the tag 'new' on a card's edge, clear of its symbols and of any mark."""
    word, height = tr("new"), 0.86 * badge_side(box) + 2
    metrics = QFontMetricsF(font(bold=True))
    width = metrics.horizontalAdvance(word) / metrics.height() * 0.85 * height + 0.7 * height
    inside = min(0.7 * height, max(0.4 * height, 0.07 * box.height()))
    tag = QRectF(0, box.top() + inside - height, min(width, box.width() - badge_side(box)), height)
    tag.moveLeft(box.left() - 0.2 * height)
    rounded(painter, tag, height / 2, LIGHT.gold)
    write(painter, grown(tag, -1), word, LIGHT.text, 0.72 * height, bold=True)
