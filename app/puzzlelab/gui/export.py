"""File > Export: what a view offers, as data, a picture or a plot."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from tempfile import SpooledTemporaryFile

from PySide6.QtCore import QSize

from puzzlelab.common.charts import Chart, points_report
from puzzlelab.common.report import DataReport
from puzzlelab.common.wording import localisation, phrase, plainly, tr
from puzzlelab.gui.plotting.plot import Plot, PlotPicture
from puzzlelab.gui.widgets.pictures import PNG_SCALE, Drawing, png, svg
from puzzlelab.gui.widgets.theme import MARGIN

_ROWS_AT_ONCE = 200
_MEGABYTE = 2**20


def csv_file(report: DataReport) -> Iterator[bytes]:
    """Excel takes text for UTF-8 only after a byte-order mark. A program may trip over that mark,
    so plain ASCII goes without, and the rows wait until it is known which they are."""
    lines, plain = report.csv("\r\n", decimal_comma=localisation().decimal_point == ","), True
    with SpooledTemporaryFile(8 * _MEGABYTE) as rows:
        while some := "".join(islice(lines, _ROWS_AT_ONCE)):
            plain &= some.isascii()
            rows.write(some.encode(errors="replace"))
            yield b""  # a chance to cancel
        rows.seek(0)
        yield b"" if plain else codecs.BOM_UTF8
        yield from iter(lambda: rows.read(_MEGABYTE), b"")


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
    choices: Sequence["Export"] = ()
    """If it stands for several, the file type chooses among these."""

    def chosen(self, kind: str, suffix: str) -> "Export":
        """The choice of that file type, or the same in the format that a file's suffix names."""
        choices = self.choices or [self]
        picked = next((each for each in choices if each.kind == kind), choices[0])
        named = (e for e in choices if e.name == picked.name and f".{e.suffix}" == suffix.lower())
        return next(named, picked)

    def as_it_is_now(self) -> "Export":
        if self.choices:
            return replace(self, choices=[each.as_it_is_now() for each in self.choices])
        if not self.fleeting:
            return self
        pieces = list(self.content())
        return replace(self, content=lambda: pieces)

    @property
    def title(self) -> str:
        if self.choices:
            return self.name
        return tr("{name} as {format}", name=self.name, format=self.suffix.upper())

    @property
    def kind(self) -> str:
        """Its file type, as a file dialog lists it."""
        return f"{self.title} (*.{self.suffix})"

    @property
    def label(self) -> str:
        return f"{self.title}…"

    @property
    def file_name(self) -> str:
        return "-".join(re.findall(r"\w+", self.name.lower())) + f".{self.suffix}"


def any_of(name: str, choices: Sequence[Export]) -> list[Export]:
    """One entry for them all, if there are any."""
    return [replace(first, name=name, choices=choices) for first in choices[:1]]


def data(name: str, report: Callable[[], DataReport]) -> list[Export]:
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

    def report() -> DataReport:
        with plainly():
            return points_report(chart() if chart else shown.chart)

    def at(size: QSize) -> list[Export]:
        return _pictures(name, lambda: PlotPicture(shown, size / PNG_SCALE - QSize(2, 2) * MARGIN))

    offers = [
        replace(
            offer, sizes=[(title.shown(), at(size)[form]) for title, size in PLOT_SIZES.items()]
        )
        for form, offer in enumerate(_pictures(name, lambda: PlotPicture(shown)))
    ]
    points = Export(tr("{name} points", name=name), "csv", lambda: csv_file(report()))
    return [*offers, points]
