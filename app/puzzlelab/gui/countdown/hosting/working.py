"""The idea, and under it the steps so far, in the largest type that the whole working allows."""

import math
from collections import Counter

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.countdown.hosting.programme import HostedRound
from puzzlelab.countdown.hosting.script import verdict
from puzzlelab.countdown.solving.parts import Made, shown
from puzzlelab.gui.countdown.drawing.sketch import Sketch
from puzzlelab.gui.widgets.boxes import down, middle
from puzzlelab.gui.widgets.canvas import rounded, write
from puzzlelab.gui.widgets.layouts import RIGHT
from puzzlelab.gui.widgets.lettering import paragraph, width_of
from puzzlelab.gui.widgets.theme import colours

_LEADING = 1.3


def tile_states(dealt: HostedRound, steps: int) -> list[str]:
    """For `draw_tile`, once so many steps are on show."""
    uses = Counter(
        (tile.value, "lit" if made.step == steps else "spent")
        for made in Made.of(dealt.answer).walk()
        for tile in made.operands
        if made.step <= steps and not tile.step
    )
    states = []
    for tile in dealt.puzzle.tiles:
        state = next((state for state in ("spent", "lit") if uses[tile, state] > 0), "")
        uses[tile, state] -= 1
        states.append(state)
    return states


def draw_working(painter: QPainter, box: QRectF, dealt: HostedRound, steps: int) -> None:
    theme, idea = colours(), dealt.explained.idea.shown()
    if steps:
        words, rest = down(box, (1, 5.5), box.height() / 50)
        idea = f"{verdict(dealt)} {idea}" if dealt.distance else idea
        paragraph(painter, words, idea, theme.muted, box.height() / 12, bold=True)
        _draw_steps(painter, rest, dealt, steps)
    else:
        name, words, _ = down(box, (3, 8, 0.6))
        paragraph(painter, name, verdict(dealt), theme.link, box.height() / 9, bold=True)
        paragraph(painter, words, idea, theme.text, box.height() / 5, bold=True)


def _draw_steps(painter: QPainter, box: QRectF, dealt: HostedRound, steps: int) -> None:
    """Each keeps its place, with the equals signs in line."""
    lines = [(f"{step.question(shown)} =", shown(step.result)) for step in dealt.answer.steps()]
    before, after = (
        max(width_of(line[side], 100, bold=True) for line in lines) / 100 + 0.7 for side in (0, 1)
    )

    def size_for(rows: int) -> float:
        across = math.ceil(len(lines) / rows) * (before + after + 0.3)
        return min(box.width() / across, box.height() / (max(rows, 2) * _LEADING))

    # One column reads best, so a second must earn its place.
    rows = max(
        range(1, len(lines) + 1), key=lambda n: size_for(n) * (1.3 if n == len(lines) else 1)
    )
    size = size_for(rows)
    width, height = size * (before + after + 0.3), size * _LEADING
    block = middle(box, math.ceil(len(lines) / rows) * width, rows * height)
    for place, (question, result) in enumerate(lines[:steps]):
        column, row = divmod(place, rows)
        cell = QRectF(block.left() + column * width, block.top() + row * height, width, height)
        if place == steps - 1:
            rounded(painter, cell, size / 4, colours().panel)
        asked = cell.adjusted(0, 0, -size * (after + 0.5), 0)
        write(painter, asked, question, colours().text, size, bold=True, align=RIGHT)
        chip = QRectF(asked.right() + size / 4, cell.top(), size * after, height)
        if place == len(lines) - 1:
            chip.adjust(0, size / 12, 0, -size / 12)
            Sketch(painter, box).result(chip, result, size, on_target=not dealt.distance)
        else:
            write(painter, chip, result, colours().link, size, bold=True)
