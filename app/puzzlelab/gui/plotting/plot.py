"""Draws a chart with pyqtgraph. `figure.py` adds the mouse and the keyboard."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from puzzlelab.gui.plotting.axes import LabelledAxis
from puzzlelab.gui.plotting.chart import Axis, Chart
from puzzlelab.gui.plotting.dots import DotsItem
from puzzlelab.gui.plotting.items import StraightLine, line_pen
from puzzlelab.gui.plotting.layers import Layers
from puzzlelab.gui.plotting.legend import Legend
from puzzlelab.gui.plotting.notes import Annotator, NotesItem, room_needed
from puzzlelab.gui.widgets.theme import colours

Ranges = list[list[float]]
"""The ends of the x axis and of the y axis, as positions."""

_USUAL_LINE = 16
"""The height of a line of text, at which pens have their stated widths."""


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, *, for_export: bool = False) -> None:
        self.chart = Chart(Axis("", 0, 1), Axis("", 0, 1))
        self.zoomed: Ranges | None = None
        """What is in view, unless it is the chart's own range."""
        self.cursor_at: float | None = None
        self._for_export, self._ready = for_export, False
        self.axes = {side: LabelledAxis(side) for side in ("left", "bottom")}
        super().__init__(enableMenu=False, axisItems=self.axes)
        self.setAntialiasing(True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.view = self.plotItem.vb
        self.view.disableAutoRange()
        self.plotItem.hideButtons()
        self.axes["left"].setGrid(255)
        for axis in self.axes.values():
            axis.setZValue(self.view.zValue() - 1)  # the grid lies under the data
        self.layers, self.key, self.words = Layers(self.view), Legend(self.plotItem), NotesItem()
        self.dots = DotsItem()
        self.scene().addItem(self.dots)
        self.scene().addItem(self.words)
        self._cursor = StraightLine(angle=90)
        self.view.addItem(self._cursor, ignoreBounds=True)
        self._ready = True
        self.restyle()

    @property
    def home(self) -> Ranges:
        return [
            axis.positions([axis.low, axis.high]).tolist() for axis in (self.chart.x, self.chart.y)
        ]

    @property
    def plot_box(self) -> QRectF:
        box: QRectF = self.view.mapRectToScene(self.view.rect())
        return box

    def to_scene(self, x: float, y: float) -> QPointF:
        position = QPointF(float(self.chart.x.positions(x)), float(self.chart.y.positions(y)))
        return QPointF(self.view.mapViewToScene(position))

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        weight = max(1, self.fontMetrics().height() / _USUAL_LINE) ** 0.7
        self.layers.show(chart, weight if self._for_export else weight * self.devicePixelRatio())
        self.frame()

    def restyle(self) -> None:
        if not self._ready:
            return
        self.setBackground(colours().panel)
        self._cursor.setPen(line_pen(QColor(colours().faint), self.devicePixelRatio()))
        for axis in self.axes.values():
            axis.restyle(self.font())
        self.show_chart(self.chart)

    def frame(self) -> None:
        """Fit the legend, the axes and the notes around what is in view."""
        chart, metrics = self.chart, QFontMetricsF(self.font())
        across, up = self.zoomed or self.home
        self.key.show(chart, self.font(), self.width())
        above, right = room_needed(chart, metrics)
        self.plotItem.layout.setContentsMargins(0, self.key.height + above, right, 0)
        height = self.height() - self.key.height - above - 2.5 * metrics.height()
        self.axes["left"].follow(chart.y, up[0], up[1], height)
        width = self.width() - right - self.axes["left"].maximumWidth()
        self.axes["bottom"].follow(chart.x, across[0], across[1], width)
        self.plotItem.layout.activate()
        self.view.setRange(xRange=across, yRange=up, padding=0)
        self.dots.show_dots(chart, self.plot_box, self.to_scene, metrics.height())
        self.annotate()

    def annotate(self) -> None:
        annotator = Annotator(self.chart, QFontMetricsF(self.font()), self.plot_box, self.to_scene)
        notes = annotator.notes()
        self._cursor.setVisible(self.cursor_at is not None)
        if self.cursor_at is not None:
            self._cursor.setValue(float(self.chart.x.positions(self.cursor_at)))
            if self.chart.readout(self.cursor_at):
                notes.append(annotator.readout(self.cursor_at))
        self.words.show_notes(notes, self.font(), QRectF(self.rect()))

    def draw(self, painter: QPainter) -> None:
        self.render(painter, QRectF(self.viewport().rect()), self.viewport().rect())

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self.frame()

    def close(self) -> bool:
        """As any widget. pyqtgraph's own empties the scene under Qt's feet, which can crash."""
        return QWidget.close(self)

    def event(self, event: QEvent) -> bool:
        handled = bool(super().event(event))
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.DevicePixelRatioChange):
            self.restyle()
        return handled
