"""Beside the table: the score, the clock, the player's buttons and keys, and the sets found."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QPushButton, QWidget

from puzzlelab.common.clock import clock_text
from puzzlelab.common.wording import phrase, tr
from puzzlelab.gui.keyboard.keys import Letter
from puzzlelab.gui.setgame.groups import draw_group, group_text, place_groups
from puzzlelab.gui.setgame.play.racers import CALL_KEYS, RaceBoard
from puzzlelab.gui.shell.view import Keys
from puzzlelab.gui.widgets.canvas import Canvas, write
from puzzlelab.gui.widgets.controls import ProgressBar
from puzzlelab.gui.widgets.labels import Text, heading
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.gui.widgets.screen_reader import Part, announce, lines_as_parts
from puzzlelab.gui.widgets.theme import SMALL, colours, em, headline
from puzzlelab.setgame.cards import Group
from puzzlelab.setgame.play.game import OpenGames
from puzzlelab.setgame.play.race import Race

_CARD_ROWS = ("QWERTYU", "ASDFGHJ", "ZXCVBNM")
PAUSE, HINT, NO_SET = "P", "I", "O"

KEYS: Keys = {
    phrase("Letters"): phrase("Pick the card that shows the letter"),
    phrase("Arrows, Space"): phrase("Move among the cards, and pick one"),
    phrase("{key}", key=Letter(PAUSE)): phrase("Start, pause or resume"),
    phrase("{key}", key=Letter(HINT)): phrase("Hint"),
    phrase("{key}", key=Letter(NO_SET)): phrase("No set here"),
    phrase("{key}", key=", ".join(CALL_KEYS)): phrase("In a race, call “Set!”"),
    phrase("Backspace"): phrase("Undo"),
}


def card_positions(rows: int) -> str:
    """The key position of each place on the table."""
    return "".join(map("".join, zip(*_CARD_ROWS[:rows], strict=True)))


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

    def parts(self) -> Iterator[Part]:
        return lines_as_parts(list(map(group_text, self.sets)), QRectF(self.rect()))

    def draw(self, painter: QPainter) -> None:
        if not self.sets:
            hint = tr("What you find shows here")
            write(painter, QRectF(self.rect()), hint, colours().muted, em(0.8))
        rows = place_groups(max(self._goal or 0, _RECENT), QRectF(self.rect()), self._size)
        for group, boxes in zip(self.sets, rows, strict=False):
            draw_group(painter, boxes, group)


_NEXT = {
    "ready": phrase("Start"),
    "playing": phrase("Pause"),
    "paused": phrase("Resume"),
    "over": phrase("Again"),
}


class _OnceButton(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click must not deal again."""


class ScorePanel(QWidget):
    def __init__(self, games: OpenGames) -> None:
        super().__init__()
        self._games = games
        self.score, self.remaining = headline(Text(), 2.6), Text(role="muted")
        self.board = RaceBoard()
        self.done = ProgressBar()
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
        buttons = (self.hint_button, self.undo_button, self.cards_button)
        self.setLayout(
            column(
                panel(
                    column(self.score, self.board, self.done, self.remaining, spacing=SMALL),
                    row(self.clock, None, self.pause_button),
                    column(row(*buttons, spacing=SMALL), self.no_set_button, spacing=SMALL),
                    (self.found, 1),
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
        game = self._games.current
        table, stage = game.table, game.stage
        self.score.setText(table.score.shown())
        announce(self.score, self.score.text() if table.found and stage == "playing" else "")
        racing = isinstance(game, Race)
        self.score.setVisible(not racing)
        self.board.setVisible(racing)
        if isinstance(game, Race):
            self.board.show_race(game)
        self.remaining.setText(table.remaining.shown())
        self.done.setVisible(bool(table.goal))
        self.done.set_share(len(table.found) / (table.goal or 1))
        self.pause_button.setText(_NEXT[stage].shown())
        self.undo_button.setEnabled(self._games.can_undo)
        for control in (self.hint_button, self.no_set_button):
            control.setEnabled(stage == "playing")
        superset = game.variant.is_superset
        self.no_set_button.setText(tr("None here") if superset else tr("No set here"))
        self.no_set_button.setVisible(stage != "over" and game.takes_no_set_calls)
        self.hint_button.setVisible(stage != "over" and not racing)
        self.undo_button.setVisible(stage != "over" and not racing)
        self.clock.setVisible(stage != "over" or self.cards_button.isChecked())
        self.cards_button.setVisible(stage == "over")
        self.found.show_sets(game.found_on_show, table.goal, game.variant.set_size)
        self._show_clock()
        if stage == "playing":
            self._ticker.start()
        else:
            self._ticker.stop()

    def _show_clock(self) -> None:
        self.clock.setText(clock_text(self._games.current.seconds))
