"""Set puzzles on paper.

Greys and fine textures do not survive a photocopier, and any pattern inside a symbol would be taken
for its shading. So in black and white, a card's colour is a narrow strip under its symbols.
"""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from puzzlelab.common.packs import PupilSheet
from puzzlelab.common.wording import tr
from puzzlelab.gui.packs.ink import INK, across, band, caption, put, put_seed, rule
from puzzlelab.gui.setgame.grid import as_dealt
from puzzlelab.gui.setgame.painter import STANDARD, Inks, draw_card
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.setgame.cards import (
    OPEN,
    SHADING,
    SOLID,
    STRIPED,
    VARYING,
    WORDS,
    BorderedCard,
    Card,
)
from puzzlelab.setgame.features import word_phrase
from puzzlelab.setgame.play.sheets import LetteredPuzzle

_LETTER, _GAP = 12, 7
"""The room for a card's letter, and between cards."""
_BOX_WIDTH, _BOX_HEIGHT, _BOX_GAP = 26, 24, 4
"""The room to write one letter of an answer, and between one answer and the one below."""
_MOST_FOR_ANSWERS = 0.45
"""Their share of the page's width, when they stand beside the cards."""
_BAR, _STROKES, _RINGS = range(3)
"""The strips, by colour."""
_STRIP = 0.1
"""Its height, as a share of the card's."""
_BLACK_INK = Inks((INK, INK, INK), STANDARD.names)
_SLIMMEST, _STOUTEST = 0.64, 0.74
"""A card's height, as a share of its width."""


class SetPuzzlePainter:
    answer_height = 15.0

    def __init__(self, inks: Inks | None) -> None:
        """With no inks, the deck is the black-and-white one."""
        self._inks = inks
        self.key_note = tr("Each group of letters is one answer.")

    def draw_puzzles(
        self, painter: QPainter, room: QRectF, sheet: PupilSheet[LetteredPuzzle]
    ) -> None:
        if not self._inks:
            _draw_legend(painter, band(room, 0, 38), sheet.puzzles[0].variant.features)
            room = room.adjusted(0, 44, 0, 0)
        share = room.height() / len(sheet.puzzles)
        for index, puzzle in enumerate(sheet.puzzles):
            cell = band(room, index * share, share - 6)
            cell = caption(painter, cell, puzzle.task(sheet.first + index).shown())
            self._draw_puzzle(painter, cell, puzzle, answers_beside=len(sheet.puzzles) > 1)

    def draw_answer(
        self, painter: QPainter, line: QRectF, number: int, puzzle: LetteredPuzzle
    ) -> None:
        label, answers, seed = across(line, 0.04, 0.8, 0.16)
        none = tr("No SuperSet") if puzzle.variant.is_superset else tr("No set")
        put(painter, label, tr("{number:n}.", number=number), 10, bold=True)
        put(painter, answers, "   ".join(puzzle.answers) or none, 10.5)
        put_seed(painter, seed, puzzle.seed)

    def _draw_puzzle(
        self, painter: QPainter, room: QRectF, puzzle: LetteredPuzzle, *, answers_beside: bool
    ) -> None:
        letters, count = puzzle.variant.set_size, max(1, len(puzzle.answers))
        width, height = letters * _BOX_WIDTH + 1.5 * _GAP, _BOX_HEIGHT + _BOX_GAP
        if answers_beside:
            columns = math.ceil(count / ((room.height() + _BOX_GAP) // height))
            width = min(width, _MOST_FOR_ANSWERS * room.width() / columns)
            cards = room.adjusted(0, 0, -columns * width, 0)
            self._draw_cards(painter, cards, puzzle)
            corner = cards.topRight() + QPointF(1.5 * _GAP, 0)
        else:
            columns = int(room.width() // width)
            bottom = self._draw_cards(painter, room, puzzle)
            corner = QPointF(room.left() + _LETTER, bottom + 2 * _GAP)
        box = QRectF(corner.x(), corner.y(), width - 1.5 * _GAP, _BOX_HEIGHT)
        if not puzzle.answers:  # the letters are then for a pupil who thinks that there is one
            for word in (tr("No"), tr("Yes:")):
                rounded(painter, QRectF(box.left(), box.top() + 5, 14, 14), 1, None, INK, 0.8)
                put(painter, box.adjusted(19, 0, 0, 0), word, 10.5)
                box.translate(0, _BOX_HEIGHT)
        for answer in range(count):
            line, column = divmod(answer, columns)
            _draw_answer_box(painter, box.translated(column * width, line * height), letters)

    def _draw_cards(self, painter: QPainter, room: QRectF, puzzle: LetteredPuzzle) -> float:
        """They lie as in Play, each with its letter on the left. Gives where they end."""
        pattern = as_dealt(len(puzzle.layout))
        rows, columns = pattern.extent(len(puzzle.layout))
        width = (room.width() + _GAP) / columns - _GAP - _LETTER
        height = min((room.height() + _GAP) / rows - _GAP, _STOUTEST * width)
        width = min(width, height / _SLIMMEST)
        # Spare room goes between the columns, so that a letter is seen to belong to its own card.
        pitch = min(room.width() - _LETTER - width, (columns - 1) * (width + 30)) / (columns - 1)
        for place, (letter, card) in enumerate(puzzle.cards.items()):
            row, column = pattern.cell(place)
            left = room.left() + column * pitch
            box = QRectF(left + _LETTER, room.top() + row * (height + _GAP), width, height)
            label = QRectF(left - 1, box.center().y() - 8, _LETTER + 1.5, 16)
            put(painter, label, letter, 11, bold=True, align=CENTRE)
            if self._inks:
                draw_card(painter, box, card, self._inks, INK)
            else:
                draw_black_and_white(painter, box, card)
        return room.top() + rows * (height + _GAP)


def _draw_answer_box(painter: QPainter, box: QRectF, letters: int) -> None:
    rounded(painter, box, 2, None, INK, 0.9)
    for place in across(box, *[1 / letters] * letters)[1:]:
        painter.fillRect(QRectF(place.left() - 0.3, box.bottom() - 7, 0.6, 7), QColor(INK))


def _draw_legend(painter: QPainter, room: QRectF, features: int) -> None:
    colours, _, shadings = across(room, 0.52, 0.03, 0.45)
    put(painter, band(colours, 0, 12), tr("The strip shows the colour"), 9, bold=True)
    for colour, place in enumerate(across(band(colours, 14, 20), *[1 / 3] * 3)):
        _draw_strip(painter, QRectF(place.left(), place.center().y() - 3, 38, 6), colour)
        put(
            painter, place.adjusted(43, 0, -3, 0), word_phrase(_BLACK_INK.names[colour]).shown(), 10
        )
    if SHADING in VARYING[features]:
        put(painter, band(shadings, 0, 12), tr("The inside shows the shading"), 9, bold=True)
        places = across(band(shadings, 14, 20), *[1 / 3] * 3)
        for shading, place in zip((SOLID, STRIPED, OPEN), places, strict=True):
            sample = QRectF(place.left() - 5, place.top(), 21, place.height())
            draw_card(painter, sample, Card(0, 0, shading, 0), _BLACK_INK, "white", 2)
            put(
                painter,
                place.adjusted(15, 0, -3, 0),
                word_phrase(WORDS[SHADING][shading]).shown(),
                10,
            )
    rule(painter, room)


def draw_black_and_white(painter: QPainter, box: QRectF, card: Card) -> None:
    thick = max(4.5, _STRIP * box.height())
    strip = QRectF(box.left() + thick, box.bottom() - 1.55 * thick, box.width() - 2 * thick, thick)
    face = box.adjusted(1, 1, -1, -1.6 * thick)
    inset = 0.86 if isinstance(card, BorderedCard) else 0.96  # to keep the symbols off their border
    draw_card(painter, face, card, _BLACK_INK, "white", inset)
    _draw_strip(painter, strip, card.colour)
    rounded(painter, box, 4, None, INK, 1)


def _draw_strip(painter: QPainter, strip: QRectF, colour: int) -> None:
    path = _strip_path(colour, strip.width(), strip.height()).translated(strip.topLeft())
    weight = strip.height() * (0.45 if colour == _BAR else 0.17)
    painter.strokePath(path, QPen(QColor(INK), weight))


@lru_cache(maxsize=32)
def _strip_path(colour: int, width: float, height: float) -> QPainterPath:
    path = QPainterPath()
    if colour == _BAR:
        path.moveTo(0, height / 2)
        path.lineTo(width, height / 2)
        return path
    count = round(width / (height * (1.5 if colour == _RINGS else 0.8)))
    for place in range(count):
        middle = QPointF((place + 0.5) * width / count, height / 2)
        if colour == _STROKES:
            path.moveTo(middle + QPointF(-0.3, 0.45) * height)
            path.lineTo(middle + QPointF(0.3, -0.45) * height)
        else:
            path.addEllipse(middle, 0.42 * height, 0.42 * height)
    return path
