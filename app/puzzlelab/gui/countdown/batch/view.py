"""File > Open on a file of rounds: a list to solve or play them from."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMargins, QSignalBlocker, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QCheckBox, QDialog, QMainWindow, QPushButton

from puzzlelab.common.wording import tr
from puzzlelab.countdown.explain.difficulty import LEVEL_NAMES
from puzzlelab.countdown.hosting.programme import Playlist
from puzzlelab.countdown.puzzle import Rules
from puzzlelab.countdown.sheets.listing import Answer, Reading, RoundList, Subset, read_lines
from puzzlelab.gui.countdown.batch.table import RoundTable
from puzzlelab.gui.shell.dialogs import warn
from puzzlelab.gui.shell.worker import Job, stop_all
from puzzlelab.gui.widgets.controls import Progress, button, choice
from puzzlelab.gui.widgets.labels import Line, Problem, Text, heading
from puzzlelab.gui.widgets.layouts import column, panel, row
from puzzlelab.gui.widgets.theme import MARGIN, appearance, em

if TYPE_CHECKING:
    from puzzlelab.gui.shell.window import MainWindow

_SHOWINGS: list[Subset | int] = [Subset.ALL, *LEVEL_NAMES, Subset.FAULTS]


def open_rounds(window: "MainWindow", path: Path) -> "RoundsDialog":
    """It appears, in place of any earlier list, once the file has given its first rows."""
    dialog = RoundsDialog(window, path)
    dialog.handed_over.connect(lambda key, puzzle: window.open(key).receive(puzzle))
    dialog.hosted.connect(partial(_host, window))
    dialog.announced.connect(window.header.announce)
    window.header.announce(tr("Opening {name}…", name=path.name))
    return dialog


def _host(window: "MainWindow", playlist: Playlist) -> None:
    from puzzlelab.gui.countdown.hosting.cover import host

    host(window.built("countdown/play"), playlist)


class RoundsDialog(QDialog):
    """It steps aside for a round that is opened, and an entry in the menu bar brings it back."""

    handed_over = Signal(str, object)
    hosted = Signal(object)
    announced = Signal(str)

    def __init__(self, window: QMainWindow, path: Path) -> None:
        super().__init__(window)
        self._window = window
        appearance().dress(self)
        self.setWindowTitle(path.name)
        self.rounds = RoundList()
        self.reading, self.answering = Job(self, self._read), Job(self, self._answered)
        self.way_back = QAction(tr("&List of rounds"), self, shortcut=QKeySequence("Ctrl+L"))
        self._appeared = False

        self.summary, self.notes = heading(""), Text(role="muted", wrap=True)
        self.problem, self.progress, self.status = Problem(), Progress(), Line(role="muted")
        self.table = RoundTable(self.rounds)
        names = [tr("Every level"), *(name.shown() for name in LEVEL_NAMES.values())]
        self.showing = choice(tr("Show"), dict(enumerate([*names, tr("Rows with faults")])))
        self.use_all, self.fractions = QCheckBox(tr("Use all tiles")), QCheckBox(tr("Fractions"))
        self.reveal = QCheckBox(tr("Show answers"))
        self.play_button = button(tr("Play"), self._play, "primary", tr("Enter"))
        self.solve_button = button(tr("Open in Solve"), lambda: self._hand_over("countdown/solve"))
        self.host_button = button(
            tr("Host"), self._host, tip=tr("Host these rounds for a room, from this one on")
        )
        layout = column(
            row(self.summary, None),
            self.notes,
            self.problem,
            row(self.showing, self.reveal, None, self.use_all, self.fractions, spacing=MARGIN),
            (panel(self.table), 1),
            self.progress,
            row((self.status, 1), button(tr("Close"), self.reject), *self._openers),
        )
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(layout)

        self.way_back.triggered.connect(self._come_forward)
        self.finished.connect(self._leave)
        self.table.chosen.connect(self._play)
        self.table.selectionModel().currentChanged.connect(self._show_state)
        self.showing.currentIndexChanged.connect(self._list_again)
        self.reveal.toggled.connect(self._reveal)
        self.use_all.toggled.connect(self._answer)
        self.fractions.toggled.connect(self._answer)
        self.reading.finished.connect(self._answer)
        self.reading.refused.connect(self._refused)
        self.answering.refused.connect(self.problem.report)
        self.answering.ended.connect(self._refresh)
        self.reading.start(read_lines(path))

    @property
    def _openers(self) -> tuple[QPushButton, ...]:
        return self.host_button, self.solve_button, self.play_button

    def _read(self, reading: Reading) -> None:
        self.rounds.take_reading(reading)
        if not self._appeared:
            self._appear()
        self._refresh()

    def _appear(self) -> None:
        for earlier in self._window.findChildren(RoundsDialog):
            if earlier is not self:
                earlier.reject()
        self._appeared = True
        with QSignalBlocker(self.use_all), QSignalBlocker(self.fractions):
            self.use_all.setChecked(self.rounds.rules.use_all)
            self.fractions.setChecked(self.rounds.rules.fractions)
        self._list_again()
        self.table.fit_columns()
        self._window.menuBar().addAction(self.way_back)
        self._window.addAction(self.way_back)  # for its key, when a presentation hides the bar
        self.announced.emit("")
        self._come_forward()

    def _come_forward(self) -> None:
        if self.isHidden():  # the window may since have moved, or become a presentation
            self.setGeometry(self._window.geometry().marginsRemoved(QMargins(*[em(1.5)] * 4)))
        self.show()
        self.activateWindow()
        self.table.setFocus()

    def _refused(self, message: str) -> None:
        if self.rounds.reading.count:
            self.problem.report(message)
            self._answer()
        else:
            self.announced.emit("")
            warn(self._window, tr("Could not open the file"), message)
            self.reject()

    def _leave(self) -> None:
        stop_all(self)
        self._window.menuBar().removeAction(self.way_back)
        self._window.removeAction(self.way_back)
        self.deleteLater()

    def _answer(self) -> None:
        rules = Rules(self.use_all.isChecked(), self.fractions.isChecked())
        if self.reading.running:
            self.rounds.rules = rules
            return
        self.answering.start(self.rounds.answering(rules))
        if isinstance(self.rounds.showing, int):
            self._list_again()
        self.table.fit_columns()
        self._refresh()

    def _answered(self, found: tuple[Sequence[Answer | None], int]) -> None:
        first = self.rounds.answered
        self.rounds.answers, self.rounds.answered = found
        self.table.show_answers_from(first)
        self._refresh()

    def _list_again(self) -> None:
        self.table.rows.start_again(_SHOWINGS[self.showing.currentIndex()])
        self._refresh()

    def _reveal(self, on: bool) -> None:
        self.rounds.revealed = on
        self.table.fit_columns()
        self._refresh()

    def _refresh(self) -> None:
        rounds, reading = self.rounds, self.rounds.reading
        self.table.rows.catch_up()
        if rounds.shown and not self.table.currentIndex().isValid():
            self.table.selectRow(0)
        self.summary.setText(rounds.summary)
        self.notes.setText(" ".join(note.shown() for note in reading.notes))
        self.notes.setVisible(bool(reading.notes))
        self.progress.setVisible(self.reading.running or self.answering.running)
        answered = rounds.answered / max(1, reading.count)
        self.progress.set_share(reading.share if self.reading.running else answered)
        self._show_state()

    def _show_state(self) -> None:
        place = self.table.currentIndex().row()
        fault = self.rounds.entry(place).error if place >= 0 else None
        for opener in self._openers:
            opener.setEnabled(place >= 0 and not fault)
        if fault:
            self.status.say(fault.shown(), "error")
        elif self.reading.running:
            self.status.say(tr("Reading…"), "muted")
        elif self.answering.running:
            self.status.say(tr("Working out the levels…"), "muted")
        else:
            self.status.say("" if self.rounds.shown else tr("There are none of those."), "muted")

    def _play(self) -> None:
        self._hand_over("countdown/play")

    def _host(self) -> None:
        start = self.table.currentIndex().row()
        self.hide()
        self._window.activateWindow()
        self.hosted.emit(Playlist.from_list(self.windowTitle(), self.rounds, start))

    def _hand_over(self, key: str) -> None:
        place = self.table.currentIndex().row()
        if place >= 0 and (puzzle := self.rounds.puzzle(place)):
            self.hide()
            self.table.selectRow(min(place + 1, len(self.rounds.shown) - 1))  # for next time
            self._window.activateWindow()
            self.handed_over.emit(key, puzzle)
            self.announced.emit(tr("Ctrl+L goes back to the list"))
