"""Draws a chart with pyqtgraph."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
)

from puzzlelab.gui.plotting.chart import Axis, Chart, Floats, Series
from puzzlelab.gui.plotting.lettering import Lettering, bar_brush, series_colour
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.theme import appearance, colours, faded


class Figure(pg.PlotWidget):  # type: ignore[misc]
    """pyqtgraph draws the axes and the data; `Lettering` adds the legend, labels and readout.

    Data is handed over in pixels. In its own units it would need cosmetic pens, which come out
    thin on a 2x screen, and which most SVG viewers draw hundreds of pixels wide.
    """

    activated = Signal(object)
    """A click or Enter on a clickable chart, with the x value."""

    def __init__(self, name: str) -> None:
        self.chart = Chart(Axis("", 0, 1), Axis("", 0, 1))
        self.cursor_at: float | None = None
        self._items: dict[tuple[str, int], Any] = {}
        self._frame: object = None
        self._grid: Sequence[float] = ()
        self._lettering: Lettering | None = None
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setMinimumSize(360, 200)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAntialiasing(True)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the background holds the grid
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.plotItem.hideButtons()
        self.plotItem.vb.setMouseEnabled(False, False)
        self.plotItem.vb.disableAutoRange()
        appearance().changed.connect(self._restyle)
        self._restyle()

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        if self.cursor_at is not None and self.cursor_at not in chart.stops:
            self.cursor_at = None
        self._lay_out()
        for item in self._items.values():
            item.hide()
        for index, series in enumerate(chart.bars):
            self._show_bars(index, series)
        for index, series in enumerate(chart.curves):
            self._show_curve(index, series)
        self.viewport().update()

    def draw(self, painter: QPainter) -> None:
        cursor, self.cursor_at = self.cursor_at, None
        self.render(painter, QRectF(self.viewport().rect()), self.viewport().rect())
        self.cursor_at = cursor

    def _restyle(self) -> None:
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(colours().edge)
            axis.setTextPen(colours().muted)
            axis.setStyle(hideOverlappingLabels=False, tickLength=0, tickTextOffset=6)
        self.show_chart(self.chart)

    def _lay_out(self) -> None:
        chart, metrics = self.chart, self.fontMetrics()
        self._lettering = Lettering(chart, metrics, self.width())
        margins = self._lettering.margins()
        x_room = metrics.horizontalAdvance(
            chart.x.label(chart.x.ticks[-1] if chart.x.ticks else chart.x.high)
        ) + (10 if chart.x.ticks else 44)
        x_ticks = chart.x.tick_values(max(2, (self.width() - margins[2] - 70) // x_room))
        y_room = 2 * metrics.height() + 4
        self._grid = chart.y.tick_values(max(2, (self.height() - margins[1] - 40) // y_room))
        x_labels, y_labels = list(map(chart.x.label, x_ticks)), list(map(chart.y.label, self._grid))
        ends = (chart.x.low, chart.x.high, chart.y.low, chart.y.high)
        frame = (self.size(), margins, ends, x_labels, y_labels)
        if frame == self._frame:
            return
        self._frame = frame
        left, bottom = self.plotItem.getAxis("left"), self.plotItem.getAxis("bottom")
        self.plotItem.layout.setContentsMargins(*margins)
        bottom.setHeight(metrics.height() + 8)
        left.setWidth(max(map(metrics.horizontalAdvance, y_labels), default=0) + 12)
        self.plotItem.layout.activate()
        box = self._plot_box()
        self.plotItem.vb.setRange(xRange=(0, box.width()), yRange=(0, box.height()), padding=0)
        bottom.setTicks([list(zip(self._across(x_ticks), x_labels, strict=True))])
        left.setTicks([list(zip(self._up(self._grid), y_labels, strict=True))])

    def _across(self, values: ArrayLike) -> Floats:
        return self.chart.x.shares(values) * self._plot_box().width()

    def _up(self, values: ArrayLike) -> Floats:
        return self.chart.y.shares(values) * self._plot_box().height()

    def _item(self, kind: str, index: int, make: Callable[[], Any]) -> Any:
        if (kind, index) not in self._items:
            self._items[kind, index] = make()
            self._items[kind, index].setZValue({"band": 0, "bars": 1, "curve": 2}[kind])
            self.plotItem.vb.addItem(self._items[kind, index], ignoreBounds=True)
        self._items[kind, index].show()
        return self._items[kind, index]

    def _show_curve(self, index: int, series: Series) -> None:
        x, colour = self._across(series.x), series_colour(series.style)
        if series.band:
            lows, highs = self._up(series.band).T
            self._item("band", index, pg.PlotCurveItem).setData(
                np.r_[x, x[::-1]],
                np.r_[lows, highs[::-1]],
                pen=None,
                brush=faded(colour, 0.16),
                fillLevel="enclosed",
                antialias=False,  # too pale to show it, and large enough to be slow
            )
        y = np.where(self.chart.y.shows(series.y), self._up(series.y), np.nan)
        pen = QPen(faded(colour, 0.22), 0.5) if series.faint else QPen(QColor(colour), 2.2)
        curve = self._item("curve", index, pg.PlotCurveItem)
        # As one path, a wide antialiased line takes Qt hundreds of times longer to draw. Round
        # caps on the segments would also leave its fast path.
        curve.setSegmentedLineMode("on")
        curve.setData(x, y, pen=pen, connect="finite", antialias=not series.faint)

    def _show_bars(self, index: int, series: Series) -> None:
        present = np.flatnonzero(series.y)  # a bar's outline would make a sliver of nothing
        if not len(present):
            return
        shift, width = self.chart.bar_place(series)
        middles = np.array(series.x)[present] + shift
        brush = (
            QBrush()
            if series.outline
            else bar_brush(series.style, self.chart.solid_bars.index(series))
        )
        pen = QPen(QColor(colours().text if series.outline else series_colour(series.style)), 1.4)
        bars = self._item("bars", index, lambda: pg.BarGraphItem(x0=[0], x1=[0], height=[0]))
        left, right = self._across([middles - width / 2, middles + width / 2])
        bars.setOpts(x0=left, x1=right, height=self._up(series.y)[present], pen=pen, brush=brush)

    def _to_pixels(self, x: float, y: float) -> QPointF:
        return self._plot_box().bottomLeft() + QPointF(float(self._across(x)), -float(self._up(y)))

    def _plot_box(self) -> QRectF:
        box: QRectF = self.plotItem.vb.mapRectToScene(self.plotItem.vb.rect())
        return box

    def point_at(self, x: float) -> QPointF:
        """A place in the widget that stands for this x value."""
        return QPointF(self._to_pixels(x, self.chart.y.low).x(), self._plot_box().center().y())

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        """With its own grid on, pyqtgraph drops the labels at the ends of an axis."""
        painter.fillRect(exposed, QColor(colours().panel))
        painter.setPen(QColor(colours().line))
        box = self._plot_box()
        for height in self._up(self._grid).tolist():
            y = round(box.bottom() - height) + 0.5
            painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        if self._lettering:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self.viewport().rect())  # an SVG would keep the last item's
            painter.setFont(self.font())
            self._lettering.draw(painter, self._plot_box(), self._to_pixels, self.cursor_at)
            if painter.device() is self.viewport() and self.hasFocus():
                rounded(painter, self._plot_box(), 0, None, colours().link, 1.5)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._lettering:
            self.show_chart(self.chart)

    def _point_to(self, x: float | None) -> None:
        if x != self.cursor_at:
            self.cursor_at = x
            self.setAccessibleDescription("" if x is None else "; ".join(self.chart.readout(x)))
            self.viewport().update()
        can_click = self.chart.clickable and x is not None
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if can_click else Qt.CursorShape.ArrowCursor
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        box, at = self._plot_box(), event.position()
        share = (at.x() - box.left()) / box.width()
        stops = self.chart.stops if box.contains(at) else []
        self._point_to(
            stops[np.abs(self.chart.x.shares(stops) - share).argmin()] if stops else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._activate()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._point_to(max(self.chart.stops, default=None))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_to(None)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_to(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stops = self.chart.stops
        move = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if move and stops:
            here = (
                stops.index(self.cursor_at) + move if self.cursor_at is not None else min(move, 0)
            )
            self._point_to(stops[here % len(stops)])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate()
        else:
            event.ignore()

    def _activate(self) -> None:
        if self.chart.clickable and self.cursor_at is not None:
            self.activated.emit(self.cursor_at)
