"""A chart's curves, bars, lines and dots as pyqtgraph items, themed and fit for an export."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, Generic, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem

from puzzlelab.common.charts import Chart, ReferenceLine, Series
from puzzlelab.gui.widgets.canvas import grown
from puzzlelab.gui.widgets.theme import colours

ToScene = Callable[[float, float], QPointF]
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


def _toward_the_ground(colour: QColor) -> QColor:
    """Pale but solid: a see-through curve would be darker where its segments meet."""
    ground = QColor(colours().panel)
    pairs = zip(colour.getRgbF(), ground.getRgbF(), strict=True)  # type: ignore[call-overload]
    return QColor.fromRgbF(*(0.35 * own + 0.65 * under for own, under in pairs))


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


class ItemPool(Generic[Item]):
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


CURVE_WIDTH, EDGE_WIDTH = 2.2, 1.4
BAND_OPACITY = 0.16


def bar_fill(chart: Chart, series: Series) -> QColor:
    """Of two bars side by side the second is pale, so that colour is not all that differs."""
    if series.outline:
        return QColor("transparent")
    pale = chart.solid_bars.index(series) % 2
    return see_through(series_colour(series.style), 0.25 if pale else 0.9)


def bar_edge(series: Series) -> QColor:
    return QColor(colours().text) if series.outline else series_colour(series.style)


class ChartItems:
    def __init__(self, view: pg.ViewBox) -> None:
        def pool(depth: int, make: Callable[[], Any]) -> ItemPool[Any]:
            def added() -> Any:
                item = make()
                item.setZValue(depth)
                view.addItem(item, ignoreBounds=True)
                return item

            return ItemPool(added)

        self.bands = pool(1, pg.PlotCurveItem)
        self.bars = pool(2, lambda: pg.BarGraphItem(x0=[0], x1=[0], height=[0], pen=pg.mkPen(None)))
        self.edges = pool(3, Curve)
        self.guides = pool(4, StraightLine)
        self.curves = pool(5, Curve)

    def show(self, chart: Chart, weight: float) -> None:
        """`weight` is how many of the device's pixels a line of width 1 takes."""
        self._chart, self._weight = chart, weight
        with ExitStack() as pools:
            for each in (self.bands, self.bars, self.edges, self.guides, self.curves):
                pools.enter_context(each)
            for series in chart.bars:
                self._show_bars(series)
            for series in chart.lying_bars:
                self._show_lying_bars(series)
            for guide in chart.guides:
                self._show_guide(guide)
            for series in chart.curves:
                self._show_curve(series)
            for series in chart.dots:
                if series.band:
                    self._show_whiskers(series)

    def _show_whiskers(self, series: Series) -> None:
        x = np.repeat(self._chart.x.positions(series.x), 2)
        y = self._chart.y.positions(series.band).ravel()
        colour = see_through(series_colour(series.style), 1 if series.outline else 0.55)
        pen = line_pen(colour, (CURVE_WIDTH if series.outline else EDGE_WIDTH) * self._weight)
        self.curves.take().setData(x, y, pen=pen, connect="pairs", antialias=True)

    def _show_guide(self, guide: ReferenceLine) -> None:
        line, axis = self.guides.take(), self._chart.x if guide.upright else self._chart.y
        width, dashes = (1.6, [1.0, 2.0]) if guide.claim else (1.3, [5.0, 3.0])
        line.setPen(line_pen(series_colour(guide.style), width * self._weight, dashes))
        line.setAngle(90 if guide.upright else 0)
        line.setValue(float(axis.positions(guide.value)))

    def _show_curve(self, series: Series) -> None:
        chart, colour = self._chart, series_colour(series.style)
        x = chart.x.positions(series.x)
        if series.band:
            ends = chart.y.positions(series.band)
            known = np.isfinite(ends).all(axis=1)
            (lows, highs), along = ends[known].T, x[known]
            self.bands.take().setData(
                np.r_[along, along[::-1]],
                np.r_[lows, highs[::-1]],
                pen=None,
                brush=see_through(colour, BAND_OPACITY),
                fillLevel="enclosed",
                antialias=False,  # too pale to show it, and large enough to be slow
            )
        y = np.where(chart.y.shows(series.y), chart.y.positions(series.y), np.nan)
        backdrop = series.faint and not series.labels  # there may be many, and each long
        if backdrop:
            pen = line_pen(see_through(colour, 0.22), 1)
        elif series.faint:
            pen = line_pen(_toward_the_ground(colour), EDGE_WIDTH * self._weight)
        else:
            pen = line_pen(colour, (1 if series.thin else CURVE_WIDTH) * self._weight)
        self.curves.take().setData(x, y, pen=pen, connect="finite", antialias=not backdrop)

    def _show_lying_bars(self, series: Series) -> None:
        rows = np.array(series.y)
        brush = see_through(series_colour(series.style), 0.3 if series.faint else 0.9)
        self.bars.take().setOpts(
            x0=0 * rows, x1=np.array(series.x), y0=rows - 0.4, height=0.8, brush=brush
        )

    def _show_bars(self, series: Series) -> None:
        present = np.flatnonzero(series.y)  # a bar's edge would make a sliver of nothing
        if not len(present):
            return
        shift, width = self._chart.bar_place(series)
        middles, tops = np.array(series.x)[present] + shift, np.array(series.y)[present]
        left, right, floor = middles - width / 2, middles + width / 2, np.zeros(len(tops))
        self.bars.take().setOpts(
            x0=left, x1=right, y0=0, height=tops, brush=bar_fill(self._chart, series)
        )
        self.edges.take().setData(
            np.column_stack([left, left, right, right, right]).ravel(),
            np.column_stack([floor, tops, tops, floor, floor * np.nan]).ravel(),
            pen=line_pen(bar_edge(series), EDGE_WIDTH * self._weight),
            connect="finite",
        )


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
        """Place the dots, as large as their neighbours and the height of a `line` allow."""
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
