"""pyqtgraph's legend, in a row above the plot so that it covers no data."""

import html
import math
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QGraphicsItem

from puzzlelab.common.charts import Chart
from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.items import (
    EDGE_WIDTH,
    bar_edge,
    bar_fill,
    draw_dot,
    see_through,
    series_colour,
)
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.theme import MARGIN, colours


@dataclass(frozen=True)
class LegendKey:
    fill: QColor
    edge: QColor | None = None
    thin: bool = False
    dot: bool = False
    diamond: bool = False


def _entries(chart: Chart) -> list[tuple[str, LegendKey]]:
    if not chart.legend:
        return []
    entries = [
        (each.name, LegendKey(series_colour(each.style), thin=True)) for each in chart.main_curves
    ]
    entries += [
        (each.name, LegendKey(bar_fill(chart, each), bar_edge(each))) for each in chart.bars
    ]
    entries += [
        (each.name, LegendKey(series_colour(each.style), dot=True, diamond=each.outline))
        for each in chart.dots
    ]
    if any(series.band for series in chart.curves):
        entries.append((tr("95% band"), LegendKey(see_through(QColor(colours().muted), 0.25))))
    return entries


class _Swatch(pg.ItemSample):  # type: ignore[misc]
    """pyqtgraph's own is 20 pixels whatever the text's size, and a click on it hides the data."""

    def __init__(self, key: LegendKey, line: int) -> None:
        super().__init__(None)
        self._key = key
        self.setFixedWidth(1.4 * line)
        self.setFixedHeight(line)

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        box = self.boundingRect()
        painter.setClipRect(box)  # an SVG would keep the last item's
        if self._key.dot:
            radius = 0.3 * box.height()
            draw_dot(painter, box.center(), radius, self._key.fill, self._key.diamond)
            return
        inset = box.height() * (0.42 if self._key.thin else 0.2)
        rounded(
            painter,
            box.adjusted(1, inset, -1, -inset),
            1,
            self._key.fill,
            self._key.edge,
            EDGE_WIDTH,
        )

    def mouseClickEvent(self, event: object) -> None:
        pass


class Legend:
    def __init__(self, parent: QGraphicsItem) -> None:
        self._parent = parent
        self._item: pg.LegendItem | None = None
        self._built: object = None
        self.names: list[str] = []
        self.height = 0

    def show(self, chart: Chart, font: QFont, width: float) -> None:
        entries, metrics = _entries(chart), QFontMetrics(font)
        names, keys = [name for name, _ in entries], [key for _, key in entries]
        needs = [metrics.horizontalAdvance(name) + 2 * metrics.height() + MARGIN for name in names]
        columns = len(names) if sum(needs) <= width else max(1, int(width // max(needs)))
        if (keys, columns, font, colours()) != self._built:
            self._built, self.names = (keys, columns, QFont(font), colours()), []
            self._build(keys, columns, font)
        if self._item and names != self.names:
            for (_, label), name, needed in zip(self._item.items, names, needs, strict=True):
                label.setText(html.escape(name))
                label.setFixedHeight(metrics.height() + 6)
                label.setFixedWidth(needed - 1.6 * metrics.height())
            self._item.resize(self._item.layout.preferredSize())
        self.names = names
        self.height = math.ceil(len(names) / columns) * (metrics.height() + 6) if names else 0

    def _build(self, keys: list[LegendKey], columns: int, font: QFont) -> None:
        if self._item:
            self._item.scene().removeItem(self._item)
            self._item = None
        if keys:
            self._item = pg.LegendItem(frame=False, colCount=columns, labelTextColor=colours().text)
            self._item.layout.setContentsMargins(0, 0, 0, 0)
            self._item.layout.setSpacing(0)
            self._item.mouseDragEvent = lambda event: event.ignore()
            self._item.setParentItem(self._parent)
            for key in keys:
                self._item.addItem(_Swatch(key, QFontMetrics(font).height()), "")
                label = self._item.items[-1][1]
                label.opts.pop("size", None)
                label.item.setFont(font)
                label.item.document().setDocumentMargin(3)
