"""Beside the table: the score, the clock, the player's buttons and the sets found."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPushButton, QWidget

from puzzlelab.common.clock import clock_text
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.keyboard.keys import Letter
from puzzlelab.gui.setgame.play.found import FoundSets
from puzzlelab.gui.setgame.play.keys import HINT, NO_SET, PAUSE
from puzzlelab.gui.widgets.controls import Progress
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.gui.widgets.theme import SMALL, headline
from puzzlelab.setgame.play.sittings import Sittings

_NEXT = {
    "ready": phrase("Start"),
    "playing": phrase("Pause"),
    "paused": phrase("Resume"),
    "over": phrase("Again"),
}


class _OnceButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click must not deal again."""


class Side(QWidget):
    def __init__(self, sittings: Sittings, seed: QWidget, menu: QWidget) -> None:
        super().__init__()
        self._sittings = sittings
        self.score, self.remaining = headline(Text(), 2.6), Text(role="muted")
        self.done = Progress()
        self.done.setAccessibleName(tr("Sets found"))
        self.clock = heading("", 1.6)
        self.pause_button = QPushButton(autoDefault=True)
        self.pause_button.setProperty("role", "primary")
        self.hint_button = QPushButton(tr("Hint"), autoDefault=True)
        self.undo_button = QPushButton(tr("Undo"), autoDefault=True)
        self.undo_button.setToolTip(tr("Key: Backspace"))
        self.no_set_button = _OnceButton()
        self.cards_button = QPushButton(tr("Show the cards"), autoDefault=True)
        self.cards_button.setCheckable(True)
        self.found = FoundSets()
        self._ticker = QTimer(self, interval=250)
        self._ticker.timeout.connect(self._show_clock)
        buttons = (self.hint_button, self.undo_button, self.no_set_button, self.cards_button)
        self.setLayout(
            column(
                panel(
                    column(self.score, self.done, self.remaining, spacing=SMALL),
                    row(self.clock, None, self.pause_button),
                    row(*buttons, spacing=SMALL),
                    (self.found, 1),
                    row((seed, 1), menu),
                )
            )
        )

    def name_keys(self) -> None:
        self.pause_button.setToolTip(tr("Key: {key}", key=Letter(PAUSE)))
        self.hint_button.setToolTip(tr("One more card of a set. Key: {key}", key=Letter(HINT)))
        self.no_set_button.setToolTip(
            tr("Deals three more cards, if you are right. Key: {key}", key=Letter(NO_SET))
        )

    def refresh(self) -> None:
        sitting = self._sittings.current
        table, stage = sitting.table, sitting.stage
        self.score.setText(table.score.shown())
        self.remaining.setText(table.remaining.shown())
        self.done.setVisible(bool(table.goal))
        self.done.set_share(len(table.found) / (table.goal or 1))
        self.pause_button.setText(_NEXT[stage].shown())
        self.undo_button.setEnabled(self._sittings.can_undo)
        for control in (self.hint_button, self.no_set_button):
            control.setEnabled(stage == "playing")
        superset = sitting.variant.is_superset
        self.no_set_button.setText(tr("None here") if superset else tr("No set here"))
        self.no_set_button.setVisible(stage != "over" and sitting.deal.may_hold_no_set)
        for control in (self.hint_button, self.undo_button):
            control.setVisible(stage != "over")
        self.clock.setVisible(stage != "over" or self.cards_button.isChecked())
        self.cards_button.setVisible(stage == "over")
        self.found.show_sets(sitting.found_on_show, table.goal, sitting.variant.set_size)
        self._show_clock()
        if stage == "playing":
            self._ticker.start()
        else:
            self._ticker.stop()

    def _show_clock(self) -> None:
        self.clock.setText(clock_text(self._sittings.current.seconds))
