"""pyqtgraph's axis, labelled as a chart's `Axis` says."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from puzzlelab.gui.plotting.chart import Axis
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
        """Label it from one position to another, and take the room that the labels need."""
        self.axis, metrics = axis, self._metrics
        ends = axis.value_at(low), axis.value_at(high)
        if self.upright:
            room = 2 * metrics.height() + 4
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
