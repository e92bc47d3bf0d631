"""Paints the lesson's dots, figures, bars and verdicts, at sizes that follow the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import (
    QEasingCurve,
    QLineF,
    QPointF,
    QRectF,
    QSize,
    Qt,
    QVariantAnimation,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.groups import draw_group, place_groups
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import Canvas, grown, rounded, show_focus, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import common_size, fitted, paragraph, pixel_font, width_of
from puzzlelab.gui.widgets.theme import appearance, colours, faded
from puzzlelab.setgame.cards import Layout, Triple
from puzzlelab.setgame.features import FEATURE_TITLES, check_features
from puzzlelab.setgame.lesson.screen import Bars, BigFigure, DotHeap, Dots, Topic

_MOST_ZOOM = 1.3
"""At this zoom the words span the window. Any more would crowd out the picture."""


@dataclass(frozen=True)
class TextSizes:
    """The lesson's sizes of text, in pixels. They follow the size of the window."""

    unit: float
    """What margins and controls are measured in. It depends on the window alone."""
    text: float
    """Ordinary text: the unit, zoomed."""
    figure: float
    """A headline figure, whose digits stand a twelfth of the window high at any zoom."""

    @classmethod
    def of(cls, window: QSize) -> "TextSizes":
        unit = min(window.height() / 31, window.width() / 49)
        figure = min(window.height() / 8.2, window.width() / 10)
        return cls(unit, unit * min(appearance().zoom, _MOST_ZOOM), figure)


def colour_of(topic: Topic) -> str:
    fresh, played, *_ = colours().series
    return {Topic.PLAIN: colours().text, Topic.FRESH: fresh, Topic.PLAYED: played}[topic]


_BLOCK = 10.7
"""From one block of a hundred to the next, in dots."""
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -10, Qt.Key.Key_Down: 10}


def draw_dots(
    painter: QPainter,
    with_set: Sequence[QPointF],
    without: Sequence[QPointF],
    pitch: float,
    topic: Topic,
) -> None:
    def pen(colour: QColor | str, width: float) -> QPen:
        return QPen(QColor(colour), width * pitch, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)

    painter.setPen(pen(faded(colours().faint, 0.7), 0.55))
    painter.drawPoints(list(with_set))
    # Small crosses crowd their neighbours a little, so as to stand out from the back of a room.
    painter.setPen(pen(colour_of(topic), 0.96 if pitch > 12 else 1.08))
    painter.drawPoints(list(without))
    painter.setPen(pen(colours().panel, 0.11 if pitch > 12 else 0.07))
    arms = QPointF(0.2, 0.2) * pitch, QPointF(0.2, -0.2) * pitch
    painter.drawLines([QLineF(centre - arm, centre + arm) for centre in without for arm in arms])


def _cell(index: int) -> QPointF:
    """Rows of ten make blocks of a hundred, five abreast, so that a dot keeps its place."""
    block, within = divmod(index, 100)
    return QPointF(block % 5 * _BLOCK + within % 10 + 0.5, block // 5 * _BLOCK + within // 10 + 0.5)


class DotField(Canvas):
    """A dot for each layout, or a cross if it has no set. It zooms out as more come."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("A dot for each layout"))
        self.field = Dots((), Topic.PLAIN, 0)
        self._before = 0
        self.arrival = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=900)
        self.arrival.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.arrival.valueChanged.connect(self._restyle)
        self.arrival.finished.connect(self._restyle)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_dots(self, field: Dots) -> None:
        before = self.field.dots if self.isVisible() and field.topic is self.field.topic else ()
        self.field = field
        if len(field.dots) != len(before):
            self.arrival.stop()
            self._before = len(before)
            if len(field.dots) > len(before) and appearance().motion:
                self.arrival.start()
        self.update()

    @property
    def _progress(self) -> float:
        running = self.arrival.state() == QVariantAnimation.State.Running
        return float(self.arrival.currentValue()) if running else 1.0

    def _framing(self, count: int) -> tuple[QPointF, float]:
        """The place of the first dot's corner, and the pitch, at which so many fill the room."""
        room = grown(QRectF(self.rect()), -self.height() / 22)
        width = min(count, 10) + min((count - 1) // 100, 4) * _BLOCK
        height = min(math.ceil(count / 10), 10) + (count - 1) // 500 * _BLOCK
        pitch = min(room.width() / width, room.height() / max(height, 2))
        return room.center() - QPointF(width, height) * pitch / 2, pitch

    def _view(self) -> tuple[QPointF, float]:
        count, progress = len(self.field.dots), self._progress
        (start, large), (end, small) = self._framing(self._before or count), self._framing(count)
        return start + (end - start) * progress, large + (small - large) * progress

    def centre_of(self, index: int) -> QPointF:
        corner, pitch = self._view()
        return corner + _cell(index) * pitch

    def draw(self, painter: QPainter) -> None:
        rounded(painter, grown(QRectF(self.rect()), -0.5), 10, colours().panel, colours().line)
        show_focus(painter, self)
        (corner, pitch), progress = self._view(), self._progress
        count = len(self.field.dots)
        arrived = self.field.dots[: math.ceil(count + (self._before - count) * (1 - progress**2))]
        with_set: list[QPointF] = []
        without: list[QPointF] = []
        for index, dot in enumerate(arrived):
            (with_set if dot.sets else without).append(corner + _cell(index) * pitch)
        draw_dots(painter, with_set, without, pitch, self.field.topic)
        if progress == 1 and count > 1:
            radius = 0.52 * pitch + 2
            painter.setPen(QPen(QColor(colours().text), max(2, pitch / 14)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.centre_of(self.field.chosen), radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        corner, pitch = self._view()
        point = (event.position() - corner) / pitch
        distances = [QLineF(point, _cell(index)).length() for index in range(len(self.field.dots))]
        if min(distances) < 1:
            self.chosen.emit(distances.index(min(distances)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.chosen.emit(self.field.chosen + step)
        else:
            event.ignore()


def _figure_boxes(box: QRectF, sizes: TextSizes) -> list[QRectF]:
    """The boxes of a figure and its caption. Both grow a little where there is room."""
    room = box.height() / (sizes.figure + 1.6 * sizes.text), box.width() / (4.8 * sizes.figure)
    growth = max(1, min(*room, 1.4))
    caption = min(1.6 * sizes.text * growth, box.height() - sizes.figure)
    return cut_bottom(middle(box, box.width(), sizes.figure * growth + caption), caption)


def draw_figure(painter: QPainter, box: QRectF, figure: BigFigure, sizes: TextSizes) -> None:
    number, caption = _figure_boxes(box, sizes)
    write(painter, number, figure.text, colour_of(figure.topic), number.height(), bold=True)
    write(painter, caption, figure.caption, colours().text, caption.height() / 1.45)


def draw_signs(
    painter: QPainter, boxes: Sequence[QRectF], figures: Sequence[BigFigure], sizes: TextSizes
) -> None:
    """Draw + and = between figures of which the last is the sum."""
    numbers = []
    for box, figure in zip(boxes, figures, strict=True):
        number, _ = _figure_boxes(box, sizes)
        numbers.append(middle(number, width_of(figure.text, number.height(), bold=True), math.inf))
    gaps = [QRectF(left.topRight(), right.bottomLeft()) for left, right in pairwise(numbers)]
    size = min(0.7 * sizes.figure, *(gap.width() for gap in gaps))
    for gap in gaps:
        write(painter, gap, "=" if gap is gaps[-1] else "+", colours().muted, size)


def draw_bars(painter: QPainter, box: QRectF, bars: Bars, sizes: TextSizes) -> None:
    pitch = min(box.height() / (len(bars.bars) + 1), 2.5 * sizes.text)
    title, *rows = down(
        middle(box, box.width(), pitch * (len(bars.bars) + 1)), [1] * (len(bars.bars) + 1)
    )
    label_ems = max(width_of(bar.label, 100) for bar in bars.bars) / 100 + 0.6
    value_ems = max(width_of(bar.text, 100, bold=True) for bar in bars.bars) / 100 + 0.8
    size = min(1.25 * sizes.text, 0.74 * pitch, 0.72 * box.width() / (label_ems + value_ems))
    shares = (label_ems, box.width() / size - label_ems - value_ems, value_ems)
    write(painter, title, bars.title, colours().muted, size)
    for bar, row in zip(bars.bars, rows, strict=True):
        label, track, value = across(row, shares)
        write(
            painter,
            label.adjusted(0, 0, -size / 2, 0),
            bar.label,
            colours().text,
            size,
            align=RIGHT,
        )
        track.setWidth(max(2, track.width() * bar.share / bars.full))
        colour = colours().faint if bar.topic is Topic.PLAIN else colour_of(bar.topic)
        rounded(painter, middle(track, track.width(), 0.68 * pitch), pitch / 9, colour)
        value.setLeft(track.right() + size / 2)
        write(painter, value, bar.text, colour_of(bar.topic), size, bold=True, align=LEFT)


def draw_heaps(
    painter: QPainter, boxes: Sequence[QRectF], heaps: Sequence[DotHeap], sizes: TextSizes
) -> None:
    """Dots of one size in every heap, so that a heap's area is its share. Crosses lie lowest."""
    line = min(1.35 * sizes.text, boxes[0].height() / 8)
    lines = 1 + max(len(heap.notes) for heap in heaps)
    parts = [cut_top(grown(box, -sizes.unit / 3), lines * line, line / 6) for box in boxes]

    def pitch_in(rows: int) -> float:
        return min(
            min(room.height() / rows, room.width() / math.ceil(heap.layouts / rows))
            for heap, (_, room) in zip(heaps, parts, strict=True)
            if heap.layouts
        )

    rows = max((5, 10, 20, 25, 30), key=pitch_in)
    pitch = pitch_in(rows)
    size = min(
        common_size([heap.title], words, line, bold=True)
        for heap, (words, _) in zip(heaps, parts, strict=True)
    )
    for heap, box, (words, room) in zip(heaps, boxes, parts, strict=True):
        rounded(painter, grown(box, -0.5), 10, colours().panel, colours().line)
        title, *notes = down(words, [1] * lines)
        write(painter, title, heap.title, colour_of(heap.topic), size, bold=True)
        for note, strip in zip(heap.notes, notes, strict=False):
            write(painter, strip, note, colours().text, 0.92 * size)
        columns = math.ceil(heap.layouts / rows)
        corner = middle(room, columns * pitch, rows * pitch).bottomLeft()
        points = [
            corner + QPointF(index % columns + 0.5, -(index // columns) - 0.5) * pitch
            for index in range(heap.layouts)
        ]
        draw_dots(painter, points[heap.no_sets :], points[: heap.no_sets], pitch, heap.topic)


def draw_sets(
    painter: QPainter, box: QRectF, sets: Sequence[Triple], none: str, sizes: TextSizes
) -> None:
    """Each set in a row of its own, or else the words for `none`."""
    rounded(painter, box, 10, colours().felt)
    if not sets:
        write(painter, box, none, colours().muted, 1.25 * sizes.text)
        return
    for cards, boxes in zip(sets, place_groups(len(sets), grown(box, -4), 3), strict=True):
        draw_group(painter, boxes, cards)


def checks_of(cards: Layout) -> list[tuple[str, bool | None, str]]:
    """Each feature, whether it keeps the rule, and why. Fewer than three cards leave that open."""
    if len(cards) < 3:
        return [(title.shown(), None, "") for title in FEATURE_TITLES]
    checks = check_features(cards, inks().words)
    return [
        (check.title.shown(), check.holds, check.reason.shown("" if check.holds else "short"))
        for check in checks
    ]


def draw_checks(painter: QPainter, box: QRectF, cards: Layout, sizes: TextSizes) -> None:
    rounded(painter, grown(box, -0.5), 10, colours().panel, colours().line)
    checks = checks_of(cards)
    rows = down(grown(box, -0.5 * sizes.unit), [1] * len(checks))
    title_ems = max(width_of(title, 100, bold=True) for title, _, _ in checks) / 100 + 0.7
    size = min(1.25 * sizes.text, 0.62 * rows[0].height(), rows[0].width() / (title_ems + 9.5))
    lines = [across(row, (1.5, title_ems, row.width() / size - title_ems - 1.5)) for row in rows]
    font = pixel_font(size, bold=False)
    small = min(fitted(font, reason, lines[0][2], wrap=True).pixelSize() for *_, reason in checks)
    signs = {True: ("✓", colours().good), False: ("✕", colours().bad), None: ("?", colours().faint)}
    for (title, holds, reason), (first, second, third) in zip(checks, lines, strict=True):
        sign, colour = signs[holds]
        write(painter, first, sign, colour, 1.15 * size, bold=True)
        write(painter, second, title, colours().text, size, bold=True, align=LEFT)
        paragraph(painter, third, reason, colours().text if holds else colour, small, align=LEFT)
