"""A player's trend, as a chart."""

from PySide6.QtCore import QDate, QLocale

from puzzlelab.common import figures
from puzzlelab.common.wording import PLAIN, tr, voice
from puzzlelab.gui.plotting.chart import Axis, Chart, Series
from puzzlelab.storage.history.progress import Trend

_JULIAN_DAY_BEFORE_ORDINAL_ONE = 1_721_425
_FEWEST_PLACES = 10


def _date(ordinal: float, form: str) -> str:
    day = QDate.fromJulianDay(round(ordinal) + _JULIAN_DAY_BEFORE_ORDINAL_ONE)
    return (QLocale.c() if voice() is PLAIN else QLocale()).toString(day, form)


def _time_axis(trend: Trend) -> Axis:
    first, last = (trend.x[0], trend.x[-1]) if trend.x else (1, 1)
    if not trend.step:
        last = max(last, first + _FEWEST_PLACES - 1)
        return Axis(tr("Played so far"), first - 0.5, last + 0.5, ticks=range(first, last + 1))
    form = "d MMM" if last - first < 365 else "MMM yyyy"
    slack, ticks = 0.02 * (last - first), range(first, last + 1, trend.step)
    return Axis(tr("Date"), first - slack, last + slack, lambda x: _date(x, form), ticks=ticks)


def trend_chart(trend: Trend) -> Chart:
    title, smoothed = trend.title.shown(), trend.smoothed
    if trend.as_share:
        measure = Axis(title, -0.04, 1.06, figures.round_percent)
    else:
        measure = Axis(title, 0, 1.12 * max(trend.y, default=0) or 10)

    def figure(value: float) -> str:
        return (
            figures.round_percent(round(value, 2)) if trend.as_share else figures.decimal(value, 1)
        )

    def readout(x: float) -> list[str]:
        at = trend.x.index(round(x))
        lines = [figure(trend.y[at]), tr("Last five: {value}", value=figure(smoothed[at]))]
        if trend.step:
            day = _date(x, "d MMMM yyyy")
            when = day if trend.step == 1 else tr("From {day}", day=day)
            lines.insert(0, tr("{when}: {count:n} played", when=when, count=trend.counts[at]))
        return lines

    each = tr("Each one") if not trend.step else tr("Each day")
    if trend.step > 1:
        each = tr("Every {days:n} days", days=trend.step)
    return Chart(
        _time_axis(trend),
        measure,
        curves=[Series(tr("Average of the last five"), 0, trend.x, smoothed)]
        if trend.x[1:]
        else [],
        dots=[Series(each, None, trend.x, trend.y)] if trend.x else [],
        readout=readout,
        notice="" if trend.x else tr("Whatever you finish will be plotted here."),
        title=title,
    )
