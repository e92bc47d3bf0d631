"""What a view can offer under File > Export."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QSize

from puzzlelab.common.report import Report
from puzzlelab.common.wording import phrase, plainly, tr
from puzzlelab.gui.export.pictures import PNG_SCALE, Drawing, png, svg
from puzzlelab.gui.export.spreadsheet import csv_file
from puzzlelab.gui.plotting.chart import Chart
from puzzlelab.gui.plotting.plot import Plot
from puzzlelab.gui.plotting.points import points_report
from puzzlelab.gui.plotting.poster import Poster
from puzzlelab.gui.widgets.theme import MARGIN

PLOT_SIZES = {
    phrase("Slide, 16:9"): QSize(1920, 1080),
    phrase("Slide, 4:3"): QSize(1600, 1200),
    phrase("Square"): QSize(1400, 1400),
}
"""In the pixels of a PNG."""


@dataclass(frozen=True)
class Export:
    name: str
    suffix: str
    content: Callable[[], Iterable[bytes]]
    """Called on the GUI thread. The pieces that it returns are read on a worker thread."""
    sizes: Sequence[tuple[str, "Export"]] = ()
    """The same at other sizes, each under its name."""
    fleeting: bool = False
    """It shows the screen, which may move on or be paused while its file is being named."""

    def as_it_is_now(self) -> "Export":
        if not self.fleeting:
            return self
        pieces = list(self.content())
        return replace(self, content=lambda: pieces)

    @property
    def title(self) -> str:
        return tr("{name} as {format}", name=self.name, format=self.suffix.upper())

    @property
    def label(self) -> str:
        return f"{self.title}…"

    @property
    def file_name(self) -> str:
        return "-".join(re.findall(r"\w+", self.name.lower())) + f".{self.suffix}"


def data(name: str, report: Callable[[], Report]) -> list[Export]:
    return [
        Export(name, "csv", lambda: csv_file(report())),
        Export(name, "json", lambda: map(str.encode, report().json())),
    ]


def picture(name: str, drawing: Drawing) -> list[Export]:
    return [replace(each, fleeting=True) for each in _pictures(name, lambda: drawing)]


def _pictures(name: str, drawing: Callable[[], Drawing]) -> list[Export]:
    return [
        Export(name, "png", lambda: [png(drawing())]),
        Export(name, "svg", lambda: [svg(drawing(), name)]),
    ]


def plot(name: str, shown: Plot, chart: Callable[[], Chart] | None = None) -> list[Export]:
    """As a picture at a choice of sizes, and as its points.

    `chart` makes the chart afresh, so that its points can be labelled in English.
    """

    def report() -> Report:
        with plainly():
            return points_report(chart() if chart else shown.chart)

    def at(size: QSize) -> list[Export]:
        return _pictures(name, lambda: Poster(shown, size / PNG_SCALE - QSize(2, 2) * MARGIN))

    offers = [
        replace(
            offer, sizes=[(title.shown(), at(size)[form]) for title, size in PLOT_SIZES.items()]
        )
        for form, offer in enumerate(_pictures(name, lambda: Poster(shown)))
    ]
    points = Export(tr("{name} points", name=name), "csv", lambda: csv_file(report()))
    return [*offers, points]
