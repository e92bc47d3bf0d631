"""Bars that show what a player is good and bad at."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetricsF, QPainter

from puzzlelab.common.wording import Phrase, tr
from puzzlelab.gui.widgets.canvas import Canvas, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import GAP, colours, em, font
from puzzlelab.storage.history.progress import Breakdown, Spot

_TALLEST_LINE = 2.1


def shown(text: Phrase | str) -> str:
    return text if isinstance(text, str) else text.shown()


class Spots(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Weak spots"))
        self._breakdowns: Sequence[Breakdown] = ()
        self._weakest: Spot | None = None

    def show_spots(self, breakdowns: Sequence[Breakdown], weakest: Spot | None) -> None:
        self._breakdowns = [breakdown for breakdown in breakdowns if breakdown.spots]
        self._weakest = weakest
        self.setAccessibleDescription("; ".join(self.lines()))
        self.update()

    def lines(self) -> list[str]:
        return [
            line
            for breakdown in self._breakdowns
            for line in (
                breakdown.title.shown(),
                *(tr("{name}: {share}", name=s.label, share=s.figure) for s in breakdown.spots),
            )
        ]

    def minimumSizeHint(self) -> QSize:
        return QSize(em(14), em(8))

    def draw(self, painter: QPainter) -> None:
        spots = [spot for breakdown in self._breakdowns for spot in breakdown.spots]
        if not spots:
            notice = tr("Your weak spots will show here.")
            write(painter, QRectF(self.rect()), notice, colours().muted, 0.85 * em(1))
            return
        lines = len(spots) + 1.4 * len(self._breakdowns) - 0.4
        height = min(em(_TALLEST_LINE), self.height() / lines)
        size = min(0.85 * em(1), 0.8 * height)
        measure = QFontMetricsF(font(bold=True)).horizontalAdvance
        names = min(0.45 * self.width(), max(measure(self._name(spot)) for spot in spots) + GAP)
        values = min(0.3 * self.width(), max(measure(shown(spot.figure)) for spot in spots) + GAP)
        line = QRectF(0, 0, self.width(), height)
        for breakdown in self._breakdowns:
            write(painter, line, breakdown.title.shown(), colours().muted, size, align=LEFT)
            for spot in breakdown.spots:
                line.translate(0, height)
                self._draw_spot(painter, spot, line, (names, values), size)
            line.translate(0, 1.4 * height)

    def _name(self, spot: Spot) -> str:
        return ("▸ " if spot == self._weakest else "") + spot.label.shown()

    def _draw_spot(
        self, painter: QPainter, spot: Spot, line: QRectF, sides: tuple[float, float], size: float
    ) -> None:
        weakest, (left, right), ink = spot == self._weakest, sides, colours().text
        name = line.adjusted(0, 0, left - GAP - line.width(), 0)
        write(painter, name, self._name(spot), ink, size, bold=weakest, align=LEFT)
        value = line.adjusted(line.width() - right + GAP, 0, 0, 0)
        write(painter, value, shown(spot.figure), ink, size, bold=weakest, align=RIGHT)
        bar = line.adjusted(left, 0.28 * line.height(), -right, -0.28 * line.height())
        rounded(painter, bar, 3, colours().well)
        bar.setWidth(bar.width() * spot.length)
        rounded(painter, bar, 3, colours().series[weakest])
