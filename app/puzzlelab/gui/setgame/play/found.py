"""The sets that a player has found, small."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.groups import draw_group, place_groups
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.theme import colours, em
from puzzlelab.setgame.cards import Group

_RECENT = 6


class FoundSets(Canvas):
    def __init__(self) -> None:
        super().__init__(tr("Sets found"))
        self.sets: Sequence[Group] = ()
        self._goal: int | None = None
        self._size = 3

    def show_sets(self, sets: Sequence[Group], goal: int | None, size: int) -> None:
        """With no goal, the latest few are shown, newest first."""
        state = (sets[::-1][:_RECENT] if goal is None else sets), goal, size
        if state != (self.sets, self._goal, self._size):
            self.sets, self._goal, self._size = state
            self.update()

    def draw(self, painter: QPainter) -> None:
        if not self.sets:
            hint = tr("What you find shows here")
            write(painter, QRectF(self.rect()), hint, colours().muted, em(0.8))
        rows = place_groups(max(self._goal or 0, _RECENT), QRectF(self.rect()), self._size)
        for group, boxes in zip(self.sets, rows, strict=False):
            draw_group(painter, boxes, group)
