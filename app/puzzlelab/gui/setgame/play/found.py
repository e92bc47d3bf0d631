"""The sets that a player has found, small, with empty places for those still to find."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.cloth import draw_gap
from puzzlelab.gui.setgame.grid import place_sets
from puzzlelab.gui.setgame.painter import draw_card, inks
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.theme import colours, em
from puzzlelab.setgame.cards import Triple

_RECENT = 6


class FoundSets(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Sets found"))
        self.sets: Sequence[Triple] = ()
        self._goal: int | None = None

    def show_sets(self, sets: Sequence[Triple], goal: int | None) -> None:
        """With no goal, the latest few are shown, newest first."""
        state = (sets[::-1][:_RECENT] if goal is None else sets), goal
        if state != (self.sets, self._goal):
            self.sets, self._goal = state
            self.update()

    def draw(self, painter: QPainter) -> None:
        wanted = self._goal or 0
        if not wanted and not self.sets:
            hint = tr("Your sets will show here")
            write(painter, QRectF(self.rect()), hint, colours().muted, em(0.8))
        for index, boxes in enumerate(place_sets(max(wanted, _RECENT), QRectF(self.rect()))):
            for place, box in enumerate(boxes):
                if index < len(self.sets):
                    draw_card(painter, box, self.sets[index][place], inks())
                elif index < wanted:
                    draw_gap(painter, box)
