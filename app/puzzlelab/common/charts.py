"""What a plot shows, as plain data, and its points as a table. `gui/plotting` draws it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlelab.common import figures
from puzzlelab.common.report import DataReport, Record, finite
from puzzlelab.common.wording import tr

Floats = NDArray[np.float64]

_FAR_OFF = 1e6
"""Zero and infinity are put this far beyond the ends of a log axis."""


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    """The range at first, and after Reset view."""
    label: Callable[[float], str] = figures.plain
    log: bool = False
    ticks: Sequence[float] = ()
    """Where the labels stand, if not at round numbers."""

    def positions(self, values: ArrayLike) -> Floats:
        """Where values lie in pyqtgraph's terms, in which a log axis holds the logarithms."""
        array = np.asarray(values, np.float64)
        if not self.log:
            return array
        return np.asarray(np.log10(array.clip(self.low / _FAR_OFF, self.high * _FAR_OFF)))

    def value_at(self, position: float) -> float:
        return float(10**position if self.log else position)

    def shows(self, values: ArrayLike) -> NDArray[np.bool_]:
        array = np.asarray(values, np.float64)
        return np.isfinite(array) & (array > (0 if self.log else -np.inf))

    def round_values(self, low: float, high: float, most: int) -> Sequence[float]:
        """Where labels stand between two values, as close together as `most` allows."""
        slack = 1e-9 * (high - low)
        if self.ticks:
            within = [tick for tick in self.ticks if low <= tick <= high]
            return within[:: math.ceil(len(within) / most) or 1]
        if self.log and high > 4 * low:
            powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
            for digits in ((1, 1.5, 2, 3, 5, 7), (1, 2, 3, 5), (1, 2, 5), (1, 3), (1,)):
                values = [digit * 10.0**power for power in powers for digit in digits]
                values = [value for value in values if low * 0.999 <= value <= high * 1.001]
                if len(values) <= most:
                    break
            return values[:: math.ceil(len(values) / most) or 1]
        # On a log axis, even steps crowd together towards the top.
        span = high * math.log(high / low) if self.log else high - low
        step = round_up(span / most)
        first, last = math.ceil((low - slack) / step), math.floor((high + slack) / step)
        return [index * step for index in range(first, last + 1)]


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= value * 0.999999)


def round_down(value: float) -> float:
    return 1 / round_up(1 / value)


@dataclass(frozen=True, eq=False)
class Series:
    """A curve, or a group of bars or of dots. Its style, from 0 up, picks its colour."""

    name: str
    style: int | None
    x: Sequence[float]
    y: Sequence[float]
    band: Sequence[tuple[float, float]] = ()
    """Shaded around a curve, or a whisker through each dot."""
    labels: Sequence[str] = ()
    """One above each bar, or the lines of text beside a curve's end."""
    outline: bool = False
    """Bars that are only an outline, and stand behind the others; or dots that are diamonds."""
    faint: bool = False
    """A curve or lying bar that is only a background to others, with no place in the legend."""
    thin: bool = False
    """A curve that matters less than the others."""


@dataclass(frozen=True)
class ReferenceLine:
    """A reference line. An exact value is dashed and a mere claim is dotted."""

    label: str
    value: float
    style: int | None = None
    claim: bool = False
    upright: bool = False


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    curves: Sequence[Series] = ()
    bars: Sequence[Series] = ()
    guides: Sequence[ReferenceLine] = ()
    readout: Callable[[float], list[str]] = lambda _: []
    """Lines of text about one of the series' x values."""
    notice: str = ""
    """Shown in the middle of the plot while it is empty."""
    clickable: bool = False
    legend: bool = True
    """Without one, curves must be named by their labels."""
    title: str = ""
    caption: str = ""
    source: str = ""
    """How to repeat it, such as its seed. It goes on an exported picture, as do the two above."""
    dots: Sequence[Series] = ()
    lying_bars: Sequence[Series] = ()
    """Each point is a bar from the y axis to its x, labelled at its end. Rows are 1 apart."""

    @property
    def main_curves(self) -> list[Series]:
        return [series for series in self.curves if not series.faint]

    @property
    def solid_bars(self) -> list[Series]:
        return [series for series in self.bars if not series.outline]

    def bar_place(self, series: Series) -> tuple[float, float]:
        """How far a series' bars stand from their x values, and how wide they are."""
        room = 0.8 * (self.x.ticks[1] - self.x.ticks[0] if self.x.ticks[1:] else 1)
        if series.outline:
            return 0.0, room
        solid = self.solid_bars
        shift = (solid.index(series) + 0.5) / len(solid) - 0.5
        return shift * room, 0.86 * room / len(solid)

    @property
    def stops(self) -> list[float]:
        everything = (*self.curves, *self.bars, *self.dots, *self.lying_bars)
        return sorted({x for series in everything for x in series.x})


def share_readout(
    series: Sequence[Series], name: Callable[[float], str]
) -> Callable[[float], list[str]]:
    """A readout for series of shares: a heading, and then each series' percentage."""

    def readout(x: float) -> list[str]:
        shares = ((each.name, each.y[each.x.index(x)]) for each in series if x in each.x)
        lines = (tr("{name}: {share}", name=n, share=figures.percent(y)) for n, y in shares)
        return [name(x), *lines]

    return readout


_COLUMNS = ("series", "kind", "x", "x_label", "y", "low", "high", "x_axis", "y_axis", "source")


def _points(chart: Chart, series: Series, kind: str) -> Iterator[Record]:
    for index, (x, y) in enumerate(zip(series.x, series.y, strict=True)):
        low, high = sorted(series.band[index]) if series.band else (None, None)
        named = chart.x.ticks and chart.x.label(x) != figures.plain(x)
        yield {
            "series": series.name,
            "kind": kind,
            "x": x,
            "x_label": chart.x.label(x) if named else None,
            "y": finite(y),
            "low": finite(low),
            "high": finite(high),
        }


def points_report(chart: Chart) -> DataReport:
    """A value that is infinite, or not known, leaves its cell empty."""
    records: list[Record] = []
    for series in chart.curves:
        records += _points(chart, series, "background" if series.faint else "curve")
    for series in (*chart.bars, *chart.lying_bars):
        records += _points(chart, series, "bar")
    for series in chart.dots:
        records += _points(chart, series, "dot")
    records += [
        {"series": guide.label, "kind": "line", "x" if guide.upright else "y": guide.value}
        for guide in chart.guides
    ]
    known = {"x_axis": chart.x.title, "y_axis": chart.y.title, "source": chart.source}
    return DataReport.of({}, _COLUMNS, [{**record, **known} for record in records])
