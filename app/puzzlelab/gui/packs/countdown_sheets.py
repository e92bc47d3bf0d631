"""Countdown rounds on paper."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common import figures
from puzzlelab.common.packs import PupilSheet
from puzzlelab.common.wording import tr
from puzzlelab.countdown.puzzle import Puzzle
from puzzlelab.countdown.rounds.worksheet import PrintedRound
from puzzlelab.countdown.solving.labels import unbroken
from puzzlelab.gui.packs.ink import INK, TOP_LEFT, across, band, caption, put, put_seed, rule
from puzzlelab.gui.widgets.canvas import grown, rounded
from puzzlelab.gui.widgets.layouts import CENTRE

_GUTTER = 24
_MOST_IN_ONE_COLUMN = 4
_LARGEST_TILE = 46
_LINE = 19
"""The least room between lines for handwriting."""


class RoundPainter:
    answer_height = 30.0

    def __init__(self) -> None:
        self.key_note = tr("The easiest way to each target, and its idea. There may be others.")

    def draw_puzzles(
        self, painter: QPainter, room: QRectF, sheet: PupilSheet[PrintedRound]
    ) -> None:
        """The short last sheet of a list is laid out like the others."""
        count = min(sheet.worksheet.per_page, sheet.worksheet.listed or len(sheet.puzzles))
        columns = 1 if count <= _MOST_IN_ONE_COLUMN else 2
        width = (room.width() + _GUTTER) / columns
        height = room.height() / math.ceil(count / columns)
        most_tiles = max(len(each.puzzle.tiles) for each in sheet.puzzles)
        pitch = min((width - _GUTTER) / (most_tiles + 2.2), _LARGEST_TILE)
        for index, printed in enumerate(sheet.puzzles):
            row, column = divmod(index, columns)
            cell = QRectF(column * width, row * height, width - _GUTTER, height - 10)
            title = tr("Round {number:n}", number=sheet.first + index)
            cell = caption(painter, cell.translated(room.topLeft()), title)
            _draw_round(painter, cell, printed.puzzle, pitch)

    def draw_answer(
        self, painter: QPainter, line: QRectF, number: int, puzzle: PrintedRound
    ) -> None:
        label, answer, _, idea = across(line.adjusted(0, 1, 0, -1), 0.055, 0.425, 0.02, 0.5)
        put(painter, band(label, 0, 12), tr("{number:n}.", number=number), 9.5, bold=True)
        put(painter, band(answer, 0, 12), puzzle.working, 9.5, bold=True)
        question = tr(
            "{tiles} → {target:n}",
            tiles=" ".join(map(figures.integer, puzzle.puzzle.tiles)),
            target=puzzle.puzzle.target,
        )
        asked, seed = across(band(answer, 11.5, 9), 0.62, 0.38)
        put(painter, asked, question, 7.5)
        put_seed(painter, seed, puzzle.seed)
        put(painter, idea, unbroken(puzzle.idea.shown()), 8.5, align=TOP_LEFT, wrap=True)


def _draw_round(painter: QPainter, room: QRectF, puzzle: Puzzle, pitch: float) -> None:
    side = 0.9 * pitch
    for place, tile in enumerate(puzzle.tiles):
        box = QRectF(room.left() + place * pitch, room.top(), side, side)
        rounded(painter, box, 3, None, INK, 0.9)
        put(painter, grown(box, -2), figures.integer(tile), 0.45 * pitch, bold=True, align=CENTRE)
    left = room.left() + (len(puzzle.tiles) + 0.3) * pitch
    board, target = QRectF(left, room.top(), 1.9 * pitch, side), puzzle.target
    rounded(painter, board, 3, INK)
    put(painter, board, figures.integer(target), 0.6 * pitch, bold=True, align=CENTRE, ink="white")
    lines = int((room.height() - side) // _LINE)
    for line in range(1, lines + 1):
        rule(painter, band(room, side, line * (room.height() - side) / lines), 0.4)
