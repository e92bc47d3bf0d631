"""A plot that can be read point by point, clicked, zoomed and panned."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)

from puzzlelab.common.charts import Chart
from puzzlelab.common.wording import tr
from puzzlelab.gui.plotting.plot import Plot, PlotPicture
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.controls import button
from puzzlelab.gui.widgets.pictures import image
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import SMALL, appearance, colours

_MOST_ZOOM = 200
_ZOOMS = {Qt.Key.Key_Plus: 0.7, Qt.Key.Key_Equal: 0.7, Qt.Key.Key_Minus: 1 / 0.7}
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


def _subject(chart: Chart) -> object:
    return chart.x.title, chart.x.log, chart.y.title, chart.y.log


def _finding(chart: Chart) -> str:
    return "\n".join(filter(None, (chart.title, chart.caption, chart.notice)))


class InteractivePlot(Plot):
    activated = Signal(object)
    """A click or Enter on a clickable chart, with the x value."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.viewport().setAccessibleName(name)
        self._settling = QTimer(self, singleShot=True, interval=1000)
        self._settling.timeout.connect(self._describe)
        self.setMinimumSize(280, 110)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.reset_button = button(tr("Reset view"), self.reset_view, "chip", tr("Key: Home"))
        self.reset_button.setParent(self)
        self.reset_button.hide()
        self.view.sigRangeChangedManually.connect(self._moved_by_hand)
        self.scene().sigMouseClicked.connect(self._clicked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Copy as a picture")).triggered.connect(self._copy)
        self.addAction(tr("Reset view")).triggered.connect(self.reset_view)
        appearance().changed.connect(self.restyle)

    def show_chart(self, chart: Chart) -> None:
        """A zoomed view stays put while the same thing is plotted."""
        if self.zoomed and _subject(chart) != _subject(self.chart):
            self.reset_view()
        if self.cursor_at is not None and self.cursor_at not in chart.stops:
            self.cursor_at = None
        before = _finding(self.chart)
        super().show_chart(chart)
        if not self.hasFocus():
            self._describe()
        elif _finding(chart) != before:  # a reader speaks each new description of the focus
            self._settling.start()

    def _describe(self) -> None:
        self.setAccessibleDescription(_finding(self.chart))

    def reset_view(self) -> None:
        if self.reset_button.hasFocus():
            self.setFocus()
        self.zoomed = None
        self.reset_button.hide()
        self.frame()

    def clipboard_data(self) -> QMimeData:
        data = QMimeData()
        data.setImageData(image(PlotPicture(self)))
        return data

    def _copy(self) -> None:
        QGuiApplication.clipboard().setImage(image(PlotPicture(self)))

    def _moved_by_hand(self) -> None:
        """The view may go as far again as the chart's own range, on each side."""
        self.zoomed = []
        for (low, high), (first, last) in zip(self.view.viewRange(), self.home, strict=True):
            usual = last - first
            span = min(max(high - low, usual / _MOST_ZOOM), 3 * usual)
            start = min(max((low + high - span) / 2, first - usual), last + usual - span)
            self.zoomed.append([start, start + span])
        self.frame()
        self._place_button()
        self.reset_button.show()

    def _place_button(self) -> None:
        self.reset_button.adjustSize()
        corner = self.plot_box.bottomRight().toPoint()
        size = self.reset_button.size()
        self.reset_button.move(
            corner.x() - size.width() - SMALL, corner.y() - size.height() - SMALL
        )

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.zoomed:
            self._place_button()

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        if self.hasFocus():
            rounded(painter, self.plot_box, 0, None, colours().link, 1.5)

    def _stops_in_view(self) -> list[float]:
        (low, high), stops = self.view.viewRange()[0], self.chart.stops
        slack, positions = 1e-6 * (high - low), self.chart.x.positions(stops)
        return [
            x for x, at in zip(stops, positions, strict=True) if low - slack <= at <= high + slack
        ]

    def _point_to(self, x: float | None) -> None:
        if x != self.cursor_at:
            self.cursor_at = x
            self.annotate()
        can_click = self.chart.clickable and x is not None
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if can_click else Qt.CursorShape.ArrowCursor
        )

    def _read_out(self, x: float | None) -> None:
        """Point with the keyboard."""
        self._point_to(x)
        announce(self, "" if x is None else "; ".join(self.chart.readout(x)))

    def _point_near(self, at: QPointF) -> None:
        stops = self._stops_in_view() if self.plot_box.contains(at) else []
        distances = np.abs(self.chart.x.positions(stops) - self.view.mapSceneToView(at).x())
        self._point_to(stops[distances.argmin()] if stops else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        event.accept()  # pyqtgraph acts on a click, and yet passes it on to the parent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        event.accept()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point_near(event.position())

    def _clicked(self, event: Any) -> None:
        if event.double():
            self.reset_view()
        elif event.button() == Qt.MouseButton.LeftButton:
            self._point_near(event.scenePos())
            self._activate()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._read_out(max(self._stops_in_view(), default=None))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._read_out(None)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_to(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stops = Qt.Key(event.key()), self._stops_in_view()
        across, up = _ARROWS.get(key, (0, 0))
        if key in _ZOOMS:
            self.view.scaleBy((_ZOOMS[key], _ZOOMS[key]))
            self._moved_by_hand()
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            box = self.view.viewRect()
            self.view.translateBy((across * box.width() / 8, up * box.height() / 8))
            self._moved_by_hand()
        elif across and stops:
            here = (
                stops.index(self.cursor_at) + across if self.cursor_at in stops else min(across, 0)
            )
            self._read_out(stops[here % len(stops)])
        elif key == Qt.Key.Key_Home:
            self.reset_view()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate()
        else:
            event.ignore()

    def _activate(self) -> None:
        if self.chart.clickable and self.cursor_at is not None:
            self.activated.emit(self.cursor_at)
