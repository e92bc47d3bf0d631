"""A chart's dots. pyqtgraph's scatter plot stamps small pictures, which an SVG would keep."""

from collections import Counter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from puzzlelab.gui.plotting.chart import Chart
from puzzlelab.gui.plotting.items import series_colour
from puzzlelab.gui.plotting.notes import ToScene
from puzzlelab.gui.widgets.canvas import grown
from puzzlelab.gui.widgets.theme import colours


def draw_dot(painter: QPainter, at: QPointF, radius: float, colour: QColor, diamond: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colours().panel), radius / 5))
    painter.setBrush(colour)
    if diamond:
        corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
        painter.drawPolygon([at + QPointF(x, y) * 1.5 * radius for x, y in corners])
    else:
        painter.drawEllipse(at, radius, radius)


class DotsItem(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self._dots: list[tuple[QPointF, float, QColor, bool]] = []
        self._bounds = QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(50)

    def show_dots(self, chart: Chart, plot: QRectF, to_scene: ToScene, line: float) -> None:
        """As large as their neighbours allow, and in proportion to a line of text."""
        stacks = Counter(x for series in chart.dots for x in series.x)
        tallest = max(stacks.values(), default=0)
        apart = min(plot.width() / (len(stacks) + 1), plot.height() / (tallest + 2))
        radius = min((0.25 if chart.curves else 0.55) * line, max(0.16 * line, 0.48 * apart))
        self.prepareGeometryChange()
        self._bounds, self._dots = grown(plot, line), []
        for series in chart.dots:
            size, colour = (
                min(radius, 0.3 * line) if series.band else radius,
                series_colour(series.style),
            )
            seen = filter(grown(plot, 1).contains, map(to_scene, series.x, series.y))
            self._dots += [(at, size, colour, series.outline) for at in seen]

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setClipRect(self._bounds)  # an SVG would keep the last item's
        for dot in self._dots:
            draw_dot(painter, *dot)
