"""A chart's points as a tidy table: a row for each point, and one value to a cell."""

from collections.abc import Iterator

from puzzlelab.common import figures
from puzzlelab.common.report import Record, Report, finite
from puzzlelab.gui.plotting.chart import Chart, Series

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


def points_report(chart: Chart) -> Report:
    """A value that is infinite, or not known, leaves its cell empty."""
    records: list[Record] = []
    for series in chart.curves:
        records += _points(chart, series, "background" if series.faint else "curve")
    for series in chart.bars:
        records += _points(chart, series, "bar")
    for series in chart.dots:
        records += _points(chart, series, "dot")
    records += [
        {"series": guide.label, "kind": "line", "x" if guide.upright else "y": guide.value}
        for guide in chart.guides
    ]
    known = {"x_axis": chart.x.title, "y_axis": chart.y.title, "source": chart.source}
    return Report.of({}, _COLUMNS, [{**record, **known} for record in records])
