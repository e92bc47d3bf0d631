"""A solution's steps, as a contestant would say them."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.solving.labels import shown
from puzzlelab.countdown.solving.pictures import PictureLabel
from puzzlelab.gui.countdown.drawing.sketch import Sketch
from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.gui.widgets.lettering import width_of
from puzzlelab.gui.widgets.theme import colours, em

_LEADING = 1.7


def draw_groundwork(sketch: Sketch, labels: Sequence[PictureLabel]) -> None:
    """In a row along the top, which is then taken out of the sketch's box."""
    box = sketch.box
    if not labels or box.height() < em(9):
        return
    widths = [width_of(label.text, 100) / 100 + 1.6 for label in labels]
    size = min(box.width() / sum(widths), box.height() / 15, em(1.3))
    cell = QRectF(box.center().x() - size * sum(widths) / 2, box.top(), 0, _LEADING * size)
    for label, width in zip(labels, widths, strict=True):
        cell = QRectF(cell.right(), cell.top(), size * width, cell.height())
        chip = cell.adjusted(size / 4, 0, -size / 4, 0)
        ground = colours().selected if sketch.is_current(label.step) else colours().window
        rounded(sketch.painter, chip, size / 3, ground)
        sketch.say(chip, label.text, size, step=label.step)
    sketch.box = box.adjusted(0, cell.height() + size / 2, 0, 0)


def draw_steps(sketch: Sketch, expression: Expression) -> None:
    """With the equals signs in line, in however many columns give the largest type."""
    lines = [(step.question(shown), f" = {shown(step.result)}") for step in expression.steps()]
    lines = lines or [("", shown(expression.value))]
    before, after = (
        max(width_of(line[side], 100, bold=bool(side)) for line in lines) / 100 + 1
        for side in (0, 1)
    )
    box = sketch.box

    def size_for(rows: int) -> float:
        across = math.ceil(len(lines) / rows) * (before + after)
        return min(box.width() / across, box.height() / (rows * _LEADING), em(2))

    rows = len(lines)
    if size_for(rows) < em(1):
        rows = max(range(rows, 0, -1), key=size_for)
    size = size_for(rows)
    width, height = size * (before + after), size * _LEADING
    left = box.center().x() - math.ceil(len(lines) / rows) * width / 2
    top = box.center().y() - rows * height / 2
    for place, (question, result) in enumerate(lines):
        column, row = divmod(place, rows)
        cell = QRectF(left + column * width, top + row * height, width, height)
        if sketch.is_current(place + 1):
            rounded(sketch.painter, cell, size / 3, colours().tint)
        ink = colours().text if sketch.done(place + 1) else colours().faint
        write(
            sketch.painter, cell.adjusted(0, 0, -size * after, 0), question, ink, size, align=RIGHT
        )
        cell.setLeft(cell.left() + size * before)
        write(sketch.painter, cell, result, ink, size, bold=True, align=LEFT)
