"""Draws a chart with pyqtgraph, on screen or as a picture to export."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetrics,
    QFontMetricsF,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from puzzlelab.common.charts import Axis, Chart
from puzzlelab.gui.plotting.items import ChartItems, DotsItem, StraightLine, line_pen
from puzzlelab.gui.plotting.legend import Legend
from puzzlelab.gui.plotting.notes import NotePlacer, NotesItem, room_needed
from puzzlelab.gui.widgets.theme import GAP, colours


class LabelledAxis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        self.axis = Axis("", 0, 1)
        self._metrics = QFontMetrics(QFont())
        self._shown: object = None
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=0, tickAlpha=255)

    @property
    def upright(self) -> bool:
        return bool(self.orientation == "left")

    @property
    def _gap(self) -> int:
        return round(0.4 * self._metrics.height())

    def restyle(self, font: QFont) -> None:
        self._metrics, self._shown = QFontMetrics(font), None
        self.setPen(colours().edge)
        self.setTickPen(colours().line if self.upright else pg.mkPen(None))
        self.setTextPen(colours().muted)
        self.setStyle(tickFont=font, tickTextOffset=self._gap)
        self.label.setFont(font)

    def follow(self, axis: Axis, low: float, high: float, length: float) -> None:
        """Label the axis between two positions, and take the room that the labels need."""
        self.axis, metrics = axis, self._metrics
        ends = axis.value_at(low), axis.value_at(high)
        if self.upright:
            room = metrics.height() if axis.ticks else 2 * metrics.height() + 4
        else:
            samples = axis.ticks or axis.round_values(*ends, 5)
            widest = max(
                (metrics.horizontalAdvance(axis.label(each)) for each in samples), default=0
            )
            room = widest + (10 if axis.ticks else metrics.height())
        values = axis.round_values(*ends, max(3, int(length // room)))
        # Rounding must not push the label at either end off the axis.
        slack = 1e-9 * (high - low)
        positions = axis.positions(values).clip(low + slack, high - slack).tolist()
        ticks = list(zip(positions, map(axis.label, values), strict=True))
        title = metrics.elidedText(axis.title, Qt.TextElideMode.ElideRight, int(length + 3 * GAP))
        if (ticks, title) != self._shown:
            self._shown = ticks, title
            self.setTicks([ticks])
            self.setLabel(html.escape(title), color=colours().muted)
            if self.upright:
                widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
                self.setWidth(widest + metrics.height() + self._gap + GAP)
            else:
                self.setHeight(2 * metrics.height() + self._gap + 4)

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        painter.setClipRect(self.boundingRect())  # an SVG would keep the last item's
        super().paint(painter, option, widget)

    def boundingRect(self) -> QRectF:
        """pyqtgraph drops a label that overhangs this, as those at the ends do."""
        overhang = 3 * self._metrics.height()
        box: QRectF = super().boundingRect()
        return box.adjusted(-overhang, -overhang, overhang, overhang)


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
        # pyqtgraph builds this menu even so. With no parent, it would be left to the garbage
        # collector, which may run while Qt is going through its list of widgets, and crash.
        self.plotItem.ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self.setAntialiasing(True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.view = self.plotItem.vb
        self.view.disableAutoRange()
        self.plotItem.hideButtons()
        for axis in self.axes.values():
            axis.setZValue(self.view.zValue() - 1)  # the grid lies under the data
        self.layers, self.key, self.words = (
            ChartItems(self.view),
            Legend(self.plotItem),
            NotesItem(),
        )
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
        grid = False if chart.lying_bars else 255
        if self.axes["left"].grid != grid:
            self.axes["left"].setGrid(grid)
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
        annotator = NotePlacer(self.chart, QFontMetricsF(self.font()), self.plot_box, self.to_scene)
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
        """Bypass pyqtgraph's `close`, which empties the scene while Qt uses it and can crash."""
        return QWidget.close(self)

    def event(self, event: QEvent) -> bool:
        handled = bool(super().event(event))
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.DevicePixelRatioChange):
            self.restyle()
        return handled


_WRAPPED = Qt.TextFlag.TextWordWrap
_TEXT_PIXELS = 15


class PlotPicture:
    """A plot for export, with its title, caption and seed. By default it keeps its screen size."""

    def __init__(self, source: Plot, size: QSize | None = None) -> None:
        self._source, chart = source, source.chart
        self._font = QFont(source.font())
        if size:
            self._font.setPixelSize(_TEXT_PIXELS)
        width = (size or source.size()).width()
        self._head = self._blocks(width, (chart.title, 1.5, True), (chart.caption, 1.0, False))
        self._foot = self._blocks(width, (chart.source, 0.85, False))
        self._words = round(sum(height for _, _, height in self._head + self._foot))
        self._size = size or source.size() + QSize(0, self._words)

    def size(self) -> QSize:
        return self._size

    def logicalDpiY(self) -> int:
        return int(self._source.logicalDpiY())

    def _blocks(
        self, width: int, *parts: tuple[str, float, bool]
    ) -> list[tuple[str, QFont, float]]:
        blocks = []
        for text, scale, bold in parts:
            font = QFont(self._font)
            font.setBold(bold)
            font.setPixelSize(round(scale * QFontInfo(self._font).pixelSize()))
            box = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), _WRAPPED, text)
            if text:
                blocks.append((text, font, box.height() + GAP))
        return blocks

    def draw(self, painter: QPainter) -> None:
        self._write(painter, self._head, colours().text)
        plot = Plot(for_export=True)
        plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        plot.setFont(self._font)
        plot.resize(self._size - QSize(0, self._words))
        plot.show()  # a hidden widget is not laid out
        plot.zoomed = self._source.zoomed
        plot.show_chart(self._source.chart)
        plot.draw(painter)
        painter.translate(0, plot.height() + GAP)
        plot.hide()
        plot.deleteLater()
        self._write(painter, self._foot, colours().muted)

    def _write(
        self, painter: QPainter, blocks: list[tuple[str, QFont, float]], colour: str
    ) -> None:
        painter.setClipping(False)
        painter.setPen(QColor(colour))
        for text, font, height in blocks:
            painter.setFont(font)
            painter.drawText(QRectF(0, 0, self._size.width(), height), _WRAPPED, text)
            painter.translate(0, height)
