"""The fifth feature: a line inside the card's edge. Its form tells it, and never its colour."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from puzzlelab.gui.widgets.canvas import grown
from puzzlelab.setgame.cards import DOTTED, PLAIN

_INSET = 0.058
"""From the edge, as a share of the long side: far enough in to be clear of a mark's ring."""
_INK = "#1b2130"
_POINTS_TO_A_WAVE = 10


def draw_border(painter: QPainter, box: QRectF, border: int) -> None:
    side = max(box.width(), box.height())
    path = _path(border, box.width(), box.height()).translated(box.topLeft())
    if border == DOTTED:
        painter.fillPath(path, QColor(_INK))
    else:
        painter.strokePath(path, QPen(QColor(_INK), max(1.0, side / 75)))


@lru_cache(maxsize=24)
def _path(border: int, width: float, height: float) -> QPainterPath:
    """A small card has fewer and larger dots and waves, or they would blur into a line."""
    side = max(width, height)
    track, path = QPainterPath(), QPainterPath()
    track.addRoundedRect(
        grown(QRectF(0, 0, width, height), -max(3.5, _INSET * side)), side / 16, side / 16
    )
    if border == PLAIN:
        return track
    if border == DOTTED:
        dots, radius = max(1, round(track.length() / max(5.0, side / 15))), max(1.0, side / 62)
        for dot in range(dots):
            path.addEllipse(track.pointAtPercent(dot / dots), radius, radius)
        return path
    points = _POINTS_TO_A_WAVE * max(1, round(track.length() / max(8.0, side / 10)))
    swell = max(1.3, side / 58)

    def on_wave(point: int) -> QPointF:
        out = swell * math.sin(math.tau * point / _POINTS_TO_A_WAVE)
        normal = QLineF.fromPolar(out, track.angleAtPercent(point / points) + 90)
        return track.pointAtPercent(point / points) + normal.p2()

    path.addPolygon(QPolygonF([on_wave(point) for point in range(points)]))
    path.closeSubpath()
    return path
