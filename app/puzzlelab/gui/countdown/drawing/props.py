"""The props of a round, drawn at any size: tiles, the target's board, the clock and the alarm."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from puzzlelab.common import figures
from puzzlelab.gui.widgets.boxes import middle
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.theme import LIGHT, colours, faded

_LAST_SECONDS = 5


def _stripes(painter: QPainter, shape: QPainterPath, colour: QColor, width: float) -> None:
    box = shape.boundingRect()
    painter.save()
    painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(colour, width))
    for stripe in range(math.ceil((box.width() + box.height()) / (3 * width)) + 1):
        x = box.left() + 3 * width * stripe
        painter.drawLine(QLineF(x, box.top(), x - box.height(), box.bottom()))
    painter.restore()


def _outline(box: QRectF, radius: float) -> QPainterPath:
    shape = QPainterPath()
    shape.addRoundedRect(box, radius, radius)
    return shape


def draw_tile(painter: QPainter, box: QRectF, text: str, state: str = "") -> None:
    """Its state is "lit" while a step uses it, and "spent" afterwards."""
    theme, side = colours(), box.height()
    if state == "lit":
        rounded(painter, box, 0.14 * side, theme.gold, theme.board, side / 30)
    elif state == "spent":
        rounded(painter, box, 0.14 * side, None, theme.faint, side / 40, Qt.PenStyle.DashLine)
    else:
        rounded(painter, box, 0.14 * side, theme.tile)
    ink = {"lit": theme.board, "spent": theme.muted}.get(state, "white")
    write(painter, grown(box, -0.05 * side), text, ink, 0.5 * side, bold=True)


def draw_back(painter: QPainter, box: QRectF, word: str, *, large: bool) -> None:
    theme, side = colours(), box.height()
    rounded(painter, box, 0.14 * side, theme.tile if large else theme.panel, theme.tile, side / 30)
    ink = "white" if large else theme.link
    _stripes(painter, _outline(grown(box, -0.08 * side), 0.08 * side), faded(ink, 0.12), side / 22)
    size = side * (0.24 if large else 0.19) if word else side / 2
    write(painter, grown(box, -0.1 * side), word or "?", ink, size, bold=True)


def draw_board(painter: QPainter, box: QRectF, text: str) -> None:
    theme, height = colours(), box.height()
    rounded(painter, box, 0.12 * height, theme.board, theme.edge, max(1, height / 120))
    write(painter, grown(box, -0.1 * height), text, theme.gold, 0.8 * height, bold=True)


def draw_clock(painter: QPainter, face: QRectF, left: float, seconds: int) -> None:
    """In its last seconds the whole face fills in."""
    theme, width = colours(), 0.1 * face.height()
    urgent = left <= _LAST_SECONDS and left < seconds
    ring = grown(face, -width / 2)
    rounded(painter, ring, ring.height() / 2, theme.panel, theme.edge, width)
    painter.setPen(
        QPen(QColor(theme.bad if urgent else theme.link), width, c=Qt.PenCapStyle.FlatCap)
    )
    painter.drawArc(ring, 90 * 16, round(360 * 16 * left / seconds))
    inside = grown(face, -1.35 * width)
    if urgent:
        rounded(painter, inside, inside.height() / 2, LIGHT.bad)
    ink = "white" if urgent else theme.text
    number = figures.integer(math.ceil(left))
    write(painter, grown(inside, -width / 3), number, ink, 0.46 * face.height(), bold=True)


def draw_alarm(painter: QPainter, box: QRectF, words: str, under: str) -> None:
    """Hazard stripes and the largest words of the round: it needs neither colour nor sound."""
    edge = min(box.height(), box.width()) / 14
    rounded(painter, box, edge / 2, colours().gold)
    _stripes(painter, _outline(box, edge / 2), QColor(colours().board), edge * 0.75)
    inside = grown(box, -edge)
    rounded(painter, inside, edge / 3, LIGHT.bad)
    height = inside.height()
    line = middle(inside, 0.92 * inside.width(), height / 2)
    write(painter, line.translated(0, -0.1 * height), words, "white", 0.48 * height, bold=True)
    write(painter, line.translated(0, 0.29 * height), under, "white", 0.13 * height, bold=True)
