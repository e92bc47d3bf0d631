"""Set puzzles to print. Each card has its colour written on it, for a black-and-white printer."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.seeds import seeds_from
from puzzlelab.common.wording import tr
from puzzlelab.common.work import gathered
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.export.worksheet import GREY, INK, Section, caption, worksheet_pdf
from puzzlelab.gui.setgame.grid import place_cards
from puzzlelab.gui.setgame.painter import draw_card, inks
from puzzlelab.gui.widgets.canvas import write
from puzzlelab.gui.widgets.layouts import LEFT, RIGHT
from puzzlelab.setgame.features import DEFINITION, word_phrase
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, Puzzle, search_puzzle
from puzzlelab.setgame.play.sheets import exercise

_ANSWERS_TO_A_LINE = 7


def set_worksheet(count: int, sets: int, seed: int) -> Export:
    puzzles = Section(tr("Set puzzles"), DEFINITION.shown(), 1, 3, _draw_puzzle)
    answers = Section(
        tr("Set puzzles: answers"), tr("Each group of three letters is a set."), 2, 10, _draw_answer
    )
    searches = [
        partial(search_puzzle, DEFAULT_CARDS, sets, each) for each in seeds_from(seed, count)
    ]
    return Export(
        tr("Set worksheet"),
        "pdf",
        lambda made: [worksheet_pdf(made, puzzles, answers)],
        partial(gathered, searches),
    )


def _draw_puzzle(painter: QPainter, cell: QRectF, number: int, puzzle: Puzzle) -> None:
    sheet = exercise(number, puzzle)
    room = caption(painter, cell, sheet.task.shown(), sheet.seed)
    boxes = place_cards(len(sheet.cards), room.adjusted(0, 0, -100, 0)).boxes
    for (letter, card), box in zip(sheet.cards.items(), boxes, strict=True):
        draw_card(painter, box, card, inks(), INK, inset=0.8)
        line = QRectF(box.left() + 4, box.top() + 1, box.width() - 8, 11)
        write(painter, line, letter, INK, 9, bold=True, align=LEFT)
        colour = word_phrase(inks().names[card.colour]).shown()
        write(painter, line.translated(0, box.height() - 13), colour, INK, 8, align=RIGHT)
    lines = max(1, len(sheet.answers))
    for index in range(lines):
        height = min(26, room.height() / lines)
        line = QRectF(room.right() - 90, room.top() + index * height, 90, height)
        write(painter, line, "____  ____  ____", GREY, 10, align=RIGHT)


def _draw_answer(painter: QPainter, cell: QRectF, number: int, puzzle: Puzzle) -> None:
    sheet = exercise(number, puzzle)
    room = caption(painter, cell, tr("Puzzle {number:n}", number=number), sheet.seed)
    answers = sheet.answers or [tr("No set")]
    for line, start in enumerate(range(0, len(answers), _ANSWERS_TO_A_LINE)):
        box = QRectF(room.left(), room.top() + 15 * line - 2, room.width(), 14)
        text = "   ".join(answers[start : start + _ANSWERS_TO_A_LINE])
        write(painter, box, text, INK, 11, align=LEFT)
