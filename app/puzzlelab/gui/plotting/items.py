"""pyqtgraph's curves and lines, in the theme's colours and fit for an export."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem

from puzzlelab.gui.widgets.theme import colours

Item = TypeVar("Item", bound=QGraphicsItem)

_GOLDEN_TURN = 0.381966


def series_colour(style: int | None) -> QColor:
    """Past the theme's own colours, each new hue falls in the widest gap left."""
    if style is None:
        return QColor(colours().muted)
    if style < len(colours().series):
        return QColor(colours().series[style])
    lightness = QColor(colours().series[0]).lightnessF()
    return QColor.fromHslF(style * _GOLDEN_TURN % 1, 0.65, lightness)


def see_through(colour: QColor, opacity: float) -> QColor:
    paler = QColor(colour)
    paler.setAlphaF(opacity)
    return paler


def line_pen(colour: QColor, width: float, dashes: list[float] | None = None) -> QPen:
    """Cosmetic, so that its width is in the device's pixels, however the data is scaled."""
    pen = QPen(colour, width)
    pen.setCosmetic(True)
    if dashes:
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern(dashes)
    return pen


def _stroke_for_export(
    item: QGraphicsItem, painter: QPainter, path: QPainterPath, pen: QPen
) -> None:
    """Most SVG viewers scale a cosmetic pen with the data, and draw it hundreds of pixels wide."""
    to_scene = item.sceneTransform()
    plain = QPen(pen)
    plain.setCosmetic(False)
    plain.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setTransform(to_scene.inverted()[0], True)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(to_scene.map(path), plain)


class Curve(pg.PlotCurveItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        # As one path, a wide antialiased line takes Qt hundreds of times longer to draw.
        self.setSegmentedLineMode("on")

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        if widget:
            super().paint(painter, option, widget)
        else:
            _stroke_for_export(self, painter, self.getPath(), self.opts["pen"])


class StraightLine(pg.InfiniteLine):  # type: ignore[misc]
    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        if widget:
            super().paint(painter, option, widget)
        else:
            box = self.boundingRect()
            path = QPainterPath(QPointF(box.left(), 0))
            path.lineTo(box.right(), 0)
            _stroke_for_export(self, painter, path, self.pen)


class Stock(Generic[Item]):
    """Items of one kind, used again for each new chart: making them afresh would be slow."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        self._items: list[Item] = []
        self._taken = 0

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items[: self._taken])

    def __enter__(self) -> None:
        self._taken = 0

    def __exit__(self, *_: object) -> None:
        for index, item in enumerate(self._items):
            item.setVisible(index < self._taken)

    def take(self) -> Item:
        if self._taken == len(self._items):
            self._items.append(self._make())
        self._taken += 1
        return self._items[self._taken - 1]
