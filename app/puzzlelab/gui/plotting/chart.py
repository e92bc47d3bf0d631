"""What a plot shows, as plain data. `figure.py` draws it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlelab.common import figures

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    label: Callable[[float], str] = figures.plain
    log: bool = False
    ticks: Sequence[float] = ()
    """Where the labels stand, if not at round numbers."""

    def shares(self, values: ArrayLike) -> Floats:
        """How far along the axis some values lie, from 0 to 1. Infinity is just off a log axis."""
        array = np.asarray(values, np.float64)
        if not self.log:
            return (array - self.low) / (self.high - self.low)
        near = array.clip(self.low / 2, self.high * 2)
        return np.asarray(np.log(near / self.low) / math.log(self.high / self.low))

    def shows(self, values: ArrayLike) -> NDArray[np.bool_]:
        array = np.asarray(values, np.float64)
        return np.isfinite(array) & (array > (0 if self.log else -np.inf))

    def tick_values(self, most: int) -> Sequence[float]:
        """Round numbers, as close together as `most` allows."""
        if self.ticks:
            return self.ticks[:: math.ceil(len(self.ticks) / most)]
        if self.log:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            for digits in ((1, 1.5, 2, 3, 5, 7), (1, 2, 3, 5), (1, 2, 5), (1, 3), (1,)):
                values = [digit * 10.0**power for power in powers for digit in digits]
                values = [
                    value for value in values if self.low <= value * 1.001 <= self.high * 1.002
                ]
                if len(values) <= most:
                    break
            return values[:: math.ceil(len(values) / most) or 1]
        step = round_up((self.high - self.low) / most)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [index * step for index in range(first, last + 1)]


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= value * 0.999999)


def round_down(value: float) -> float:
    return 1 / round_up(1 / value)


@dataclass(frozen=True, eq=False)
class Series:
    """A curve or a group of bars. Its style, from 0 up, picks its colour and dashes."""

    name: str
    style: int
    x: Sequence[float]
    y: Sequence[float]
    band: Sequence[tuple[float, float]] = ()
    labels: Sequence[str] = ()
    """Above bars, or for a curve just one, beside its end."""
    outline: bool = False
    """Bars that are only an outline, and stand behind the others."""
    faint: bool = False
    """A curve that is only a background to another, with no markers or place in the legend."""


@dataclass(frozen=True)
class Guide:
    """A reference line. An exact value is dashed and a mere claim is dotted."""

    label: str
    value: float
    style: int | None = None
    claim: bool = False
    upright: bool = False


@dataclass(frozen=True)
class Stretch:
    """A shaded part of the x axis, with a few words on what is special about it."""

    label: str
    low: float
    high: float


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    curves: Sequence[Series] = ()
    bars: Sequence[Series] = ()
    guides: Sequence[Guide] = ()
    readout: Callable[[float], list[str]] = lambda _: []
    """Lines of text about one of the series' x values."""
    notice: str = ""
    """Said in the middle of the plot, while it is empty."""
    clickable: bool = False
    stretches: Sequence[Stretch] = ()
    legend: bool = True
    """Without one, curves must be named by their labels."""
    title: str = ""
    caption: str = ""
    source: str = ""
    """How to repeat it, such as its seed. These three go on an exported picture."""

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
        return sorted({x for series in (*self.curves, *self.bars) for x in series.x})


def share_readout(
    series: Sequence[Series], name: Callable[[float], str]
) -> Callable[[float], list[str]]:
    """A readout for series of shares: a heading, and then each series' percentage."""

    def readout(x: float) -> list[str]:
        shares = ((each.name, each.y[each.x.index(x)]) for each in series if x in each.x)
        return [name(x), *(f"{label}: {figures.percent(share)}" for label, share in shares)]

    return readout
