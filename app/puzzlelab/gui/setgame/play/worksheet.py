"""Set puzzles to print. Each card has its colour written on it, for a black-and-white printer."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.errors import counted
from puzzlelab.common.seeds import seeds_from
from puzzlelab.common.work import gathered
from puzzlelab.gui.export.offers import Export
from puzzlelab.gui.export.worksheet import GREY, INK, Section, caption, worksheet_pdf
from puzzlelab.gui.setgame.grid import place_cards
from puzzlelab.gui.setgame.painter import draw_card, inks
from puzzlelab.gui.widgets.canvas import write
from puzzlelab.gui.widgets.controls import LEFT, RIGHT
from puzzlelab.setgame.cards import WHAT_A_SET_IS
from puzzlelab.setgame.play.puzzles import DEFAULT_CARDS, Puzzle, search_puzzle

_LABELS = "ABCDEFGHIJKL"


def set_worksheet(count: int, sets: int, seed: int) -> Export:
    puzzles = Section("Set puzzles", WHAT_A_SET_IS, 1, 3, _draw_puzzle)
    answers = Section(
        "Set puzzles: answers", "Each group of three letters is a set.", 2, 10, _draw_answer
    )
    searches = [
        partial(search_puzzle, DEFAULT_CARDS, sets, each) for each in seeds_from(seed, count)
    ]
    return Export(
        "Set worksheet",
        "pdf",
        lambda made: [worksheet_pdf(made, puzzles, answers)],
        partial(gathered, searches),
    )


def _draw_puzzle(painter: QPainter, cell: QRectF, number: int, puzzle: Puzzle) -> None:
    task = f"Find {counted(len(puzzle.sets), 'set')}" if puzzle.sets else "Is there a set?"
    room = caption(painter, cell, f"{number}. {task}", puzzle.seed)
    cards = room.adjusted(0, 0, -100, 0)
    for label, card, box in zip(
        _LABELS, puzzle.cards, place_cards(len(puzzle.cards), cards).boxes, strict=True
    ):
        draw_card(painter, box, card, inks(), INK, inset=0.8)
        line = QRectF(box.left() + 4, box.top() + 1, box.width() - 8, 11)
        write(painter, line, label, INK, 9, bold=True, align=LEFT)
        write(
            painter,
            line.translated(0, box.height() - 13),
            inks().names[card.colour],
            INK,
            8,
            align=RIGHT,
        )
    lines = max(1, len(puzzle.sets))
    for index in range(lines):
        height = min(26, room.height() / lines)
        line = QRectF(room.right() - 90, room.top() + index * height, 90, height)
        write(painter, line, "____  ____  ____", GREY, 10, align=RIGHT)


def _draw_answer(painter: QPainter, cell: QRectF, number: int, puzzle: Puzzle) -> None:
    room = caption(painter, cell, f"Puzzle {number}", puzzle.seed)
    sets = ["".join(_LABELS[puzzle.cards.index(card)] for card in triple) for triple in puzzle.sets]
    for line, start in enumerate(range(0, max(1, len(sets)), 7)):
        box = QRectF(room.left(), room.top() + 15 * line - 2, room.width(), 14)
        write(painter, box, "   ".join(sets[start : start + 7]) or "No set", INK, 11, align=LEFT)
