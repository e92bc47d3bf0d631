"""Countdown rounds to print."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.seeds import seeds_from
from puzzlelab.common.work import gathered
from puzzlelab.countdown.expression import pretty
from puzzlelab.countdown.play.rounds import Grade, Round, draw_round
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.export.worksheet import GREY, INK, Section, caption, worksheet_pdf
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.controls import LEFT

_RULES = (
    "Get as near the target as you can with + − × ÷. Use each tile at most once; "
    "steps are whole and positive."
)
_RULES_24 = (
    "Make 24 with + − × ÷, using each of the four numbers exactly once. Steps may give fractions."
)


def countdown_worksheet(count: int, large: int | None, level: Grade, seed: int) -> Export:
    title, rules = ("The 24 game", _RULES_24) if large is None else ("Countdown", _RULES)
    rounds = Section(title, rules, 2, 4, _draw_round)
    answers = Section(
        f"{title}: answers", "The simplest way; there may be others.", 2, 6, _draw_answer
    )
    draws = [partial(draw_round, each, large, level) for each in seeds_from(seed, count)]
    return Export(
        "Countdown worksheet",
        "pdf",
        lambda drawn: [worksheet_pdf(drawn, rounds, answers)],
        partial(gathered, draws),
    )


def _draw_round(painter: QPainter, cell: QRectF, number: int, drawn: Round) -> None:
    room = caption(painter, cell, f"Round {number}", drawn.seed)
    side = room.width() / 8.2
    for place, tile in enumerate(drawn.puzzle.tiles):
        box = QRectF(room.left() + place * side, room.top(), side - 3, side - 3)
        rounded(painter, box, 3, None, INK, 0.8)
        write(painter, grown(box, -2), str(tile), INK, 13, bold=True)
    board = QRectF(room.right() - 1.9 * side, room.top(), 1.9 * side, side - 3)
    rounded(painter, board, 3, INK)
    write(painter, board, str(drawn.puzzle.target), "white", 17, bold=True)
    spacing = (room.height() - side) / 5
    for line in range(1, 6):
        painter.fillRect(
            QRectF(room.left(), room.top() + side + line * spacing - 4, room.width(), 0.3), GREY
        )


def _draw_answer(painter: QPainter, cell: QRectF, number: int, drawn: Round) -> None:
    off = f" (cannot be made; the best is {drawn.distance} away)" * bool(drawn.distance)
    room = caption(painter, cell, f"{number}. Target {drawn.puzzle.target}", drawn.seed)
    lines = [(f"{pretty(str(drawn.simplest))} = {drawn.simplest.value}{off}", INK)]
    lines += [(str(step), GREY) for step in drawn.simplest.steps()]
    for index, (text, colour) in enumerate(lines):
        box = QRectF(room.left(), room.top() + 12.5 * index - 3, room.width(), 12)
        write(painter, box, text, colour, 9 if index else 10, align=LEFT)
