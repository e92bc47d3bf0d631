"""Countdown rounds on paper."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common import figures
from puzzlelab.common.wording import tr
from puzzlelab.countdown.play.worksheet import CountdownRecipe, Exercise
from puzzlelab.countdown.puzzle import ROUND_TILES
from puzzlelab.gui.packs.ink import INK, TOP_LEFT, across, band, caption, put, rule
from puzzlelab.gui.widgets.canvas import grown, rounded
from puzzlelab.gui.widgets.layouts import CENTRE

_HEAD, _GUTTER = 34, 24
_MOST_IN_ONE_COLUMN = 4
_LARGEST_TILE = 46
_LINE = 19
"""The least room between lines for handwriting."""


class CountdownDesign:
    answer_height = 24.0

    def __init__(self, recipe: CountdownRecipe) -> None:
        self.title, self._rules = recipe.title.shown(), recipe.rules.shown()
        self.key_note = tr("The easiest way to each target, and its idea. There may be others.")

    def draw_sheet(self, painter: QPainter, room: QRectF, exercises: Sequence[Exercise]) -> None:
        put(painter, band(room, 0, 26), self._rules, 9.5, align=TOP_LEFT, wrap=True)
        columns = 1 if len(exercises) <= _MOST_IN_ONE_COLUMN else 2
        width = (room.width() + _GUTTER) / columns
        height = (room.height() - _HEAD) / math.ceil(len(exercises) / columns)
        for index, exercise in enumerate(exercises):
            row, column = divmod(index, columns)
            cell = QRectF(column * width, _HEAD + row * height, width - _GUTTER, height - 10)
            title = tr("Round {number:n}", number=index + 1)
            cell = caption(painter, cell.translated(room.topLeft()), title, exercise.seed)
            _draw_round(painter, cell, exercise)

    def draw_answer(self, painter: QPainter, line: QRectF, number: int, exercise: Exercise) -> None:
        label, answer, _, idea = across(line.adjusted(0, 1, 0, -1), 0.045, 0.425, 0.02, 0.51)
        put(painter, band(label, 0, 12), tr("{number:n}.", number=number), 9.5, bold=True)
        put(painter, band(answer, 0, 12), exercise.working, 9.5, bold=True)
        question = tr(
            "{tiles} → {target:n}",
            tiles=" ".join(map(figures.integer, exercise.puzzle.tiles)),
            target=exercise.puzzle.target,
        )
        put(painter, band(answer, 11.5, 9), question, 7.5)
        put(painter, idea, exercise.idea.shown(), 8.5, align=TOP_LEFT, wrap=True)


def _draw_round(painter: QPainter, room: QRectF, exercise: Exercise) -> None:
    pitch = min(room.width() / (ROUND_TILES + 2.2), _LARGEST_TILE)
    side = 0.9 * pitch
    for place, tile in enumerate(exercise.puzzle.tiles):
        box = QRectF(room.left() + place * pitch, room.top(), side, side)
        rounded(painter, box, 3, None, INK, 0.9)
        put(painter, grown(box, -2), figures.integer(tile), 0.45 * pitch, bold=True, align=CENTRE)
    left = room.left() + (len(exercise.puzzle.tiles) + 0.3) * pitch
    board, target = QRectF(left, room.top(), 1.9 * pitch, side), exercise.puzzle.target
    rounded(painter, board, 3, INK)
    put(painter, board, figures.integer(target), 0.6 * pitch, bold=True, align=CENTRE, ink="white")
    lines = int((room.height() - side) // _LINE)
    for line in range(1, lines + 1):
        rule(painter, band(room, side, line * (room.height() - side) / lines), 0.4)
