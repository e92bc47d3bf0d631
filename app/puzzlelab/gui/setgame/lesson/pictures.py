"""Paints the parts of a picture that cannot be clicked: figures, bars, heaps and verdicts."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from puzzlelab.gui.setgame.lesson.dots import draw_dots
from puzzlelab.gui.setgame.lesson.lettering import Sizes, colour_of
from puzzlelab.gui.setgame.painter import inks
from puzzlelab.gui.widgets.boxes import across, cut_bottom, cut_top, down, middle
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import common_size, fitted, paragraph, width_of
from puzzlelab.gui.widgets.theme import colours
from puzzlelab.setgame.cards import Layout
from puzzlelab.setgame.features import FEATURE_TITLES, check_features
from puzzlelab.setgame.lesson.screen import Bars, BigFigure, Heap, Tone

_VALUE_EMS = 4.6
"""Room for the figure at the end of the longest bar."""


def _figure_boxes(box: QRectF, sizes: Sizes) -> list[QRectF]:
    """For the figure and its caption. Both grow a little where there is room."""
    room = box.height() / (sizes.figure + 1.6 * sizes.text), box.width() / (4.8 * sizes.figure)
    growth = max(1, min(*room, 1.4))
    caption = min(1.6 * sizes.text * growth, box.height() - sizes.figure)
    return cut_bottom(middle(box, box.width(), sizes.figure * growth + caption), caption)


def draw_figure(painter: QPainter, box: QRectF, figure: BigFigure, sizes: Sizes) -> None:
    number, caption = _figure_boxes(box, sizes)
    write(painter, number, figure.text, colour_of(figure.tone), number.height(), bold=True)
    write(painter, caption, figure.caption, colours().text, caption.height() / 1.45)


def draw_signs(
    painter: QPainter, boxes: Sequence[QRectF], figures: Sequence[BigFigure], sizes: Sizes
) -> None:
    """Between figures of which the last is the sum."""
    numbers = []
    for box, figure in zip(boxes, figures, strict=True):
        number, _ = _figure_boxes(box, sizes)
        numbers.append(middle(number, width_of(figure.text, number.height(), bold=True), math.inf))
    gaps = [QRectF(left.topRight(), right.bottomLeft()) for left, right in pairwise(numbers)]
    size = min(0.7 * sizes.figure, *(gap.width() for gap in gaps))
    for gap in gaps:
        write(painter, gap, "=" if gap is gaps[-1] else "+", colours().muted, size)


def draw_bars(painter: QPainter, box: QRectF, bars: Bars, sizes: Sizes) -> None:
    pitch = min(box.height() / (len(bars.bars) + 1), 2.5 * sizes.text)
    title, *rows = down(
        middle(box, box.width(), pitch * (len(bars.bars) + 1)), [1] * (len(bars.bars) + 1)
    )
    label_ems = max(width_of(bar.label, 100) for bar in bars.bars) / 100 + 0.6
    size = min(1.25 * sizes.text, 0.74 * pitch, 0.64 * box.width() / (label_ems + _VALUE_EMS))
    shares = (label_ems, box.width() / size - label_ems - _VALUE_EMS, _VALUE_EMS)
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
        colour = colours().faint if bar.tone is Tone.PLAIN else colour_of(bar.tone)
        rounded(painter, middle(track, track.width(), 0.68 * pitch), pitch / 9, colour)
        value.setLeft(track.right() + size / 2)
        write(painter, value, bar.text, colour_of(bar.tone), size, bold=True, align=LEFT)


def draw_heaps(
    painter: QPainter, boxes: Sequence[QRectF], heaps: Sequence[Heap], sizes: Sizes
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
    narrowest = min((words for words, _ in parts), key=QRectF.width)
    one_line = QRectF(0, 0, narrowest.width(), line)
    size = common_size([heap.title for heap in heaps], one_line, line, bold=True)
    for heap, box, (words, room) in zip(heaps, boxes, parts, strict=True):
        rounded(painter, grown(box, -0.5), 10, colours().panel, colours().line)
        title, *notes = down(words, [1] * lines)
        write(painter, title, heap.title, colour_of(heap.tone), size, bold=True)
        for note, strip in zip(heap.notes, notes, strict=False):
            write(painter, strip, note, colours().text, 0.92 * size)
        columns = math.ceil(heap.layouts / rows)
        corner = middle(room, columns * pitch, rows * pitch).bottomLeft()
        points = [
            corner + QPointF(index % columns + 0.5, -(index // columns) - 0.5) * pitch
            for index in range(heap.layouts)
        ]
        draw_dots(painter, points[heap.no_sets :], points[: heap.no_sets], pitch, heap.tone)


def checks_of(cards: Layout) -> list[tuple[str, bool | None, str]]:
    """Each feature, whether it keeps the rule, and why. Fewer than three cards leave that open."""
    if len(cards) < 3:
        return [(title.shown(), None, "") for title in FEATURE_TITLES]
    checks = check_features(cards, inks().words)
    return [
        (check.title.shown(), check.holds, check.reason.shown("" if check.holds else "short"))
        for check in checks
    ]


def draw_checks(painter: QPainter, box: QRectF, cards: Layout, sizes: Sizes) -> None:
    rounded(painter, grown(box, -0.5), 10, colours().panel, colours().line)
    checks = checks_of(cards)
    rows = down(grown(box, -0.5 * sizes.unit), [1] * len(checks))
    title_ems = max(width_of(title, 100, bold=True) for title, _, _ in checks) / 100 + 0.7
    size = min(1.25 * sizes.text, 0.62 * rows[0].height(), rows[0].width() / (title_ems + 9.5))
    lines = [across(row, (1.5, title_ems, row.width() / size - title_ems - 1.5)) for row in rows]
    small = min(fitted(reason, lines[0][2], size).pixelSize() for _, _, reason in checks)
    signs = {True: ("✓", colours().good), False: ("✕", colours().bad), None: ("?", colours().faint)}
    for (title, holds, reason), (first, second, third) in zip(checks, lines, strict=True):
        sign, colour = signs[holds]
        write(painter, first, sign, colour, 1.15 * size, bold=True)
        write(painter, second, title, colours().text, size, bold=True, align=LEFT)
        paragraph(painter, third, reason, colours().text if holds else colour, small, align=LEFT)
