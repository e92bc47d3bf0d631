"""A chart's data as pyqtgraph items, in the data's own coordinates."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from puzzlelab.gui.plotting.chart import Chart, Guide, Series, Stretch
from puzzlelab.gui.plotting.items import (
    Curve,
    Stock,
    StraightLine,
    line_pen,
    see_through,
    series_colour,
)
from puzzlelab.gui.widgets.theme import colours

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


class Layers:
    def __init__(self, view: pg.ViewBox) -> None:
        def stock(depth: int, make: Callable[[], Any]) -> Stock[Any]:
            def added() -> Any:
                item = make()
                item.setZValue(depth)
                view.addItem(item, ignoreBounds=True)
                return item

            return Stock(added)

        self.stretches = stock(0, lambda: pg.LinearRegionItem(pen=pg.mkPen(None), movable=False))
        self.bands = stock(1, pg.PlotCurveItem)
        self.bars = stock(
            2, lambda: pg.BarGraphItem(x0=[0], x1=[0], height=[0], pen=pg.mkPen(None))
        )
        self.edges = stock(3, Curve)
        self.guides = stock(4, StraightLine)
        self.curves = stock(5, Curve)

    def show(self, chart: Chart, weight: float) -> None:
        """`weight` is how many of the device's pixels a line of width 1 takes."""
        self._chart, self._weight = chart, weight
        with ExitStack() as stocks:
            for each in (
                self.stretches,
                self.bands,
                self.bars,
                self.edges,
                self.guides,
                self.curves,
            ):
                stocks.enter_context(each)
            for stretch in chart.stretches:
                self._show_stretch(stretch)
            for series in chart.bars:
                self._show_bars(series)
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

    def _show_stretch(self, stretch: Stretch) -> None:
        region = self.stretches.take()
        region.setBrush(see_through(QColor(colours().muted), 0.12))
        region.setRegion(self._chart.x.positions([stretch.low, stretch.high]).tolist())

    def _show_guide(self, guide: Guide) -> None:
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
        if series.faint:
            pen = line_pen(see_through(colour, 0.22), 1)
        else:
            pen = line_pen(colour, (1 if series.thin else CURVE_WIDTH) * self._weight)
        self.curves.take().setData(x, y, pen=pen, connect="finite", antialias=not series.faint)

    def _show_bars(self, series: Series) -> None:
        present = np.flatnonzero(series.y)  # a bar's edge would make a sliver of nothing
        if not len(present):
            return
        shift, width = self._chart.bar_place(series)
        middles, tops = np.array(series.x)[present] + shift, np.array(series.y)[present]
        left, right, floor = middles - width / 2, middles + width / 2, np.zeros(len(tops))
        self.bars.take().setOpts(
            x0=left, x1=right, height=tops, brush=bar_fill(self._chart, series)
        )
        self.edges.take().setData(
            np.column_stack([left, left, right, right, right]).ravel(),
            np.column_stack([floor, tops, tops, floor, floor * np.nan]).ravel(),
            pen=line_pen(bar_edge(series), EDGE_WIDTH * self._weight),
            connect="finite",
        )
