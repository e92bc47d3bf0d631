"""What is written on a figure: titles, the legend, markers, reference lines and the readout."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetrics, QPainter, QPen, QPolygonF

from puzzlelab.gui.plotting.chart import Chart, Guide, Series
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.controls import CENTRE, LEFT, RIGHT
from puzzlelab.gui.widgets.theme import GAP, MARGIN, SMALL, colours, faded

_KEY_WIDTH = 24
_MARKERS = (
    (),  # a circle
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)),
    ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
)

ToPixels = Callable[[float, float], QPointF]


def series_colour(style: int | None) -> str:
    return colours().muted if style is None else colours().series[style]


def bar_brush(style: int, place: int) -> QBrush:
    """Of two bars side by side the second is pale, so that colour is not all that differs."""
    return QBrush(faded(series_colour(style), 0.25 if place else 0.9))


def _marker(painter: QPainter, at: QPointF, style: int) -> None:
    painter.setPen(QPen(QColor(colours().panel), 1))
    painter.setBrush(QColor(series_colour(style)))
    if corners := _MARKERS[style]:
        painter.drawPolygon(QPolygonF([at + QPointF(x, y) * 4.5 for x, y in corners]))
    else:
        painter.drawEllipse(at, 4.5, 4.5)


def _guide_pen(style: int | None, claim: bool) -> QPen:
    pen = QPen(QColor(series_colour(style)), 1.6 if claim else 1.3)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setDashPattern([1, 2] if claim else [5, 3])
    return pen


class Lettering:
    """The legend stands above the plot and the labels beside it, so neither covers a curve."""

    def __init__(self, chart: Chart, metrics: QFontMetrics, width: int) -> None:
        self._chart, self._metrics, self._line = chart, metrics, metrics.height() + 2
        keys: list[tuple[str, Callable[[QPainter, QRectF], None]]] = [
            *((series.name, partial(self._curve_key, series)) for series in chart.main_curves),
            *((series.name, partial(self._bar_key, series)) for series in chart.bars),
        ]
        if any(series.band for series in chart.curves):
            keys.append(("95% band", self._band_key))
        self._legend = []
        x, y = 0, 0
        for name, draw_key in keys:
            needed = _KEY_WIDTH + SMALL + metrics.horizontalAdvance(name)
            if x and x + needed > width:
                x, y = 0, y + self._line
            self._legend.append((QRectF(x, y, needed, self._line), name, draw_key))
            x += needed + MARGIN + SMALL
        self._top = y + self._line

    def margins(self) -> tuple[int, int, int, int]:
        """The room that the lettering needs: left, top, right and bottom."""
        chart = self._chart
        beside = [guide.label for guide in chart.guides if not guide.upright]
        beside += [label for series in chart.curves for label in series.labels]
        right = max(map(self._metrics.horizontalAdvance, beside), default=0)
        above = self._line if any(guide.upright for guide in chart.guides) else GAP
        # In steps, so that the plot keeps still while its figures change.
        return (
            self._line + SMALL,
            self._top + above + SMALL,
            24 * (right // 24 + 1) + GAP,
            self._line,
        )

    def draw(
        self, painter: QPainter, box: QRectF, to_pixels: ToPixels, cursor: float | None
    ) -> None:
        chart = self._chart
        for place, name, draw_key in self._legend:
            draw_key(painter, QRectF(place.left(), place.center().y() - 5, _KEY_WIDTH, 10))
            self._write(painter, place.adjusted(_KEY_WIDTH + SMALL, 0, 0, 0), name, align=LEFT)
        self._draw_titles(painter, box)
        beside = []
        for guide in chart.guides:
            beside += self._draw_guide(painter, box, to_pixels, guide)
        for series in chart.main_curves:
            beside += self._draw_markers(painter, box, to_pixels, series)
        self._draw_beside(painter, box, beside)
        for series in chart.bars:
            self._draw_bar_labels(painter, to_pixels, series)
        if chart.notice:
            width = self._metrics.horizontalAdvance(chart.notice) + 2 * MARGIN
            place = QRectF(0, 0, width, self._line + MARGIN)
            place.moveCenter(QPointF(box.center().x(), box.top() + 0.8 * box.height()))
            rounded(painter, place, 6, colours().tint)
            self._write(painter, place, chart.notice)
        if cursor is not None:
            self._draw_readout(
                painter, box, to_pixels(cursor, chart.y.low).x(), chart.readout(cursor)
            )

    @staticmethod
    def _write(
        painter: QPainter,
        box: QRectF,
        text: str,
        colour: str = "",
        align: Qt.AlignmentFlag = CENTRE,
    ) -> None:
        painter.setPen(QColor(colour or colours().text))
        painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)

    @staticmethod
    def _curve_key(series: Series, painter: QPainter, box: QRectF) -> None:
        painter.setPen(QPen(QColor(series_colour(series.style)), 2.2))
        painter.drawLine(
            QLineF(box.left() + 1, box.center().y(), box.right() - 1, box.center().y())
        )
        _marker(painter, box.center(), series.style)

    def _bar_key(self, series: Series, painter: QPainter, box: QRectF) -> None:
        box = box.adjusted(SMALL, 0, -2, 0)
        if series.outline:
            rounded(painter, box, 0, None, colours().text, 1.4)
        else:
            fill = bar_brush(series.style, self._chart.solid_bars.index(series)).color()
            rounded(painter, box, 0, fill, series_colour(series.style), 1.4)

    @staticmethod
    def _band_key(painter: QPainter, box: QRectF) -> None:
        rounded(painter, box.adjusted(SMALL, 0, -2, 0), 2, faded(colours().muted, 0.25))

    def _draw_titles(self, painter: QPainter, box: QRectF) -> None:
        below = QRectF(box.left(), box.bottom() + self._line + 6, box.width(), self._line)
        self._write(painter, below, self._chart.x.title, colours().muted)
        painter.save()
        painter.translate(0, box.bottom())
        painter.rotate(-90)
        upright = QRectF(0, 0, box.height(), self._line)
        self._write(painter, upright, self._chart.y.title, colours().muted)
        painter.restore()

    def _draw_guide(
        self, painter: QPainter, box: QRectF, to_pixels: ToPixels, guide: Guide
    ) -> list[tuple[float, str, int | None]]:
        painter.setPen(_guide_pen(guide.style, guide.claim))
        if guide.upright:
            x = to_pixels(guide.value, self._chart.y.low).x()
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
            above = QRectF(x - SMALL, box.top() - self._line, 0, self._line)
            align = LEFT if x < box.center().x() else RIGHT
            self._write(painter, above, guide.label, series_colour(guide.style), align)
            return []
        y = to_pixels(self._chart.x.low, guide.value).y()
        painter.drawLine(QLineF(box.left(), y, box.right(), y))
        return [(y, guide.label, guide.style)]

    def _draw_markers(
        self, painter: QPainter, box: QRectF, to_pixels: ToPixels, series: Series
    ) -> list[tuple[float, str, int | None]]:
        """One marker in each stretch of 70 pixels, and one at the curve's end."""
        axes = self._chart
        shown = np.flatnonzero(axes.y.shows(series.y))
        if not len(shown):
            return []
        stretches = axes.x.shares(series.x)[shown] * box.width() / 70 + series.style / len(_MARKERS)
        _, firsts = np.unique(stretches.astype(int), return_index=True)
        for index in (*shown[firsts], shown[-1]):
            point = to_pixels(series.x[index], series.y[index])
            if box.top() <= point.y() <= box.bottom():
                _marker(painter, point, series.style)
        return [(point.y(), text, series.style) for text in series.labels]

    def _draw_beside(
        self, painter: QPainter, box: QRectF, labels: list[tuple[float, str, int | None]]
    ) -> None:
        """Each label as near to its line as the others leave room for."""
        labels.sort(key=lambda label: label[0])
        heights = [min(max(y, box.top()), box.bottom()) for y, _, _ in labels]
        for _ in range(30):
            for index in range(1, len(heights)):
                overlap = max(0.0, heights[index - 1] + self._line - 2 - heights[index])
                heights[index - 1] -= overlap / 2
                heights[index] += overlap / 2
        for y, (_, text, style) in zip(heights, labels, strict=True):
            place = QRectF(box.right() + GAP, y - self._line / 2, 0, self._line)
            self._write(painter, place, text, series_colour(style), LEFT)

    def _draw_bar_labels(self, painter: QPainter, to_pixels: ToPixels, series: Series) -> None:
        chart = self._chart
        shift, width = chart.bar_place(series)
        room = to_pixels(width * 1.25, 0).x() - to_pixels(0, 0).x()
        for index, label in enumerate(series.labels):
            if (needed := self._metrics.horizontalAdvance(label)) <= room:
                x, y = series.x[index], series.y[index]
                behind = (
                    other.y[index] for other in chart.bars if other.outline and other.y[index:]
                )
                top = to_pixels(x + shift, max(y, *behind, 0))
                place = QRectF(top.x() - needed / 2, top.y() - self._line, needed, self._line - 2)
                painter.fillRect(place, QColor(colours().panel))  # over any line that passes
                self._write(painter, place, label)

    def _draw_readout(self, painter: QPainter, box: QRectF, x: float, lines: list[str]) -> None:
        painter.setPen(QPen(QColor(colours().faint), 1))
        painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
        width = max(map(self._metrics.horizontalAdvance, lines), default=0) + 2 * GAP
        left = x + MARGIN if x + MARGIN + width < box.right() else max(0, x - MARGIN - width)
        place = QRectF(left, box.top() + SMALL, width, len(lines) * self._line + GAP)
        rounded(painter, place, 6, faded(colours().panel, 0.94), colours().edge)
        for index, line in enumerate(lines):
            line_box = QRectF(left + GAP, place.top() + SMALL + index * self._line, 0, self._line)
            self._write(painter, line_box, line, "" if index else colours().muted, LEFT)
