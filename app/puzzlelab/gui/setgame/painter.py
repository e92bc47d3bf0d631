"""Draws a card. Everything is a path in a card 200 units long, so it is crisp at any size."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from puzzlelab.gui.widgets.canvas import grown, rounded
from puzzlelab.gui.widgets.theme import appearance
from puzzlelab.setgame.cards import DOTTED, PLAIN, SOLID, STRIPED, WORDS, BorderedCard, Card, Words

LONG, CORNER = 200, 13
_PITCH = 56
_WITHIN_A_BORDER = 0.88
_HALF_WIDTH, _HALF_HEIGHT = 21.5, 46


@dataclass(frozen=True)
class Inks:
    colours: tuple[str, str, str]
    names: tuple[str, str, str]

    @property
    def words(self) -> Words:
        """The features' words, with the colours called what they look like."""
        return (WORDS[0], self.names, *WORDS[2:])


STANDARD = Inks(("#dc1f35", "#0c9a4c", "#64299b"), WORDS[1])
COLOUR_BLIND = Inks(("#e68a00", "#1673d6", "#16181d"), ("orange", "blue", "black"))
"""These differ in lightness too: light, middling and dark."""


def inks() -> Inks:
    return COLOUR_BLIND if appearance().colour_blind else STANDARD


def _squiggle() -> QPainterPath:
    """Its outline is one side, and then the same turned half round."""
    side = (
        ((5, -47), (19.5, -35), (19.5, -17)),
        ((19.5, -5), (13, 0), (13, 11)),
        ((13, 24), (21.5, 29), (21.5, 37)),
        ((21.5, 43), (15, 45.3), (8, 46)),
    )
    path = QPainterPath(QPointF(-8, -46))
    for turn in (1, -1):
        for curve in side:
            first, second, end = (QPointF(x, y) * turn for x, y in curve)
            path.cubicTo(first, second, end)
    path.closeSubpath()
    return path


@cache
def _outlines() -> tuple[QPainterPath, ...]:
    x, y = _HALF_WIDTH, _HALF_HEIGHT
    oval, diamond = QPainterPath(), QPainterPath()
    oval.addRoundedRect(QRectF(-x + 1, -y, 2 * x - 2, 2 * y), x - 1, x - 1)
    diamond.addPolygon(QPolygonF([QPointF(0, -y), QPointF(x, 0), QPointF(0, y), QPointF(-x, 0)]))
    diamond.closeSubpath()
    return oval, _squiggle(), diamond


@cache
def _stripes(shape: int, spacing: int) -> QPainterPath:
    """Stripes cut to the shape, so that no clipping is needed on screen or in an export."""
    bars = QPainterPath()
    for index in range(-_HALF_HEIGHT // spacing, _HALF_HEIGHT // spacing + 1):
        bars.addRect(QRectF(-30, (index - 0.16) * spacing, 60, 0.32 * spacing))
    return bars.intersected(_outlines()[shape])


def corner_radius(box: QRectF) -> float:
    return CORNER * max(box.width(), box.height()) / LONG


def draw_blank(painter: QPainter, box: QRectF, fill: str, outline: str | None = None) -> None:
    rounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), corner_radius(box), fill, outline)


def draw_card(
    painter: QPainter, box: QRectF, card: Card, ink: Inks, edge: str = "#c4cad6", inset: float = 1.0
) -> None:
    """The card lies or stands, as its box does. `inset` shrinks the symbols, to leave a margin."""
    draw_blank(painter, box, "white", edge)
    if isinstance(card, BorderedCard):
        draw_border(painter, box, card.border)
        inset *= _WITHIN_A_BORDER
    scale = inset * max(box.width(), box.height()) / LONG
    colour = QColor(ink.colours[card.colour])
    pen = QPen(colour, max(3.6, 1.3 / scale))
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    pen.setMiterLimit(4)
    painter.save()
    painter.translate(box.center())
    painter.rotate(90 if box.height() > box.width() else 0)
    painter.scale(scale, scale)
    painter.translate(-card.number * _PITCH / 2, 0)
    painter.setPen(pen)
    painter.setBrush(colour if card.shading == SOLID else Qt.BrushStyle.NoBrush)
    for _ in range(card.number + 1):
        if card.shading == STRIPED:  # a small card gets fewer stripes, or they would blur
            painter.fillPath(_stripes(card.shape, min(max(7, round(3.6 / scale)), 16)), colour)
        painter.drawPath(_outlines()[card.shape])
        painter.translate(_PITCH, 0)
    painter.restore()


@lru_cache(maxsize=200)
def card_pixmap(card: Card, ink: Inks, width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_card(painter, QRectF(0, 0, width, height), card, ink)
    return pixmap


_BORDER_INSET = 0.058
"""From the edge, as a share of the long side: far enough in to be clear of a mark's ring."""
_BORDER_INK = "#1b2130"
_POINTS_TO_A_WAVE = 10


def draw_border(painter: QPainter, box: QRectF, border: int) -> None:
    side = max(box.width(), box.height())
    path = _border_path(border, box.width(), box.height()).translated(box.topLeft())
    if border == DOTTED:
        painter.fillPath(path, QColor(_BORDER_INK))
    else:
        painter.strokePath(path, QPen(QColor(_BORDER_INK), max(1.0, side / 75)))


@lru_cache(maxsize=24)
def _border_path(border: int, width: float, height: float) -> QPainterPath:
    """A small card has fewer and larger dots and waves, or they would blur into a line."""
    side = max(width, height)
    track, path = QPainterPath(), QPainterPath()
    track.addRoundedRect(
        grown(QRectF(0, 0, width, height), -max(3.5, _BORDER_INSET * side)), side / 16, side / 16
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
