"""Set puzzles on paper."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.packs.ink import INK, TOP_LEFT, across, band, caption, put, rule
from puzzlelab.gui.packs.monochrome import BLACK_INK, draw_frame, draw_monochrome
from puzzlelab.gui.setgame.grid import as_dealt
from puzzlelab.gui.setgame.painter import Inks, draw_card
from puzzlelab.gui.widgets.canvas import rounded
from puzzlelab.gui.widgets.layouts import CENTRE
from puzzlelab.setgame.cards import OPEN, SHADING, SOLID, STRIPED, VARYING, WORDS, Card
from puzzlelab.setgame.features import word_phrase
from puzzlelab.setgame.play.sheets import Exercise, SetRecipe

_LETTER, _GAP = 12, 7
"""The room for a card's letter, and between cards."""
_BLANK, _LINE = 19, 22
"""The room to write one letter of an answer."""
_TWO_LINES = 200
"""Letters of the rules."""
_SLIMMEST, _STOUTEST = 0.64, 0.74
"""A card's height, as a share of its width."""


class SetDesign:
    answer_height = 15.0

    def __init__(self, recipe: SetRecipe, inks: Inks | None) -> None:
        """With no inks, the deck is the black-and-white one."""
        self._variant, self._inks = recipe.variant, inks
        self._rules = " ".join(sentence.shown() for sentence in recipe.rules)
        if self._variant.is_superset:
            self.title = tr("SuperSet")
            self.key_note = tr("Each group of four letters is a SuperSet.")
        else:
            self.title = tr("Set")
            self.key_note = tr("Each group of three letters is a set.")

    def draw_sheet(self, painter: QPainter, room: QRectF, exercises: Sequence[Exercise]) -> None:
        height = 25 if len(self._rules) < _TWO_LINES else 37
        put(painter, band(room, 0, height), self._rules, 9.5, align=TOP_LEFT, wrap=True)
        top = height + 6
        if not self._inks:
            self._draw_legend(painter, band(room, top, 50))
            top += 58
        share = (room.height() - top) / len(exercises)
        for index, exercise in enumerate(exercises):
            cell = band(room, top + index * share, share - 8)
            cell = caption(painter, cell, exercise.task(index + 1).shown(), exercise.seed)
            self._draw_puzzle(painter, cell, exercise, blanks_beside=len(exercises) > 1)

    def draw_answer(self, painter: QPainter, line: QRectF, number: int, exercise: Exercise) -> None:
        label, answers = across(line, 0.04, 0.96)
        none = tr("No SuperSet") if self._variant.is_superset else tr("No set")
        put(painter, label, tr("{number:n}.", number=number), 10, bold=True)
        put(painter, answers, "   ".join(exercise.answers) or none, 10.5)

    def _draw_legend(self, painter: QPainter, room: QRectF) -> None:
        colours, _, shadings = across(room, 0.48, 0.04, 0.48)
        put(painter, band(colours, 0, 12), tr("The frame shows the colour"), 9, bold=True)
        for colour, place in enumerate(across(band(colours, 16, 28), *[1 / 3] * 3)):
            draw_frame(painter, _sample(place), colour, 0.24)
            _name_sample(painter, place, BLACK_INK.names[colour])
        if SHADING in VARYING[self._variant.features]:
            put(painter, band(shadings, 0, 12), tr("The inside shows the shading"), 9, bold=True)
            places = across(band(shadings, 16, 28), *[1 / 3] * 3)
            for shading, place in zip((SOLID, STRIPED, OPEN), places, strict=True):
                draw_card(painter, _sample(place), Card(0, 0, shading, 0), BLACK_INK, "white", 1.5)
                _name_sample(painter, place.adjusted(-8, 0, 0, 0), WORDS[SHADING][shading])
        rule(painter, room)

    def _draw_puzzle(
        self, painter: QPainter, room: QRectF, exercise: Exercise, *, blanks_beside: bool
    ) -> None:
        size, count = self._variant.set_size, max(1, len(exercise.answers))
        answer_width = size * _BLANK + 2 * _GAP
        if blanks_beside:
            lines = min(count, int(room.height() // (0.8 * _LINE)))
            cards = room.adjusted(0, 0, -math.ceil(count / lines) * answer_width, 0)
            self._draw_cards(painter, cards, exercise)
            blanks = room.adjusted(cards.width() + 2 * _GAP, 0, 0, 0)
        else:
            lines = math.ceil(count / (room.width() // answer_width))
            bottom = self._draw_cards(painter, room, exercise)
            blanks = room.adjusted(_LETTER, bottom - room.top() + _LINE, 0, 0)
        columns = math.ceil(count / lines)
        height = min(1.4 * _LINE, blanks.height() / math.ceil(count / columns))
        if not exercise.answers:  # the letters are then for a pupil who thinks that there is one
            for word in (tr("No"), tr("Yes:")):
                line_box = QRectF(blanks.left(), blanks.top(), answer_width - 2 * _GAP, _LINE)
                rounded(
                    painter,
                    band(line_box, 6, 10).adjusted(0, 0, 10 - line_box.width(), 0),
                    1,
                    None,
                    INK,
                    0.8,
                )
                put(painter, line_box.adjusted(15, 0, 0, 0), word, 10.5)
                blanks = blanks.adjusted(0, _LINE, 0, 0)
        for answer in range(count):
            line, column = divmod(answer, columns)
            for letter in range(size):
                left = blanks.left() + column * answer_width + letter * _BLANK
                rule(
                    painter, QRectF(left, blanks.top() + line * height, _BLANK - 3, height - 2), 0.7
                )

    def _draw_cards(self, painter: QPainter, room: QRectF, exercise: Exercise) -> float:
        """They lie as in Play, each with a tab for its letter. Gives where they end."""
        pattern = as_dealt(len(exercise.layout))
        rows, columns = pattern.extent(len(exercise.layout))
        width = (room.width() + _GAP) / columns - _GAP - _LETTER
        height = min((room.height() + _GAP) / rows - _GAP, _STOUTEST * width)
        width = min(width, height / _SLIMMEST)
        # Spare room goes between the columns, so that a letter is seen to belong to its own card.
        pitch = min(room.width() - _LETTER - width, (columns - 1) * (width + 30)) / (columns - 1)
        for place, (letter, card) in enumerate(exercise.cards.items()):
            row, column = pattern.cell(place)
            left = room.left() + column * pitch
            box = QRectF(left + _LETTER, room.top() + row * (height + _GAP), width, height)
            tab = QRectF(left - 1, box.center().y() - 8, _LETTER + 1.5, 16)
            rounded(painter, tab, 2, INK)
            put(painter, tab, letter, 10, bold=True, align=CENTRE, ink="white")
            if self._inks:
                draw_card(painter, box, card, self._inks, INK)
            else:
                draw_monochrome(painter, box, card)
        return room.top() + rows * (height + _GAP)


def _sample(place: QRectF) -> QRectF:
    return QRectF(place.left(), place.top(), 38, place.height())


def _name_sample(painter: QPainter, place: QRectF, word: str) -> None:
    put(painter, place.adjusted(42, 0, -3, 0), word_phrase(word).shown(), 10)
