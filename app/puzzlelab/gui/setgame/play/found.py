"""The sets that a player has found, small, with empty places for those still to find."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from puzzlelab.gui.setgame.grid import place_sets
from puzzlelab.gui.setgame.painter import corner_radius, draw_card, inks
from puzzlelab.gui.widgets.canvas import Canvas, rounded
from puzzlelab.gui.widgets.theme import colours
from puzzlelab.setgame.cards import Triple

_RECENT = 6


class FoundSets(Canvas):
    def __init__(self) -> None:
        super().__init__("Sets found")
        self._sets: Sequence[Triple] = ()
        self._places = 0

    def show_sets(self, sets: Sequence[Triple], places: int) -> None:
        """With no fixed number of places, the latest few are shown."""
        state = (sets if places else sets[::-1][:_RECENT]), places or _RECENT
        if state != (self._sets, self._places):
            self._sets, self._places = state
            self.update()

    def draw(self, painter: QPainter) -> None:
        for index, boxes in enumerate(place_sets(self._places, QRectF(self.rect()))):
            for place, box in enumerate(boxes):
                if index < len(self._sets):
                    draw_card(painter, box, self._sets[index][place], inks())
                else:
                    dashed = Qt.PenStyle.DashLine
                    rounded(painter, box, corner_radius(box), None, colours().edge, 1, dashed)
