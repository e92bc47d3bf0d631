"""The words on a plot: names at the ends of lines, figures over bars, a notice and the readout."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from puzzlelab.common.charts import Chart, Series
from puzzlelab.gui.plotting.items import ToScene, see_through, series_colour
from puzzlelab.gui.widgets.canvas import grown, rounded
from puzzlelab.gui.widgets.theme import GAP, MARGIN, colours


@dataclass(frozen=True)
class Note:
    text: str
    box: QRectF
    colour: QColor
    ground: QColor | None = None
    framed: bool = False
    anchor: QPointF | None = None
    """What it names, if it had to stand away from that. A line joins the two."""


class _LineEnd(NamedTuple):
    rank: int
    y: float
    name: str
    style: int | None

    @property
    def lines(self) -> int:
        return self.name.count("\n") + 1


class NotesItem(QGraphicsItem):
    """Paints notes as plain text. It covers the whole scene, as some stand in the margins."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[Note] = []
        self._font, self._bounds = QFont(), QRectF()
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(100)

    def show_notes(self, notes: list[Note], font: QFont, bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self.notes, self._font, self._bounds = notes, font, bounds

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setClipRect(self._bounds)  # an SVG would keep the last item's
        painter.setFont(self._font)
        for note in self.notes:
            if note.framed:
                rounded(painter, grown(note.box, GAP), 6, note.ground, colours().edge)
            elif note.ground:
                painter.fillRect(note.box, note.ground)
            painter.setPen(note.colour)
            if note.anchor:
                painter.drawLine(note.anchor, QPointF(note.box.left() - 2, note.box.center().y()))
            painter.drawText(note.box, Qt.TextFlag.TextDontClip, note.text)


def text_box(metrics: QFontMetricsF, text: str) -> QRectF:
    lines = text.split("\n")
    return QRectF(0, 0, max(map(metrics.horizontalAdvance, lines)), len(lines) * metrics.height())


def _long_bars(chart: Chart) -> list[Series]:
    """The lying bars whose labels may reach into the margin."""
    return [series for series in chart.lying_bars if max(series.x) > chart.x.high / 2]


def room_needed(chart: Chart, metrics: QFontMetricsF) -> tuple[int, int]:
    """The margins above the plot and on its right, in steps so that they seldom change."""
    beside = [guide.label for guide in chart.guides if not guide.upright]
    named = (*chart.curves, *chart.dots, *_long_bars(chart))
    beside += [label for series in named for label in series.labels]
    widest = max((text_box(metrics, text).width() for text in beside), default=0)
    step = 1.5 * metrics.height()
    above = any(guide.upright for guide in chart.guides)
    right = int(step * (widest // step + 1)) + MARGIN
    return int(metrics.height() * (1.2 if above else 0.6)), right


def stack_apart(wanted: list[tuple[float, float]], top: float, bottom: float) -> list[float]:
    """Tops for boxes, given each one's wanted middle and height, in order. None overlap."""
    runs: list[tuple[list[float], float]] = []  # where each box would start its run, and its height
    for middle, height in wanted:
        starts = [middle - height / 2]
        while runs and np.mean(runs[-1][0]) + runs[-1][1] > np.mean(starts):
            earlier, above = runs.pop()
            starts, height = [*earlier, *(start - above for start in starts)], above + height
        runs.append((starts, height))
    heights, tops = [height for _, height in wanted], list[float]()
    for starts, _ in runs:
        y = float(np.mean(starts))
        for _ in starts:
            index = len(tops)
            tops.append(max(top + sum(heights[:index]), min(y, bottom - sum(heights[index:]))))
            y += heights[index]
    return tops


class NotePlacer:
    """Works out where a chart's notes go, given where its plot lies."""

    def __init__(
        self, chart: Chart, metrics: QFontMetricsF, plot: QRectF, to_scene: ToScene
    ) -> None:
        self._chart, self._metrics, self._plot, self._to_scene = chart, metrics, plot, to_scene

    def notes(self) -> list[Note]:
        over_bars = [note for series in self._chart.bars for note in self._over_bars(series)]
        return [*self._beside(), *self._above(), *over_bars, *self._after_bars(), *self._notice()]

    def readout(self, x: float) -> Note:
        lines = self._chart.readout(x)
        most = max(3, int(self._plot.height() / self._metrics.height()))
        text = "\n".join(lines if len(lines) <= most else [*lines[: most - 1], "…"])
        at = self._across(x)
        box, away = text_box(self._metrics, text), MARGIN + GAP
        fits = at + away + box.width() < self._plot.right()
        box.moveTo(
            at + away if fits else max(GAP, at - away - box.width()), self._plot.top() + MARGIN
        )
        ground = see_through(QColor(colours().panel), 0.94)
        return Note(text, box, QColor(colours().text), ground, framed=True)

    def _across(self, x: float) -> float:
        return self._to_scene(x, self._chart.y.low).x()

    def _last_in_view(self, series: Series) -> float | None:
        for index in np.flatnonzero(self._chart.y.shows(series.y))[::-1]:
            point = self._to_scene(series.x[index], series.y[index])
            if point.x() <= self._plot.right() + 1:
                return point.y()
        return None

    def _line_ends(self) -> list[_LineEnd]:
        """Those in view that have a name, with the ones that could best do without it last."""
        chart, plot, ends = self._chart, self._plot, []
        named = [each for each in (*chart.curves, *chart.dots) if each.labels]
        firsts = {each.style: each for each in reversed(named) if each.thin}.values()
        for series in reversed(named):  # the newest first
            if (y := self._last_in_view(series)) is not None:
                rank = 0 if not series.thin else 2 if series in firsts else 4
                style = None if series.faint else series.style
                ends.append(_LineEnd(rank, y, "\n".join(series.labels), style))
        for guide in chart.guides:
            y = self._to_scene(chart.x.low, guide.value).y()
            if not guide.upright and plot.top() - 1 <= y <= plot.bottom() + 1:
                ends.append(_LineEnd(1 if guide.claim else 3, y, guide.label, guide.style))
        return sorted(ends, key=lambda end: end.rank)

    def _beside(self) -> list[Note]:
        """As many names as fit, each as near to the end of its line as the others allow."""
        plot, line, ends = self._plot, self._metrics.height(), self._line_ends()
        while len(ends) > 1 and line * sum(end.lines for end in ends) > plot.height() + line:
            ends.pop()
        ends.sort(key=lambda end: end.y)
        wanted = [(end.y, line * end.lines) for end in ends]
        tops = stack_apart(wanted, plot.top() - line / 2, plot.bottom() + line / 2)
        notes = []
        for end, top in zip(ends, tops, strict=True):
            box = text_box(self._metrics, end.name).translated(plot.right() + MARGIN, top)
            y = max(plot.top(), min(end.y, plot.bottom()))  # a line may leave the plot
            anchor = None if box.top() <= y <= box.bottom() else QPointF(plot.right() + 1, y)
            notes.append(Note(end.name, box, series_colour(end.style), anchor=anchor))
        return notes

    def _above(self) -> list[Note]:
        plot, notes = self._plot, []
        for guide in self._chart.guides:
            if guide.upright and plot.left() <= (at := self._across(guide.value)) <= plot.right():
                box = text_box(self._metrics, guide.label)
                centred = at - box.width() / 2
                box.moveLeft(max(plot.left(), min(centred, plot.right() - box.width())))
                box.moveBottom(plot.top() - 2)
                notes.append(Note(guide.label, box, series_colour(guide.style)))
        return notes

    def _over_bars(self, series: Series) -> list[Note]:
        chart, notes = self._chart, []
        shift, width = chart.bar_place(series)
        room = self._across(1.25 * width) - self._across(0)
        for index, label in enumerate(series.labels):
            behind = [other.y[index] for other in chart.bars if other.outline and other.y[index:]]
            top = self._to_scene(series.x[index] + shift, max([series.y[index], *behind]))
            box = text_box(self._metrics, label)
            if label and box.width() <= room and self._plot.contains(top):
                box.moveTo(top.x() - box.width() / 2, top.y() - box.height() - 2)
                notes.append(Note(label, box, QColor(colours().text), QColor(colours().panel)))
        return notes

    def _after_bars(self) -> list[Note]:
        """Where the rows are too close for them all, some go without."""
        notes: list[Note] = []
        for series in self._chart.lying_bars:
            for x, y, label in zip(series.x, series.y, series.labels, strict=True):
                end, box = self._to_scene(x, y), text_box(self._metrics, label)
                box.moveTo(end.x() + GAP / 2, end.y() - box.height() / 2)
                clear = not notes or box.top() - notes[-1].box.top() >= self._metrics.ascent()
                if clear and grown(self._plot, 1).contains(end):
                    notes.append(Note(label, box, QColor(colours().text)))
        return notes

    def _notice(self) -> list[Note]:
        if not self._chart.notice:
            return []
        box, plot = text_box(self._metrics, self._chart.notice), self._plot
        box.moveCenter(QPointF(plot.center().x(), plot.top() + 0.8 * plot.height()))
        box.moveLeft(max(box.left(), MARGIN))
        return [Note(self._chart.notice, box, QColor(colours().text), QColor(colours().tint), True)]
