"""Prints a worksheet of Countdown rounds."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.countdown.play.match import Setup
from puzzlelab.countdown.play.worksheet import Exercise, Worksheet, draw_worksheet, worksheet_of
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.export.worksheet import GREY, INK, Section, caption, worksheet_pdf
from puzzlelab.gui.widgets.canvas import grown, rounded, write
from puzzlelab.gui.widgets.layouts import LEFT


def countdown_worksheet(setup: Setup, seed: int) -> Export:
    return Export(
        tr("Countdown worksheet"),
        "pdf",
        lambda rounds: [_pdf(worksheet_of(setup.game, rounds))],
        partial(draw_worksheet, setup, seed),
    )


def _pdf(sheet: Worksheet) -> bytes:
    questions = Section(sheet.title, sheet.rules, 2, 4, _draw_question)
    answers = Section(sheet.answers_title, sheet.answers_note, 2, 6, _draw_answer)
    return worksheet_pdf(sheet.questions, questions, answers)


def _draw_question(painter: QPainter, cell: QRectF, _: int, question: Exercise) -> None:
    room = caption(painter, cell, question.title, question.seed)
    side = room.width() / 8.2
    for place, tile in enumerate(question.tiles):
        box = QRectF(room.left() + place * side, room.top(), side - 3, side - 3)
        rounded(painter, box, 3, None, INK, 0.8)
        write(painter, grown(box, -2), tile, INK, 13, bold=True)
    board = QRectF(room.right() - 1.9 * side, room.top(), 1.9 * side, side - 3)
    rounded(painter, board, 3, INK)
    write(painter, board, question.target, "white", 17, bold=True)
    spacing = (room.height() - side) / 5
    for line in range(1, 6):
        painter.fillRect(
            QRectF(room.left(), room.top() + side + line * spacing - 4, room.width(), 0.3), GREY
        )


def _draw_answer(painter: QPainter, cell: QRectF, _: int, question: Exercise) -> None:
    room = caption(painter, cell, question.answer_title, question.seed)
    lines = [(question.answer, INK, 10), *((step, GREY, 9) for step in question.steps)]
    for index, (text, colour, size) in enumerate(lines):
        box = QRectF(room.left(), room.top() + 12.5 * index - 3, room.width(), 12)
        write(painter, box, text, colour, size, align=LEFT)
