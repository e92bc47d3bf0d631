"""A solution's steps, as a contestant would say them."""

import math

from PySide6.QtCore import QRectF

from puzzlelab.countdown.expression import Expression
from puzzlelab.countdown.solving.parts import shown
from puzzlelab.gui.countdown.drawing.sketch import Sketch, text_width
from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.controls import LEFT, RIGHT
from puzzlelab.gui.widgets.theme import colours, em

_LEADING = 1.7


def draw_steps(sketch: Sketch, expression: Expression) -> None:
    """With the equals signs in line, in however many columns give the largest type."""
    lines = [(step.question(shown), f" = {shown(step.result)}") for step in expression.steps()]
    lines = lines or [("", shown(expression.value))]
    before, after = (
        max(text_width(line[side], 100, bold=bool(side)) for line in lines) / 100 + 1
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
