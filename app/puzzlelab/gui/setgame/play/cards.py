"""The table as a player sees it."""

from PySide6.QtCore import QVariantAnimation
from PySide6.QtGui import QPainter

from puzzlelab.common.wording import tr
from puzzlelab.gui.setgame.groups import group_text
from puzzlelab.gui.setgame.marks import PICKED
from puzzlelab.gui.setgame.motion import TableState
from puzzlelab.gui.setgame.table import CardTable
from puzzlelab.gui.widgets.screen_reader import announce
from puzzlelab.gui.widgets.theme import appearance

_SHOWN_FOR, _FADING_FOR = 2000, 500
"""Milliseconds."""


class PlayTable(CardTable):
    """Its "new" tags fade, and its cards are copied in their rows."""

    def __init__(self) -> None:
        super().__init__(tr("Cards in play"), pickable=True)
        self.fade = QVariantAnimation(self, startValue=1.0, endValue=0.0)
        """Started by each move."""
        self.fade.setDuration(_SHOWN_FOR + _FADING_FOR)
        self.fade.setKeyValueAt(_SHOWN_FOR / self.fade.duration(), 1.0)
        self.fade.valueChanged.connect(self._redraw_tags)

    @property
    def freshness(self) -> float:
        """The opacity of whatever tells of the last move."""
        left = float(self.fade.currentValue())
        return left if appearance().motion else float(left > 0)

    def _redraw_tags(self) -> None:
        if self.places.new:
            self.update()

    def _tag_opacity(self, painter: QPainter) -> float:
        return self.freshness if self.on_screen(painter) else 0

    def _tell_change(self, before: TableState) -> None:
        """Announce the cards just dealt, or one that was picked away from the cursor."""
        if self.notice:
            announce(self, "")
        elif self.places != before.places:
            new = tuple(card for card in self.cards if card in self.places.new)
            announce(self, tr("New: {cards}", cards=group_text(new)) if new else "")
        else:
            picked = (
                self._described(card)
                for card, mark in self.marks.items()
                if mark == PICKED != before.marks.get(card) and card != self._card_in(self._cursor)
            )
            announce(self, "\n".join(picked))

    def as_text(self) -> str:
        return self.as_rows()
